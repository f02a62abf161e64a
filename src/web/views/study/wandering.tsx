import type { JSX } from 'preact';
import { counted, formatCount } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import { link } from '../../navigation.ts';
import { Figure } from '../../parts/figure.tsx';
import { Pending } from '../../parts/pending.tsx';
import { Rows } from '../../parts/rows.tsx';
import { useAnswer } from '../../use-answer.ts';
import type { Race, Trial } from '../../worker/study/wandering.ts';
import { solver } from '../../workers.ts';
import type { ViewProps } from '../view.ts';
import { RaceTrack } from './race-track.tsx';

const WINNERS = { outcome: 'Reads outcomes', distance: 'Reads distances' };
const DEFENDERS = { longest: 'Resists', random: 'Random' };

function titleOf({ outcome: { steps, moves }, distance }: Race): string {
  const played = counted(moves.length, 'ply', 'plies');
  if (steps.at(-1)!.plies > 0) return `Still winning after ${played}, and not done`;
  return moves.length > distance.moves.length
    ? `The wanderer finishes, but takes ${played}`
    : 'Here the wanderer is just as fast';
}

function Trials({ trials }: { trials: readonly Trial[] }): JSX.Element {
  const [{ games, cap, minDepth }] = trials;
  const rows = trials.map(({ winner, defender, finished, median }) => [
    WINNERS[winner],
    DEFENDERS[defender],
    formatCount(finished),
    median === null ? '–' : counted(Math.round(median), 'move'),
  ]);
  return (
    <Figure
      title={`${formatCount(games)} games each`}
      about={`They begin at wins in ${counted(minDepth, 'move')} or more, and are given up after ${formatCount(cap)} moves of the winner.`}
    >
      <Rows label="Games finished" rows={[['Winner', 'Defender', 'Finished', 'Median'], ...rows]} />
    </Figure>
  );
}

export function Wandering({ reference, description }: ViewProps): JSX.Element {
  const { seed = 1 } = link.value;
  const { data: race, fault } = useAnswer(solver, 'race', { ...reference, seed });
  const { latest: trials } = useAnswer(solver, 'trials', race && reference);
  if (!race) return <Pending fault={fault} command="progress playouts" />;
  const details = [
    race.verdict,
    'Two winners play it out against the longest defence',
    'One reads only outcomes: it finishes if it can, and otherwise makes any move that keeps the win',
    'The other reads distances',
  ];
  return (
    <>
      <Headline title={titleOf(race)} details={details} />
      <RaceTrack reference={reference} description={description} race={race} />
      {trials && trials.length > 0 && <Trials trials={trials} />}
    </>
  );
}
