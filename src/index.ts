// The entry `retrosolve`, which runs in a browser as well as in Node. Every name here is a promise to users.
export { variantOf, type GameDefinition, type GivenOptions } from './core/definition.ts';
export type { Diagram, Gesture, Layout, Piece, Point } from './core/diagram.ts';
export { InputError, RetrosolveError, type InputErrorCode, type Place } from './core/errors.ts';
export type { Ending, Game, Key, Notation, PgnNotation, Symmetry } from './core/game.ts';
export type { Player } from './core/value.ts';
export type { Option, Settings } from './core/options.ts';
export type { Progress, Supervision } from './core/supervision.ts';
export type { Section, Space, Tier, TierValues } from './core/space.ts';
export { StoreError, type Store, type StoreErrorCode } from './core/store.ts';
export type { LoadedTable, Table } from './core/table.ts';
export type { Grundy, Outcome, Value } from './core/value.ts';
export { describeValue } from './core/verdict.ts';

export { readRules } from './rules/read.ts';
export { builtInNames, loadGame } from './games/catalogue.ts';
export { readGraph } from './games/graph.ts';
export { defineGame, type GameDescription, type VariantsDescription } from './games/module.ts';

export { openTable, planSolve, solve, type Plan, type SolveOptions } from './solve/solve.ts';
export type { Codec } from './store/codec.ts';
export { fileStore } from './store/file-store.ts';
export { memoryFolder, type ByteSource, type Folder } from './store/folder.ts';
export { httpFolder } from './store/http-folder.ts';
export { memoryStore } from './store/memory-store.ts';
export { webCodec } from './store/web-codec.ts';

export { bestLine, probe, type Probe, type RankedMove } from './analysis/probe.ts';
export { addGrundy, sumOf, type Sum, type SumMove, type Summand } from './analysis/sum.ts';
export {
  verify,
  type TableFault,
  type Verification,
  type VerifiedTier,
  type VerifyOptions,
} from './analysis/verify/verify.ts';
export type { Selection } from './analysis/selection.ts';
export { stats, type Stats } from './analysis/stats.ts';

export { readRecords } from './records/read.ts';
export { formatRecord, type Claim, type GameRecord, type RecordedMove } from './records/record.ts';
export { annotate, type AnnotateOptions } from './analysis/annotate/annotate.ts';
export type { AnnotatedMove, Annotation } from './analysis/annotate/annotation.ts';
export { annotatedPgn } from './analysis/annotate/pgn.ts';
export type { Mark } from './analysis/annotate/marks.ts';
export { countFound, find, type Found } from './analysis/find/find.ts';
export type { Query } from './analysis/find/query.ts';
export { sweep, type Sweep, type SweepOptions, type SweepRow } from './analysis/sweep/sweep.ts';

export {
  findPenults,
  type ListOptions,
  type PenultCensus,
  type PenultOptions,
  type Penults,
} from './studies/penults/census.ts';
export { checkPenult, type PenultCheck } from './analysis/penult-check.ts';
export { kindsOf, type PositionKind } from './analysis/kinds.ts';
export { findWitnesses, type Witnesses, type WitnessOptions } from './studies/penults/witnesses/search.ts';
export { Random } from './analysis/random.ts';
export { mirrorStrategy, proveMirror } from './studies/strategy/mirror.ts';
export { proveStrategy, type StrategyOptions } from './studies/strategy/prove.ts';
export type { Mirror } from './studies/strategy/reflections.ts';
export type { Counterexample, Proof, Situation, StrategyFunction } from './studies/strategy/strategy.ts';

export { buildWinGraph, type WinGraphOptions } from './studies/progress/build-graph.ts';
export type { WinGraph } from './studies/progress/graph.ts';
export { measureFreedom, type Freedom } from './studies/progress/freedom.ts';
export { findStayWon, type StayWon } from './studies/progress/stay-won.ts';
export { runPlayouts, type PlayoutOptions, type Playouts } from './studies/progress/playouts.ts';
export { finishChances, type ChanceOptions, type FinishChances } from './studies/progress/chain.ts';
export { traceWinners, type TraceOptions, type Traces } from './studies/progress/trace.ts';
export { findClasses, type ClassesOptions, type ProgressClasses } from './studies/progress/classes/find.ts';
export { labellingLines, type Labelled } from './studies/progress/classes/labelling-file.ts';
export {
  checkLabelling,
  type CheckLabellingOptions,
  type LabellingCheck,
} from './studies/progress/classes/replay.ts';
export { probeTurn, type Strategy, type Turn, type ValuedMove } from './analysis/players.ts';
export { traceChart } from './pictures/trace-chart.ts';

export { positionPicture } from './pictures/board.ts';
export { probePicture } from './pictures/probe-picture.ts';
export { sheetPicture } from './pictures/sheet.ts';
export { toSvg, type Picture } from './pictures/svg.ts';
export { depthChart } from './pictures/depth-chart.ts';
export { sweepPicture } from './pictures/sweep-picture.ts';
export { valueChart } from './pictures/value-chart.ts';
export { checkGame, type Aspect, type Check, type CheckOptions, type Fault } from './analysis/check.ts';

export {
  buildClassGraph,
  type ClassGraph,
  type ClassGraphOptions,
} from './studies/stable-sets/class-graph.ts';
export {
  compareGroups,
  type ComparisonOptions,
  type GroupRow,
} from './studies/stable-sets/compare-groups.ts';
export { playStableRule, type RuleTrial, type RuleTrialOptions } from './studies/stable-sets/play.ts';
export { formatStableRule, parseStableRule } from './studies/stable-sets/rule-file.ts';
export {
  openingOf,
  shadingOf,
  stableRulePlayer,
  type Opening,
  type StableRule,
} from './studies/stable-sets/rule.ts';
export type { SearchOptions } from './studies/stable-sets/search/search.ts';
export { findStableSets, type StableSets } from './studies/stable-sets/stable-sets.ts';
export { classGraphPicture } from './pictures/class-graph.ts';
export { stableRulePicture } from './pictures/stable-rule.ts';
