// The entry `retrosolve/search`: the value of one position, for games too large for a table.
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
