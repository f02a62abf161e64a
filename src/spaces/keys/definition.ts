// What the files of keys and of proofs depend on, beside the rules.
import { bitsFor } from '../../compile/bits.ts';
import { SIDE, type Compilation, type Field } from '../../compile/compilation.ts';
import type { KeyWriter } from '../../compile/keys.ts';
import type { KnownProgram } from '../../program/source.ts';

/** In the states of format 1, the bit at which the hands begin. */
const FIRST_HAND = 5;

/**
 * Everything on which a game's keys depend. A change to the layout of keys, to levels or to what is evident must raise the
 * number, and keep a writer for the tables that have the old one.
 */
export function keysDefinition(source: KnownProgram): string {
  if (source.hasFirstFormat()) return `keys 1\n${source.identity()}`;
  const { symmetries, colourSwap, material, levels } = source.facts.index();
  const index = [
    symmetries,
    colourSwap,
    material.most,
    material.mostInHand,
    levels.weights,
    levels.handWeights,
    levels.base,
  ];
  return `keys 2\n${source.identity()}\n${JSON.stringify(index)}`;
}

/** Whether release 0.1.0 could not compile these rules, for their points or their hands, and so numbered positions by exploring. */
export function wasExplored(source: KnownProgram): boolean {
  const bits = source.facts
    .index()
    .material.mostInHand.reduce((sum, most) => sum + bitsFor(most), FIRST_HAND);
  return source.hasFirstFormat() && Math.max(source.program.size, bits) > 64;
}

/** Format 1 names each field of a key by the place that its states gave it. */
function firstFormatField({ program, counters, hands }: Compilation, field: Field): Field {
  const [counter, hand] = [counters.indexOf(field), hands.indexOf(field)];
  if (counter >= 0) return { at: program.counters[counter].name === 'ply' ? 1 : 3, bits: 2 };
  return hand < 0 || field === SIDE
    ? field
    : { at: hands.slice(0, hand).reduce((at, { bits }) => at + bits, FIRST_HAND), bits: field.bits };
}

/** How the entries of a search are laid out. */
export function proofsFormat(
  source: KnownProgram,
  unit: Compilation,
  { layout, mergesColours }: KeyWriter,
  entryBytes: number,
): string {
  if (!source.hasFirstFormat())
    return `compiled 2 ${entryBytes} ${mergesColours} ${JSON.stringify(layout)}\n${keysDefinition(source)}`;
  const { words, fields, lone, families, bits } = layout;
  const spelled = {
    words,
    extras: fields.map(({ field, type, at }) => ({ field: firstFormatField(unit, field), type, at })),
    lone: lone.map((one) => ({ type: one.set, bits: one.bits, at: one.at })),
    numbered: families.flatMap(({ sets }) => sets),
    planes: families.flatMap(({ planes }) => planes),
    bits,
  };
  return `compiled 1 ${entryBytes} ${mergesColours} ${JSON.stringify(spelled)}`;
}
