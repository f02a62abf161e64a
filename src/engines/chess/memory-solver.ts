// Solves a chess ending in memory, batch by batch.
import { readerOf, type Tier, type TierValues } from '../../core/space.ts';
import { BLACK, WHITE } from '../../games/chess/men.ts';
import { legalMoves, unmoves } from '../../games/chess/moves.ts';
import type { ChessPosition } from '../../games/chess/position.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import type { Task } from '../engine.ts';
import { batchesOf, placesIn } from './batches.ts';
import {
  DECIDED,
  DRAWN,
  MAX_PLIES,
  releaseBatch,
  uploadBatch,
  type ChessKernel,
  type UploadedBatch,
} from './layout.ts';
import { listNodes, uploadLists } from './node-lists.ts';
import { followSchedule, TO_MATE, toReset, type RoundSchedule } from './rounds.ts';
import { SolvedNodes } from './solved-nodes.ts';

const SIDES = [WHITE, BLACK];
/** A batch of so many cells is enough to share among threads, and small enough for the cache. */
const ENOUGH_CELLS = 256;
/** Solving this many positions takes longer than starting a thread. */
const POSITIONS_WORTH_THREADS = 2 ** 24;
/** For progress: a batch is reckoned half done at this ply. */
const TYPICAL_PLIES = 25;

export class MemorySolver {
  readonly #kernel: ChessKernel;
  readonly #geometry: number;
  #positions = 0;

  constructor(kernel: ChessKernel, geometry: number) {
    this.#kernel = kernel;
    this.#geometry = geometry;
  }

  async solve<P>(task: Task<P>): Promise<TierValues | undefined> {
    const tier = task.tier as Tier as ChessTier;
    const dependencies = new Map<Tier, TierValues>(
      task.tier.dependencies().map((one) => [one, task.valuesOf(one)]),
    );
    const schedule = task.quietLimit ? toReset(task.quietLimit) : TO_MATE;
    const isTooDeep = ({ palette }: TierValues): boolean => palette.length > DECIDED + MAX_PLIES;
    if (schedule === TO_MATE && [...dependencies.values()].some(isTooDeep)) return undefined;
    if ((this.#positions += tier.size) >= POSITIONS_WORTH_THREADS) this.#kernel.pool.startWorkers();
    const result = new TierSymbols(tier, schedule);
    let cellsDone = 0;
    const valuesOf = (other: Tier): TierValues => dependencies.get(other) ?? result.values;
    const batches = batchesOf(tier, ENOUGH_CELLS);
    const places = placesIn(tier, batches);
    for (const { cells } of batches) {
      const report = (share: number): Promise<void> =>
        task.tick((cellsDone + share * cells.length) / tier.placements.count);
      await this.#propagate(
        await this.#upload(tier, cells, places, schedule, valuesOf),
        schedule,
        result,
        report,
      );
      cellsDone += cells.length;
    }
    const isCutShort = schedule === TO_MATE && result.last === DECIDED + MAX_PLIES;
    return isCutShort
      ? addLongestMates(tier, result.values.symbols as Uint8Array, MAX_PLIES, valuesOf)
      : result.values;
  }

  async #upload(
    tier: ChessTier,
    cells: readonly number[],
    places: Int32Array,
    schedule: RoundSchedule,
    valuesOf: (tier: Tier) => TierValues,
  ): Promise<UploadedBatch> {
    const kernel = this.#kernel;
    releaseBatch(kernel, this.#geometry);
    const solved = new SolvedNodes(kernel);
    const nodes = uploadLists(kernel, listNodes(tier, cells, places, solved));
    await solved.load((other) => readerOf(valuesOf(other)), schedule.exitByteOf);
    return uploadBatch(kernel, this.#geometry, cells, nodes, schedule.hasOddLosses);
  }

  /** Decides a batch round by round, and adds it to the tier's symbols. */
  async #propagate(
    { address, chunks, cells, symbols: held }: UploadedBatch,
    schedule: RoundSchedule,
    result: TierSymbols,
    report: (share: number) => Promise<void>,
  ): Promise<void> {
    const kernel = this.#kernel;
    const bytes = (): Uint8Array => new Uint8Array(kernel.buffer, held, 2 * cells.length * CELL_SIZE);
    for (const side of SIDES) kernel.pool.run('prepare', 0, chunks, address, side);
    /**
     * The kernel has one byte for each position. When the bytes run out they are reused, and a symbol is then its byte
     * plus this.
     */
    let offset = 0;
    await followSchedule(schedule, async (round, side) => {
      await report(round / (round + 2 * TYPICAL_PLIES));
      const symbol = schedule.symbolOf(round)!;
      if (symbol - offset > schedule.lastByte) {
        result.drain(cells, bytes(), offset);
        // The two symbols beyond a limit take turns, so both must stay within reach.
        offset = symbol - (symbol % 2) - DECIDED;
      }
      const flags = kernel.pool.run(
        'advance',
        0,
        chunks,
        address,
        side,
        round,
        symbol - offset,
        schedule.dueAt(round),
      );
      const changed = (flags & 0xffff) > 0;
      if (changed) result.last = Math.max(result.last, symbol);
      return { changed, waiting: flags >>> 16 > 0 };
    });
    if (offset === 0) result.copy(cells, bytes());
    else result.drain(cells, bytes(), offset);
  }
}

/** The symbols of a tier as its batches are finished. They are bytes for as long as that will do. */
class TierSymbols {
  /** The greatest symbol so far. */
  last = DECIDED;
  readonly #tier: ChessTier;
  readonly #schedule: RoundSchedule;
  #symbols: Uint8Array | Uint16Array;

  constructor(tier: ChessTier, schedule: RoundSchedule) {
    this.#tier = tier;
    this.#schedule = schedule;
    this.#symbols = new Uint8Array(tier.size);
  }

  get values(): TierValues {
    return { palette: this.#schedule.paletteUpTo(this.last), symbols: this.#symbols };
  }

  #forEachNode(
    cells: readonly number[],
    batch: Uint8Array,
    visit: (node: Uint8Array, first: number) => void,
  ): void {
    for (const side of SIDES) {
      cells.forEach((cell, place) => {
        const at = (side * cells.length + place) * CELL_SIZE;
        visit(batch.subarray(at, at + CELL_SIZE), this.#tier.firstIndexOf(side, cell));
      });
    }
  }

  copy(cells: readonly number[], batch: Uint8Array): void {
    this.#forEachNode(cells, batch, (node, first) => this.#symbols.set(node, first));
  }

  /** Takes the decided positions out of a batch, so that their bytes can be given out again. */
  drain(cells: readonly number[], batch: Uint8Array, offset: number): void {
    if (offset > 0 && this.last > 255 && this.#symbols instanceof Uint8Array)
      this.#symbols = new Uint16Array(this.#symbols);
    const symbols = this.#symbols;
    const { lastByte } = this.#schedule;
    this.#forEachNode(cells, batch, (node, first) => {
      for (let kings = 0; kings < CELL_SIZE; kings++) {
        const byte = node[kings];
        if (byte >= DECIDED && byte <= lastByte) {
          symbols[first + kings] = byte + offset;
          node[kings] = DRAWN;
        } else if (offset === 0) symbols[first + kings] = Math.min(byte, DRAWN);
      }
    });
  }
}

// The kernel stops at the longest distance that a byte can hold, and leaves whatever lasts longer as a draw. With
// five men those are a few positions of KPPvKP, so they are decided one at a time, with the plain move generator.

function positionsWith(tier: ChessTier, symbols: Uint8Array, symbol: number): ChessPosition[] {
  const positions: ChessPosition[] = [];
  for (let index = symbols.indexOf(symbol); index >= 0; index = symbols.indexOf(symbol, index + 1))
    positions.push(tier.positionAt(index)!);
  return positions;
}

/** Completes a tier whose symbols are right up to `deepest` plies. Its dependencies must all be shorter than that. */
export function addLongestMates(
  tier: ChessTier,
  narrow: Uint8Array,
  deepest: number,
  valuesOf: (dependency: ChessTier) => TierValues,
): TierValues {
  const symbols = new Uint16Array(narrow);
  let values = { palette: TO_MATE.paletteUpTo(DECIDED + deepest), symbols };
  const isWon = (position: ChessPosition): boolean => {
    const home = tier.space.tierOf(position)!;
    const held = home === tier ? values : valuesOf(home);
    return held.palette[held.symbols[home.indexOf(position)]]?.value === 'win';
  };
  let latest = positionsWith(tier, narrow, DECIDED + deepest);
  for (let ply = deepest + 1; ; ply++) {
    latest = latest.flatMap(unmoves).filter((position) => {
      if (symbols[tier.indexOf(position)] !== DRAWN) return false;
      if (ply % 2 === 0 && !legalMoves(position).every(isWon)) return false;
      for (const index of tier.everyIndexOf(position)) symbols[index] = DECIDED + ply;
      return true;
    });
    if (latest.length === 0) return values;
    values = { palette: TO_MATE.paletteUpTo(DECIDED + ply), symbols };
  }
}
