// The table format's blocks, through zlib. Its asynchronous calls cost more than a block does, so none is used.
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** Symbols repeat little, so short matches cost more than they save. Higher levels gain a few percent in twice the time. */
const PACKING = { level: 4, strategy: constants.Z_FILTERED };
/** Run-length coding alone takes two fifths of the time, and the file is about 7% larger. */
const HURRIED_PACKING = { strategy: constants.Z_RLE };

/** A block to pack or, if `most` is given, to unpack into at most that many bytes. */
export interface BlockJob {
  readonly bytes: Uint8Array;
  readonly hurries?: boolean;
  readonly most?: number;
  /** Shared memory that takes the result. */
  readonly into?: Uint8Array;
}

export function inflateNow(bytes: Uint8Array, most: number): Uint8Array {
  return inflateRawSync(bytes, { maxOutputLength: most, chunkSize: most + constants.Z_MIN_CHUNK });
}

export function runBlockJob({ bytes, hurries, most, into }: BlockJob): Uint8Array {
  // zlib returns a view of a larger buffer, which must not be kept alive.
  if (most === undefined) return new Uint8Array(deflateRawSync(bytes, hurries ? HURRIED_PACKING : PACKING));
  const unpacked = inflateNow(bytes, most);
  into?.set(unpacked);
  return into?.subarray(0, unpacked.length) ?? unpacked;
}
