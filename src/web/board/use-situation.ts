import { useRef } from 'preact/hooks';
import { useAnswer, useSettled } from '../use-answer.ts';
import type { Assessment } from '../worker/judgement.ts';
import type { Fault } from '../worker/questions.ts';
import type { Line, Situation } from '../worker/situation.ts';
import { reader, solver } from '../workers.ts';

/** How long the board waits for its values, so as not to flash without them. */
const PATIENCE_MILLISECONDS = 120;

export interface Shown {
  readonly situation?: Situation;
  /** The same situation, once it has values. */
  readonly assessment?: Assessment;
  /** False for the moment in which the previous position is still shown. */
  readonly isCurrent: boolean;
  /** The line cannot be played. */
  readonly lineFault?: Fault;
  readonly solverFault?: Fault;
}

/** The position that a line has reached: with values if they come quickly, and meanwhile without. */
export function useSituation(line: Line): Shown {
  const plain = useAnswer(reader, 'situate', line);
  const valued = useAnswer(solver, 'assess', line);
  const isLate = useSettled(JSON.stringify(line), PATIENCE_MILLISECONDS);
  const shown = useRef<Pick<Shown, 'situation' | 'assessment'>>({});
  const canWait = shown.current.assessment && !isLate && !valued.fault;
  const situation = valued.data ?? (canWait ? undefined : plain.data);
  if (situation) shown.current = { situation, assessment: valued.data };
  return {
    ...shown.current,
    isCurrent: situation !== undefined,
    lineFault: plain.fault,
    solverFault: valued.fault,
  };
}
