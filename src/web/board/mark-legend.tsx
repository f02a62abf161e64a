import type { JSX } from 'preact';
import { markLabel, type MarkedPoints } from '../../core/diagram.ts';
import { markSwatch } from '../../pictures/marked-points.ts';
import { Drawing } from '../parts/figure.tsx';

interface MarkLegendProps {
  readonly marks: readonly MarkedPoints[];
  readonly players: readonly string[];
}

/** What the marks on the board mean. */
export function MarkLegend({ marks, players }: MarkLegendProps): JSX.Element {
  return (
    <ul class="mark-legend">
      {marks.map(
        (mark, index) =>
          mark.points.length > 0 && (
            <li key={index}>
              <Drawing picture={markSwatch(index)} />
              {markLabel(mark, players)}
            </li>
          ),
      )}
    </ul>
  );
}
