import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { paint } from '../../pictures/colours.ts';
import type { BoardGeometry } from '../../pictures/geometry.ts';
import { movesMarkup, type DrawnMove } from '../../pictures/moves.ts';
import { circle, element, line } from '../../pictures/svg.ts';
import type { BoardDescription, Description } from '../worker/catalogue.ts';
import type { LegalMove, BoardState } from '../worker/situation.ts';
import { Badge, fastestWins, valueWords } from './move-list.tsx';
import { Surface } from './surface.tsx';
import { afterTap, landingPoint, narrow, settledMove, type Narrowing } from './taps.ts';

export interface BoardProps {
  readonly description: Description;
  readonly situation: BoardState;
  readonly showsValues: boolean;
  readonly flipped?: boolean;
  /** A move to show in advance. */
  readonly preview?: LegalMove;
  /** Without it, the board is only to be looked at. */
  readonly onMove?: (move: string) => void;
}

/** What is left to choose of each move: its way, or else the points that have not been tapped. */
function remainders({ taps, candidates }: Narrowing): DrawnMove[] {
  return candidates.flatMap((move): DrawnMove[] => {
    if (move.to !== undefined && (!taps.includes(move.to) || !taps.includes(move.from ?? move.to)))
      return [move];
    if (move.to === undefined && taps.length === 0) return [];
    const points = move.points.filter((point) => !taps.includes(point));
    return points.map((to) => ({ to, value: move.value }));
  });
}

function targetsMarkup(
  { taps, candidates }: Narrowing,
  situation: BoardState,
  { centres, pitch }: BoardGeometry,
): string {
  const points = new Set(candidates.flatMap((move) => move.points));
  const mark = (point: number): string =>
    situation.contents[point]
      ? circle(centres[point], 0.42 * pitch, paint(undefined, 'blue', 2))
      : circle(centres[point], 0.11 * pitch, paint('blue'));
  return taps.length === 0
    ? ''
    : [...points]
        .filter((point) => !taps.includes(point))
        .map(mark)
        .join('');
}

/** A glow under each of the fastest wins. */
function glowMarkup(
  { candidates }: Narrowing,
  { moves }: BoardState,
  { centres, pitch }: BoardGeometry,
): string {
  const glows = fastestWins(moves)
    .filter((move) => move.to !== undefined && candidates.includes(move))
    .map(({ from, to }) => {
      const end = centres[to!];
      if (from === undefined) return circle(end, 0.42 * pitch, paint('win'));
      const look = { ...paint(undefined, 'win', 0.46 * pitch), 'stroke-linecap': 'round' };
      return line(centres[from], end, look);
    });
  return element('g', { opacity: 0.24 }, ...glows);
}

function DrawnBoard({ board, ...props }: BoardProps & { board: BoardDescription }): JSX.Element {
  const { layout } = board;
  const { description, situation, showsValues, flipped, preview, onMove } = props;
  const { contents, position, moves } = situation;
  const [tapped, setTapped] = useState({ position, taps: [] as readonly number[] });
  const narrowing = narrow(moves, tapped.position === position && onMove ? tapped.taps : []);
  const { taps, candidates, complete } = narrowing;
  const setTaps = (next: readonly number[]): void => setTapped({ position, taps: next });

  function play({ move }: LegalMove): void {
    setTaps([]);
    onMove?.(move);
  }

  function tap(point: number, earlier = taps): void {
    const next = afterTap(moves, earlier, point);
    const move = settledMove(next);
    if (move) play(move);
    else setTaps(next.taps);
  }

  function actionAt(point: number): string | undefined {
    const best = onMove && candidates.find((move) => move.points.includes(point));
    if (!best) return undefined;
    return showsValues && best.value ? `${best.move} ${valueWords(best.value)}` : 'playable';
  }

  function overlay(geometry: BoardGeometry): string {
    if (preview)
      return movesMarkup([{ ...preview, value: showsValues ? preview.value : undefined }], geometry);
    const hasValues = showsValues && moves[0]?.value;
    return hasValues
      ? movesMarkup(remainders(narrowing), geometry)
      : targetsMarkup(narrowing, situation, geometry);
  }

  return (
    <div class={`board ${layout.style}`} onKeyDown={({ key }) => key === 'Escape' && setTaps([])}>
      <Surface
        board={board}
        players={description.players}
        contents={preview && preview.to === undefined ? preview.contents : contents}
        flipped={flipped}
        highlights={situation.lastPoints}
        selected={taps}
        underlay={
          showsValues && !preview ? (geometry) => glowMarkup(narrowing, situation, geometry) : undefined
        }
        overlay={overlay}
        actionAt={actionAt}
        canDrag={(point) => onMove !== undefined && moves.some(({ from }) => from === point)}
        onTap={(point) => tap(landingPoint(layout, moves, contents, point))}
        onPickUp={(point) => setTaps([point])}
        onDrop={(from, to) =>
          narrow(moves, [from, to]).candidates.length > 0 ? tap(to, [from]) : setTaps([])
        }
      />
      {onMove &&
        moves.length > 0 &&
        moves.every(({ to }) => to === undefined) &&
        moves[0].points.length > 0 && (
          <p class="muted small">To move, tap where the piece is to lie, and then whatever else changes.</p>
        )}
      {complete.length > 0 && (
        <div class="chooser" role="group" aria-label="Choose the move">
          {complete.map((move) => (
            <button onClick={() => play(move)}>
              {move.move} {showsValues && move.value && <Badge value={move.value} />}
            </button>
          ))}
        </div>
      )}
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
