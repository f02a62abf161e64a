import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Stats } from '../../../analysis/stats.ts';
import { depthChart } from '../../../pictures/result-charts.ts';
import { counted, formatCount, listed } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import { diagramOf } from '../../board/stage.tsx';
import { Anchor } from '../../parts/controls.tsx';
import { Chart, Drawing, Figure, Sheet } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { Overview } from '../../worker/design.ts';
import type { Assessment } from '../../worker/assessment.ts';
import { solver, useAnswer } from '../../workers.ts';

const MAX_MOVES_NAMED = 8;
const OUTCOMES = [
  ['win', 'Winning'],
  ['draw', 'Drawing'],
  ['loss', 'Losing'],
] as const;

interface SolvedStart {
  readonly reference: Reference;
  readonly description: Description;
  readonly start: Assessment;
}

function Openings({ reference, description, start }: SolvedStart): JSX.Element {
  const picture = diagramOf({ description, situation: start, showsValues: true });
  const named = (moves: Assessment['moves']): string =>
    moves.length > MAX_MOVES_NAMED
      ? counted(moves.length, 'move')
      : listed(moves.map(({ move }) => move)) || 'none';
  return (
    <Figure title="Openings" picture={() => picture}>
      <div class="openings">
        {description.board && <Drawing picture={picture} label="The first moves, with their values" />}
        <div class="column">
          <dl class="facts">
            {OUTCOMES.map(([outcome, name]) => (
              <>
                <dt>{name}</dt>
                <dd>{named(start.moves.filter(({ value }) => value?.value === outcome))}</dd>
              </>
            ))}
          </dl>
          <Anchor to={reference}>Open on the board</Anchor>
        </div>
      </div>
    </Figure>
  );
}

function shares({ positions, win, draw, loss }: Stats): string {
  const percent = (count: number): string => `${((100 * count) / positions).toFixed(1)}%`;
  return `Of ${formatCount(positions)} positions, the player to move wins ${percent(win)}, draws ${percent(draw)} and loses ${percent(loss)}.`;
}

function Depths({
  reference,
  overview: { stats, longest },
}: {
  reference: Reference;
  overview: Overview;
}): JSX.Element {
  return (
    <>
      <Figure title="Depths" about={shares(stats)} picture={() => depthChart(stats)}>
        <Chart
          label="Won and lost positions by their distance from the end"
          draw={(width) => depthChart(stats, { width, height: 200 })}
        />
      </Figure>
      {stats.longestWin !== null && (
        <Sheet
          reference={reference}
          title={`The longest wins take ${counted(stats.longestWin, 'ply')}`}
          exhibits={longest}
        />
      )}
    </>
  );
}

interface FindingsProps {
  readonly reference: Reference;
  /** Undefined while the rules are being read, and if they have a mistake. */
  readonly description: Description | undefined;
  readonly isFaulty: boolean;
}

/** What solving shows. While new rules are being solved, the findings for the old ones stay, faded. */
export function Findings({ reference, description, isFaulty }: FindingsProps): JSX.Element {
  const assessed = useAnswer(solver, 'assess', description && reference);
  const counts = useAnswer(solver, 'overview', assessed.data && reference);
  const shown = useRef<{ now?: SolvedStart; before?: SolvedStart }>({});
  if (description && assessed.data && assessed.data !== shown.current.now?.start)
    shown.current = { now: { reference, description, start: assessed.data }, before: shown.current.now };
  const { now, before } = shown.current;
  const change =
    before &&
    (before.start.verdict === now!.start.verdict
      ? 'The same as before the last change'
      : `Before the last change: ${before.start.verdict}`);
  return (
    <>
      <div class="findings-headline">
        {assessed.data ? (
          <Headline title={assessed.data.verdict} details={[change ?? 'With best play from the start']} />
        ) : isFaulty ? (
          <Headline title="The rules have a mistake" details={['They are solved as soon as it is mended']} />
        ) : (
          <Pending fault={assessed.fault} />
        )}
      </div>
      {now && (
        <div class={assessed.data ? '' : 'stale'}>
          <Openings {...now} />
        </div>
      )}
      {assessed.data && !counts.data && <Pending fault={counts.fault} title="Counting positions" />}
      {counts.latest && (
        <div class={counts.data ? 'column' : 'column stale'} inert={!counts.data}>
          <Depths reference={reference} overview={counts.latest} />
        </div>
      )}
    </>
  );
}
