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
  readonly bySearch: (search: SlicedSearch<unknown>, game: Game) => Promise<Result>;
}

/** What is known of where a variant's table fits. */
interface Fit {
  /** The beginnings of the lines for which it does not. */
  readonly searched: Set<string | undefined>;
  readonly isQuick: Map<Tier, boolean>;
}

/** Answers a question about a position of a line. Under a quiet limit there is no search, as on the command line. */
export async function answerBy<Result>(
  line: PlayedLine,
  position: unknown,
  context: WorkerContext,
  { byTable, bySearch }: Answerers<Result>,
): Promise<Result> {
  const { game } = await context.variant(line);
  const { searched, isQuick } = await context.once(line, 'fit', () =>
    Promise.resolve<Fit>({ searched: new Set(), isQuick: new Map() }),
  );
  if (line.prefersSearch && !game.quietLimit) searched.add(line.position);
  const tier = searched.has(line.position) ? game.space?.tierOf(position) : undefined;
  if (tier && !isQuick.has(tier)) {
    const { obstacle, seconds } = await (await context.solvingTable(line)).plan([tier], []);
    isQuick.set(tier, obstacle === null && seconds <= QUICK_SECONDS);
  }
  if (!searched.has(line.position) || (tier && isQuick.get(tier))) {
    try {
      return await byTable(await context.table(line));
    } catch (error) {
      if (!(error instanceof NoTableFits) || game.quietLimit || context.hasLostServer) throw error;
      searched.add(line.position);
    }
  }
  return bySearch(await context.search(line), game);
}
