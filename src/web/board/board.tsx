import type { JSX } from 'preact';
import type { Player } from '../../core/value.ts';
import type { BoardGeometry } from '../../pictures/geometry.ts';
import { movesMarkup, type DrawnMove } from '../../pictures/moves.ts';
import type { BoardDescription, Description } from '../worker/catalogue.ts';
import type { BoardState, LegalMove } from '../worker/situation.ts';
import { Hand } from './hand.tsx';
import { estimatesMarkup, glowMarkup, targetsMarkup, valuesMarkup, wayMarkup } from './marks.ts';
import { MarkLegend } from './mark-legend.tsx';
import { fastestWins, moveWords } from './move-list.tsx';
import { Prompt } from './prompt.tsx';
import { Surface } from './surface.tsx';
import { isPickUp, landingPoint, looseTaps, narrow, type TapTarget } from './taps.ts';
import { useTurn } from './turn.ts';

export interface BoardProps {
  readonly description: Description;
  readonly situation: BoardState;
  readonly showsValues: boolean;
  readonly flipped?: boolean;
  /** A move to show in advance. */
  readonly preview?: LegalMove;
  /** Without it, the board is only to be looked at. */
  readonly onMove?: (move: string) => void;
  /** Hears of each tap: with the point if it holds a piece that cannot act, and otherwise without. */
  readonly onTouch?: (point?: number) => void;
  /** What to draw and say of that piece. */
  readonly aside?: { readonly point: number; readonly moves: readonly DrawnMove[]; readonly remark: string };
}

function DrawnBoard({ board, ...props }: BoardProps & { board: BoardDescription }): JSX.Element {
  const { description, situation, showsValues, flipped, preview, onMove, onTouch } = props;
  const { players } = description;
  const turn = useTurn(situation, onMove);
  const { narrowing, contents } = turn;
  const { taps, candidates } = narrowing;
  const loose = looseTaps(narrowing);
  const played = taps.slice(0, taps.length - loose.length);
  const aside = taps.length === 0 ? props.aside : undefined;
  const acting = candidates.flatMap(({ ahead }) => ahead.at(0)?.from ?? []);
  const selected = [...new Set([...loose, ...acting, ...(aside ? [aside.point] : [])])];
  /** The ways on, had no piece been picked up. */
  const open = loose.length === 0 ? candidates : narrow(situation.moves, played).candidates;

  const moveAt = (target: TapTarget): LegalMove | undefined =>
    [candidates, open.filter(({ ahead }) => isPickUp(ahead.at(0)))]
      .map((some) => some.find(({ wanted }) => wanted.includes(target))?.move)
      .find(Boolean);

  function canDrag(point: number): boolean {
    const isLifted = open.some(
      ({ ahead: [step] }) =>
        (step?.wants === 'piece' && step.targets[0] === point) ||
        (step?.wants === 'destination' && step.from === point),
    );
    return isLifted && contents[point] !== undefined;
  }

  function tap(point: number): void {
    onTouch?.(contents[point] && played.length === 0 && !moveAt(point) ? point : undefined);
    turn.tap(landingPoint(board.layout, narrowing, contents, point));
  }

  function pickUp(target: TapTarget): void {
    onTouch?.();
    if (!selected.includes(target)) turn.pickUp(target);
  }

  function drop(point: number): void {
    if (candidates.some(({ wanted }) => wanted.includes(point))) turn.tap(point);
    else turn.rewind(played.length);
  }

  function takeBack({ key }: KeyboardEvent): void {
    if (key === 'Escape' || key === 'Backspace') turn.rewind(key === 'Escape' ? 0 : -1);
  }

  function overlay(geometry: BoardGeometry): string {
    if (aside) return movesMarkup(aside.moves, geometry);
    if (preview && taps.length === 0)
      return wayMarkup(preview, showsValues ? preview.value : undefined, geometry);
    const unvalued = showsValues ? candidates.filter(({ move }) => !move.value) : candidates;
    // Where few drops are legal, they are shown unasked.
    const drops = new Set(
      candidates.flatMap(({ ahead, wanted }) => (ahead.at(0)?.wants === 'drop' ? wanted : [])),
    );
    const isRestricted = drops.size < contents.filter((piece) => !piece).length;
    const marked =
      taps.length > 0
        ? unvalued
        : unvalued.filter(
            ({ ahead }) =>
              (isRestricted && ahead.at(0)?.wants === 'drop') ||
              (situation.mustCapture && isPickUp(ahead.at(0))),
          );
    return (
      targetsMarkup(marked, contents, geometry) +
      (showsValues
        ? valuesMarkup(candidates, contents, geometry) + estimatesMarkup(candidates, geometry)
        : '')
    );
  }

  const fastest = new Set(showsValues && !preview ? fastestWins(situation.moves) : []);
  const { hands } = situation;
  const hand = (owner: Player | undefined): JSX.Element | undefined =>
    hands &&
    (owner === undefined ? hands.map(({ piece }) => piece) : board.pieces).some(
      (piece) => piece.owner === owner,
    ) ? (
      <Hand
        {...{ owner, players, hands, selected, showsValues, flipped, moveAt }}
        onTap={turn.tap}
        onPickUp={pickUp}
        onDrop={drop}
      />
    ) : undefined;
  const showsResult = preview && taps.length === 0 && preview.to === undefined;
  // Within a turn only the top pieces are known, so a stack is shown for as long as its top is unchanged.
  const beneath = situation.beneath?.map((covered, point) =>
    contents[point]?.letter === situation.contents[point]?.letter ? covered : [],
  );
  const shown = showsResult
    ? preview
    : { contents, beneath, marks: situation.marks, decisive: situation.decisive };
  return (
    <div class={hands && 'with-hands'} aria-busy={turn.isMade} onKeyDown={takeBack}>
      <div class={`board ${board.layout.style}`}>
        {hand(flipped ? 0 : 1)}
        <Surface
          board={board}
          players={players}
          contents={shown.contents}
          beneath={shown.beneath}
          marks={shown.marks}
          decisive={shown.decisive}
          stores={showsResult ? preview.stores : situation.stores}
          laid={situation.laid}
          flipped={flipped}
          highlights={
            played.length > 0 ? played.filter((tap) => typeof tap === 'number') : situation.lastPoints
          }
          selected={selected}
          underlay={(geometry) =>
            glowMarkup(
              candidates.filter(({ move }) => fastest.has(move)),
              geometry,
            )
          }
          overlay={overlay}
          actionAt={(point) => {
            const best = moveAt(point);
            return best && moveWords(best, showsValues);
          }}
          canDrag={canDrag}
          onTap={tap}
          onPickUp={pickUp}
          onDrop={(_, to) => drop(to)}
        />
        {hand(flipped ? 1 : 0)}
        {hand(undefined)}
        {shown.marks && <MarkLegend marks={shown.marks} players={players} />}
      </div>
      <Prompt
        description={description}
        narrowing={narrowing}
        flipped={flipped}
        mustCapture={situation.mustCapture}
        showsValues={showsValues}
        remark={aside?.remark ?? (onMove && !turn.isMade && !situation.ending ? undefined : '')}
        onTap={turn.tap}
        onMove={turn.play}
        onTakeBack={() => turn.rewind(-1)}
      />
    </div>
  );
}

/** A position to look at and move in. A game without a diagram shows its notation, and moves from the list. */
export function Board(props: BoardProps): JSX.Element {
  const { description, situation, preview } = props;
  if (description.board) return <DrawnBoard board={description.board} {...props} />;
  return (
    <div class="board written">
      <output aria-label="Position">{situation.position}</output>
      <p class="muted">
        {preview ? `→ ${preview.position}` : situation.ending ? ' ' : 'Choose a move from the list.'}
      </p>
    </div>
  );
}
