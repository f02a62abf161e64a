import { uploadFrame } from './frame.ts';
import { BLOCK, LINE, heightOf, linesOf, type MatrixKernel } from './layout.ts';
import type { Sets } from './sets.ts';

/** A bit matrix in the kernel's memory. */
export interface Bits {
  readonly address: number;
  readonly rows: Sets;
}

/** A frontier whose unflagged lines are empty, so that it is a plain bit matrix too. */
export class DenseFrontier implements Bits {
  readonly flags: number;
  readonly address: number;
  readonly rows: Sets;
  readonly #kernel: MatrixKernel;
  readonly #length: number;

  constructor(kernel: MatrixKernel, rows: Sets, columns: Sets) {
    const lines = linesOf(rows.classes, columns.classes);
    this.#kernel = kernel;
    this.rows = rows;
    this.flags = kernel.allocate(lines);
    this.address = kernel.allocate(lines * LINE);
    this.#length = this.address - this.flags + lines * LINE;
    this.bytes.fill(0);
  }

  /** The flags and the lines. */
  get bytes(): Uint8Array {
    return new Uint8Array(this.#kernel.buffer, this.flags, this.#length);
  }
}

/** A bit matrix that lets each entry through once. At first all entries whose sets do not overlap are open. */
export class OpenSet {
  /** The address of the kernel's record. */
  readonly frame: number;
  readonly lines: number;
  readonly open: Bits;
  readonly #kernel: MatrixKernel;

  /** Only an open set with planes can give symbols to what passes. */
  constructor(kernel: MatrixKernel, rows: Sets, columns: Sets, guards: number, hasPlanes = false) {
    this.#kernel = kernel;
    this.lines = linesOf(rows.classes, columns.classes);
    const planes = hasPlanes ? kernel.allocate(this.lines * BLOCK) : 0;
    const open = kernel.allocate(this.lines * LINE);
    this.open = { address: open, rows };
    this.frame = uploadFrame(kernel, rows, columns, { guards, planes, open, safe: open });
    kernel.pool.run('openLines', 0, this.lines, this.frame);
  }

  /** Closes the open entries that have a link into `source`, adds them to a frontier, and says whether there were any. */
  pass(links: number, source: Bits, into?: DenseFrontier, symbol = 0): boolean {
    const [height, frontier] = [heightOf(source.rows.classes), into?.flags ?? 0];
    return (
      this.#kernel.pool.run(
        'decideLinked',
        0,
        this.lines,
        this.frame,
        links,
        source.address,
        height,
        symbol,
        frontier,
      ) > 0
    );
  }
}
