// The search of a game for which no table fits. It runs only while a question waits for it, a slice of time for each,
// so the page gets the values as they are proved, and stops the search by asking no more.
import { probeBySearch, searchingTable, type SearchedProbe } from '../../analysis/searched.ts';
import type { Game } from '../../core/game.ts';
import { WIN } from '../../core/ordering.ts';
import { Timer } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { verdictOf } from '../../search/proof.ts';
import { Prover, USUAL_TABLE_BYTES } from '../../search/prover.ts';
import type { SolveOptions } from '../../solve/solve.ts';

export { describeExcluded, describeVerdict } from '../../search/proof.ts';

/** The transposition table's share of the tab's memory. */
const TABLE_SHARE = 1 / 8;
/** What has been proved is stored once the search has rested for so long. */
const SAVING_MILLISECONDS = 1000;
const SLICE_MILLISECONDS = 250;

/** A clock without a limit, which holds the search still from the end of one slice to the beginning of the next. */
class SlicedTimer extends Timer {
  #end = 0;
  #onPause = (): void => {};
  #resume = (): void => {};

  constructor() {
    super(Infinity, {});
  }

  /** Resolves when the search has paused again. */
  slice(): Promise<void> {
    this.#end = performance.now() + SLICE_MILLISECONDS;
    this.#resume();
    return new Promise((resolve) => (this.#onPause = resolve));
  }

  override async goesOn(): Promise<boolean> {
    if (performance.now() < this.#end) return true;
    this.#onPause();
    await new Promise<void>((resolve) => (this.#resume = resolve));
    return true;
  }
}

/** What the search of one position has found so far. */
export interface SearchFindings<P> {
  probe: SearchedProbe<P>;
  seconds: number;
  nodes: number;
  /** Every move is settled, or the search can look no further. */
  isFinished: boolean;
}

const UNKNOWN = verdictOf({ lower: 1 - WIN, upper: WIN - 1 }, true);

export class SlicedSearch<P> {
  readonly #prover: Prover<P>;
  /** A prover holds one open question, so any other use of it drops this. */
  #open: { position: P; findings: SearchFindings<P>; timer: SlicedTimer; work?: Promise<void> } | undefined;
  #saving: ReturnType<typeof setTimeout> | undefined;

  private constructor(prover: Prover<P>) {
    this.#prover = prover;
  }

  static async open<P>(game: Game<P>, options: SolveOptions): Promise<SlicedSearch<P>> {
    const tableBytes = Math.min(USUAL_TABLE_BYTES, TABLE_SHARE * (options.maxMemory ?? Infinity));
    return new SlicedSearch(await Prover.open(game, { ...options, tableBytes }));
  }

  /** Searches a position for one more slice. */
  async advance(position: P): Promise<Readonly<SearchFindings<P>>> {
    const { game, nodes } = this.#prover;
    if (!this.#open || game.key(this.#open.position) !== game.key(position)) {
      const moves = game
        .moves(position)
        .map((to) => ({ ...UNKNOWN, move: game.notation.formatMove(position, to), position: to }));
      const findings = { probe: { ...UNKNOWN, moves }, seconds: 0, nodes: 0, isFinished: false };
      this.#open = { position, findings, timer: new SlicedTimer() };
    }
    const { findings, timer } = this.#open;
    clearTimeout(this.#saving);
    const [began, paused] = [performance.now(), timer.slice()];
    this.#open.work ??= probeBySearch(
      this.#prover,
      position,
      (soFar) => (findings.probe = soFar),
      timer,
    ).then((probe) => void Object.assign(findings, { probe, isFinished: true }));
    await Promise.race([paused, this.#open.work]);
    findings.seconds += (performance.now() - began) / 1000;
    findings.nodes += this.#prover.nodes - nodes;
    this.#saving = setTimeout(() => void this.#prover.save(), SAVING_MILLISECONDS);
    return findings;
  }

  /** Searches a position until its own value is exact, or until it has had so many seconds. */
  async settle(position: P, seconds: number): Promise<SearchedProbe<P>> {
    for (;;) {
      const { probe, isFinished, seconds: spent } = await this.advance(position);
      if (
        isFinished ||
        spent >= seconds ||
        probe.value === 'draw' ||
        probe.plies !== null ||
        (probe.margin !== undefined && this.#prover.isFinite)
      )
        return probe;
    }
  }

  /** For another use, until a position is next searched. */
  takeProver(): Prover<P> {
    this.#open = undefined;
    return this.#prover;
  }

  /** For analyses that want a table. It gives up after so many seconds. */
  table(seconds: number): Table<P> {
    return searchingTable(this.takeProver(), this.#prover.timer(seconds));
  }

  close(): Promise<void> {
    clearTimeout(this.#saving);
    return this.#prover.close();
  }
}
