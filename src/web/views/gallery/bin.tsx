import type { JSX } from 'preact';
import { counted } from '../../../text/words.ts';
import type { Attempt } from '../../own/attempts.tsx';
import type { KeptGame } from '../../own/format.ts';
import { bin, deleteForGood, takeFromBin } from '../../own/kept-games.ts';
import { useTitle, When } from '../../own/labels.tsx';

function Deleted({ own }: { own: KeptGame }): JSX.Element {
  const title = useTitle(own.rules);
  return (
    <li class="row">
      <b>{title}</b>
      <span class="muted small">
        deleted <When time={own.deleted} />
      </span>
      <button class="plain" aria-label={`Take ${title} from the bin`} onClick={() => takeFromBin(own)}>
        Bring it back
      </button>
    </li>
  );
}

/** Deleted games stay here, with their histories, until the visitor empties it. */
export function Bin({ attempt }: { attempt: Attempt }): JSX.Element | null {
  const games = bin.value;
  if (games.length === 0) return null;
  const count = counted(games.length, 'game');
  function empty(): void {
    if (confirm(`Delete ${count} for good? This cannot be undone.`)) attempt(() => deleteForGood(games));
  }
  return (
    <details class="bin">
      <summary>The bin holds {count}</summary>
      <ul>
        {games.map((own) => (
          <Deleted key={own.id} own={own} />
        ))}
      </ul>
      <button onClick={empty}>Empty the bin</button>
    </details>
  );
}
