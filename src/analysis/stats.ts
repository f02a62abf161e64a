import type { Supervision } from '../core/supervision.ts';
import type { SpaceCoverage, TierValues } from '../core/space.ts';
import type { Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import { forEachSelected, type Selection } from './selection.ts';

/** Counts of positions, by their value for the player to move. */
export interface Stats {
  readonly positions: number;
  readonly win: number;
  readonly loss: number;
  readonly draw: number;
  /** Under a quiet limit: the draws that would be wins, and losses, without it. */
  readonly cursedWin?: number;
  readonly cursedLoss?: number;
  /** In plies. Null where there is no such position. */
  readonly longestWin: number | null;
  readonly longestLoss: number | null;
  readonly winByPlies: Readonly<Record<number, number>>;
  readonly lossByPlies: Readonly<Record<number, number>>;
  /** For an impartial game in normal play. All infinite values count under "infinite". */
  readonly byGrundy?: Readonly<Record<string, number>>;
  /** For a game with a score. Positions are counted with nothing banked, so each margin is what is still to be gained. */
  readonly byMargin?: Readonly<Record<number, number>>;
  /** Present if the table holds only some of the legal arrangements. The counts are then of those alone. */
  readonly coverage?: Exclude<SpaceCoverage, 'all'>;
}

type Histogram = Record<number | string, number>;

function add(counts: Histogram, key: number | string, count: number): void {
  counts[key] = (counts[key] ?? 0) + count;
}

function longestIn(byPlies: Histogram): number | null {
  const last = Object.keys(byPlies).at(-1);
  return last === undefined ? null : Number(last);
}

export async function stats<P>(
  table: Table<P>,
  selection: Selection = {},
  supervision: Supervision = {},
): Promise<Stats> {
  const tallies: { palette: readonly (Value | undefined)[]; bySymbol: Float64Array }[] = [];
  let current: TierValues | undefined;
  let bySymbol = new Float64Array(0);
  await forEachSelected(
    table,
    selection,
    (index, weight, { values, first }) => {
      if (values !== current) {
        [current, bySymbol] = [values, new Float64Array(values.palette.length)];
        tallies.push({ palette: values.palette, bySymbol });
      }
      bySymbol[values.symbols[index - first]] += weight;
    },
    supervision,
    ({ values, tally }) => {
      if (tally) tallies.push({ palette: values.palette, bySymbol: tally() });
      return tally !== undefined;
    },
  );
  const { coverage = 'all' } = table.space;
  const totals = { win: 0, loss: 0, draw: 0 };
  const cursed = { win: 0, loss: 0, draw: 0 };
  const [winByPlies, lossByPlies, byGrundy, byMargin]: Histogram[] = [{}, {}, {}, {}];
  for (const tally of tallies) {
    tally.bySymbol.forEach((count, symbol) => {
      if (count === 0) return;
      const { value, plies, margin, grundy, unlimited } = tally.palette[symbol]!;
      if (unlimited) cursed[unlimited] += count;
      totals[value] += count;
      if (plies !== null) add(value === 'win' ? winByPlies : lossByPlies, plies, count);
      if (margin !== undefined) add(byMargin, margin, count);
      if (grundy !== undefined) add(byGrundy, typeof grundy === 'number' ? grundy : 'infinite', count);
    });
  }
  return {
    positions: totals.win + totals.loss + totals.draw,
    ...totals,
    ...(table.game.quietLimit && { cursedWin: cursed.win, cursedLoss: cursed.loss }),
    longestWin: longestIn(winByPlies),
    longestLoss: longestIn(lossByPlies),
    winByPlies,
    lossByPlies,
    ...(table.game.normalPlay && { byGrundy }),
    ...(table.game.score && { byMargin }),
    ...(coverage !== 'all' && !selection.reachable && { coverage }),
  };
}
