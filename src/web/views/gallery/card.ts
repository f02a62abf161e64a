import type { Picture } from '../../../pictures/svg.ts';
import { sentence } from '../../parts/notice.tsx';
import type { Reference } from '../../worker/context.ts';
import { solver, useAnswer } from '../../workers.ts';

const MOST_SECONDS = 3;

export interface CardFace {
  readonly title?: string;
  readonly summary?: string;
  readonly picture?: Picture;
  /** Why there is no picture. */
  readonly fault?: string;
}

/** A user's game may take for ever. So the solver, which has nothing to do in the gallery, draws it within a limit. */
export function useCardFace(reference: Reference | undefined): CardFace {
  const { data, fault } = useAnswer(solver, 'card', reference, { mostSeconds: MOST_SECONDS });
  if (data) return data.picture ? data : { fault: data.summary };
  return fault && fault.code !== 'cancelled' ? { fault: sentence(fault.message) } : {};
}
