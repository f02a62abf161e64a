import type { Frame } from './frame.ts';
import type { MatrixKernel } from './layout.ts';

/** The kernel writes a little past the end of each column. */
const SLACK = 16;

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

/** Copies a frame's bytes into its part of the tier's symbols, in the order of the index. */
export function deliver(
  kernel: MatrixKernel,
  frame: Pick<Frame, 'part' | 'strips' | 'address'>,
  symbols: Uint8Array,
): void {
  const { offset, arrangements } = frame.part;
  const [columns, length] = [arrangements.outer.count, arrangements.inner.size];
  const jobs = 8 * frame.strips;
  const packed = kernel.allocate(columns * (length + SLACK));
  const scratches = kernel.allocate(jobs * kernel.exports.packScratchBytes());
  kernel.pool.run(
    'packColumns',
    0,
    jobs,
    frame.address,
    packed,
    length + SLACK,
    kernel.upload(packingShuffles()),
    scratches,
  );
  for (let column = 0; column < columns; column++) {
    symbols.set(
      new Uint8Array(kernel.buffer, packed + column * (length + SLACK), length),
      offset + column * length,
    );
  }
  kernel.release(packed);
}
