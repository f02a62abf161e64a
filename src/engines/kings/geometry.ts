// The kernel's `Geometry` for a game: its board, and what its kings can do.
import { Geometry, type Exports } from '../../generated/kings-layout.ts';
import { inverse, upTo, type Relation } from '../../program/geometry.ts';
import { EIGHT_BY_EIGHT, inverseOf, symmetriesIn, type Board } from '../../spaces/kings/board.ts';
import type { Endings } from '../../spaces/kings/tier.ts';
import { kingSteps, type KingRules } from '../../spaces/kings/rules.ts';
import type { Kernel } from '../../wasm/kernel.ts';

export type KingsKernel = Kernel<Exports>;

function isEightByEight({ images }: Board, steps: readonly Relation[]): boolean {
  const isNext = (a: number, b: number): boolean =>
    Math.max(Math.abs((a & 7) - (b & 7)), Math.abs((a >> 3) - (b >> 3))) === 1;
  const points = upTo(64);
  return (
    images.every((image, at) => image === EIGHT_BY_EIGHT.images[at]) &&
    steps.every((relation) =>
      relation.every((targets, from) => points.every((to) => targets.includes(to) === isNext(from, to))),
    )
  );
}

function kingsApart({ rules, kingPairs }: Endings): Uint8Array {
  const { stride, cellSize } = rules.board;
  const sets = new Uint8Array((2 * cellSize) / 8);
  for (const side of [0, 1]) {
    const legal = kingPairs.slice();
    kingSteps(rules, side, 1 + rules.kings[1 - side]).forEach((targets, from) => {
      for (const to of targets) legal[side === 0 ? from * stride + to : to * stride + from] = 0;
    });
    for (let at = 0; at < cellSize; at++) sets[(side * cellSize + at) >> 3] |= legal[at] << (at & 7);
  }
  return sets;
}

/** kernel/layout.ts says what a bit map is. */
function bitMapOf({ stride }: Board, relation: Relation): Int32Array {
  const rowBytes = stride / 8;
  const map = new Int32Array(Math.ceil(rowBytes / 16) * rowBytes * 256 * 4);
  const tableOf = (vector: number, byte: number): number => (vector * rowBytes + byte) * 256 * 4;
  relation.forEach((targets, from) => {
    for (const to of targets)
      map[tableOf(to >> 7, from >> 3) + (4 << (from & 7)) + ((to >> 5) & 3)] |= 1 << (to & 31);
  });
  for (let at = 0; at < map.length; at++) {
    const value = (at >> 2) & 255;
    const lowest = value & -value;
    if (value !== lowest) map[at] = map[at - 4 * lowest] | map[at - 4 * (value - lowest)];
  }
  return map;
}

function tablesForAnyBoard(
  kernel: KingsKernel,
  board: Board,
  [white, black]: readonly Relation[],
): { whiteSteps: number; blackOrigins: number; inverses: number } {
  const starts = [kernel.upload(Uint8Array.from(white.flat()))];
  for (const { length } of white) starts.push(starts.at(-1)! + length);
  const inverses = new Uint32Array(8);
  for (const symmetry of symmetriesIn(board.symmetries).slice(1)) {
    const relation = upTo(board.size).map((point) => [board.imageOf(inverseOf(symmetry), point)]);
    inverses[symmetry] = kernel.upload(bitMapOf(board, relation));
  }
  return {
    whiteSteps: kernel.upload(Uint32Array.from(starts)),
    blackOrigins: kernel.upload(bitMapOf(board, inverse(black))),
    inverses: kernel.upload(inverses),
  };
}

function uploadGeometry(kernel: KingsKernel, endings: Endings): number {
  const { rules } = endings;
  const { board } = rules;
  const steps = [0, 1].map((colour) => kingSteps(rules, colour, 0));
  const isQuick = isEightByEight(board, steps);
  const rowMasks = new Int32Array(256 * 16).map((_, at) => -((at >> (4 + ((at & 15) >> 1))) & 1));
  return kernel.uploadStruct(Geometry, {
    points: board.size,
    rowBytes: board.stride / 8,
    setBytes: board.cellSize / 8,
    stalemateLoses: Number(rules.stalemateLoses),
    isEightByEight: Number(isQuick),
    kingsApart: kernel.upload(kingsApart(endings)),
    images: kernel.upload(board.images),
    rowMasks: kernel.upload(rowMasks),
    ...(isQuick ? { whiteSteps: 0, blackOrigins: 0, inverses: 0 } : tablesForAnyBoard(kernel, board, steps)),
  });
}

/** The game whose geometry is at the bottom of each kernel's memory, that geometry's address, and where it ends. */
const held = new WeakMap<KingsKernel, { rules: KingRules; geometry: number; end: number }>();

/** Frees all of a kernel's memory but a game's geometry, and returns the address of that. */
export function resetKernel(kernel: KingsKernel, endings: Endings): number {
  if (held.get(kernel)?.rules !== endings.rules) {
    kernel.release();
    const geometry = uploadGeometry(kernel, endings);
    held.set(kernel, { rules: endings.rules, geometry, end: kernel.allocate(0) });
  }
  const { geometry, end } = held.get(kernel)!;
  kernel.release(end);
  return geometry;
}
