import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { MoveEstimate } from '../../analysis/estimate/opponent.ts';
import { compareValues } from '../../core/ordering.ts';
import type { Value } from '../../core/value.ts';
import { badgeText } from '../../pictures/moves.ts';
import { counted } from '../../text/words.ts';
import type { LegalMove } from '../worker/situation.ts';

/** What a move does for the player who chooses it. */
export function valueWords({ value, plies, margin, zeroing, cursed, stalls }: Value): string {
  if (value === 'draw') return cursed ? 'draws by the quiet limit' : 'draws';
  const verb = value === 'win' ? 'wins' : 'loses';
  if (plies === null) return margin ? `${verb} by ${Math.abs(margin)}` : verb;
  return `${verb}${zeroing ? ', with a reset or the end' : ''} in ${counted(plies, 'ply')}${stalls ? ', but is no nearer the end' : ''}`;
}

/** Empty for a move that no playout has tried. */
export function estimateLabel({ share, playouts }: MoveEstimate): string {
  return playouts > 0 ? `≈${Math.round(100 * share)}%` : '';
}

function estimateWords({ share, low, high, playouts }: MoveEstimate): string {
  const [middle, from, to] = [share, low, high].map((part) => Math.round(100 * part));
  return `is estimated at ${middle}%, from ${from} to ${to}, in ${counted(playouts, 'playout')}`;
}

/** What a screen reader says of a point at which this move goes on. */
export function moveWords({ move, value, estimate }: LegalMove, showsValues: boolean): string {
  if (showsValues && value) return `${move} ${valueWords(value)}`;
  return showsValues && estimate?.playouts ? `${move} ${estimateWords(estimate)}` : 'playable';
}

/** Of ranked moves, the wins that are fastest. There are none to point out if every move is as fast. */
export function fastestWins(moves: readonly LegalMove[]): LegalMove[] {
  const fastest = moves.filter(
    ({ value }) =>
      value?.value === 'win' && !value.stalls && compareValues(value, moves[0].value ?? value) === 0,
  );
  return fastest.length < moves.length ? fastest : [];
}

/** As on the board, the sign and the shape say what the colour says. */
export function Badge({ value }: { value: Value }): JSX.Element {
  return (
    <span class={`badge ${value.value}`} aria-hidden="true">
      {badgeText(value)}
    </span>
  );
}

const MAX_AT_FIRST = 240;
const GROUPS = { win: 'winning', draw: 'drawing', unknown: 'unproved', loss: 'losing' } as const;

interface MoveListProps {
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
    moves.filter(({ value }) => (value?.value ?? 'unknown') === outcome),
  ]);
}

/** The legal moves, best first. */
export function MoveList({ moves, showsValues, onMove, onPreview }: MoveListProps): JSX.Element {
  const [most, setMost] = useState(MAX_AT_FIRST);
  const hasValues = showsValues && moves.some(({ value }) => value);
  const hasEstimates = showsValues && moves.some(({ estimate }) => estimate);
  const fastest = hasValues ? fastestWins(moves) : [];
  const item = (move: LegalMove): JSX.Element => {
    const value = showsValues ? move.value : undefined;
    const estimate = showsValues && move.estimate?.playouts ? move.estimate : undefined;
    const label = (value ?? estimate) && moveWords(move, true);
    return (
      <li key={move.move}>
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
          {estimate && <span class="estimate">{estimateLabel(estimate)}</span>}
        </button>
      </li>
    );
  };
  const longest = moves.reduce((length, { move }) => Math.max(length, move.length), 0);
  return (
    <section
      class="move-list"
      aria-label="Moves"
      style={{ '--letters': longest + (hasValues || hasEstimates ? 6 : 0) }}
    >
      {groupsOf(moves, hasValues || hasEstimates)
        .filter(([, group]) => group.length > 0)
        .map(([name, group]) => (
          <Fragment key={name}>
            <h3 class="eyebrow">{counted(group.length, `${name} move`)}</h3>
            <ol>{group.slice(0, most).map(item)}</ol>
            {group.length > most && <button onClick={() => setMost(4 * most)}>Show more</button>}
          </Fragment>
        ))}
      {hasValues && (
        <p class="muted small">
          For the player who chooses it, a move wins (+) or loses (−){' '}
          {moves.some(({ value }) => value?.margin !== undefined) ? 'by so many points' : 'in so many plies'},
          or draws (=).
          {moves.some(({ value }) => value?.zeroing) && ' They count to the next reset of the clock.'}
        </p>
      )}
      {hasEstimates && (
        <p class="muted small">
          <span class="estimate">≈</span> is only an estimate: the share of playouts that the chooser won,
          with a half for a draw. Promising moves get more playouts, and are listed by their number.
        </p>
      )}
    </section>
  );
}
