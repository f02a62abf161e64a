import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { Alert } from '../parts/notice.tsx';
import { keepingFault } from './kept-games.ts';

/** Does things one after another. Any that gives a text has something to tell the visitor. */
export type Attempt = (...works: (() => Promise<unknown>)[]) => void;

/** `outcome` shows what the last attempt had to tell, why any of it failed, and whether the games are kept. */
export function useAttempts(): { attempt: Attempt; outcome: JSX.Element } {
  const [results, setResults] = useState<readonly { note?: unknown; fault?: string }[]>([]);

  async function run(works: Parameters<Attempt>): Promise<void> {
    const all = [];
    for (const work of works)
      all.push(
        await work().then(
          (note) => ({ note }),
          (error: unknown) => ({ fault: messageOf(error) }),
        ),
      );
    setResults(all);
  }

  const outcome = (
    <>
      {results.map(({ note, fault }) =>
        fault !== undefined ? (
          <Alert>{fault}</Alert>
        ) : (
          typeof note === 'string' && (
            <p class="note small" role="status">
              {note}
            </p>
          )
        ),
      )}
      {keepingFault.value && (
        <Alert>{keepingFault.value} To be safe, download the rules or copy the link.</Alert>
      )}
    </>
  );
  return { attempt: (...works) => void run(works), outcome };
}
