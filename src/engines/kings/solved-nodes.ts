// The nodes to which some exits lead. Each is given room in the kernel's memory when it is first asked for, and they are then read
// in the order of the index.
import type { Symbols, TierReader } from '../../core/space.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import type { KingsKernel } from './geometry.ts';
import type { RoundSchedule } from './rounds.ts';

/** Nodes that follow each other are read so many at a time. */
const NODES_PER_READ = 256;

export class SolvedNodes {
  readonly #kernel: KingsKernel;
  readonly #geometry: number;
  /** For each tier, from twice a node's number, plus 1 if its kings are exchanged, to its address. */
  readonly #addresses = new Map<KingsTier, Map<number, number>>();

  constructor(kernel: KingsKernel, geometry: number) {
    this.#geometry = geometry;
    this.#kernel = kernel;
  }

  /** The address of a node's utilities. `side` is a colour of the tier that asks, and `swapped` says whether `tier` has them exchanged. */
  addressOf(tier: KingsTier, swapped: boolean, side: number, cell: number): number {
    let addresses = this.#addresses.get(tier);
    if (!addresses) this.#addresses.set(tier, (addresses = new Map<number, number>()));
    const turn = swapped ? 1 : 0;
    const key = 2 * ((side ^ turn) * tier.placements.count + cell) + turn;
    let address = addresses.get(key);
    if (address === undefined) addresses.set(key, (address = this.#kernel.allocate(tier.cellSize)));
    return address;
  }

  /** Fills in all the nodes that were asked for. */
  async load(
    readerOf: (tier: KingsTier) => TierReader,
    exitByteOf: RoundSchedule['exitByteOf'],
  ): Promise<void> {
    const kernel = this.#kernel;
    for (const [tier, addresses] of this.#addresses) {
      const { cellSize } = tier;
      const reader = readerOf(tier);
      const keys = Int32Array.from(addresses.keys()).sort();
      const table = Uint8Array.from(reader.palette, exitByteOf);
      const utilities = kernel.upload(table);
      for (let at = 0, end = 1; at < keys.length; end++) {
        const first = keys[at] >> 1;
        const last = keys[end - 1] >> 1;
        if (end < keys.length && keys[end] >> 1 <= last + 1 && end - at < NODES_PER_READ) continue;
        const symbols = await reader.read(first * cellSize, (last + 1) * cellSize);
        for (; at < end; at++) {
          const address = addresses.get(keys[at])!;
          const begin = ((keys[at] >> 1) - first) * cellSize;
          this.#write(address, symbols.subarray(begin, begin + cellSize), table, utilities);
          if (keys[at] & 1) kernel.exports.exchangeKings(this.#geometry, address);
        }
      }
      kernel.release(utilities);
    }
  }

  /** `table` has the utility of each symbol, and is also at the address `utilities`. */
  #write(address: number, symbols: Symbols, table: Uint8Array, utilities: number): void {
    const node = new Uint8Array(this.#kernel.buffer, address, symbols.length);
    if (symbols instanceof Uint8Array) {
      node.set(symbols);
      this.#kernel.exports.toUtilities(this.#geometry, address, utilities, table.length);
    } else for (let kings = 0; kings < node.length; kings++) node[kings] = table[symbols[kings]];
  }
}
