import type { Stats } from '../analysis/stats.ts';
import { counted, formatCount } from '../text/words.ts';
import { barChart, type Chart, type Series } from './charts.ts';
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
      const distance =
        width === 1 ? counted(x, 'ply', 'plies') : `${x * width} to ${(x + 1) * width - 1} plies`;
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
