import type { JSX } from 'preact';
import { counted, formatCount } from '../../text/words.ts';
import { LookAgain, sentence, TableAdvice } from '../parts/notice.tsx';
import type { Assessment } from '../worker/assessment.ts';
import type { SearchControls } from './situation.ts';

interface SearchStatusProps {
  readonly assessment: Assessment | undefined;
  readonly controls: SearchControls;
}

/** How far a search has come, with a button to stop it or to go on. Nothing where the values come from a table. */
export function SearchStatus({ assessment, controls }: SearchStatusProps): JSX.Element | null {
  if (!assessment?.search || assessment.ending) return null;
  const { moves, search } = assessment;
  const proved = moves.filter(({ value }) => value).length;
  const state = controls.isRunning ? 'Searching' : search.isFinished ? 'Searched' : 'Search stopped';
  return (
    <section class="searching" aria-label="Search">
      <p class="small">
        <b>{state}:</b> {formatCount(proved)} of {counted(moves.length, 'move')} proved
        <span class="muted"> · {counted(search.nodes, 'position')} looked at, without a table</span>
      </p>
      {!search.isFinished && (
        <button onClick={controls.isRunning ? controls.stop : controls.goOn}>
          {controls.isRunning ? 'Cancel' : 'Search on'}
        </button>
      )}
      <progress aria-label="Moves proved" max={moves.length} value={proved} />
      {!assessment.value && (
        <p class="excluded muted small">{search.excluded && `${sentence(search.excluded)}.`}</p>
      )}
      {search.refusal === undefined ? (
        <p class="no-table muted small">
          You chose a search over the table.{' '}
          <button class="plain inline" onClick={controls.goBackToTable}>
            Solve the table after all
          </button>
        </p>
      ) : (
        <details class="no-table muted small">
          <summary>The table is too large for this tab. How to get one</summary>
          <p>
            {sentence(search.refusal)} <TableAdvice /> <LookAgain />
          </p>
        </details>
      )}
    </section>
  );
}
