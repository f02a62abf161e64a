import type { Label, Scratch } from '../core/store.ts';

/** Bytes that can be read at any offset: a file, memory, or a resource on a server. */
export interface ByteSource {
  readonly size: number;
  /** Gives fewer bytes where the source ends early. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** `read` as a synchronous call, where the source has one. */
  readNow?(offset: number, length: number): Uint8Array;
}

/** Files by name. */
export interface Folder {
  /** Undefined if there is no such file. */
  open(name: string): Promise<ByteSource | undefined>;
  /** Makes the whole file appear at once, or nothing. Absent in a folder that is only read. */
  write?(name: string, parts: readonly Uint8Array[]): Promise<void>;
  /** The names of the files, where they can be had. */
  list?(): Promise<readonly string[]>;
  /** Where a file is, for messages. */
  locate?(name: string): string;
  readonly disk?: FolderDisk;
}

/** A failure of the disk, as distinct from an error in the code that produces the file's contents. */
export class WriteError extends Error {}

/** The further operations of a writable folder on a disk. */
export interface FolderDisk {
  readonly place: string;
  freeBytes(): number;
  /** `label` says whose work it is. */
  scratch(name: string, label?: Label): Scratch;
  /**
   * As `write`, for a file too large for memory. `make` passes the body to its callback piece by piece, and then
   * returns the header, which goes before it.
   */
  writeLarge(
    name: string,
    make: (append: (parts: readonly Uint8Array[]) => Promise<void>) => Promise<Uint8Array[]>,
  ): Promise<void>;
}

export function memorySource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
  };
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** A folder whose files are the entries of a map. */
export function memoryFolder(files = new Map<string, Uint8Array>()): Folder {
  return {
    open: (name) => Promise.resolve(files.has(name) ? memorySource(files.get(name)!) : undefined),
    list: () => Promise.resolve([...files.keys()]),
    write: (name, parts) => Promise.resolve(void files.set(name, joinBytes(parts))),
  };
}

/** The first request tells a file's size, and as a rule brings its header and its index too. */
const FIRST_BYTES = 2 ** 14;
const [PARTIAL, NOT_FOUND, BAD_RANGE] = [206, 404, 416];

function isCompressed({ headers }: Response): boolean {
  return (headers.get('Content-Encoding') ?? 'identity') !== 'identity';
}

/**
 * A range of a file, or else all of it. A host that compresses as it serves may cut its ranges from the compressed bytes.
 * Those are of no use, and Chromium fails the request, so the whole file is taken from such a host.
 */
async function fetchRange(url: string, offset: number, length: number): Promise<Response> {
  let response: Response;
  try {
    response = await fetch(url, { headers: { Range: `bytes=${offset}-${offset + length - 1}` } });
  } catch (error) {
    const whole = await fetch(url);
    if (isCompressed(whole)) return whole;
    await whole.body?.cancel();
    throw error;
  }
  if (response.status !== PARTIAL || !isCompressed(response)) return response;
  await response.body?.cancel().catch(() => {});
  return fetch(url);
}

async function bodyOf(response: Response): Promise<Uint8Array> {
  const body = new Uint8Array(await response.arrayBuffer());
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return body;
}

async function open(url: string): Promise<ByteSource | undefined> {
  const response = await fetchRange(url, 0, FIRST_BYTES);
  if (response.status === NOT_FOUND || response.status === BAD_RANGE) {
    await response.body?.cancel();
    return response.status === NOT_FOUND ? undefined : memorySource(new Uint8Array());
  }
  let held = memorySource(await bodyOf(response));
  // A server that knows no ranges has sent the whole file.
  if (response.status !== PARTIAL) return held;
  const size = Number(/\/(\d+)$/.exec(response.headers.get('Content-Range') ?? '')?.[1]);
  if (!Number.isSafeInteger(size)) throw new Error('the server did not tell its size in Content-Range');
  return {
    size,
    async read(offset, length) {
      if (offset + length <= held.size || length === 0) return held.read(offset, length);
      const later = await fetchRange(url, offset, length);
      if (later.status === PARTIAL) return bodyOf(later);
      // A cache in front of the host may answer a later request otherwise than the first.
      held = memorySource(await bodyOf(later));
      return held.read(offset, length);
    },
  };
}

/** A table directory on a web server, read with range requests. */
export function httpFolder(base: string | URL): Folder {
  const locate = (name: string): string => `${String(base).replace(/\/$/, '')}/${name}`;
  return { open: (name) => open(locate(name)), locate };
}
