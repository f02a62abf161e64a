import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Layout } from '../../core/diagram.ts';
import { paint } from '../../pictures/colours.ts';
import type { Geometry } from '../../pictures/geometry.ts';
import { movesMarkup, type DrawnMove } from '../../pictures/moves.ts';
import { circle } from '../../pictures/svg.ts';
import type { Description } from '../worker/catalogue.ts';
import type { LegalMove } from '../worker/legal-move.ts';
import type { Situation } from '../worker/situation.ts';
import { Badge, fastestWins, valueWords } from './badge.tsx';
import { Surface } from './surface.tsx';
import { afterTap, landingPoint, narrow, settledMove, type Narrowing } from './taps.ts';

export interface BoardProps {
  readonly description: Description;
  readonly situation: Situation;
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
  situation: Situation,
  { centres, pitch }: Geometry,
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

function halosMarkup({ candidates }: Narrowing, { moves }: Situation, { centres, pitch }: Geometry): string {
  const points = new Set(
    fastestWins(moves).flatMap((move) => (candidates.includes(move) ? (move.to ?? []) : [])),
  );
  const look = { ...paint('win', 'win', 1), 'fill-opacity': 0.18 };
  return [...points].map((point) => circle(centres[point], 0.43 * pitch, look)).join('');
}

function DrawnBoard({ layout, ...props }: BoardProps & { layout: Layout }): JSX.Element {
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

  function overlay(geometry: Geometry): string {
    if (preview)
      return movesMarkup([{ ...preview, value: showsValues ? preview.value : undefined }], geometry);
    const hasValues = showsValues && moves[0]?.value;
    return hasValues
      ? halosMarkup(narrowing, situation, geometry) + movesMarkup(remainders(narrowing), geometry)
      : targetsMarkup(narrowing, situation, geometry);
  }

  return (
    <div class={`board ${layout.style}`} onKeyDown={({ key }) => key === 'Escape' && setTaps([])}>
      <Surface
        layout={layout}
        players={description.players}
        contents={preview && preview.to === undefined ? preview.contents : contents}
        flipped={flipped}
        highlights={situation.lastPoints}
        selected={taps}
        overlay={overlay}
        actionAt={actionAt}
        canDrag={(point) => onMove !== undefined && moves.some(({ from }) => from === point)}
        onTap={(point) => tap(landingPoint(layout, moves, contents, point))}
        onPickUp={(point) => setTaps([point])}
        onDrop={(from, to) =>
          narrow(moves, [from, to]).candidates.length > 0 ? tap(to, [from]) : setTaps([])
        }
      />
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
  if (description.board) return <DrawnBoard layout={description.board.layout} {...props} />;
  return (
    <div class="board written">
      <output aria-label="Position">{situation.position}</output>
      <p class="muted">
        {preview ? `→ ${preview.position}` : situation.ending ? ' ' : 'Choose a move from the list.'}
      </p>
    </div>
  );
}
