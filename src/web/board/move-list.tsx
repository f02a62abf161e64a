import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../text/words.ts';
import type { LegalMove } from '../worker/legal-move.ts';
import { Badge, fastestWins, valueWords } from './badge.tsx';

const MAX_AT_FIRST = 240;
const GROUPS = { win: 'winning', draw: 'drawing', loss: 'losing' } as const;

interface Props {
  readonly moves: readonly LegalMove[];
  readonly showsValues: boolean;
  readonly onMove: (move: string) => void;
  readonly onPreview: (move: LegalMove | undefined) => void;
}

/** Without values, the order must give nothing away either. */
function groupsOf(moves: readonly LegalMove[], hasValues: boolean): [string, readonly LegalMove[]][] {
  if (!hasValues)
    return [['legal', moves.toSorted((a, b) => a.move.localeCompare(b.move, 'en', { numeric: true }))]];
  return Object.entries(GROUPS).map(([outcome, name]) => [
    name,
    moves.filter(({ value }) => value!.value === outcome),
  ]);
}

/** The legal moves, best first. */
export function MoveList({ moves, showsValues, onMove, onPreview }: Props): JSX.Element {
  const [most, setMost] = useState(MAX_AT_FIRST);
  const hasValues = showsValues && moves[0]?.value !== undefined;
  const fastest = hasValues ? fastestWins(moves) : [];
  const item = (move: LegalMove): JSX.Element => {
    const value = showsValues ? move.value : undefined;
    const label = value && `${move.move} ${valueWords(value)}`;
    return (
      <li>
        <button
          class={fastest.includes(move) ? 'best' : undefined}
          aria-label={label}
          title={label}
          onClick={() => onMove(move.move)}
          onPointerMove={({ pointerType }) => pointerType === 'mouse' && onPreview(move)}
          onPointerLeave={() => onPreview(undefined)}
          onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && onPreview(move)}
          onBlur={() => onPreview(undefined)}
        >
          <span class="move">{move.move}</span>
          {value && <Badge value={value} />}
        </button>
      </li>
    );
  };
  const longest = moves.reduce((length, { move }) => Math.max(length, move.length), 0);
  return (
    <section class="move-list" aria-label="Moves" style={{ '--letters': longest + (hasValues ? 6 : 0) }}>
      {groupsOf(moves, hasValues)
        .filter(([, group]) => group.length > 0)
        .map(([name, group]) => (
          <>
            <h3 class="eyebrow">{counted(group.length, `${name} move`)}</h3>
            <ol>{group.slice(0, most).map(item)}</ol>
            {group.length > most && <button onClick={() => setMost(4 * most)}>Show more</button>}
          </>
        ))}
      {hasValues && (
        <p class="muted small">
          For the player who chooses it, a move wins (+) or loses (−) in so many plies, or draws (=).
        </p>
      )}
    </section>
  );
}
