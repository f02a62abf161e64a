import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Piece } from '../../core/diagram.ts';
import { counted, listed } from '../../text/words.ts';
import { Icon } from '../parts/controls.tsx';
import { sentence } from '../parts/notice.tsx';
import type { Description } from '../worker/catalogue.ts';
import type { LegalMove } from '../worker/situation.ts';
import { Choices } from './choices.tsx';
import { Badge } from './move-list.tsx';
import { PieceIcon } from './pieces.tsx';
import { isPickUp, OFF_BOARD, type CandidateWay, type Narrowing, type TapTarget } from './taps.ts';

function wishOf({ done, ahead: [step], wanted }: CandidateWay<unknown>): string {
  const isOnward = done.length > 0 && !isPickUp(done.at(-1));
  switch (step.wants) {
    case 'piece':
      return 'a piece to move';
    case 'held':
      return 'a piece in hand';
    case 'destination':
      return `where ${(step.piece?.mark ?? step.piece?.glyph) ? `the ${step.piece!.name}` : 'it'} goes${isOnward ? ' next' : ''}`;
    case 'shot':
      return `where to shoot the ${step.piece!.name}`;
    case 'drop':
      if (!step.piece) return 'a pit to sow';
      return isPickUp(done.at(-1)) ? 'where to drop it' : 'where to place a piece';
    case 'cover':
      return `${counted(wanted.length, wanted.length < step.targets.length ? 'more point' : 'point')} for the ${step.piece!.name}`;
    case 'capture':
      return 'a piece to capture';
    case 'take':
      return isOnward ? 'more to take' : 'the first piece to take';
    case 'pile':
      return 'a pile to sow';
    case 'change':
      return 'the points that change';
    case 'choice':
      return step.choice!.piece
        ? 'a piece to hand over'
        : step.choice!.block
          ? 'a block to turn'
          : 'how to go on';
  }
}

/** What is wanted next, as a sentence. */
function promptText(
  { taps, candidates, complete }: Narrowing<LegalMove>,
  finishes: readonly Finish[],
): string {
  const wishes = [...new Set(candidates.filter(({ ahead }) => ahead.length > 0).map(wishOf))].sort();
  if (wishes.length > 0)
    return `Choose ${listed(wishes, 'or')}${taps.length > 0 && complete.length > 0 ? ', or end the turn' : ''}.`;
  if (taps.length > 0)
    return finishes.every(({ piece }) => piece) ? 'Choose what it becomes.' : 'Choose the move.';
  return complete.length > 0 ? 'There is no move on the board.' : 'Choose a move from the list.';
}

interface Finish {
  readonly move: LegalMove;
  readonly label: string;
  readonly piece?: Piece;
}

/** The moves that need no further tap. They are in the order of the game's pieces, which gives no value away. */
function finishesOf({ taps, complete }: Narrowing<LegalMove>, pieces: readonly Piece[]): Finish[] {
  const named = complete.toSorted((a, b) => a.move.localeCompare(b.move, 'en', { numeric: true }));
  if (taps.length === 0) return named.map((move) => ({ move, label: sentence(move.move) }));
  if (named.length === 1) return [{ move: named[0], label: 'End the turn' }];
  const lettersAt = (point: number): Set<unknown> =>
    new Set(named.map(({ contents }) => contents[point]?.letter));
  const telling = named[0]?.contents.findIndex((_, point) => lettersAt(point).size === named.length);
  const placeOf = ({ piece }: Finish): number => pieces.findIndex(({ letter }) => letter === piece?.letter);
  return named
    .map((move) => ({
      move,
      piece: move.contents[telling],
      label: move.contents[telling]?.name ?? move.move,
    }))
    .sort((a, b) => placeOf(a) - placeOf(b));
}

interface PromptProps {
  readonly description: Description;
  readonly narrowing: Narrowing<LegalMove>;
  readonly mustCapture: boolean;
  readonly showsValues: boolean;
  readonly flipped?: boolean;
  /** Said in place of what is wanted. */
  readonly remark?: string;
  readonly onTap: (target: TapTarget) => void;
  readonly onMove: (move: LegalMove) => void;
  readonly onTakeBack: () => void;
}

/** The line under the board: what is wanted next, the choices that are no point of the board, and a way back. */
export function Prompt({
  description,
  narrowing,
  mustCapture,
  showsValues,
  flipped,
  remark,
  ...on
}: PromptProps): JSX.Element {
  const { taps, candidates } = narrowing;
  const finishes = finishesOf(narrowing, description.board!.pieces);
  const chooser = useRef<HTMLDivElement>(null);
  const isOnlyChoice =
    taps.length > 0 && candidates.every(({ ahead }) => ahead.length === 0 || ahead[0].wants === 'choice');
  useLayoutEffect(() => {
    if (isOnlyChoice) chooser.current!.querySelector('button')?.focus();
  }, [isOnlyChoice && taps.length]);
  return (
    <div class={taps.length > 0 ? 'prompt begun' : 'prompt'}>
      <p aria-live="polite">
        {remark ??
          (mustCapture && taps.length === 0 ? 'You must capture. ' : '') + promptText(narrowing, finishes)}
      </p>
      <div ref={chooser} class="chooser" role="group" aria-label="Finish the turn">
        {finishes.map(({ move, label, piece }) => (
          <button key={move.move} aria-label={label} title={move.move} onClick={() => on.onMove(move)}>
            {piece ? <PieceIcon piece={piece} players={description.players} /> : label}
            {showsValues && move.value && <Badge value={move.value} />}
          </button>
        ))}
        <Choices {...{ description, candidates, showsValues, flipped }} onTap={on.onTap} />
        {candidates.some(({ wanted }) => wanted.includes(OFF_BOARD)) && (
          <button onClick={() => on.onTap(OFF_BOARD)}>Off the board</button>
        )}
      </div>
      {taps.length > 0 && (
        <button class="quiet" onClick={on.onTakeBack}>
          <Icon name="undo" /> Take back
        </button>
      )}
    </div>
  );
}
