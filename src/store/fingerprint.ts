import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { inSolvingOrder, type Tier } from '../core/space.ts';

const FINGERPRINT_BYTES = 16;

export function isFingerprint(text: unknown): text is string {
  return typeof text === 'string' && /^[0-9a-f]{32}$/.test(text);
}

/** SHA-256, in hexadecimal. */
export function hashOfText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function fingerprintOfText(text: string): string {
  return hashOfText(text).slice(0, 2 * FINGERPRINT_BYTES);
}

/** A tier never changes, so each is hashed once. */
const known = new WeakMap<object, string | undefined>();

/** A name for everything on which a tier's values depend. Undefined if it, or a dependency, cannot say what that is. */
export function fingerprintOf<P>(wanted: Tier<P>): string | undefined {
  for (const tier of inSolvingOrder([wanted], (done) => known.has(done))) {
    const below = tier.dependencies().map((dependency) => known.get(dependency));
    const definition = below.includes(undefined) ? undefined : tier.definition();
    const text = `${tier.size}\n${below.join(' ')}\n${definition}`;
    known.set(tier, definition === undefined ? undefined : fingerprintOfText(text));
  }
  return known.get(wanted);
}
