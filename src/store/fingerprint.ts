import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { inSolvingOrder, type Tier } from '../core/space.ts';

const FINGERPRINT_BYTES = 16;

export function isFingerprint(text: unknown): text is string {
  return typeof text === 'string' && /^[0-9a-f]{32}$/.test(text);
}

/** A name for some text, in hexadecimal. */
export function fingerprintOfText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, FINGERPRINT_BYTES));
}

/**
 * Gives a tier a name that stands for everything on which its values depend. Undefined if the tier, or one that
 * it depends on, cannot say what that is.
 */
export type Fingerprinter<P = unknown> = (tier: Tier<P>) => string | undefined;

/** A tier never changes, so all who ask share the work of hashing it. */
const known = new WeakMap<object, string | undefined>();

/** Hashes each tier once. */
export function makeFingerprinter<P>(): Fingerprinter<P> {
  return (wanted) => {
    for (const tier of inSolvingOrder([wanted], (done) => known.has(done))) {
      const below = tier.dependencies().map((dependency) => known.get(dependency));
      const definition = below.includes(undefined) ? undefined : tier.definition();
      const text = `${tier.size}\n${below.join(' ')}\n${definition}`;
      known.set(tier, definition === undefined ? undefined : fingerprintOfText(text));
    }
    return known.get(wanted);
  };
}
