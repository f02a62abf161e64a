// Retrograde analysis by waves: all the wins, or all the losses, of one distance.
import type { Outcome, Value } from '../../core/value.ts';
import { FIXED_PALETTE, LAST_SYMBOL, SYMBOLS, type ExitScale } from '../exit-scale.ts';
import type { Frame } from './frame.ts';
import { LINE, stripsOf, type MatrixCrew } from './layout.ts';

type Decided = 'win' | 'loss';

/** A wave with fewer positions than this for each line of its matrix is followed position by position. */
const SPARSE_POSITIONS_PER_LINE = 0.12;

interface Wave {
  readonly address: number;
  count: number;
}

/** A frame with its waves of the last ply and of this one. */
class Front {
  readonly frame: Frame;
  last: Partial<Record<Decided, Wave>> = {};
  next: Partial<Record<Decided, Wave>> = {};
  readonly #crew: MatrixCrew;
  readonly #spare: number[] = [];

  constructor(crew: MatrixCrew, frame: Frame) {
    this.#crew = crew;
    this.frame = frame;
  }

  /** This ply's wave of wins or losses, which starts empty. */
  wave(outcome: Decided): Wave {
    if (this.next[outcome]) return this.next[outcome];
    const { lines } = this.frame;
    const address = this.#spare.pop() ?? this.#crew.allocate(lines * (LINE + 1) + LINE);
    new Uint8Array(this.#crew.buffer, address, lines).fill(0);
    return (this.next[outcome] = { address, count: 0 });
  }

  advance(): void {
    this.#spare.push(...Object.values(this.last).map(({ address }) => address));
    [this.last, this.next] = [this.next, {}];
  }
}

export class Waves {
  /** By working symbol. */
  readonly palette = [...FIXED_PALETTE];
  readonly #crew: MatrixCrew;
  readonly #fronts: Front[];
  readonly #scale: ExitScale;
  #arrivals: number | undefined;
  #scratches: number | undefined;
  #decided = 0;

  constructor(crew: MatrixCrew, frames: readonly Frame[], scale: ExitScale) {
    this.#crew = crew;
    this.#fronts = frames.map((frame) => new Front(crew, frame));
    this.#scale = scale;
  }

  /** Runs a kernel that decides positions, and adds them to this ply's wave if the tier has waves. */
  #decide(front: Front, outcome: Outcome | 'impossible', run: (wave: number) => number): number {
    const wave =
      front.frame.isCyclic && (outcome === 'win' || outcome === 'loss') ? front.wave(outcome) : undefined;
    const count = run(wave?.address ?? 0);
    if (wave) wave.count += count;
    this.#decided += count;
    return count;
  }

  /** Ply 0: the positions that are impossible, finished, or without a move. */
  decideEndings(stuck: Outcome): void {
    const crew = this.#crew;
    for (const front of this.#fronts) {
      const { lines, address, endings, isCyclic, safe } = front.frame;
      for (const { verdict, guards } of endings) {
        this.#decide(front, verdict, (wave) =>
          crew.share('decideWhere', 0, lines, address, crew.upload(guards), SYMBOLS[verdict], wave),
        );
      }
      this.#decide(front, stuck, (wave) =>
        crew.share('decideLines', 0, lines, address, isCyclic ? safe : 0, 0, 0, SYMBOLS[stuck], wave),
      );
    }
  }

  #transpose({ address, rows, strips }: Frame, source: Wave, target: number, strikes: boolean): void {
    const crew = this.#crew;
    // The two frames of a tier have the same number of jobs.
    const jobs = rows.classes.group.order * stripsOf(rows.classes) * strips;
    this.#scratches ??= crew.allocate(jobs * crew.kernel.transposeScratchBytes());
    crew.share('transposeWave', 0, jobs, address, source.address, target, Number(strikes), this.#scratches);
  }

  /** Decides one front's wins or losses of this ply, from the other front's last wave and from its own exits. */
  #step(front: Front, other: Front, value: Value & { value: Decided }, symbol: number): number {
    const crew = this.#crew;
    const { frame } = front;
    const { address, lines, strips } = frame;
    const findsWins = value.value === 'win';
    const last = other.last[findsWins ? 'loss' : 'win'];
    const source = last && last.count > 0 ? last : undefined;
    const hasExit = frame.hasExits && this.#scale.has(value);
    if (!source && !hasExit) return 0;
    // A win needs an exit above the limit, and a loss needs none to be.
    const exitLimit = findsWins
      ? hasExit
        ? this.#scale.atMost(value) - 1
        : LAST_SYMBOL
      : this.#scale.atMost(value);
    const common = [exitLimit, Number(findsWins), symbol];
    return this.#decide(front, value.value, (wave) => {
      if (source && !hasExit && source.count < SPARSE_POSITIONS_PER_LINE * lines) {
        return crew.share('retractWave', 0, strips, address, source.address, frame.unmoves, ...common, wave);
      }
      const reached = !findsWins ? frame.safe : source ? this.#arrivalsMatrix() : 0;
      if (source) this.#transpose(frame, source, reached, !findsWins);
      return crew.share('decideLines', 0, lines, address, reached, ...common, wave);
    });
  }

  #arrivalsMatrix(): number {
    return (this.#arrivals ??= this.#crew.allocate(
      LINE * Math.max(...this.#fronts.map(({ frame }) => frame.lines)),
    ));
  }

  /** All further plies. False if the tier has more distinct values than a byte can tell apart. */
  async propagate(checkpoint: (fraction: number) => Promise<void>): Promise<boolean> {
    const fronts = this.#fronts;
    const lastExit = Math.max(...this.#scale.palette.map((value) => value?.plies ?? 0));
    for (let plies = 1, before = -1; this.#decided > before || plies <= lastExit; plies++) {
      before = this.#decided;
      for (const front of fronts) front.advance();
      for (const outcome of ['win', 'loss'] as const) {
        const symbol = this.palette.length;
        if (symbol > LAST_SYMBOL) return false;
        const value = { value: outcome, plies };
        const counts = fronts.map((front, i) =>
          this.#step(front, fronts[fronts.length - 1 - i], value, symbol),
        );
        if (counts.some((count) => count > 0)) this.palette.push(value);
        // The number of plies is not known in advance, but the first are by far the dearest.
        await checkpoint(plies / (plies + 12));
      }
    }
    return true;
  }
}
