// Boards for random rules, regular and not, each with the words that its rules may use.
import type { Random } from '../src/analysis/random.ts';

export const numbers = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

const GRID = {
  isGrid: true,
  regions: ['far-row', 'home-row', 'rim', 'corners', 'dark', 'centre'],
  directions: [
    'king',
    'orthogonal',
    'orthogonal',
    'diagonal',
    'forward',
    'forward-diagonal',
    'sideways',
    'up',
  ],
};
const HEXAGONS = { regions: ['rim', 'corners', 'home-row'], directions: ['edges', 'forward', 'sideways'] };
const GRAPH = { regions: ['all'], directions: ['edges'] };

const grid = (width, height, more = {}) => ({
  ...GRID,
  field: { grid: [width, height], ...more },
  size: width * height,
});
const layered = (width, height, layers) => ({
  ...grid(width, height, { layers }),
  size: width * height * layers,
  directions: ['king', 'orthogonal', 'above', 'forward', 'edges'],
});
const graph = (size, edges) => ({ ...GRAPH, field: { points: numbers(size), edges }, size });

function tangle(random: Random, size: number, lines: number) {
  const line = () => {
    const points = random.shuffle(numbers(size)).slice(0, 2 + random.below(3));
    const isRing = points.length > 2 && random.chance(0.25);
    return [...points, ...(isRing ? [points[0]] : [])].join(random.chance(0.25) ? '>' : '-');
  };
  return graph(size, Array.from({ length: lines }, line));
}

/** Small enough to solve. */
export function smallBoard(random: Random) {
  return random.pick([
    grid(3, 3),
    grid(3, 3),
    grid(3, 2),
    grid(3, 2),
    grid(2, 3),
    grid(4, 2),
    grid(2, 4),
    grid(5, 1),
    grid(3, 3, { blocked: 'centre' }),
    grid(3, 3, { blocked: [1 + random.below(9), 1 + random.below(9)] }),
    grid(4, 4, { only: 'dark' }),
    grid(4, 2, { blocks: 2 }),
    { ...grid(3, 3, { edges: ['orthogonal', '1-5-9', '3>5>7'] }), directions: ['edges', 'king'] },
    { ...grid(2, 2, { between: true }), size: 9, regions: ['cells', 'gaps', 'far-row'] },
    layered(2, 2, 2),
    layered(3, 1, 2),
    { ...HEXAGONS, field: { hex: [3, 2] }, size: 6 },
    { ...HEXAGONS, field: { triangle: 3 }, size: 6 },
    { ...HEXAGONS, field: { hexagon: 2 }, size: 7 },
    { ...GRAPH, field: { star: 5 }, size: 5 },
    { ...GRAPH, field: { star: 6 }, size: 6 },
    { ...GRAPH, field: { dots: [3, 2] }, size: 7 },
    // Lines that share a segment and fork, lines that cross, a ring with a tail, and a one-way ring.
    graph(6, ['1-2-3-4', '5-2-3-6']),
    graph(7, ['1-2-3', '4-2-5', '6-2-7', '1-4-6']),
    graph(6, ['1-2-3-4-1', '2-5-6', '6>3']),
    graph(6, ['1>2>3>4>5>6>1', '1-4']),
    tangle(random, 6, 4),
    tangle(random, 7, 5),
  ]);
}

/** A set of their points takes one full word of compiled code, or several. */
export function wideBoard(random: Random) {
  return random.pick([
    grid(8, 8),
    grid(9, 8),
    grid(9, 9, { blocks: 3 }),
    grid(10, 10, { only: 'dark' }),
    grid(9, 9, { blocked: 'centre | corners' }),
    grid(13, 11),
    grid(14, 14, { only: 'dark' }),
    layered(5, 5, 3),
    { ...HEXAGONS, field: { triangle: 12 }, size: 78 },
    { ...HEXAGONS, field: { hexagon: 8 }, size: 169 },
    tangle(random, 70, 60),
  ]);
}
