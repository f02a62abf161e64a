// How every stored file begins. docs/internals/table-format.md is the specification.
//
//   0        8         12        16        20        24
//   │ magic  │ version │ CRC of  │ header  │ CRC of  │ header, in JSON │ body
//   │        │         │ 0 to 12 │ length  │ header  │                 │
//
// The first 16 bytes keep their meaning in every version, so a newer file is never taken for a damaged one.
import { messageOf } from '../core/errors.ts';
import { StoreError } from '../core/store.ts';
import type { Codec } from './codec.ts';
import type { ByteSource } from './folder.ts';

const FORMAT_VERSION = 1;
const [VERSION_AT, VERSION_CRC_AT, LENGTH_AT, HEADER_CRC_AT, HEADER_AT] = [8, 12, 16, 20, 24];
const MAX_HEADER_BYTES = 2 ** 28;

export type Magic = 'RETROTBL' | 'RETROVAR' | 'RETROKEY' | 'RETROPRF';

/** A file that is being read. */
export interface OpenFile {
  readonly source: ByteSource;
  readonly codec: Codec;
  /** The subject of a message about it, such as "tier KRvK (0a1b.tier)". */
  readonly subject: string;
}

export function damaged({ subject }: OpenFile, cause: string): StoreError {
  return new StoreError('damaged-table', `${subject} is damaged: ${cause}.`);
}

export function unreadable(subject: string, cause: unknown): StoreError {
  return new StoreError('unreadable-table', `${subject} cannot be read: ${messageOf(cause)}.`, { cause });
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export async function readExactly(origin: OpenFile, offset: number, length: number): Promise<Uint8Array> {
  if (offset + length <= origin.source.size) {
    const bytes = await origin.source.read(offset, length).catch((error: unknown) => {
      throw unreadable(origin.subject, error);
    });
    if (bytes.length === length) return bytes;
  }
  throw damaged(origin, 'it is cut short');
}

export function makeEnvelope(magic: Magic, header: object, codec: Codec): Uint8Array[] {
  const text = new TextEncoder().encode(JSON.stringify(header));
  if (text.length > MAX_HEADER_BYTES) throw new RangeError('it has too many different values');
  const opening = new Uint8Array(HEADER_AT);
  const view = viewOf(opening);
  opening.set(new TextEncoder().encode(magic));
  view.setUint32(VERSION_AT, FORMAT_VERSION, true);
  view.setUint32(VERSION_CRC_AT, codec.crc32(opening.subarray(0, VERSION_CRC_AT)), true);
  view.setUint32(LENGTH_AT, text.length, true);
  view.setUint32(HEADER_CRC_AT, codec.crc32(text), true);
  return [opening, text];
}

/** Rejects unless the file is of this kind and of a version that is known. */
export async function checkVersion(origin: OpenFile, magic: Magic): Promise<void> {
  const opening = await readExactly(origin, 0, LENGTH_AT);
  const view = viewOf(opening);
  if (String.fromCharCode(...opening.subarray(0, VERSION_AT)) !== magic)
    throw damaged(origin, 'it does not begin as such a file does');
  const version = view.getUint32(VERSION_AT, true);
  const isSound =
    view.getUint32(VERSION_CRC_AT, true) === origin.codec.crc32(opening.subarray(0, VERSION_CRC_AT));
  if (!isSound || version === 0) throw damaged(origin, 'its version fails its checksum');
  if (version <= FORMAT_VERSION) return;
  const cause = `is in format ${version}, and this release of Retrosolve reads only format ${FORMAT_VERSION}`;
  throw new StoreError('newer-table', `${origin.subject} ${cause}. The file is left alone.`);
}

/** The header, and the offset of the body. `isHeader` judges what has passed the checksum. */
export async function readEnvelope<Header>(
  origin: OpenFile,
  magic: Magic,
  isHeader: (fields: Partial<Header>) => boolean,
): Promise<{ header: Header; bodyAt: number }> {
  await checkVersion(origin, magic);
  const view = viewOf(await readExactly(origin, 0, HEADER_AT));
  const length = view.getUint32(LENGTH_AT, true);
  if (length > MAX_HEADER_BYTES) throw damaged(origin, 'its header is too long');
  const text = await readExactly(origin, HEADER_AT, length);
  if (origin.codec.crc32(text) !== view.getUint32(HEADER_CRC_AT, true))
    throw damaged(origin, 'its header fails its checksum');
  const header = parseObject(text);
  if (!header || !isHeader(header)) throw damaged(origin, 'its header makes no sense');
  return { header: header as Header, bodyAt: HEADER_AT + length };
}

function parseObject(text: Uint8Array): object | undefined {
  try {
    const parsed: unknown = JSON.parse(new TextDecoder().decode(text));
    return typeof parsed === 'object' && parsed !== null ? parsed : undefined;
  } catch {
    return undefined;
  }
}
