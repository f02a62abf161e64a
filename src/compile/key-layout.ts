// A *key* is a state packed into as few 64-bit words as will hold it, the last word being the most significant:
//
//     counters and hands, as far as the game has them │ a point for each lone set │ plane 0 │ plane 1 │ … │ side
//
// A lone set has at most one point. The others fall into families of sets that share no point: the types of each depth, and
// each mark by itself. A family's sets are numbered from 1, and its plane j has a bit for each point in play: bit j of the
// number of the set that has the point. The key of a class is the least key of its members.
//
// Banked points are left out. Tables store keys, so this layout is a format.
import { upTo } from '../program/geometry.ts';
import { bitsFor } from './bits.ts';
import { SIDE, type Compilation, type Field } from './compilation.ts';

/** Planes are read in pieces of so many bits. */
export const CHUNK_BITS = 8;

export interface KeyField {
  /** In the state. */
  readonly field: Field;
  /** The field that takes its place when the players are exchanged. */
  readonly counterpart: Field;
  /** In the key. */
  readonly at: number;
  /** That of a hand. */
  readonly type?: number;
}

export interface SetFamily {
  readonly sets: readonly number[];
  /** Where each plane begins. */
  readonly planes: readonly number[];
}

export interface KeyLayout {
  readonly words: number;
  readonly fields: readonly KeyField[];
  /** Each has the rank of its point among those in play, from 1. */
  readonly lone: readonly (Field & { readonly set: number })[];
  readonly families: readonly SetFamily[];
  readonly bits: number;
}

function layOut(
  unit: Compilation,
  hasSide: boolean,
  hasLone: boolean,
  isAligned: boolean,
  more?: Field,
): KeyLayout {
  const { inPlay, types, marks, counters, scoring } = unit.program;
  let bits = 0;
  function place(length: number): number {
    if (isAligned && (bits % 64) + length > 64) bits = 64 * Math.ceil(bits / 64);
    return (bits += length) - length;
  }
  const fields: KeyField[] = [
    ...unit.counters
      .map((field, i) => ({ field, counterpart: unit.counters[counters[i].counterpart] }))
      .filter((_, counter) => !scoring?.banks.includes(counter)),
    ...(more ? [{ field: more, counterpart: more }] : []),
    ...unit.hands.map((field, type) => ({ field, counterpart: unit.hands[types[type].counterpart], type })),
  ]
    .filter(({ field }) => field.bits > 0)
    .map((one) => ({ ...one, at: place(one.field.bits) }));
  const used = upTo(unit.isUsed.length).filter((set) => unit.isUsed[set]);
  const isLone = (set: number): boolean =>
    set < types.length ? hasLone && unit.index.material.most[set] === 1 : marks[set - types.length].isPoint;
  const lone = used
    .filter(isLone)
    .map((set) => ({ set, bits: bitsFor(inPlay.length), at: place(bitsFor(inPlay.length)) }));
  const familyOf = (set: number): number => types[set]?.depth ?? -set;
  const others = used.filter((set) => !isLone(set));
  const families = [...new Set(others.map(familyOf))].map((family) => {
    const sets = others.filter((set) => familyOf(set) === family);
    return { sets, planes: upTo(bitsFor(sets.length)).map(() => place(inPlay.length)) };
  });
  if (hasSide) fields.push({ field: SIDE, counterpart: SIDE, at: place(1) });
  return { words: Math.max(1, Math.ceil(bits / 64)), fields, lone, families, bits };
}

/** With `tight` the key has no gaps, and may take in one more field of the state. */
export function keyLayoutOf(
  unit: Compilation,
  hasSide: boolean,
  tight?: { readonly more?: Field },
): KeyLayout {
  const layouts = (tight ? [false] : [true, false]).flatMap((isAligned) =>
    [false, true].map((hasLone) => layOut(unit, hasSide, hasLone, isAligned, tight?.more)),
  );
  const chunks = Math.ceil(unit.program.inPlay.length / CHUNK_BITS);
  const cost = ({ words, families, lone }: KeyLayout): number =>
    1000 * words + families.flatMap(({ planes }) => planes).length * chunks + lone.length;
  return layouts.reduce((best, layout) => (cost(layout) < cost(best) ? layout : best));
}
