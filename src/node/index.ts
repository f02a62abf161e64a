// The entry `retrosolve/node`: everything in `retrosolve`, with files, threads and stored tables.
export * from '../index.ts';
export { loadDefinition, loadGame } from './load-game.ts';
export { openTable, planSolve, solve, type NodeSolveOptions } from './solve.ts';
