// The entry `retrosolve/node`: everything in `retrosolve`, with files, threads and stored tables.
import type { Game } from '../core/game.ts';
import * as portable from '../studies/penults/census.ts';
import { portableOptions, type NodeSolveOptions } from './solve.ts';

export * from '../index.ts';
export { loadDefinition, loadGame } from './load-game.ts';
export { openTable, planSolve, solve, tableChooser, type NodeSolveOptions } from './solve.ts';
export type { Inventory, ListedTable, ListedTier } from '../store/inventory.ts';
export { listTables, removeTables } from './tables.ts';
export { openProver, prove, type NodeSearchOptions } from './search.ts';
export {
  estimate,
  openOpponent,
  type NodeEstimateOptions,
  type NodeOpponentOptions,
  type OpenOpponent,
} from './estimate.ts';
export { verify, type NodeVerifyOptions } from './verify.ts';
export { sweep, type NodeSweepOptions } from './sweep.ts';

export interface NodePenultOptions extends NodeSolveOptions, Pick<portable.PenultOptions, 'useTable'> {}

/** Counts the penults among all legal arrangements, exactly. An impartial placement game is not solved for it. */
export async function findPenults<P>(
  game: Game<P>,
  options: NodePenultOptions = {},
): Promise<portable.Penults<P>> {
  return portable.findPenults(game, { ...(await portableOptions(options)), useTable: options.useTable });
}
