// Solves an ending in memory, batch by batch.
import type { Game } from '../../core/game.ts';
import { readerOf, type Tier, type TierValues } from '../../core/space.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import type { Task } from '../engine.ts';
import { batchesOf, placesIn } from './batches.ts';
import { resetKernel, type KingsKernel } from './geometry.ts';
import { DECIDED, DRAWN, MAX_PLIES, uploadBatch, type UploadedBatch } from './layout.ts';
import { listNodes, uploadLists } from './node-lists.ts';
import { followSchedule, TO_MATE, toReset, type RoundSchedule } from './rounds.ts';
import { SolvedNodes } from './solved-nodes.ts';
import { kingsTierOf } from './tiers.ts';

const SIDES = [0, 1];
/** A batch of so many cells is enough to share among threads, and small enough for the cache. */
const ENOUGH_CELLS = 256;
/** Solving this many positions takes longer than starting a thread. */
const POSITIONS_WORTH_THREADS = 2 ** 24;
/** For progress: a batch is reckoned half done at this ply. */
const TYPICAL_PLIES = 25;

export class MemorySolver {
  readonly #kernel: KingsKernel;
  #positions = 0;

  constructor(kernel: KingsKernel) {
    this.#kernel = kernel;
  }

  async solve<P>(task: Task<P>): Promise<TierValues | undefined> {
    const tier = kingsTierOf(task.tier);
    const dependencies = new Map<Tier, TierValues>(
      task.tier.dependencies().map((one) => [kingsTierOf(one), task.valuesOf(one)]),
    );
    const schedule = task.quietLimit ? toReset(task.quietLimit) : TO_MATE;
    const isTooDeep = ({ palette }: TierValues): boolean => palette.length > DECIDED + MAX_PLIES;
    if (schedule === TO_MATE && [...dependencies.values()].some(isTooDeep)) return undefined;
    if ((this.#positions += tier.size) >= POSITIONS_WORTH_THREADS) this.#kernel.pool.startWorkers();
    const result = new TierSymbols(tier, schedule);
    let cellsDone = 0;
    const valuesOf = (other: Tier): TierValues => (other === tier ? result.values : dependencies.get(other)!);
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
    if (!isCutShort) return result.values;
    if (!task.game.unmoves) return undefined;
    return addLongestMates(task.game, tier, result.values.symbols as Uint8Array, MAX_PLIES, valuesOf);
  }

  async #upload(
    tier: KingsTier,
    cells: readonly number[],
    places: Int32Array,
    schedule: RoundSchedule,
    valuesOf: (tier: Tier) => TierValues,
  ): Promise<UploadedBatch> {
    const kernel = this.#kernel;
    const geometry = resetKernel(kernel, tier.endings);
    const solved = new SolvedNodes(kernel, geometry);
    const nodes = uploadLists(kernel, listNodes(tier, cells, places, solved));
    await solved.load((other) => readerOf(valuesOf(other)), schedule.exitByteOf);
    return uploadBatch(kernel, geometry, tier, cells, nodes, schedule.hasOddLosses);
  }

  /** Decides a batch round by round, and adds it to the tier's symbols. */
  async #propagate(
    { address, chunks, cells, symbols: held }: UploadedBatch,
    schedule: RoundSchedule,
    result: TierSymbols,
    report: (share: number) => Promise<void>,
  ): Promise<void> {
    const kernel = this.#kernel;
    const bytes = (): Uint8Array => new Uint8Array(kernel.buffer, held, 2 * cells.length * result.cellSize);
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
  readonly cellSize: number;
  readonly #tier: KingsTier;
  readonly #schedule: RoundSchedule;
  #symbols: Uint8Array | Uint16Array;

  constructor(tier: KingsTier, schedule: RoundSchedule) {
    this.cellSize = tier.cellSize;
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
        const at = (side * cells.length + place) * this.cellSize;
        visit(batch.subarray(at, at + this.cellSize), this.#tier.firstIndexOf(side, cell));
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
      for (let kings = 0; kings < node.length; kings++) {
        const byte = node[kings];
        if (byte >= DECIDED && byte <= lastByte) {
          symbols[first + kings] = byte + offset;
          node[kings] = DRAWN;
        } else if (offset === 0) symbols[first + kings] = Math.min(byte, DRAWN);
      }
    });
  }
}

// The kernel stops at the longest distance that a byte can hold, and leaves whatever lasts longer as a draw. In a game that has
// un-moves those positions are decided one at a time. Any other is left to the shards, whose distances have no cap.

function positionsWith<P>(tier: KingsTier<P>, symbols: Uint8Array, symbol: number): P[] {
  const positions: P[] = [];
  for (let index = symbols.indexOf(symbol); index >= 0; index = symbols.indexOf(symbol, index + 1))
    positions.push(tier.positionAt(index)!);
  return positions;
}

/** Completes a tier whose symbols are right up to `deepest` plies. Its dependencies must all be shorter than that. */
export function addLongestMates<P>(
  game: Game<P>,
  tier: KingsTier<P>,
  narrow: Uint8Array,
  deepest: number,
  valuesOf: (dependency: KingsTier<P>) => TierValues,
): TierValues {
  const symbols = new Uint16Array(narrow);
  let values = { palette: TO_MATE.paletteUpTo(DECIDED + deepest), symbols };
  const isWon = (position: P): boolean => {
    const home = tier.endings.viewOf(tier.rules.arrangementOf(position).men).tier;
    const held = home === tier ? values : valuesOf(home);
    return held.palette[held.symbols[home.indexOf(position)]]?.value === 'win';
  };
  let latest = positionsWith(tier, narrow, DECIDED + deepest);
  for (let ply = deepest + 1; ; ply++) {
    latest = latest
      .flatMap((position) => game.unmoves!(position))
      .filter((position) => {
        if (symbols[tier.indexOf(position)] !== DRAWN) return false;
        if (ply % 2 === 0 && !game.moves(position).every(isWon)) return false;
        for (const index of tier.everyIndexOf(position)) symbols[index] = DECIDED + ply;
        return true;
      });
    if (latest.length === 0) return values;
    values = { palette: TO_MATE.paletteUpTo(DECIDED + ply), symbols };
  }
}
