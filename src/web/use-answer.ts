import { useEffect, useState } from 'preact/hooks';
import type { Fault, Reply } from './worker/questions.ts';
import type { Answer, Assistant, Question, Subject } from './workers.ts';

export interface Asked<Data> {
  /** The answer to the present question. */
  readonly data?: Data;
  readonly fault?: Fault;
  /** The latest answer, perhaps to an earlier question. Showing it meanwhile avoids flicker. */
  readonly latest?: Data;
}

/** Asks a worker whenever the subject changes. Without a subject, nothing is asked. */
export function useAnswer<Name extends Question>(
  assistant: Assistant,
  name: Name,
  subject: Subject<Name> | undefined,
): Asked<Answer<Name>> {
  type State = Reply<Answer<Name>> & Asked<Answer<Name>> & { key?: string };
  const [state, setState] = useState<State>({});
  const key = JSON.stringify(subject);
  const isHalted = assistant.isHalted.value;
  const isAnswered = state.key === key && state.fault?.code !== 'cancelled';
  useEffect(() => {
    if (subject === undefined || isHalted || isAnswered) return undefined;
    let isWanted = true;
    void assistant.ask(name, subject).then((reply) => {
      if (isWanted) setState(({ latest }) => ({ ...reply, key, latest: reply.data ?? latest }));
    });
    return () => void (isWanted = false);
  }, [key, isHalted, state]);
  if (isAnswered || subject === undefined) return isAnswered ? state : { latest: state.latest };
  const fault = isHalted ? { code: 'cancelled', message: 'Solving was cancelled.' } : undefined;
  return { latest: state.latest, fault };
}

/** Whether `key` has stayed the same for a while. */
export function useSettled(key: unknown, milliseconds: number): boolean {
  const [settled, setSettled] = useState<{ key: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ key }), milliseconds);
    return () => {
      clearTimeout(timer);
      setSettled(undefined);
    };
  }, [key]);
  return settled !== undefined && settled.key === key;
}
