// Asking the workers about the position that a line has reached.
import { signal } from '@preact/signals';
import { useRef, useState } from 'preact/hooks';
import type { Assessment } from '../worker/assessment.ts';
import type { WorkerFault } from '../worker/questions.ts';
import type { BoardState, PlayedLine } from '../worker/situation.ts';
import { reader, solver, useAnswer, useSettled, type Asked } from '../workers.ts';

/** How long the board waits for its values, so as not to flash without them. */
const PATIENCE_MILLISECONDS = 120;
/** A search rests after so long on one position, until it is told to go on. */
const SEARCH_SECONDS = 20;

/** The variant for which the visitor would not wait for a table. */
const impatientWith = signal<string | undefined>(undefined);

/** A line as the solver is asked about it. */
export function withPreference<Line extends PlayedLine>(line: Line): Line {
  return { ...line, prefersSearch: impatientWith.value === JSON.stringify([line.game, line.rules]) };
}

export interface SearchControls {
  readonly isRunning: boolean;
  readonly stop: () => void;
  readonly goOn: () => void;
  /** Gives up the table that is being solved. */
  readonly takeOver: () => void;
  readonly goBackToTable: () => void;
}

/** The values of a position. Those of a search fill in, for so many seconds unless it is told otherwise. */
export function useAssessment(
  line: PlayedLine | undefined,
  seconds = SEARCH_SECONDS,
): Asked<Assessment> & { readonly controls: SearchControls } {
  const [key, variant] = [JSON.stringify(line), JSON.stringify([line?.game, line?.rules])];
  const [allowed, setAllowed] = useState<{ key: string; seconds: number }>();
  const limit = allowed && allowed.key === key ? allowed.seconds : seconds;
  const goesOn = ({ search }: Assessment): boolean =>
    !!search && !search.isFinished && search.seconds < limit;
  const subject = line && { ...withPreference(line), isEstimated: seconds > 0 };
  const asked = useAnswer(solver, 'assess', subject, { goesOn });
  const spent = asked.data?.search?.seconds ?? 0;
  const controls: SearchControls = {
    isRunning: asked.data !== undefined && goesOn(asked.data) && !solver.isHalted.value,
    stop: () => setAllowed({ key, seconds: 0 }),
    goOn() {
      solver.isHalted.value = false;
      setAllowed({ key, seconds: spent + Math.max(spent, SEARCH_SECONDS) });
    },
    takeOver() {
      solver.cancel();
      impatientWith.value = variant;
      solver.isHalted.value = false;
    },
    goBackToTable() {
      impatientWith.value = undefined;
      solver.isHalted.value = false;
    },
  };
  return { ...asked, controls };
}

export interface Shown {
  readonly situation?: BoardState;
  /** The same situation, once it has values. */
  readonly assessment?: Assessment;
  /** False for the moment in which the previous position is still shown. */
  readonly isCurrent: boolean;
  /** The line cannot be played. */
  readonly lineFault?: WorkerFault;
  readonly solverFault?: WorkerFault;
  readonly controls: SearchControls;
}

/** The position that a line has reached: with values if they come quickly, and meanwhile without. */
export function useSituation(line: PlayedLine, searchSeconds?: number): Shown {
  const plain = useAnswer(reader, 'situate', line);
  const valued = useAssessment(line, searchSeconds);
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
    controls: valued.controls,
  };
}
