import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Geometry } from '../../pictures/geometry.ts';
import { pieceMarkup } from '../../pictures/pieces.ts';
import type { Spot } from '../../pictures/svg.ts';
import { Markup } from '../parts/figure.tsx';
import type { Contents } from '../worker/legal-move.ts';

const TIMING = { duration: 220, easing: 'cubic-bezier(0.2, 0.7, 0.3, 1)' };

/** A piece in the hand, and how far it has been pulled. */
export interface Drag extends Spot {
  readonly point: number;
}

/** How each piece that has arrived on a point came there: from a point that its like has left, or from nowhere. */
function arrivals(before: Contents, after: Contents): { to: number; from: number | undefined }[] {
  const changed = after
    .map((_, point) => point)
    .filter((point) => before[point]?.letter !== after[point]?.letter);
  const left = new Set(changed);
  return changed
    .filter((point) => after[point])
    .map((to) => {
      const from = [...left].find((point) => before[point]?.letter === after[to]!.letter);
      left.delete(from ?? -1);
      return { to, from };
    });
}

interface Props {
  readonly contents: Contents;
  readonly geometry: Geometry;
  readonly players: readonly string[];
  readonly drag?: Drag;
}

export function Pieces({ contents, geometry: { centres, pitch }, players, drag }: Props): JSX.Element {
  const layer = useRef<SVGGElement>(null);
  const earlier = useRef(contents);
  const dragged = useRef<number | undefined>(undefined);
  dragged.current = drag?.point ?? dragged.current;
  useLayoutEffect(() => {
    const [before, byHand] = [earlier.current, dragged.current];
    [earlier.current, dragged.current] = [contents, undefined];
    if (before.length !== contents.length || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    for (const { from, to } of arrivals(before, contents)) {
      if (from !== undefined && from === byHand) continue;
      const start =
        from === undefined
          ? { transform: 'scale(0.4)', opacity: 0 }
          : {
              transform: `translate(${centres[from].x - centres[to].x}px, ${centres[from].y - centres[to].y}px)`,
            };
      layer
        .current!.querySelector(`[data-point="${to}"] > g`)!
        .animate([start, { transform: 'none' }], TIMING);
    }
  }, [contents]);
  // The piece in the hand is drawn last, above the others.
  const points = contents
    .map((_, point) => point)
    .sort((a, b) => Number(a === drag?.point) - Number(b === drag?.point));
  return (
    <g ref={layer} class="pieces">
      {points.map((point) => {
        const { x, y } = centres[point];
        const pull = drag?.point === point ? drag : { x: 0, y: 0 };
        return (
          contents[point] && (
            <g key={point} data-point={point} transform={`translate(${x + pull.x} ${y + pull.y})`}>
              <Markup body={pieceMarkup(contents[point], { x: 0, y: 0 }, pitch, players)} />
            </g>
          )
        );
      })}
    </g>
  );
}
