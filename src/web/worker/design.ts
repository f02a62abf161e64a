import { find } from '../../analysis/find/find.ts';
import { stats, type Stats } from '../../analysis/stats.ts';
import { sweep, type Sweep } from '../../analysis/sweep/sweep.ts';
import { exhibitOf, sideCaption, type Exhibit } from './exhibit.ts';
import type { Reference, Workshop } from './workshop.ts';

const MOST_LONGEST_WINS = 8;

export interface Survey {
  readonly stats: Stats;
  /** Some of the longest wins, one of each class. */
  readonly longest: readonly Exhibit[];
}

export async function survey(reference: Reference, workshop: Workshop): Promise<Survey> {
  const table = await workshop.table(reference);
  const { game } = table;
  const counts = await stats(table, {}, workshop.supervision);
  const longest: Exhibit[] = [];
  if (counts.longestWin !== null) {
    const query = {
      value: 'win',
      plies: counts.longestWin,
      classes: true,
      limit: MOST_LONGEST_WINS,
    } as const;
    for await (const { position } of find(table, query, workshop.supervision))
      longest.push(exhibitOf(game, position, ...sideCaption(game, position)));
  }
  return { stats: counts, longest };
}

export async function compare(
  subject: Reference & { over: readonly string[] },
  workshop: Workshop,
): Promise<Sweep> {
  const { definition, game } = await workshop.variant(subject);
  // Most of these variants are never opened, so their tables are not worth the time to keep.
  return sweep(definition, {
    ...(await workshop.solveOptions()),
    store: undefined,
    base: game.options,
    over: subject.over,
  });
}
