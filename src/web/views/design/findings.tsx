import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Stats } from '../../../analysis/stats.ts';
import { depthChart, marginChart } from '../../../pictures/result-charts.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import { SearchStatus } from '../../board/search-status.tsx';
import { useAssessment } from '../../board/situation.ts';
import { diagramOf } from '../../board/stage.tsx';
import { Anchor } from '../../parts/controls.tsx';
import { Chart, Drawing, Figure, Sheet } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import type { Assessment } from '../../worker/assessment.ts';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { Overview } from '../../worker/design.ts';
import type { WorkerFault } from '../../worker/questions.ts';
import { solver, useAnswer } from '../../workers.ts';
import { Balance } from './balance.tsx';
import { named, percent, reportOf } from './report.ts';

const OUTCOMES = [
  ['win', 'Winning'],
  ['draw', 'Drawing'],
  [undefined, 'Unproved'],
  ['loss', 'Losing'],
] as const;

interface SolvedStart {
  readonly reference: Reference;
  readonly description: Description;
  readonly start: Assessment;
}

function Facts({ facts }: { facts: readonly (readonly [string, string])[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([question, answer]) => (
        <>
          <dt>{question}</dt>
          <dd>{answer}</dd>
        </>
      ))}
    </dl>
  );
}

function Openings({ reference, description, start }: SolvedStart): JSX.Element {
  const picture = diagramOf({ description, situation: start, showsValues: true });
  const groups = OUTCOMES.map(
    ([outcome, name]) => [name, named(start.moves.filter(({ value }) => value?.value === outcome))] as const,
  );
  return (
    <Figure title="Openings" picture={() => picture}>
      <div class="openings">
        {description.board && <Drawing picture={picture} label="The first moves, with their values" />}
        <div class="column">
          <Facts facts={groups.filter(([, moves]) => moves !== '')} />
          <Anchor to={reference}>Open on the board</Anchor>
        </div>
      </div>
    </Figure>
  );
}

function shares({ positions, win, draw, loss }: Stats): string {
  const [wins, draws, loses] = [win, draw, loss].map((count) => percent(count / positions));
  return `Of ${formatCount(positions)} positions, the player to move wins ${wins}, draws ${draws} and loses ${loses}.`;
}

function Depths({ reference, overview }: { reference: Reference; overview: Overview }): JSX.Element {
  const { stats, longest } = overview;
  if (stats.byMargin)
    return (
      <Figure title="Margins" picture={() => marginChart(stats)}>
        <Chart
          label="Positions by their margin"
          draw={(width) => marginChart(stats, { width, height: 200 })}
        />
      </Figure>
    );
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

function unprovedText({ search }: Assessment, isSearching: boolean): string {
  const lack = search?.refusal ? 'The table is too large for this tab' : 'There is no table';
  return `${lack}, and the search ${isSearching ? 'is still running' : 'has stopped'}`;
}

interface FindingsProps {
  readonly reference: Reference;
  /** Undefined while the rules are being read, and if they have a mistake. */
  readonly description: Description | undefined;
  readonly rulesFault: WorkerFault | undefined;
  /** What stands between the result and its details. */
  readonly children: ComponentChildren;
}

/** What solving shows. Only while new rules are being solved do the findings for the old ones stay, faded. */
export function Findings({ reference, description, rulesFault, children }: FindingsProps): JSX.Element {
  const { data: start, fault, controls } = useAssessment(description && reference);
  const counts = useAnswer(solver, 'overview', start && !start.search ? reference : undefined);
  const shown = useRef<{ now?: SolvedStart & { overview?: Overview }; before?: string }>({});
  if (description && start) {
    const { now: last, before } = shown.current;
    const isSame = JSON.stringify(last?.reference) === JSON.stringify(reference);
    const now = { reference, description, start, overview: counts.data };
    shown.current = { now, before: isSame ? before : last?.start.verdict };
  }
  const { now, before } = shown.current;
  const change =
    before &&
    (before === start?.verdict ? 'The same as before the last change' : `Before the last change: ${before}`);
  return (
    <>
      <div class="findings-headline">
        {start ? (
          <Headline
            title={start.verdict}
            details={[
              start.value
                ? (change ?? 'With best play from the start')
                : unprovedText(start, controls.isRunning),
            ]}
          />
        ) : rulesFault?.code === 'interrupted' ? (
          <Headline title="Stopped" details={['Any edit tries the rules again']} />
        ) : rulesFault ? (
          <Headline title="The rules have a mistake" details={['They are solved as soon as it is mended']} />
        ) : (
          <Pending fault={fault} onSearch={description?.quietLimit ? undefined : controls.takeOver} />
        )}
      </div>
      {children}
      {now && !rulesFault && !fault && (
        <div class={start ? 'column' : 'column stale'} inert={!start}>
          <SearchStatus assessment={start} controls={controls} />
          {start?.search && !start.value && description && (
            <Balance reference={reference} description={description} />
          )}
          <div class="report">
            <Figure title="Verdict">
              <Facts facts={reportOf(now.start, now.description.players, now.overview)} />
            </Figure>
          </div>
          {start && !start.search && !counts.data && (
            <Pending fault={counts.fault} title="Counting positions" command="stats" />
          )}
          <Openings {...now} />
          {now.overview && <Depths reference={now.reference} overview={now.overview} />}
        </div>
      )}
    </>
  );
}
