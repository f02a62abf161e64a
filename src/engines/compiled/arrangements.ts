// Every arrangement of a game's pieces that the material allows, for a game in which play reaches most of them.
import { ArrangementWalk } from '../../generated/compiled-layout.ts';
import { countOn } from '../../rules/pieces/conditions.ts';
import { OPENING_PLIES } from '../../rules/pieces/ruleset.ts';
import { maskOf } from '../../compile/bitboards.ts';
import { writeState, type CompiledRules } from '../../compile/compiled-rules.ts';
import type { GraphMemory } from './graph-memory.ts';

/** The kernel keeps a bit for each type, and one for each symmetry. */
const MAX_BITS = 32;
const MAX_COUNTINGS = 100_000;

/** A royal piece is never taken. */
function leastOf({ program: { rules } }: CompiledRules): number[] {
  return rules.types.map(({ royal, counterpart }, type) =>
    royal ? Math.min(countOn(rules.start, [type]), countOn(rules.start, [counterpart])) : 0,
  );
}

function sidesOf({ program, keys }: CompiledRules): (0 | 1)[] {
  return program.rules.impartial || keys.mergesColours ? [0] : [0, 1];
}

/** About how many classes they make. Infinity for a game whose positions are more than a board and a side. */
export function countArrangements(compiled: CompiledRules): number {
  const { rules, material } = compiled.program;
  const { types, start, pass, inPlay, symmetries } = rules;
  if (
    material.mostInHand.some((most) => most > 0) ||
    start.ply < OPENING_PLIES ||
    pass === 'free' ||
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
  return (waysFrom(0, inPlay.size) * sidesOf(compiled).length) / symmetries.length;
}

/** Adds their nodes, but not to the hash table, and not the first few. False if more than `maxCount` are left. */
export function addArrangements(memory: GraphMemory, skipped: number, maxCount: number): boolean {
  const { kernel, graph, rules: compiled } = memory;
  const { rules, material, stateBytes } = compiled.program;
  const images = new Uint8Array(64 * rules.symmetries.length);
  rules.symmetries.slice(1).forEach((symmetry, i) => images.set(symmetry, 64 * i));
  const state = kernel.allocate(stateBytes);
  const arrangements = kernel.uploadStruct(ArrangementWalk, {
    state,
    types: rules.types.length,
    least: kernel.upload(Uint32Array.from(leastOf(compiled))),
    limits: kernel.upload(
      Uint32Array.from(material.limits.flatMap(({ types, most }) => [Number(maskOf(types)), most])),
    ),
    limitCount: material.limits.length,
    images: kernel.upload(images),
    imageCount: rules.symmetries.length - 1,
    skipped,
    maxCount,
  });
  memory.set({ isFull: 0 });
  const points = maskOf(rules.inPlay);
  for (const side of sidesOf(compiled)) {
    writeState(compiled.program, { ...rules.start, side }, memory.words(state, stateBytes / 4));
    kernel.exports.addArrangements(graph, arrangements, Number(points & 0xffff_ffffn), Number(points >> 32n));
  }
  kernel.release(state);
  return memory.get('isFull') === 0;
}
