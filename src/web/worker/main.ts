import { worker, workerEmit } from 'workerpool';
import { InputError, messageOf, RetrosolveError } from '../../core/errors.ts';
import { QUESTIONS, type WorkerFault, type Questions, type Reply } from './questions.ts';
import { WorkerContext } from './context.ts';

/** Time for the page to draw an answer, before the worker takes the processor again. */
const REST_MILLISECONDS = 100;

function faultOf(error: unknown): WorkerFault {
  if (error instanceof InputError) return { code: error.code, message: error.reason, place: error.place };
  if (error instanceof RetrosolveError) return { code: error.code, message: error.message };
  const isOutOfMemory = error instanceof RangeError && /alloc|memory/i.test(error.message);
  return isOutOfMemory
    ? { code: 'too-large', message: 'the browser would not give this tab more memory.' }
    : { code: 'failed', message: messageOf(error) };
}

let context: WorkerContext | undefined;

worker({
  async answer(name: keyof Questions, subject: never, page: string): Promise<Reply<unknown>> {
    try {
      context ??= await WorkerContext.open(page, { onProgress: workerEmit });
      return { data: await QUESTIONS[name](subject, context) };
    } catch (error) {
      return { fault: faultOf(error) };
    } finally {
      setTimeout(() => context?.tidy(), REST_MILLISECONDS);
    }
  },
});
