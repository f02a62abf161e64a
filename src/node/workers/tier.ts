import workerpool from 'workerpool';
import type { Progress } from '../../core/supervision.ts';
import { divertConsole } from '../console.ts';
import { collectGarbage, exposeCollector } from '../memory.ts';
import { storeTier, type TierRequest } from '../solve-tier.ts';
import type { NodeSolveOptions } from '../solve.ts';

export type TierEvent = { readonly progress: Progress } | { readonly warning: string };

function emit(event: TierEvent): void {
  workerpool.workerEmit(event);
}

divertConsole();
exposeCollector();
workerpool.worker({
  // A tier's memory is given back at once, since the next may need all that is allowed.
  storeTier: (request: TierRequest, options: NodeSolveOptions) =>
    storeTier(request, {
      ...options,
      onProgress: (progress) => emit({ progress }),
      onWarning: (warning) => emit({ warning }),
    }).finally(collectGarbage),
});
