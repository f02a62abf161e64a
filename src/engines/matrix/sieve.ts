import { uploadFrame } from './frame.ts';
import { BLOCK, LINE, heightOf, linesOf, type MatrixCrew } from './layout.ts';
import type { Sets } from './sets.ts';

/** A bit matrix in the kernel's memory. */
export interface Bits {
  readonly address: number;
  readonly rows: Sets;
}

/** A wave whose unflagged lines are empty, so that it is a plain bit matrix too. */
export class DenseWave implements Bits {
  readonly flags: number;
  readonly address: number;
  readonly rows: Sets;
  readonly #crew: MatrixCrew;
  readonly #length: number;

  constructor(crew: MatrixCrew, rows: Sets, columns: Sets) {
    const lines = linesOf(rows.classes, columns.classes);
    this.#crew = crew;
    this.rows = rows;
    this.flags = crew.allocate(lines);
    this.address = crew.allocate(lines * LINE);
    this.#length = this.address - this.flags + lines * LINE;
    this.bytes.fill(0);
  }

  /** The flags and the lines. */
  get bytes(): Uint8Array {
    return new Uint8Array(this.#crew.buffer, this.flags, this.#length);
  }
}

/** A bit matrix that lets each entry through once. At first all entries whose sets do not overlap are open. */
export class Sieve {
  /** The address of the kernel's record. */
  readonly frame: number;
  readonly lines: number;
  readonly open: Bits;
  readonly #crew: MatrixCrew;

  /** Only a sieve with planes can give symbols to what passes. */
  constructor(crew: MatrixCrew, rows: Sets, columns: Sets, guards: number, hasPlanes = false) {
    this.#crew = crew;
    this.lines = linesOf(rows.classes, columns.classes);
    const planes = hasPlanes ? crew.allocate(this.lines * BLOCK) : 0;
    const open = crew.allocate(this.lines * LINE);
    this.open = { address: open, rows };
    this.frame = uploadFrame(crew, rows, columns, { guards, planes, open, safe: open });
    crew.share('openLines', 0, this.lines, this.frame);
  }

  /** Closes the open entries that have a link into `source`, adds them to a wave, and says whether there were any. */
  pass(links: number, source: Bits, into?: DenseWave, symbol = 0): boolean {
    const [height, wave] = [heightOf(source.rows.classes), into?.flags ?? 0];
    return (
      this.#crew.share(
        'decideLinked',
        0,
        this.lines,
        this.frame,
        links,
        source.address,
        height,
        symbol,
        wave,
      ) > 0
    );
  }
}
