// Impartial games on heaps of counters. They have no index, so any heaps can be probed.
import type { Diagram, Piece } from '../core/diagram.ts';
import { counted, listed } from '../text/words.ts';
import { defineGame, type GameDescription } from './module.ts';

type Heaps = readonly number[];

const COUNTER: Piece = { owner: undefined, letter: '#', name: 'counter' };
const MAX_DRAWN = 30;
/** More counters in a row would be too small for a finger on a phone. */
const MAX_IN_ROW = 10;
const LAST_MOVE_WINS = 'A player who cannot move loses.';

/** A row for each heap of the start, or a block of rows if any is long. A move is shown at the first counter that it takes. */
function diagramOf(start: Heaps): Diagram<Heaps> | undefined {
  const width = Math.max(...start);
  if (width === 0 || width > MAX_DRAWN) return undefined;
  const rows = Math.ceil(width / MAX_IN_ROW);
  const rowsApart = rows === 1 ? 1 : rows + 0.5;
  const points = start.flatMap((_, heap) =>
    Array.from({ length: width }, (_, i) => ({
      name: `${heap + 1}.${i + 1}`,
      x: i % MAX_IN_ROW,
      y: heap * rowsApart + Math.floor(i / MAX_IN_ROW),
    })),
  );
  const fits = (heaps: Heaps): boolean => heaps.length === start.length && Math.max(...heaps) <= width;
  return {
    layout: { style: 'cells', points, edges: [] },
    pieces: [COUNTER],
    contents: (heaps) =>
      points.map((_, point) => (point % width < heaps[Math.floor(point / width)] ? COUNTER : undefined)),
    gesture(from, to) {
      const touched = fits(from) ? to.flatMap((heap, y) => (heap < from[y] ? [y * width + heap] : [])) : [];
      return { from: touched.at(-2), to: touched.at(-1) };
    },
    arrange: (contents) =>
      start.map((_, heap) => contents.slice(heap * width, (heap + 1) * width).filter(Boolean).length),
    caption: (heaps) => heaps.join('+') + (fits(heaps) ? '' : ', which is more than is drawn'),
  };
}

function readHeaps(text: string, count: number): Heaps {
  const words = text.split(/\s*[+,\s]\s*/);
  const heaps = words.map(Number);
  if (!words.every((word) => /^\d{1,9}$/.test(word))) throw new Error('write whole numbers joined by +');
  if (heaps.length !== count) throw new Error(`the game has ${counted(count, 'heap')}`);
  return heaps;
}

/** Small heaps are the digits of a number; numbers are much quicker to look up than text. */
function keysFor(count: number): Pick<GameDescription<Heaps>, 'key' | 'fromKey'> {
  const base = 2 ** Math.floor(52 / count);
  return {
    key(heaps) {
      let key = 0;
      for (let i = 0; i < count; i++) key = heaps[i] < base ? key * base + heaps[i] : NaN;
      return Number.isNaN(key) ? heaps.join('+') : key;
    },
    fromKey(key) {
      if (typeof key !== 'number') return String(key).split('+').map(Number);
      const heaps: number[] = [];
      for (let rest = key; heaps.length < count; rest = Math.floor(rest / base)) heaps.unshift(rest % base);
      return heaps;
    },
  };
}

/** A move is written as the heaps that it leaves. */
function heapGame(name: string, start: Heaps, moves: (heaps: Heaps) => Heaps[]): GameDescription<Heaps> {
  return {
    start,
    moves,
    resets: () => true,
    ...keysFor(start.length),
    impartial: true,
    identity: `${name} 1`,
    format: (heaps) => heaps.join('+'),
    parse: (text) => readHeaps(text, start.length),
    diagram: diagramOf(start),
  };
}

function nimMoves(heaps: Heaps): Heaps[] {
  const moves: Heaps[] = [];
  for (const [which, heap] of heaps.entries()) {
    for (let left = heap - 1; left >= 0; left--) {
      const after = heaps.slice();
      after[which] = left;
      moves.push(after);
    }
  }
  return moves;
}

function wythoffMoves(heaps: Heaps): Heaps[] {
  const moves = nimMoves(heaps);
  for (let taken = 1; taken <= Math.min(heaps[0], heaps[1]); taken++)
    moves.push([heaps[0] - taken, heaps[1] - taken]);
  return moves;
}

export const subtract = defineGame({
  name: 'subtract',
  title: 'Subtraction game',
  summary: 'Take counters from one heap, in the amounts allowed.',
  options: {
    take: { about: 'The amounts that may be taken', default: [1, 2, 3], from: 1, to: 1_000_000, most: 100 },
    heap: { about: 'The counters at the start', default: 20, from: 0, to: 2_000_000 },
  },
  create({ take, heap: start }): GameDescription<Heaps> {
    const amounts = [...new Set(take)].sort((a, b) => a - b);
    const moves = ([heap]: Heaps): Heaps[] =>
      amounts.filter((amount) => amount <= heap).map((amount) => [heap - amount]);
    return {
      ...heapGame('subtract', [start], moves),
      *roots() {
        for (let heap = start; heap >= 0; heap--) yield [heap];
      },
      rules: [
        `There is a heap of ${counted(start, 'counter')}.`,
        `A move takes ${listed(amounts, 'or')} of them, and is written as the number left.`,
        LAST_MOVE_WINS,
      ],
    };
  },
});

export const nim = defineGame({
  name: 'nim',
  title: 'Nim',
  summary: 'Take any number of counters from one heap.',
  options: { heaps: { about: 'The heaps at the start', default: [3, 5, 6], from: 0, to: 10_000, most: 16 } },
  create: ({ heaps }): GameDescription<Heaps> => ({
    ...heapGame('nim', heaps, nimMoves),
    parts: (all) => all.filter(Boolean).map((heap) => all.map((_, place) => (place === 0 ? heap : 0))),
    rules: [
      `The heaps hold ${listed(heaps)} counters.`,
      'A move takes one or more counters from one heap, and is written as the heaps that it leaves.',
      LAST_MOVE_WINS,
    ],
  }),
});

export const wythoff = defineGame({
  name: 'wythoff',
  title: "Wythoff's game",
  summary: 'Take counters from one of two heaps, or equally from both.',
  options: {
    heaps: {
      about: 'The two heaps at the start',
      default: [16, 26],
      from: 0,
      to: 10_000,
      fewest: 2,
      most: 2,
    },
  },
  create: ({ heaps }): GameDescription<Heaps> => ({
    ...heapGame('wythoff', heaps, wythoffMoves),
    symmetries: heaps[0] === heaps[1] ? [{ kind: 'reflection', apply: ([a, b]) => [b, a] }] : [],
    rules: [
      `The heaps hold ${listed(heaps)} counters.`,
      'A move takes one or more counters from one heap, or the same number from both, and is written as the heaps that it leaves.',
      LAST_MOVE_WINS,
    ],
  }),
});
