// The entry `retrosolve/search`: proofs, estimates and an opponent, for games too large for a table.
export type { Effort } from '../analysis/estimate/effort.ts';
export { estimate, type Estimate, type EstimateOptions } from '../analysis/estimate/estimate.ts';
export type { Balance, EstimatedOpening, Mean, Share } from '../analysis/estimate/figures.ts';
export {
  Opponent,
  type EstimatedMove,
  type MoveEstimate,
  type OpponentOptions,
} from '../analysis/estimate/opponent.ts';
export {
  estimateOpening,
  type PlyEstimate,
  type RecordEstimates,
  type TurningPoint,
} from '../analysis/estimate/turning-points.ts';
export { estimateUnproved, type EstimatedProbe } from '../analysis/estimate/unproved.ts';
export {
  probeBySearch,
  searchingTable,
  type SearchedMove,
  type SearchedProbe,
} from '../analysis/searched.ts';
export { checkCertificate, type CertificateCheck } from '../search/certificate.ts';
export { certify } from '../search/certify.ts';
export { describeVerdict, type Established, type Verdict } from '../search/proof.ts';
export { prove, Prover, type ProvedValue, type ProveOptions, type ProverOptions } from '../search/prover.ts';
