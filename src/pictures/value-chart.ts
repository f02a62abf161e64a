import type { AnnotatedMove } from '../analysis/annotate/annotation.ts';
import type { Standing } from '../analysis/annotate/lines.ts';
import { isMistake } from '../analysis/annotate/marks.ts';
import { markedMove } from '../analysis/annotate/words.ts';
import type { Game } from '../core/game.ts';
import { describeValue } from '../core/verdict.ts';
import { counted } from '../text/words.ts';
import { lineChart, type Chart } from './charts.ts';
import type { Picture } from './svg.ts';

/** The height of the most distant win, where a finished game is at 1. The gap to a draw stays plain to see. */
const DISTANT = 0.35;

/** A game's value by ply. The first player's wins are above the draw, and higher as they come nearer. */
export function valueChart(
  game: Pick<Game, 'players'>,
  {
    opening,
    moves,
  }: { opening: { length: number }; moves: readonly Omit<AnnotatedMove, 'from' | 'position'>[] },
  look: Omit<Chart, 'series'> = {},
  markedPly?: number,
): Picture {
  const [first] = moves;
  const start = first
    ? [{ ply: opening.length, move: '', mark: '' as const, after: first.before, next: first.side }]
    : [];
  const steps = [...start, ...moves];
  const deepest = steps.reduce((most, { after }) => Math.max(most, after.plies ?? 0), 1);
  const heightOf = ({ after, next }: Standing): number =>
    after.plies === null
      ? 0
      : ((after.value === 'win') === (next === 0) ? 1 : -1) * (1 - ((1 - DISTANT) * after.plies) / deepest);
  const points = steps.map((step) => ({
    x: step.ply,
    y: heightOf(step),
    note: `${step.move && `Ply ${step.ply}, ${markedMove(step)}: `}${describeValue(game, step.after, step.next)}`,
    label: isMistake(step.mark) ? step.mark : undefined,
  }));
  const format = (y: number): string =>
    y === 0
      ? 'Draw'
      : `${game.players[y > 0 ? 0 : 1]} ${Math.abs(y) === 1 ? 'wins' : `in ${counted(deepest, 'ply', 'plies')}`}`;
  return lineChart({
    height: 220,
    ...look,
    series: [
      { points },
      {
        colour: 'muted',
        points: markedPly === undefined ? [] : [-1.25, 1.25].map((y) => ({ x: markedPly, y })),
      },
    ],
    x: { label: 'Ply', from: opening.length, to: opening.length + moves.length },
    y: { from: -1.25, to: 1.25, ticks: [-1, -DISTANT, 0, DISTANT, 1], format },
  });
}
