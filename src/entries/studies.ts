// The entry `retrosolve/studies`: penults, strategies, progress and stable sets.
export {
  findPenults,
  type ListOptions,
  type PenultCensus,
  type PenultOptions,
  type Penults,
} from '../studies/penults/census.ts';
export { findWitnesses, type Witnesses, type WitnessOptions } from '../studies/penults/witnesses.ts';
export { buildWinGraph, type WinGraphOptions } from '../studies/progress/build-graph.ts';
export { finishChances, type ChanceOptions, type FinishChances } from '../studies/progress/chain.ts';
export { findClasses, type ClassesOptions, type ProgressClasses } from '../studies/progress/classes/find.ts';
export { labellingLines, type Labelled } from '../studies/progress/classes/labelling-file.ts';
export {
  checkLabelling,
  type CheckLabellingOptions,
  type LabellingCheck,
} from '../studies/progress/classes/replay.ts';
export { measureFreedom, type Freedom } from '../studies/progress/freedom.ts';
export type { WinGraph } from '../studies/progress/graph.ts';
export {
  runPlayouts,
  traceWinners,
  type PlayoutOptions,
  type Playouts,
  type TraceOptions,
  type Traces,
} from '../studies/progress/playouts.ts';
export { findStayWon, type StayWon } from '../studies/progress/stay-won.ts';
export {
  buildClassGraph,
  type ClassGraph,
  type ClassGraphOptions,
} from '../studies/stable-sets/class-graph.ts';
export {
  compareGroups,
  type ComparisonOptions,
  type GroupRow,
} from '../studies/stable-sets/compare-groups.ts';
export { formatStableRule, parseStableRule } from '../studies/stable-sets/rule-file.ts';
export {
  playStableRule,
  openingOf,
  shadingOf,
  stableRulePlayer,
  type RuleTrial,
  type RuleTrialOptions,
  type Opening,
  type StableRule,
} from '../studies/stable-sets/rule.ts';
export type { SearchOptions } from '../studies/stable-sets/search/search.ts';
export { findStableSets, type StableSets } from '../studies/stable-sets/stable-sets.ts';
export { mirrorStrategy, proveMirror, type Mirror } from '../studies/strategy/mirror.ts';
export { proveStrategy, type StrategyOptions } from '../studies/strategy/prove.ts';
export type { Counterexample, Proof, Situation, StrategyFunction } from '../studies/strategy/strategy.ts';
