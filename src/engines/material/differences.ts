// What a turn changes, as code: to compare with a pattern, or to hand to the kernel.
import { bitsFor, type Bits } from '../../compile/bits.ts';
import type { Compilation, State } from '../../compile/compilation.ts';
import { Entry, FLIPS, Pattern, PATTERN_SLOTS } from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import type { Program } from '../../program/program.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { i32, i64, union, type Body, type Expression, type Variable } from '../../wasm/emit.ts';

/** For each set, what it adds to the *code* of a content: a digit for each depth, and a bit for each mark. */
export function codesOf({ types, marks }: Program): number[] {
  const codes: number[] = [];
  let unit = 1;
  for (const depth of upTo(types.at(-1)!.depth + 1)) {
    const { length } = types.filter((type) => type.depth === depth);
    codes.push(...upTo(length).map((i) => (i + 1) * unit));
    unit *= 2 ** bitsFor(length);
  }
  return [...codes, ...marks.map((_, mark) => unit * 2 ** mark)];
}

/** Makes a function that gives the content of a point. */
function contentReader(unit: Compilation, body: Body, { sets }: State): (point: Bits) => Expression {
  const codes = codesOf(unit.program);
  const bits = upTo(bitsFor(Math.max(...codes)));
  const table = new Uint32Array(2 ** bits.length);
  contentsOf(unit.program)!.sets.forEach((some, content) => {
    table[some.reduce((code, set) => code + codes[set], 0)] = content;
  });
  const planes = bits.map((bit) =>
    unit.board.union(sets.filter((_, set) => (codes[set] >> bit) & 1)).kept(body),
  );
  return (point) =>
    planes
      .reduce(
        (code, plane, bit) =>
          code.or(
            plane
              .and(point)
              .any()
              .isSet()
              .shift(bit + 2),
          ),
        i32(0),
      )
      .load('i32', unit.tables.shared(table));
}

/** A turn, as the states before and after it. */
export interface Difference {
  readonly parent: State;
  readonly child: State;
  /** The points at which they differ. */
  readonly changed: Bits;
  /** As `Entry.slot`. */
  readonly slot: Expression;
}

const setWords = ({ sets }: State): Expression[] => sets.flatMap(({ words }) => words);
/** Odd numbers with well mixed bits. */
const mixer = (number: number): bigint => BigInt.asUintN(64, 0x9e37_79b9_7f4a_7c15n ** BigInt(number + 1));

export function differenceOf(unit: Compilation, body: Body, parent: State, child: State): Difference {
  const flips = child.sets.map((set, i) => set.xor(parent.sets[i]).kept(body));
  const changed = unit.board.union(flips).kept(body);
  const arrivals = changed.and(unit.board.union(child.sets));
  const parts = [
    child.fields[0].sub(parent.fields[0]),
    ...[arrivals, ...flips].flatMap(({ words }) => words),
  ];
  const hash = parts.reduce(
    (sum, part, i) => (part.constant === 0n ? sum : sum.add(part.mul(mixer(i)))),
    i64(0),
  );
  const slot = body.keep(
    hash
      .shift(bitsFor(PATTERN_SLOTS - 1) - 64)
      .to('i32')
      .shift(2),
  );
  return { parent, child, changed, slot };
}

/** 0 if the turn has this pattern, and leaves nothing anywhere that the pattern has not seen there. */
export function misfit(
  unit: Compilation,
  { parent, child, changed }: Difference,
  pattern: Expression,
): Expression {
  const before = setWords(parent);
  const misfits = setWords(child).map((word, i) => {
    if (word.constant === 0n) return word;
    const [flips, seen] = [0, unit.stateBytes].map((offset) => pattern.load('i64', FLIPS + offset + 8 * i));
    return word
      .xor(before[i])
      .xor(flips)
      .or(word.xor(seen).and(word.or(changed.words[i % unit.board.words])));
  });
  return union([
    child.fields[0].sub(parent.fields[0]).xor(pattern.load('i64', 4 * Pattern.words.fields)),
    ...misfits,
  ]);
}

export function writeEntry(
  unit: Compilation,
  body: Body,
  { child, changed, slot }: Difference,
  end: Variable,
  known: Readonly<Record<'utility' | 'child' | 'shortcut', Expression>>,
): void {
  const contentAt = contentReader(unit, body, child);
  for (const field of ['utility', 'child', 'shortcut'] as const)
    body.store(end, 4 * Entry.words[field], known[field]);
  body.store(end, 4 * Entry.words.count, changed.count());
  body.store(end, 4 * Entry.words.slot, slot);
  body.set(end, end.add(Entry.bytes));
  changed.forEachPoint(body, (point) => {
    body.store(end, 0, point.index().shift(8).or(contentAt(point)));
    body.set(end, end.add(4));
  });
}
