// Where values come from: a table if one fits in the tab, and otherwise a search.
import { NoTableFits } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Tier } from '../../core/space.ts';
import type { Table } from '../../core/table.ts';
import type { WorkerContext } from './context.ts';
import type { SlicedSearch } from './search.ts';
import type { PlayedLine } from './situation.ts';

/** A line that began with a search goes over to a table only where that is solved so quickly. */
const QUICK_SECONDS = 5;

export interface Answerers<Result> {
  readonly byTable: (table: Table) => Promise<Result>;
  /** `refusal` says why no table fits. There is none where the visitor has preferred a search. */
  readonly bySearch: (search: SlicedSearch<unknown>, game: Game, refusal?: string) => Promise<Result>;
}

/** What is known of where a variant's table fits. */
interface Fit {
  /** For the beginnings of the lines for which it does not: why. */
  readonly refusals: Map<string | undefined, string>;
  /** How long each tier takes to have. It is 0 for one that is stored, and infinite for one that does not fit. */
  readonly seconds: Map<Tier, number>;
}

/** Answers a question about a position of a line. Under a quiet limit there is no search, as on the command line. */
export async function answerBy<Result>(
  line: PlayedLine,
  position: unknown,
  context: WorkerContext,
  answerers: Answerers<Result>,
): Promise<Result> {
  const { game } = await context.variant(line);
  const { refusals, seconds } = await context.once(line, 'fit', () =>
    Promise.resolve<Fit>({ refusals: new Map(), seconds: new Map() }),
  );
  const prefersSearch = line.prefersSearch === true && !game.quietLimit;
  const isSearched = prefersSearch || refusals.has(line.position);
  const tier = isSearched ? game.space?.tierOf(position) : undefined;
  if (tier && !seconds.has(tier)) {
    const plan = await (await context.solvingTable(line)).plan([tier], []);
    seconds.set(tier, plan.obstacle === null ? plan.seconds : Infinity);
  }
  // A visitor who has given up a table has found it slow, whatever the estimate says.
  if (!isSearched || (tier && seconds.get(tier)! <= (prefersSearch ? 0 : QUICK_SECONDS))) {
    try {
      return await answerers.byTable(await context.table(line));
    } catch (error) {
      if (!(error instanceof NoTableFits) || game.quietLimit || context.hasLostServer) throw error;
      if (await context.findsNewTables()) return answerBy(line, position, context, answerers);
      refusals.set(line.position, error.reason);
    }
  }
  return answerers.bySearch(await context.search(line), game, refusals.get(line.position));
}
