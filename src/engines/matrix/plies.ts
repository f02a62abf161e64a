// Retrograde analysis by frontiers: all the wins, or all the losses, of one distance.
import type { Outcome, Value } from '../../core/value.ts';
import { FIXED_PALETTE, LAST_SYMBOL, SYMBOLS, type ExitScale } from '../exit-scale.ts';
import type { LayerMatrices } from './matrices.ts';
import { LINE, stripsOf, type MatrixKernel } from './layout.ts';

type Decided = 'win' | 'loss';

/** Where a frontier has fewer positions than this for each cache line of its matrix, it is followed position by position. */
const SPARSE_POSITIONS_PER_LINE = 0.12;

interface Frontier {
  readonly address: number;
  count: number;
}

/** A layer with its frontiers of the last ply and of this one. */
class LayerState {
  readonly matrices: LayerMatrices;
  last: Partial<Record<Decided, Frontier>> = {};
  next: Partial<Record<Decided, Frontier>> = {};
  readonly #kernel: MatrixKernel;
  readonly #spare: number[] = [];

  constructor(kernel: MatrixKernel, matrices: LayerMatrices) {
    this.#kernel = kernel;
    this.matrices = matrices;
  }

  /** This ply's frontier of wins or losses, which starts empty. */
  frontier(outcome: Decided): Frontier {
    if (this.next[outcome]) return this.next[outcome];
    const { lines } = this.matrices;
    const address = this.#spare.pop() ?? this.#kernel.allocate(lines * (LINE + 1) + LINE);
    new Uint8Array(this.#kernel.buffer, address, lines).fill(0);
    return (this.next[outcome] = { address, count: 0 });
  }

  advance(): void {
    this.#spare.push(...Object.values(this.last).map(({ address }) => address));
    this.last = this.next;
    this.next = {};
  }
}

export class PlySolver {
  /** The value of each working symbol. */
  readonly palette = [...FIXED_PALETTE];
  readonly #kernel: MatrixKernel;
  readonly #states: LayerState[];
  readonly #scale: ExitScale;
  #successors: number | undefined;
  #scratches: number | undefined;
  #decided = 0;

  constructor(kernel: MatrixKernel, layers: readonly LayerMatrices[], scale: ExitScale) {
    this.#kernel = kernel;
    this.#states = layers.map((matrices) => new LayerState(kernel, matrices));
    this.#scale = scale;
  }

  /** Runs a kernel that decides positions, and adds them to this ply's frontier if the tier has frontiers. */
  #decide(state: LayerState, outcome: Outcome | 'impossible', run: (frontier: number) => number): number {
    const frontier =
      state.matrices.isCyclic && (outcome === 'win' || outcome === 'loss')
        ? state.frontier(outcome)
        : undefined;
    const count = run(frontier?.address ?? 0);
    if (frontier) frontier.count += count;
    this.#decided += count;
    return count;
  }

  /** Ply 0: the positions that are impossible, finished, or without a move. */
  decideEndings(stuck: Outcome): void {
    const kernel = this.#kernel;
    for (const state of this.#states) {
      const { lines, address, endings, isCyclic, safe } = state.matrices;
      for (const { verdict, guards } of endings) {
        this.#decide(state, verdict, (frontier) =>
          kernel.pool.run(
            'decideWhere',
            0,
            lines,
            address,
            kernel.upload(guards),
            SYMBOLS[verdict],
            frontier,
          ),
        );
      }
      this.#decide(state, stuck, (frontier) =>
        kernel.pool.run(
          'decideLines',
          0,
          lines,
          address,
          isCyclic ? safe : 0,
          0,
          0,
          SYMBOLS[stuck],
          frontier,
        ),
      );
    }
  }

  #transpose(
    { address, rows, strips }: LayerMatrices,
    source: Frontier,
    target: number,
    strikes: boolean,
  ): void {
    const kernel = this.#kernel;
    // The two layers of a tier have the same number of jobs.
    const jobs = rows.classes.group.order * stripsOf(rows.classes) * strips;
    this.#scratches ??= kernel.allocate(jobs * kernel.exports.transposeScratchBytes());
    kernel.pool.run(
      'transposeFrontier',
      0,
      jobs,
      address,
      source.address,
      target,
      Number(strikes),
      this.#scratches,
    );
  }

  /** Decides one state's wins or losses of this ply, from the other state's last frontier and from its own exits. */
  #step(state: LayerState, other: LayerState, value: Value & { value: Decided }, symbol: number): number {
    const kernel = this.#kernel;
    const { matrices } = state;
    const { address, lines, strips } = matrices;
    const findsWins = value.value === 'win';
    const last = other.last[findsWins ? 'loss' : 'win'];
    const source = last && last.count > 0 ? last : undefined;
    const hasExit = matrices.hasExits && this.#scale.has(value);
    if (!source && !hasExit) return 0;
    // A win needs an exit above the limit, and a loss needs none to be.
    const exitLimit = findsWins
      ? hasExit
        ? this.#scale.atMost(value) - 1
        : LAST_SYMBOL
      : this.#scale.atMost(value);
    const common = [exitLimit, Number(findsWins), symbol];
    return this.#decide(state, value.value, (frontier) => {
      if (source && !hasExit && source.count < SPARSE_POSITIONS_PER_LINE * lines) {
        return kernel.pool.run(
          'retractFrontier',
          0,
          strips,
          address,
          source.address,
          matrices.unmoves,
          ...common,
          frontier,
        );
      }
      const reached = !findsWins ? matrices.safe : source ? this.#successorsMatrix() : 0;
      if (source) this.#transpose(matrices, source, reached, !findsWins);
      return kernel.pool.run('decideLines', 0, lines, address, reached, ...common, frontier);
    });
  }

  #successorsMatrix(): number {
    return (this.#successors ??= this.#kernel.allocate(
      LINE * Math.max(...this.#states.map(({ matrices }) => matrices.lines)),
    ));
  }

  /** Decides all plies after ply 0. False if the tier has more distinct values than a byte can tell apart. */
  async propagate(tick: (fraction: number) => Promise<void>): Promise<boolean> {
    const states = this.#states;
    const lastExit = Math.max(...this.#scale.palette.map((value) => value?.plies ?? 0));
    for (let plies = 1, before = -1; this.#decided > before || plies <= lastExit; plies++) {
      before = this.#decided;
      for (const state of states) state.advance();
      for (const outcome of ['win', 'loss'] as const) {
        const symbol = this.palette.length;
        if (symbol > LAST_SYMBOL) return false;
        const value = { value: outcome, plies };
        const counts = states.map((state, i) =>
          this.#step(state, states[states.length - 1 - i], value, symbol),
        );
        if (counts.some((count) => count > 0)) this.palette.push(value);
        // The number of plies is not known in advance, but the first few take most of the time.
        await tick(plies / (plies + 12));
      }
    }
    return true;
  }
}
