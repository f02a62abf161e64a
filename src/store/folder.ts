/** Bytes that can be read at any offset: a file, memory, or a resource on a server. */
export interface ByteSource {
  readonly size: number;
  /** Gives fewer bytes where the source ends early. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Files by name. */
export interface Folder {
  /** Undefined if there is no such file. */
  open(name: string): Promise<ByteSource | undefined>;
  /** Makes the whole file appear at once, or nothing. Absent in a folder that is only read. */
  write?(name: string, parts: readonly Uint8Array[]): Promise<void>;
  /** Where a file is, for messages. */
  locate?(name: string): string;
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
    write: (name, parts) => Promise.resolve(void files.set(name, joinBytes(parts))),
  };
}
