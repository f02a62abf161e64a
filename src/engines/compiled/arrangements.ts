// Every arrangement of a game's pieces that the material allows, for a game in which play reaches most of them.
import { changesBy } from '../../program/facts/material.ts';
import { lowestBit } from '../../program/point-set.ts';
import { countOn } from '../../program/position.ts';
import { isImpartial } from '../../program/program.ts';
import { effectsFrom } from '../../program/walk.ts';
import { ArrangementWalk } from '../../generated/compiled-layout.ts';
import { maskOf } from '../../compile/bits.ts';
import type { CompiledRules } from '../../compile/compiled-rules.ts';
import type { GraphMemory } from './graph-memory.ts';

/** The kernel keeps a bit for each type, and one for each symmetry. */
const MAX_BITS = 32;
const MAX_COUNTINGS = 100_000;

/** The opponent never takes a royal piece, but a move of its owner's may take it off the board or change it. */
export function canLoseRoyal({ program: { types, sides } }: CompiledRules): boolean {
  return sides.some(({ turn }, side) =>
    effectsFrom(turn)
      .flatMap(changesBy)
      .some(({ from, to }) => from !== to && types[from]?.royal && types[from].owner === side),
  );
}

/** Only for rules in which no royal piece can be lost. */
function leastOf({ program: { types, start } }: CompiledRules): number[] {
  return types.map(({ royal, counterpart }, type) =>
    royal ? Math.min(countOn(start, [type]), countOn(start, [counterpart])) : 0,
  );
}

function sidesOf({ program, keys }: CompiledRules): (0 | 1)[] {
  return isImpartial(program) || keys.mergesColours ? [0] : [0, 1];
}

/** About how many classes they make. Infinity for a game whose positions are more than a side and a board of one word. */
export function countArrangements(compiled: CompiledRules): number {
  const { types, marks, counters, inPlay, scoring } = compiled.program;
  const { material, symmetries } = compiled.unit.index;
  if (
    material.mostInHand.some((most) => most > 0) ||
    marks.length + counters.length > (scoring?.banks.length ?? 0) ||
    types.some(({ depth }) => depth > 0) ||
    canLoseRoyal(compiled) ||
    compiled.unit.board.words > 1 ||
    Math.max(types.length, symmetries.length) > MAX_BITS
  )
    return Infinity;
  const [least, counts] = [leastOf(compiled), types.map(() => 0)];
  const isAllowed = (): boolean =>
    material.limits.every((limit) => limit.types.reduce((sum, type) => sum + counts[type], 0) <= limit.most);
  let countings = 0;
  function waysFrom(type: number, empty: number): number {
    if (type === types.length) return 1;
    let total = ++countings > MAX_COUNTINGS ? Infinity : 0;
    for (
      let choices = 1;
      counts[type] <= empty && isAllowed() && total < Infinity;
      choices *= (empty - counts[type]) / ++counts[type]
    )
      if (counts[type] >= least[type]) total += choices * waysFrom(type + 1, empty - counts[type]);
    counts[type] = 0;
    return total;
  }
  return (waysFrom(0, inPlay.length) * sidesOf(compiled).length) / symmetries.length;
}

/** Adds their nodes, but not to the hash table, and not the first few. False if more than `maxCount` are left. */
export function addArrangements(memory: GraphMemory, skipped: number, maxCount: number): boolean {
  const { kernel, graph, rules: compiled } = memory;
  const {
    program,
    board,
    stateBytes,
    index: { material, symmetries },
  } = compiled.unit;
  // Each 64-bit image is two words. A value's image is that of its lowest bit, with that of the others.
  const images = new Uint32Array(2 * 8 * 256 * (symmetries.length - 1));
  for (let entry = 0; entry < images.length / 2; entry++) {
    const value = entry & 255;
    const point = value && board.pointOf[8 * ((entry >> 8) & 7) + lowestBit(value)];
    if (value === 0 || point === undefined) continue;
    const others = 2 * (entry - (value & -value));
    const bit = board.bitOf[symmetries[1 + (entry >> 11)][point]];
    images.copyWithin(2 * entry, others, others + 2);
    images[2 * entry + (bit >> 5)] |= 1 << bit;
  }
  const state = kernel.allocate(stateBytes);
  const arrangements = kernel.uploadStruct(ArrangementWalk, {
    state,
    types: program.types.length,
    least: kernel.upload(Uint32Array.from(leastOf(compiled))),
    limits: kernel.upload(
      Uint32Array.from(material.limits.flatMap(({ types, most }) => [Number(maskOf(types)), most])),
    ),
    limitCount: material.limits.length,
    images: kernel.upload(images),
    imageCount: symmetries.length - 1,
    skipped,
    maxCount,
  });
  memory.set({ isFull: 0 });
  const points = board.maskOf(program.inPlay);
  for (const side of sidesOf(compiled)) {
    compiled.codec.write({ ...program.start, side }, memory.words(state, stateBytes / 4));
    kernel.exports.addArrangements(graph, arrangements, Number(points & 0xffff_ffffn), Number(points >> 32n));
  }
  kernel.release(state);
  return memory.get('isFull') === 0;
}
