// The rules as the module that the material kernel calls.
import { bitsFor, type Bits } from '../../compile/bits.ts';
import { Compilation, type State } from '../../compile/compilation.ts';
import {
  allTurns,
  goalUtility,
  isLegal,
  standstillUtility,
  winsAtOnce,
  writeGoalChecks,
} from '../../compile/play.ts';
import { placeOf, someTurn } from '../../compile/turns.ts';
import { utility16Of } from '../../core/ordering.ts';
import type { Player } from '../../core/value.ts';
import { Entry, ILLEGAL } from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { nextSide, type Program } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { i32, union, type Body, type Expression, type Variable } from '../../wasm/emit.ts';

/** All arguments but `listsWins` are addresses. */
export interface MaterialFunctions {
  setLimit(limit: number): void;
  /** `ILLEGAL`, or the utility of a state in which a goal has been reached or can be at once, or else 0. */
  judge(state: number, free: number): number;
  /**
   * Writes an `Entry` for each turn, and returns their end, or the utility if there is none. The turns whose utility is
   * evident share the first entry, which has no child; with `listsWins`, those that allow a win in one have their own.
   */
  expand(state: number, entries: number, free: number, listsWins: number): number;
  leadsTo(state: number, child: number, free: number): number;
}

const WIN_IN_ONE = utility16Of({ value: 'win', plies: 1 });
const NO_UTILITY = 2 ** 16;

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

function writeEntry(unit: Compilation, body: Body, parent: State, child: Expression, end: Variable): void {
  const state = unit.load(body, child);
  const changed = unit.board.union(state.sets.map((set, i) => set.xor(parent.sets[i]))).kept(body);
  const contentAt = contentReader(unit, body, state);
  body.store(end, 4 * Entry.words.count, changed.count());
  body.store(end, 4 * Entry.words.child, child);
  body.set(end, end.add(Entry.bytes));
  changed.forEachPoint(body, (point) => {
    body.store(end, 0, point.index().shift(8).or(contentAt(point)));
    body.set(end, end.add(4));
  });
}

function writeExpansion(
  unit: Compilation,
  body: Body,
  side: Player,
  [state, entries, free, listsWins]: Variable[],
): void {
  const other = nextSide(unit.program, side);
  const listEnd = body.keep(allTurns(unit, side)(state, free));
  body.if(listEnd.eq(free), () => body.return(standstillUtility(unit, side)(state, free)));
  body.if(listEnd.sub(free).gt(MAX_TURNS * unit.stateBytes), () => body.trap());
  const [end, least] = [body.variable(entries.add(Entry.bytes)), body.variable(i32(NO_UTILITY))];
  unit.forEachState(body, free, listEnd, (child) => {
    const utility = body.variable(writeGoalChecks(unit, body, other, unit.load(body, child), listEnd));
    if (unit.program.sides[side].goals.length > 0)
      body.if(utility.isZero(), () =>
        body.set(utility, winsAtOnce(unit, other)(child, listEnd).mul(WIN_IN_ONE)),
      );
    body.if(
      utility.isZero().or(listsWins.and(utility.eq(WIN_IN_ONE))),
      () => {
        body.store(end, 4 * Entry.words.utility, utility);
        writeEntry(unit, body, unit.load(body, state), child, end);
      },
      () => body.set(least, utility.lt(least).pick(utility, least)),
    );
  });
  body.store(entries, 4 * Entry.words.utility, least.and(NO_UTILITY - 1));
  for (const word of [Entry.words.count, Entry.words.child]) body.store(entries, 4 * word, i32(0));
  body.return(end);
}

export function compileForMaterial({ program, facts }: KnownProgram): Compilation {
  const unit = new Compilation(program, facts.index());
  const { writer } = unit;
  writer.export('judge', 2, (body, state, free) =>
    unit.forEachSide(body, state, (side) => {
      body.if(isLegal(unit, side)(state, free).isZero(), () => body.return(ILLEGAL));
      const utility = body.keep(goalUtility(unit, side)(state, free));
      body.if(utility, () => body.return(utility));
      body.return(winsAtOnce(unit, side)(state, free).mul(WIN_IN_ONE));
    }),
  );
  writer.export('expand', 4, (body, ...values) =>
    unit.forEachSide(body, values[0], (side) => writeExpansion(unit, body, side, values)),
  );
  writer.export('leadsTo', 3, (body, state, child, free) =>
    unit.forEachSide(body, state, (side) =>
      body.return(
        someTurn(placeOf(unit, body, unit.load(body, state), free), {
          name: `leads to ${side}`,
          turn: program.sides[side].turn,
          noted: child,
          test: (after, wanted) =>
            union(unit.wordsOf(after.state).map((word, i) => word.xor(wanted.load('i64', 8 * i)))).isZero(),
        }),
      ),
    ),
  );
  return unit;
}
