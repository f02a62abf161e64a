import type { JSX } from 'preact';
import { reader, useAnswer } from '../workers.ts';

/** The name in some rules. Finding it runs no game. */
export function useTitle(rules: string): string {
  const { data, latest } = useAnswer(reader, 'titleOrUntitled', rules);
  return data ?? latest ?? '…';
}

export function When({ time }: { time: number }): JSX.Element {
  return <time>{new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}</time>;
}
