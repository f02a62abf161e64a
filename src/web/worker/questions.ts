// What the page can ask. Subjects and answers are plain data, and a question carries all that it needs, so
// a worker can be ended at any moment.
import type { Place } from '../../core/errors.ts';
import { assess, bestMoves, reply } from './assessment.ts';
import { describe } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';
import { loadProgramHalf } from './deferred-half.ts';
import { situate } from './situation.ts';

export interface WorkerFault {
  readonly code: string;
  readonly message: string;
  readonly place?: Place;
  /** Of a question that is too large: whether solving the game elsewhere would add nothing. */
  readonly isTableStored?: boolean;
}

/** One or the other. */
export interface Reply<Data> {
  readonly data?: Data;
  readonly fault?: WorkerFault;
}

type Answerer<Subject, Data> = (subject: Subject, context: WorkerContext) => Data | Promise<Data>;

function onDemand<Subject, Data>(
  load: () => Promise<Answerer<Subject, Data>>,
): (subject: Subject, context: WorkerContext) => Promise<Data> {
  return async (subject, context) => {
    const [answerer] = await Promise.all([load(), loadProgramHalf()]);
    return answerer(subject, context);
  };
}

export const QUESTIONS = {
  catalogue: async (_: null, context: WorkerContext) => (await import('./gallery.ts')).catalogue(_, context),
  card: onDemand(async () => (await import('./gallery.ts')).card),
  titleOf: onDemand(async () => (await import('./rules-text.ts')).titleOf),
  titleOrUntitled: onDemand(async () => (await import('./rules-text.ts')).titleOrUntitled),
  renamed: onDemand(async () => (await import('./rules-text.ts')).renamed),
  imported: onDemand(async () => (await import('./rules-text.ts')).imported),
  withChosenOptions: onDemand(async () => (await import('./rules-text.ts')).withChosenOptions),
  starterFor: onDemand(async () => (await import('./rules-text.ts')).starterFor),
  describe,
  situate,
  arrange: onDemand(async () => (await import('./arrange.ts')).arrange),
  pieceMoves: onDemand(async () => (await import('./piece-moves.ts')).pieceMoves),
  prepare: (reference: Reference, context: WorkerContext) => context.prepare(reference),
  assess,
  bestMoves,
  reply,
  puzzle: onDemand(async () => (await import('./design.ts')).puzzle),
  overview: onDemand(async () => (await import('./design.ts')).overview),
  balance: onDemand(async () => (await import('./estimates.ts')).balance),
  ending: onDemand(async () => (await import('./study/endings.ts')).ending),
  compare: onDemand(async () => (await import('./comparison.ts')).compare),
  gameTitles: onDemand(async () => (await import('./review.ts')).gameTitles),
  review: onDemand(async () => (await import('./review.ts')).review),
  sampleGame: onDemand(async () => (await import('./review.ts')).sampleGame),
  penults: onDemand(async () => (await import('./study/penults.ts')).penults),
  shapes: onDemand(async () => (await import('./study/shapes.ts')).shapes),
  race: onDemand(async () => (await import('./study/wandering.ts')).race),
  trials: onDemand(async () => (await import('./study/wandering.ts')).trials),
};

export type Questions = typeof QUESTIONS;
