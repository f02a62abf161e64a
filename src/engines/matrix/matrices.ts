import { Matrices } from '../../generated/matrix-layout.ts';
import type { Part } from '../../spaces/tokens/space.ts';
import { Struct } from '../../wasm/struct.ts';
import { Guards, listRowEndings, type RowEnding } from './guards.ts';
import { BLOCK, LINE, linesOf, reversedLinks, stripsOf, type Links, type MatrixKernel } from './layout.ts';
import type { MoveTables, RowMoves } from './move-tables.ts';
import type { TokenSets } from './sets.ts';

/** Writes the kernel's struct. The fields are addresses, and 0 where they are left out. */
export function uploadMatrices(
  kernel: MatrixKernel,
  rows: TokenSets,
  columns: TokenSets,
  { guards = 0, moves = 0, exits = 0, planes = 0, open = 0, safe = 0 } = {},
): number {
  const { order, inverses } = rows.classes.group;
  return kernel.uploadStruct(Matrices, {
    rows: rows.upload(),
    columns: columns.upload(),
    symmetries: order,
    inverses: kernel.upload(Uint32Array.from(inverses)),
    guards,
    moves,
    exits,
    planes,
    open,
    safe,
  });
}

/** One layer of a tier in the kernel's memory. */
export class LayerMatrices {
  readonly part: Part;
  readonly rows: TokenSets;
  readonly columns: TokenSets;
  readonly lines: number;
  readonly rowMoves: RowMoves | undefined;
  readonly endings: readonly RowEnding[];
  /** Whether its quiet moves stay in the tier. */
  readonly isCyclic: boolean;
  readonly hasExits: boolean;
  /** The address of the kernel's struct. */
  readonly address: number;
  readonly #kernel: MatrixKernel;
  #safe = 0;
  #unmoves: number | undefined;

  constructor(kernel: MatrixKernel, moveTables: MoveTables, part: Part) {
    const { layer, tier } = part;
    const { rules } = moveTables.space;
    this.#kernel = kernel;
    this.part = part;
    this.rows = moveTables.sets(layer.mover);
    this.columns = moveTables.sets(layer.opponent);
    this.lines = linesOf(this.rows.classes, this.columns.classes);
    this.rowMoves = layer.quiet && moveTables.moves(layer);
    this.isCyclic = layer.quiet !== undefined && moveTables.space.partOf(layer.quiet).tier === tier;
    this.hasExits = layer.capture !== undefined || (layer.quiet !== undefined && !this.isCyclic);
    const guards = this.rowMoves?.guards.copy() ?? new Guards(rules.neighbours.length);
    this.endings = listRowEndings(rules, layer, this.rows, guards);
    const exits = this.hasExits ? kernel.allocate(this.lines * BLOCK) : 0;
    if (this.hasExits) kernel.pool.run('clearBytes', 0, this.lines, exits, BLOCK);
    this.address = uploadMatrices(kernel, this.rows, this.columns, {
      guards: kernel.upload(guards.masks(this.columns)),
      moves: this.isCyclic ? kernel.upload(this.rowMoves!.quiet) : 0,
      exits,
    });
  }

  get strips(): number {
    return stripsOf(this.columns.classes);
  }

  get safe(): number {
    return this.#safe;
  }

  /** The address of the links that undo the moves within the tier. */
  get unmoves(): number {
    const moves: Links = this.rowMoves!.quiet;
    return (this.#unmoves ??= this.#kernel.upload(
      this.rowMoves!.isReversible ? moves : reversedLinks(moves),
    ));
  }

  /** Opens every position. It is called after the exits are found, so that the matrices reuse the memory of that work. */
  open(planes: number): void {
    const kernel = this.#kernel;
    const open = kernel.allocate(this.lines * LINE);
    this.#safe = kernel.allocate(this.lines * LINE);
    new Struct(kernel.memory, Matrices, this.address).set({ planes, open, safe: this.#safe });
    kernel.pool.run('openLines', 0, this.lines, this.address);
  }
}

/** For each pattern of 8 bits, the places of its ones; then the same for the upper half of a vector. */
function packingShuffles(): Uint8Array {
  const shuffles = new Uint8Array(2 * 256 * 8);
  for (let pattern = 0; pattern < 256; pattern++) {
    for (let bit = 0, at = 8 * pattern; bit < 8; bit++) {
      if ((pattern >> bit) & 1) shuffles[256 * 8 + at] = (shuffles[at++] = bit) + 8;
    }
  }
  return shuffles;
}

let shuffles: Uint8Array | undefined;

/** Writes a layer's bytes at an address, in the order of the index. */
export function deliver(
  kernel: MatrixKernel,
  { part, strips, address }: Pick<LayerMatrices, 'part' | 'strips' | 'address'>,
  target: number,
): void {
  const jobs = 8 * strips;
  const scratches = kernel.allocate(jobs * kernel.exports.packScratchBytes());
  const table = kernel.upload((shuffles ??= packingShuffles()));
  kernel.pool.run('packColumns', 0, jobs, address, target, part.arrangements.inner.size, table, scratches);
  kernel.release(scratches);
}
