import { createRequire } from 'node:module';
import { totalmem } from 'node:os';

const SHARE_OF_MEMORY = 0.8;

/** A container may be allowed less than its machine has. */
export function defaultMemory(): number {
  return SHARE_OF_MEMORY * Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Does nothing unless the program has a `gc`, as under `node --expose-gc`. The second call waits until buffers are freed. */
export function collectGarbage(): void {
  globalThis.gc?.();
  globalThis.gc?.();
}

/** For the command line and its own threads. The flag holds for the whole process, so the library never sets it. */
export function exposeCollector(): void {
  globalThis.gc ??= (() => {
    const requireHere = createRequire(import.meta.url);
    (requireHere('node:v8') as typeof import('node:v8')).setFlagsFromString('--expose-gc');
    // Node offers its collector only to a context that is made while the flag is set.
    (requireHere('node:vm') as typeof import('node:vm')).runInNewContext('gc()');
  }) as NodeJS.GCFunction;
}
