// The package's own entry would bring the pool along, which is a twentieth of the first page.
import { add as worker, emit as workerEmit } from 'workerpool/src/worker.js';
import { InputError, messageOf, RetrosolveError } from '../../core/errors.ts';
import { QUESTIONS, type WorkerFault, type Questions, type Reply } from './questions.ts';
import { WorkerContext } from './context.ts';
import { loadProgramHalf, missesProgramHalf } from './deferred-half.ts';

/** Time for the page to draw an answer, before the worker takes the processor again. */
const REST_MILLISECONDS = 100;

/** How the browsers say that a request or an import got no answer. */
const NO_ANSWER = /failed to fetch|networkerror|load failed|imported module|module script/i;

let context: WorkerContext | undefined;

function faultOf(error: unknown): WorkerFault {
  if (error instanceof TypeError && NO_ANSWER.test(error.message))
    return { code: 'unreachable', message: 'a part of the page could not be fetched.' };
  if (error instanceof InputError && error.code === 'too-large' && context?.hasLostServer)
    return { code: 'unreachable', message: 'the stored tables of this game could not be fetched.' };
  if (error instanceof InputError) return { code: error.code, message: error.reason, place: error.place };
  if (error instanceof RetrosolveError)
    return { code: error.code === 'out-of-memory' ? 'too-large' : error.code, message: error.message };
  const isOutOfMemory = error instanceof RangeError && /alloc|memory/i.test(error.message);
  return isOutOfMemory
    ? { code: 'too-large', message: 'the browser would not give this tab more memory.' }
    : { code: 'failed', message: messageOf(error) };
}

async function answer(name: keyof Questions, subject: never, opened: WorkerContext): Promise<unknown> {
  const answering = (async () => QUESTIONS[name](subject, opened))();
  await Promise.allSettled([answering]);
  if (!missesProgramHalf()) return answering;
  await Promise.all([loadProgramHalf(), opened.forgetResults()]);
  return QUESTIONS[name](subject, opened);
}

/** What is too large for the tab may have been solved in a terminal since the site's tables were listed. */
async function replyTo(name: keyof Questions, subject: never, page: string): Promise<Reply<unknown>> {
  try {
    context ??= await WorkerContext.open(page, { onProgress: workerEmit });
    return { data: await answer(name, subject, context) };
  } catch (error) {
    const fault = faultOf(error);
    if (fault.code === 'unreachable') await context?.forgetResults();
    if (fault.code !== 'too-large' || !context) return { fault };
    if (await context.findsNewTables()) return replyTo(name, subject, page);
    return { fault: { ...fault, isTableStored: await context.isTableStored(subject) } };
  }
}

worker({
  answer: (name: keyof Questions, subject: never, page: string): Promise<Reply<unknown>> =>
    replyTo(name, subject, page).finally(() => setTimeout(() => context?.tidy(), REST_MILLISECONDS)),
});
