import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatBytes } from '../../text/words.ts';
import { KeptTables } from '../kept-tables.ts';

/** The solver may still be writing when the gallery opens. */
const MILLISECONDS_BEFORE_LOOKING = 1500;

/** How much the page has stored, and a way to be rid of it. */
export function KeptNote(): JSX.Element | null {
  const [kept, setKept] = useState<KeptTables>();
  const [bytes, setBytes] = useState(0);
  useEffect(() => void KeptTables.connect().then(setKept), []);
  useEffect(() => {
    const look = (): void => void kept?.trim().then(setBytes);
    const timer = setTimeout(look, MILLISECONDS_BEFORE_LOOKING);
    return () => clearTimeout(timer);
  }, [kept]);
  if (bytes === 0) return null;
  return (
    <p class="kept muted small">
      This browser keeps {formatBytes(bytes)} of solved tables for your next visit.{' '}
      <button class="plain" onClick={() => void kept!.trim(0).then(setBytes)}>
        Forget them
      </button>
    </p>
  );
}
