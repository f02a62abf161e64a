import { find } from '../../analysis/find/find.ts';
import type { Query } from '../../analysis/find/query.ts';
import { stats, type Stats } from '../../analysis/stats.ts';
import { sweep, type Sweep } from '../../analysis/sweep/sweep.ts';
import { InputError } from '../../core/errors.ts';
import { exhibitOf, sideCaption, type Exhibit } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';

const MAX_LONGEST_WINS = 8;

export interface Overview {
  readonly stats: Stats;
  /** Some of the longest wins, one of each class. */
  readonly longest: readonly Exhibit[];
}

export async function overview(reference: Reference, context: WorkerContext): Promise<Overview> {
  const table = await context.table(reference);
  const { game } = table;
  const counts = await stats(table, {}, context.supervision);
  const longest: Exhibit[] = [];
  if (counts.longestWin !== null) {
    const query = {
      value: 'win',
      plies: counts.longestWin,
      classes: true,
      limit: MAX_LONGEST_WINS,
    } as const;
    for await (const { position } of find(table, query, context.supervision))
      longest.push(exhibitOf(game, position, ...sideCaption(game, position)));
  }
  return { stats: counts, longest };
}

export async function compare(
  subject: Reference & { over: readonly string[] },
  context: WorkerContext,
): Promise<Sweep> {
  const { definition, game } = await context.variant(subject);
  // Most of these variants are never opened, so their tables are not worth the time to keep.
  return sweep(definition, {
    ...(await context.solveOptions()),
    store: undefined,
    base: game.options,
    over: subject.over,
  });
}

/** The best kind first: a win that is not seen at a glance, but that a person can work out. */
const KINDS: readonly Query[] = [{ value: 'win', plies: { from: 3, to: 9 } }, { value: 'draw' }, {}];

/** A position in which only one move keeps the win or the draw. */
export async function puzzle(subject: Reference & { seed: number }, context: WorkerContext): Promise<string> {
  const table = await context.table(subject);
  for (const kind of KINDS) {
    const query = { ...kind, onlyMove: true, sample: 1, seed: subject.seed };
    for await (const { position } of find(table, query, context.supervision))
      return table.game.notation.format(position);
  }
  throw new InputError(
    'not-applicable',
    `${table.game.title} has no position in which just one of several moves keeps the result.`,
  );
}
