// The figures of chess and its relatives. Each is drawn in a square of 100 around the origin, with y downward.
import type { Figure } from '../core/diagram.ts';
import { paint, type Colour } from './colours.ts';
import { circle, element, text } from './svg.ts';

const BASE = 'M-27 36h54v-6q0-6-7-6h-40q-7 0-7 6z';

interface Outline {
  readonly body: string;
  /** Lines within the body. */
  readonly detail?: string;
  readonly knobs?: readonly (readonly [x: number, y: number, radius: number])[];
}

const OUTLINES = {
  pawn: { body: 'M-16 24q11-10 10-26h-7v-6h7a13 13 0 1 1 12 0h7v6h-7q-1 16 10 26z' },
  rook: { body: 'M-18 24l4-36l-7-6v-16h10v7h6v-7h10v7h6v-7h10v16l-7 6l4 36z', detail: 'M-11-12h22' },
  bishop: {
    body: 'M-15 24l5-12q-11-6-9-17q2-12 15-23a6 6 0 1 1 8 0q13 11 15 23q2 11-9 17l5 12z',
    detail: 'M7-16L-1-3M-7 12h14',
  },
  knight: {
    body: 'M-17 24q0-13 15-25q-7-1-13 5q-4 4-8 2q-8-3-6-10l15-21l-1-12l10 7q29 1 27 54z',
    detail: 'M-12-16l3-2',
  },
  queen: {
    body: 'M-19 24l-11-42l16 21l-2-30l11 28l5-32l5 32l11-28l-2 30l16-21l-11 42z',
    knobs: [
      [-30, -20, 4],
      [-16, -29, 4],
      [0, -34, 4],
      [16, -29, 4],
      [30, -20, 4],
    ],
  },
  king: {
    body: 'M-18 24l-9-24q-3-14 11-15q8 0 12 7v-16h-7v-7h7v-8h8v8h7v7h-7v16q4-7 12-7q14 1 11 15l-9 24z',
    detail: 'M0-2v16M-16 15h32',
  },
  advisor: { body: 'M0-34l22 10v16q0 22-22 32q-22-10-22-32v-16z', detail: 'M-9-14l18 18M9-14l-18 18' },
  elephant: {
    body: 'M-35 16q-4-32 11-39q9-5 19-1q33-6 37 17v31h-12v-13h-16v13h-12v-21q-9 2-15-4q-5 7-4 17z',
    detail: 'M-8-18q9 10-3 17M-22-13h1',
  },
  cannon: {
    body: 'M-28 0l52-29l8 14l-51 32q-14 0-9-17z',
    knobs: [
      [0, 10, 14],
      [0, 10, 3],
    ],
  },
  figure: { body: 'M-17 24l6-14a22 22 0 1 1 22 0l6 14z' },
} satisfies Partial<Record<Figure, Outline>>;

type Simple = keyof typeof OUTLINES;

/** A compound piece is the two pieces whose moves it has. Problemists stand a figure on its head for a hopper or a rider. */
const COMPOSED: Record<Exclude<Figure, Simple>, readonly (readonly [Simple, transform: string])[]> = {
  archbishop: [
    ['bishop', 'translate(14 3) scale(0.9)'],
    ['knight', 'translate(-14 9) scale(0.75)'],
  ],
  chancellor: [
    ['rook', 'translate(14 3) scale(0.9)'],
    ['knight', 'translate(-14 9) scale(0.75)'],
  ],
  amazon: [
    ['queen', 'translate(10 3) scale(0.9)'],
    ['knight', 'translate(-17 10) scale(0.72)'],
  ],
  grasshopper: [['queen', 'rotate(180)']],
  nightrider: [['knight', 'rotate(180)']],
};

function outlineMarkup(figure: Simple, colour: Colour, ink: Colour): string {
  const { body, detail, knobs = [] }: Outline = OUTLINES[figure];
  const solid = paint(colour, 'black', 2.5);
  return [
    element('path', { d: BASE, ...solid }),
    element('path', { d: body, ...solid }),
    ...knobs.map(([x, y, radius]) =>
      circle({ x, y }, radius, figure === 'cannon' ? paint(colour, ink, 2.5) : solid),
    ),
    detail ? element('path', { d: detail, ...paint(undefined, ink, 2.5) }) : '',
  ].join('');
}

/** `ink` shows against `colour`. The plain figure bears a letter. */
export function figureMarkup(figure: Figure, colour: Colour, ink: Colour, letter: string): string {
  const parts = figure in OUTLINES ? [[figure as Simple, undefined] as const] : COMPOSED[figure as 'amazon'];
  return element(
    'g',
    { 'stroke-linejoin': 'round', 'stroke-linecap': 'round' },
    ...parts.map(([part, transform], index) => {
      // A pale rim parts the front figure from the one behind it.
      const rim =
        index > 0 ? element('path', { d: OUTLINES[part].body, ...paint(undefined, 'white', 7) }) : '';
      return element('g', { transform }, rim, outlineMarkup(part, colour, ink));
    }),
    figure === 'figure' ? text({ x: 0, y: -9 }, letter, { size: 30, colour: ink, bold: true }) : '',
  );
}
