// The entry `retrosolve/analysis`: questions about any game, and its records.
export { annotate, type AnnotateOptions } from '../analysis/annotate/annotate.ts';
export type { AnnotatedMove, Annotation } from '../analysis/annotate/annotation.ts';
export type { Mark } from '../analysis/annotate/marks.ts';
export { annotatedPgn } from '../analysis/annotate/pgn.ts';
export { annotatedSgf } from '../analysis/annotate/sgf.ts';
export { checkGame, type Aspect, type Check, type CheckOptions, type Fault } from '../analysis/check.ts';
export { countFound, find, type Found } from '../analysis/find/find.ts';
export type { Query } from '../analysis/find/query.ts';
export { checkPenult, kindsOf, type PenultCheck, type PositionKind } from '../analysis/kinds.ts';
export { perft, type Perft, type PerftOptions } from '../analysis/perft.ts';
export { probeTurn, type Strategy, type Turn, type ValuedMove } from '../analysis/players.ts';
export { bestLine, probe, type Probe, type RankedMove } from '../analysis/probe.ts';
export { Random } from '../analysis/random.ts';
export type { Selection } from '../analysis/selection.ts';
export { stats, type Stats } from '../analysis/stats.ts';
export { addGrundy, sumOf, type Sum, type SumMove, type Summand } from '../analysis/sum.ts';
export { sweep, type Sweep, type SweepOptions, type SweepRow } from '../analysis/sweep/sweep.ts';
export {
  verify,
  type TableFault,
  type Verification,
  type VerifiedTier,
  type VerifyOptions,
} from '../analysis/verify/verify.ts';
export { readRecords } from '../records/read.ts';
export {
  formatRecord,
  type Claim,
  type FileFormat,
  type GameRecord,
  type RecordedMove,
} from '../records/record.ts';
export { writeRecord } from '../records/write.ts';
