// The entry `retrosolve/node`: everything in `retrosolve`, with files, threads and stored tables.
export * from '../index.ts';
export { loadDefinition, loadGame } from './load-game.ts';
export { openTable, planSolve, solve, type NodeSolveOptions } from './solve.ts';
export type { Inventory, ListedTable, ListedTier } from '../store/inventory.ts';
export { listTables, removeTables } from './tables.ts';
export { verify, type NodeVerifyOptions } from './verify.ts';
export { sweep, type NodeSweepOptions } from './sweep.ts';
export { findPenults, type NodePenultOptions } from './penults.ts';
