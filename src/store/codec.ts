export interface Hasher {
  update(bytes: Uint8Array): unknown;
  /** In hexadecimal. */
  digest(): string;
}

/** The standard algorithms of the table format, which each platform has in its own fast form. */
export interface Codec {
  /** Raw deflate. Several calls may be under way at once. */
  deflate(bytes: Uint8Array): Promise<Uint8Array>;
  /** Rejects as soon as there are more than `most` bytes. */
  inflate(bytes: Uint8Array, most: number): Promise<Uint8Array>;
  crc32(bytes: Uint8Array): number;
  sha256(): Promise<Hasher>;
}
