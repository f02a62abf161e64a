// The entry `retrosolve`, which runs in a browser as well as in Node. Every name here is a promise to users.
export { variantOf, type GameDefinition, type GivenOptions } from './core/definition.ts';
export type { Diagram, Gesture, GridPlace, Layout, MarkedPoints, Piece, Point } from './core/diagram.ts';
export { InputError, RetrosolveError, type InputErrorCode, type Place } from './core/errors.ts';
export {
  describeValue,
  type Ending,
  type Game,
  type Key,
  type Notation,
  type PgnNotation,
  type QuietLimit,
  type Score,
  type Symmetry,
} from './core/game.ts';
export type { Option, Settings } from './core/options.ts';
export type { PlacementRules } from './core/placement.ts';
export { withQuietLimit, type Clocked } from './core/quiet-limit.ts';
export type { Section, Space, Tier, TierValues, Symbols, Run, Reachable } from './core/space.ts';
export type { Progress, Supervision } from './core/supervision.ts';
export type { LoadedTable, Table } from './core/table.ts';
export type { Player, Grundy, Outcome, Value } from './core/value.ts';
export { builtInNames, loadGame } from './games/catalogue.ts';
export {
  openTable,
  planSolve,
  solve,
  type Plan,
  type SolveOptions,
  type UnexploredPlan,
} from './solve/solve.ts';
export { tableChooser } from './solve/table-for.ts';

// The entries by subject are all here too, but for chess, which loads only on demand.
export * from './entries/analysis.ts';
export * from './entries/pictures.ts';
export * from './entries/rules.ts';
export * from './entries/search.ts';
export * from './entries/store.ts';
export * from './entries/studies.ts';
