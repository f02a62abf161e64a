import { find } from '../../analysis/find/find.ts';
import type { Query } from '../../analysis/find/query.ts';
import { InputError } from '../../core/errors.ts';
import type { Reference, WorkerContext } from './context.ts';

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
