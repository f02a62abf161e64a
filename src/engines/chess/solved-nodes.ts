import type { TierValues } from '../../core/space.ts';
import { CELL_SIZE, type ChessTier } from '../../games/chess/space.ts';
import { meritOf, type ChessKernel } from './layout.ts';

interface Source {
  readonly values: TierValues;
  /** The address of the merit of each symbol. */
  readonly merits: number;
  /** From a node's first index, plus 1 if its kings are exchanged, to its address. */
  readonly nodes: Map<number, number>;
}

/** The nodes to which one batch's exits lead. Each is copied into the kernel's memory when it is first asked for. */
export class SolvedNodes {
  readonly #kernel: ChessKernel;
  readonly #valuesOf: (tier: ChessTier) => TierValues;
  readonly #sources = new Map<ChessTier, Source>();

  constructor(kernel: ChessKernel, valuesOf: (tier: ChessTier) => TierValues) {
    this.#kernel = kernel;
    this.#valuesOf = valuesOf;
  }

  /** The address of a node's merits. `side` is as the asking tier sees it, and `swapped` says if this one differs. */
  addressOf(tier: ChessTier, swapped: boolean, side: number, cell: number): number {
    const { values, merits, nodes } = this.#sourceOf(tier);
    const turn = swapped ? 1 : 0;
    const first = tier.firstIndexOf(side ^ turn, cell);
    let address = nodes.get(first + turn);
    if (address === undefined) {
      address = this.#kernel.upload(values.symbols.subarray(first, first + CELL_SIZE));
      this.#kernel.exports.toMerits(address, merits, values.palette.length);
      if (swapped) this.#kernel.exports.exchangeKings(address);
      nodes.set(first + turn, address);
    }
    return address;
  }

  #sourceOf(tier: ChessTier): Source {
    let source = this.#sources.get(tier);
    if (!source) {
      const values = this.#valuesOf(tier);
      source = {
        values,
        merits: this.#kernel.upload(Uint8Array.from(values.palette, meritOf)),
        nodes: new Map(),
      };
      this.#sources.set(tier, source);
    }
    return source;
  }
}
