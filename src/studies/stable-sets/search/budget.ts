import { Timer } from '../../../core/supervision.ts';

/** The work that a search took. */
export interface Effort {
  /** The classes that propagation left open. */
  open: number;
  /** The strongly connected components of those, and the size of the largest. */
  components: number;
  largestComponent: number;
  /** Choices tried while counting. */
  branches: number;
  /** Questions put to the SAT solver, and the clauses that it learned. */
  solverCalls: number;
  learnedClauses: number;
  /** Sweeps of local search, the fewest classes that it left at fault, and those that its last repair took in. */
  sweeps: number;
  fewestFaults: number | null;
  repaired: number;
  seconds: number;
}

/** One search's clock, and its account of the work done. */
export class Budget extends Timer {
  readonly effort: Effort = {
    open: 0,
    components: 0,
    largestComponent: 0,
    branches: 0,
    solverCalls: 0,
    learnedClauses: 0,
    sweeps: 0,
    fewestFaults: null,
    repaired: 0,
    seconds: 0,
  };
}
