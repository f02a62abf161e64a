// The rules as the module that the material kernel calls.
import { bitsFor, type Bits } from '../../compile/bits.ts';
import { Compilation, type State } from '../../compile/compilation.ts';
import { allTurns, goalUtility, isLegal, standstillUtility, writeGoalChecks } from '../../compile/play.ts';
import { placeOf, someTurn } from '../../compile/turns.ts';
import { capturesToWin, findsWin, winsAtOnce } from '../../compile/wins.ts';
import { utility16Of } from '../../core/ordering.ts';
import type { Player } from '../../core/value.ts';
import {
  CLOSE_TURNS,
  ENTRIES,
  Entry,
  FLIPS,
  ILLEGAL,
  Pattern,
  PATTERN_SLOTS,
  STAMPS,
  STATE,
  Tier,
} from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { hasGoals, nextSide, type Program } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { i32, i64, union, type Body, type Expression, type Variable } from '../../wasm/emit.ts';

/** All arguments but the stamp are addresses. */
export interface MaterialFunctions {
  setLimit(limit: number): void;
  /** `ILLEGAL`, or the utility of a state in which a goal has been reached or can be at once, or else 0. */
  judge(state: number, free: number): number;
  /**
   * For the state in a thread's scratch memory: writes an `Entry` for each turn, and returns their end, or the utility if there is
   * none. A summary comes first, for the turns that need no entry: the least of the utilities that are evident, and the count of the
   * turns whose pattern has nothing to learn and was last counted with the upper half of this stamp.
   */
  expand(scratch: number, free: number, tier: number, stamp: bigint): number;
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

/** A turn, as the states before and after it. */
interface Difference {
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

function differenceOf(unit: Compilation, body: Body, parent: State, child: State): Difference {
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
function misfit(unit: Compilation, { parent, child, changed }: Difference, pattern: Expression): Expression {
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

function writeEntry(
  unit: Compilation,
  body: Body,
  { child, changed, slot }: Difference,
  end: Variable,
): void {
  const contentAt = contentReader(unit, body, child);
  body.store(end, 4 * Entry.words.count, changed.count());
  body.store(end, 4 * Entry.words.slot, slot);
  body.set(end, end.add(Entry.bytes));
  changed.forEachPoint(body, (point) => {
    body.store(end, 0, point.index().shift(8).or(contentAt(point)));
    body.set(end, end.add(4));
  });
}

/**
 * Lists the addresses of the turns after which no plain capture wins, and returns the list's end. In a game with such captures most
 * turns allow one, and leaving those out takes no branch.
 */
function listCloseTurns(
  unit: Compilation,
  body: Body,
  side: Player,
  [begin, end]: Expression[],
  list: Expression,
  keepsAll: Expression,
): Expression {
  const listEnd = body.variable(list);
  unit.forEachState(body, begin, end, (child) => {
    const state = unit.load(body, child);
    const isWon = capturesToWin(placeOf(unit, body, state, end), side);
    const isOver = body.keep(isWon.constant === 0n ? i32(0) : writeGoalChecks(unit, body, side, state, end));
    body.store(listEnd, 0, child);
    body.set(listEnd, listEnd.add(isOver.or(keepsAll).or(isWon.isZero()).isSet().shift(2)));
  });
  return listEnd;
}

function writeExpansion(
  unit: Compilation,
  body: Body,
  side: Player,
  [scratch, free, tier, stamp]: Variable[],
): void {
  const { program, stateBytes } = unit;
  const other = nextSide(program, side);
  const [state, entries] = [STATE, ENTRIES].map((offset) => scratch.add(offset));
  const listEnd = body.keep(allTurns(unit, side)(state, free));
  body.if(listEnd.eq(free), () => body.return(standstillUtility(unit, side)(state, free)));
  body.if(listEnd.sub(free).gt(MAX_TURNS * stateBytes), () => body.trap());
  const [end, least, count] = [entries.add(Entry.bytes), i32(NO_UTILITY), i32(0)].map((value) =>
    body.variable(value),
  );
  function writeTurn(child: Expression, utility: Expression): void {
    const difference = differenceOf(unit, body, unit.load(body, state), unit.load(body, child));
    const isCounted = body.variable(i32(0));
    const pattern = body.keep(
      tier
        .load('i32', 4 * Tier.words.patternSlots)
        .add(difference.slot)
        .load('i32'),
    );
    body.if(pattern.isSet().and(utility.isZero()), () => {
      const own = body.keep(scratch.add(pattern.load('i32', 4 * Pattern.words.number).shift(3)));
      const change = body.keep(own.load('i64', STAMPS).xor(stamp));
      body.if(
        change
          .shift(-32)
          .or(misfit(unit, difference, pattern))
          .isZero(),
        () => {
          body.set(count, count.add(change.isSet()));
          body.store(own, STAMPS, stamp);
          body.set(isCounted, 1);
        },
      );
    });
    body.if(isCounted.isZero(), () => {
      body.store(end, 4 * Entry.words.utility, utility);
      body.store(end, 4 * Entry.words.child, child);
      writeEntry(unit, body, difference, end);
    });
  }
  if (hasGoals(program)) {
    const listsWins = tier.load('i32', 4 * Tier.words.listsWins);
    const close = body.variable(scratch.add(CLOSE_TURNS));
    const closeEnd = listCloseTurns(unit, body, other, [free, listEnd], close, listsWins);
    body.if(
      closeEnd
        .sub(close)
        .mul(stateBytes / 4)
        .lt(listEnd.sub(free)),
      () => body.set(least, WIN_IN_ONE),
    );
    body.while(close.lt(closeEnd), () => {
      const child = body.keep(close.load('i32'));
      const place = placeOf(unit, body, unit.load(body, child), listEnd);
      const utility = body.variable(writeGoalChecks(unit, body, other, place.state, listEnd));
      body.if(utility.isZero(), () => body.set(utility, findsWin(place, other, child).mul(WIN_IN_ONE)));
      body.if(
        utility.isZero().or(listsWins.and(utility.eq(WIN_IN_ONE))),
        () => writeTurn(child, utility),
        () => body.set(least, utility.lt(least).pick(utility, least)),
      );
      body.set(close, close.add(4));
    });
  } else unit.forEachState(body, free, listEnd, (child) => writeTurn(child, i32(0)));
  body.store(entries, 4 * Entry.words.utility, least.and(NO_UTILITY - 1));
  body.store(entries, 4 * Entry.words.count, count);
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
  writer.export('expand', ['i32', 'i32', 'i32', 'i64'], (body, ...values) =>
    unit.forEachSide(body, values[0].add(STATE), (side) => writeExpansion(unit, body, side, values)),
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
