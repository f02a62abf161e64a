// A drawn board under a layer of real buttons, one for each point, which serve the pointer, the keyboard
// and screen readers alike.
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { markLabel, type BoardContents } from '../../core/diagram.ts';
import { roleOf } from '../../core/places.ts';
import { boardGeometry, sizeAt, type BoardGeometry } from '../../pictures/geometry.ts';
import { decisiveMarkup, stacksMarkup } from '../../pictures/pieces.ts';
import { Markup } from '../parts/figure.tsx';
import type { BoardDescription } from '../worker/catalogue.ts';
import { useDrag, type Dragged } from './drag.ts';
import { groundPicture, layersOf, Pieces, viewOf, type Drag } from './pieces.tsx';
import type { TapTarget } from './taps.ts';

const DIRECTIONS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function indexOfLeast(numbers: readonly number[]): number {
  return numbers.reduce((least, number, i) => (number < numbers[least] ? i : least), 0);
}

/** The nearest point in a direction, where straying sideways counts more than going far. */
function pointToward(
  { centres }: BoardGeometry,
  from: number,
  [across, down]: readonly [number, number],
): number {
  const costs = centres.map(({ x, y }) => {
    const [dx, dy] = [x - centres[from].x, y - centres[from].y];
    const ahead = dx * across + dy * down;
    return ahead > 1 ? ahead + 3 * Math.abs(dx * down - dy * across) : Infinity;
  });
  return costs.some(Number.isFinite) ? indexOfLeast(costs) : from;
}

/** What is on a point, for screen readers. */
function pointWords(
  { contents, beneath, marks = [], decisive, players }: SurfaceProps,
  point: number,
): string[] {
  const stack = [contents[point]?.name ?? 'empty', ...(beneath?.[point] ?? []).map(({ name }) => name)];
  const marked = marks.filter(({ points }) => points.includes(point));
  return [
    stack.join(' on '),
    ...marked.map((mark) => markLabel(mark, players)),
    ...(decisive?.includes(point) ? ['ended the game'] : []),
  ];
}

interface SurfaceProps extends BoardContents {
  readonly board: BoardDescription;
  readonly players: readonly string[];
  readonly flipped?: boolean;
  readonly highlights?: readonly number[];
  readonly selected?: readonly TapTarget[];
  /** Markup to draw below the pieces, and above them. */
  readonly underlay?: (geometry: BoardGeometry) => string;
  readonly overlay?: (geometry: BoardGeometry) => string;
  /** What a tap on the point would do, for screen readers. Undefined where it does nothing. */
  readonly actionAt: (point: number) => string | undefined;
  readonly canDrag: (point: number) => boolean;
  readonly onTap: (point: number) => void;
  readonly onPickUp?: (point: number) => void;
  readonly onDrop: (from: number, to: number) => void;
}

export function Surface(props: SurfaceProps): JSX.Element {
  const { board, players, contents, beneath = [], marks, flipped, highlights = [], selected = [] } = props;
  const { layout } = board;
  const geometry = useMemo(() => boardGeometry(layout, viewOf(layout, flipped)), [layout, flipped]);
  const { width, height, centres, pitch } = geometry;
  const { drawn, standing } = layersOf(layout, contents);
  const frame = useRef<HTMLDivElement>(null);
  const [focus, setFocus] = useState(0);

  function onBoard({ item, x, y }: Dragged<number>): Drag {
    const scale = width / frame.current!.clientWidth;
    return { point: item, x: x * scale, y: y * scale };
  }

  function release(dragged: Dragged<number>): void {
    const { point, x, y } = onBoard(dragged);
    const distances = centres.map((centre) =>
      Math.hypot(centre.x - centres[point].x - x, centre.y - centres[point].y - y),
    );
    const to = indexOfLeast(distances);
    if (distances[to] < pitch && to !== point) props.onDrop(point, to);
  }

  const { drag, handlersFor } = useDrag({ onTap: props.onTap, onPickUp: props.onPickUp, onRelease: release });

  function steer(event: KeyboardEvent): void {
    if (!Object.hasOwn(DIRECTIONS, event.key) || event.altKey) return;
    event.preventDefault();
    frame.current!.querySelectorAll('button')[pointToward(geometry, focus, DIRECTIONS[event.key])].focus();
  }

  return (
    <div
      ref={frame}
      class="surface"
      role="group"
      aria-label="Board. Arrow keys move between points."
      style={{ '--width': `${width}px`, '--ratio': width / height }}
      onKeyDown={steer}
    >
      <svg class="drawing" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <Markup
          body={
            groundPicture(board, {
              contents: drawn,
              laid: props.laid,
              stores: props.stores,
              marks,
              players,
              flipped,
              highlights,
            }).body
          }
        />
        <Markup body={props.underlay?.(geometry) ?? ''} />
        <Pieces
          contents={standing}
          geometry={geometry}
          players={players}
          flipped={flipped}
          drag={drag && onBoard(drag)}
        />
        <Markup
          body={
            stacksMarkup(beneath, geometry, players).join('') +
            decisiveMarkup(layout, geometry, props.decisive)
          }
        />
        <Markup body={props.overlay?.(geometry) ?? ''} />
      </svg>
      {centres.map(({ x, y }, point) => {
        const action = props.actionAt(point);
        const canDrag = props.canDrag(point);
        const [across, down] = sizeAt(layout, geometry, point);
        return (
          <button
            class={canDrag ? 'point movable' : action === undefined ? 'point' : 'point active'}
            style={{
              left: `${(100 * x) / width}%`,
              top: `${(100 * y) / height}%`,
              width: `${(100 * across) / width}%`,
              height: `${(100 * down) / height}%`,
            }}
            data-role={roleOf(layout, point)}
            tabIndex={point === Math.min(focus, centres.length - 1) ? 0 : -1}
            aria-label={[layout.points[point].name, ...pointWords(props, point), action]
              .filter(Boolean)
              .join(', ')}
            aria-pressed={selected.includes(point) || undefined}
            onFocus={() => setFocus(point)}
            data-index={point}
            {...handlersFor(point, canDrag)}
          />
        );
      })}
    </div>
  );
}
