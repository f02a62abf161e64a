import type { Traces } from '../studies/progress/trace.ts';
import { counted } from '../text/words.ts';
import { lineChart, type Chart, type Datum } from './charts.ts';
import type { Picture } from './svg.ts';

function pointsOf(distances: readonly number[]): Datum[] {
  return distances.map((y, x) => ({ x, y, note: `after ${counted(x, 'move')}: ${y} to go` }));
}

/** Distance against move number, for a winner who reads outcomes and one who reads distances. */
export function traceChart(
  { outcome, distance }: Omit<Traces, 'start'>,
  look: Omit<Chart, 'series'> = {},
): Picture {
  return lineChart({
    ...look,
    series: [
      { name: 'Reads only outcomes', colour: 'orange', points: pointsOf(outcome) },
      { name: 'Reads distances', colour: 'blue', points: pointsOf(distance) },
    ],
    x: { label: 'Moves played', from: 0 },
    y: { label: 'Moves still needed', from: 0 },
  });
}
