import { makeTick, type Tick, type Supervision } from '../../../core/supervision.ts';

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
export class Budget {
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
  readonly #began = performance.now();
  readonly #limit: number;
  readonly #tick: Tick;

  constructor(limitInSeconds: number, supervision: Supervision) {
    this.#limit = limitInSeconds;
    this.#tick = makeTick(supervision);
  }

  get seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  get isOver(): boolean {
    return this.seconds >= this.#limit;
  }

  /** A tick that also says whether there is time left. */
  async goesOn(task: string): Promise<boolean> {
    if (this.isOver) return false;
    await this.#tick(task, this.seconds / this.#limit);
    return true;
  }
}
