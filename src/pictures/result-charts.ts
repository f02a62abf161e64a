import type { AnnotatedMove } from '../analysis/annotate/annotation.ts';
import type { Standing } from '../analysis/annotate/lines.ts';
import { isMistake } from '../analysis/annotate/marks.ts';
import { markedMove } from '../analysis/annotate/words.ts';
import type { Stats } from '../analysis/stats.ts';
import { describeValue, type Game } from '../core/game.ts';
import { outcomeOfMargin } from '../core/value.ts';
import type { Traces } from '../studies/progress/playouts.ts';
import { counted, formatCount } from '../text/words.ts';
import { barChart, lineChart, type Chart, type Datum, type Series } from './charts.ts';
import type { Picture } from './svg.ts';

const MAX_BARS = 160;
/** Where the tallest bar is so many times the shortest, the scale is logarithmic. */
const LINEAR_RANGE = 200;

/** A histogram of the distances of wins and losses. Very deep games get several plies to a bar. */
export function depthChart(stats: Stats, look: Omit<Chart, 'series'> = {}, unit = 'Positions'): Picture {
  const width = Math.ceil((1 + Math.max(stats.longestWin ?? 0, stats.longestLoss ?? 0)) / MAX_BARS);
  const series = (['win', 'loss'] as const).map((outcome): Series => {
    const bins = new Map<number, number>();
    for (const [plies, count] of Object.entries(stats[`${outcome}ByPlies`])) {
      const bin = Math.floor(Number(plies) / width);
      bins.set(bin, (bins.get(bin) ?? 0) + count);
    }
    const points = [...bins].map(([x, y]) => {
      const distance = width === 1 ? counted(x, 'ply') : `${x * width} to ${(x + 1) * width - 1} plies`;
      return { x, y, note: `${outcome} in ${distance}: ${formatCount(y)}` };
    });
    const name = `${outcome === 'win' ? 'Won' : 'Lost'} for the player to move (${formatCount(stats[outcome])})`;
    return { name, colour: outcome, points };
  });
  const heights = series.flatMap(({ points }) => points.map(({ y }) => y));
  return barChart({
    ...look,
    series,
    x: { label: 'Plies to the end', format: (bin) => formatCount(bin * width) },
    y: { label: unit, log: Math.max(...heights) > LINEAR_RANGE * Math.min(...heights) },
  });
}

/** A histogram of the margins in a game with a score. */
export function marginChart(
  { byMargin = {} }: Stats,
  look: Omit<Chart, 'series'> = {},
  unit = 'Positions',
): Picture {
  const counts = Object.entries(byMargin).map(([margin, y]) => ({ margin: Number(margin), y }));
  const least = Math.min(0, ...counts.map(({ margin }) => margin));
  const series = (['loss', 'draw', 'win'] as const).map((outcome): Series => ({
    name: { win: 'Gains', draw: 'Stays level', loss: 'Falls behind' }[outcome],
    colour: outcome,
    points: counts
      .filter(({ margin }) => outcomeOfMargin(margin) === outcome)
      .map(({ margin, y }) => ({ x: margin - least, y, note: `margin ${margin}: ${formatCount(y)}` })),
  }));
  return barChart({
    ...look,
    series,
    x: { label: 'Margin for the player to move', format: (bar) => String(bar + least) },
    y: { label: unit },
  });
}

function pointsOf(distances: readonly number[]): Datum[] {
  return distances.map((y, x) => ({ x, y, note: `after ${counted(x, 'move')}: ${y} to go` }));
}

/** Distance against move number, for a winner who reads outcomes and one who reads distances. */
export function traceChart(
  { outcome, distance }: Omit<Traces, 'start'>,
  look: Omit<Chart, 'series'> = {},
): Picture {
  return lineChart({
    ...look,
    series: [
      { name: 'Reads only outcomes', colour: 'orange', points: pointsOf(outcome) },
      { name: 'Reads distances', colour: 'blue', points: pointsOf(distance) },
    ],
    x: { label: 'Moves played', from: 0 },
    y: { label: 'Moves still needed', from: 0 },
  });
}

/** The height of the most distant win, where a finished game is at 1. The gap to a draw stays plain to see. */
const DISTANT = 0.35;

/** A game's value by ply. The first player's wins are above the draw, and higher as they come nearer or grow. */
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
  const hasMargins = first?.before.margin !== undefined;
  const widest = steps.reduce((most, { after }) => Math.max(most, Math.abs(after.margin ?? 0)), 1);
  const heightOf = ({ after, next }: Standing): number =>
    after.plies === null
      ? ((next === 0 ? 1 : -1) * (after.margin ?? 0)) / widest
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
      : `${game.players[y > 0 ? 0 : 1]} ${hasMargins ? `by ${widest}` : Math.abs(y) === 1 ? 'wins' : `in ${counted(deepest, 'ply')}`}`;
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
    y: { from: -1.25, to: 1.25, ticks: hasMargins ? [-1, 0, 1] : [-1, -DISTANT, 0, DISTANT, 1], format },
  });
}
