import type { JSX } from 'preact';
import type { Player } from '../../core/value.ts';
import type { BoardState, LegalMove } from '../worker/situation.ts';
import { useDrag } from './drag.ts';
import { Badge, moveWords } from './move-list.tsx';
import { PieceIcon } from './pieces.tsx';
import { handOf, type TapTarget } from './taps.ts';

interface HandProps {
  /** Undefined for the pieces that the players share. */
  readonly owner: Player | undefined;
  readonly players: readonly string[];
  readonly hands: NonNullable<BoardState['hands']>;
  readonly selected: readonly TapTarget[];
  readonly showsValues: boolean;
  readonly flipped?: boolean;
  /** The best move that goes on with a tap here. */
  readonly moveAt: (target: TapTarget) => LegalMove | undefined;
  readonly onTap: (target: TapTarget) => void;
  readonly onPickUp: (target: TapTarget) => void;
  readonly onDrop: (point: number) => void;
}

/** The pieces that a player holds, in a row along that player's side of the board. */
export function Hand({
  owner,
  players,
  hands,
  selected,
  showsValues,
  flipped,
  ...on
}: HandProps): JSX.Element {
  const { drag, handlersFor } = useDrag<TapTarget>({
    onTap: on.onTap,
    onPickUp: on.onPickUp,
    onRelease(_, { clientX, clientY }) {
      const below = document.elementsFromPoint(clientX, clientY).find((under) => under.matches('.point'));
      if (below) on.onDrop(Number((below as HTMLElement).dataset.index));
    },
  });
  const held = hands.filter(({ piece }) => piece.owner === owner);
  return (
    <div class="hand" role="group" aria-label={owner === undefined ? 'In hand' : `Hand of ${players[owner]}`}>
      <span class="eyebrow">{owner === undefined ? 'In hand' : players[owner]}</span>
      {held.length === 0 && <span class="muted small">nothing in hand</span>}
      {held.map(({ piece, count }) => {
        const target = handOf(piece);
        const best = on.moveAt(target);
        return (
          <button
            key={target}
            class={best && 'movable'}
            aria-label={[`${piece.name} in hand`, count, best && moveWords(best, showsValues)]
              .filter(Boolean)
              .join(', ')}
            title={piece.name}
            aria-pressed={selected.includes(target)}
            aria-disabled={!best}
            {...handlersFor(target, best !== undefined)}
          >
            <span style={drag?.item === target ? { translate: `${drag.x}px ${drag.y}px`, zIndex: 1 } : {}}>
              <PieceIcon piece={piece} players={players} flipped={flipped} />
            </span>
            {count > 1 && <b>×{count}</b>}
            {showsValues && best?.value && <Badge value={best.value} />}
          </button>
        );
      })}
    </div>
  );
}
