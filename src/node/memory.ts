import { createRequire } from 'node:module';
import { totalmem } from 'node:os';

const SHARE_OF_MEMORY = 0.8;

/** A container may be allowed less than its machine has. */
export function defaultMemory(): number {
  return SHARE_OF_MEMORY * Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Node offers its collector only to a context that is made while a flag is set. */
export function collectGarbage(): void {
  const requireHere = createRequire(import.meta.url);
  const { setFlagsFromString } = requireHere('node:v8') as typeof import('node:v8');
  const { runInNewContext } = requireHere('node:vm') as typeof import('node:vm');
  setFlagsFromString('--expose-gc');
  // The second collection waits for the first to finish freeing buffers.
  runInNewContext('gc(); gc()');
}
