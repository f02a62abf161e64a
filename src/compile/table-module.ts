// The module that the table kernel calls: from the key of a position to the keys of its successors.
import { DRAW, type Player } from '../core/value.ts';
import { utility16Of } from '../core/ordering.ts';
import type { ClockRegion } from '../program/facts/one-way.ts';
import { MAX_TURNS } from '../program/limits.ts';
import { nextSide } from '../program/program.ts';
import { i32, union, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { fieldOf, type Compilation, type State } from './compilation.ts';
import type { KeyWriter } from './keys.ts';
import { seedsOn } from './piles.ts';
import { allTurns, goalUtility, isLegal, standstillUtility, writeGoalChecks } from './play.ts';
import { finalGain, forEachNextSide, leadIn } from './scores.ts';
import { winsAtOnce } from './wins.ts';

/** All arguments are addresses, unless they are said to be something else. */
export interface TableFunctions {
  /** Lists of states may be written as far as this. */
  setLimit(limit: number): void;
  unpack(key: number, state: number): void;
  /** Writes the key of a state's class. */
  pack(state: number, key: number): void;
  classSize(state: number): number;
  /** 0 if the last move may not have left this state. */
  isLegal(state: number, free: number): number;
  level(key: number): number;
  /** The utility of a state in which a goal has been reached or can be at once, and otherwise 0. */
  evident(state: number, free: number): number;
  /**
   * Writes an entry for each turn: the key, the utility as far as it is known, and a spare 32-bit word. Returns their number,
   * or minus the utility if the game is over. `expansion` is one of `EXPANSIONS`.
   *
   * In a game with a score, every successor gets its key, and every utility is that of a draw, so that exploring lists no move.
   * The spare word is twice the move's gain, plus 1 if the player moves again. If the game is over, the first 32 bits of the
   * entries are what the player gains in the final count.
   */
  expand(key: number, entries: number, free: number, expansion: number): number;
  /** After `expand`, whose `free` is given: marks the utilities of those entries that reset the clock of a quiet limit. */
  markResets(free: number, entries: number, count: number): void;
}

export const EXPANSIONS = {
  /** Every successor gets its key. */
  everyMove: 0,
  /** One that is `evident` gets its utility and no key. */
  pruned: 1,
  /** One that is over gets no key, and a win in one is returned as if the game were over. */
  untilWin: 2,
} as const;

/** The kernel keeps 15 bits for a level. With more levels than that, all positions make one tier. */
export const MAX_LEVEL = 2 ** 15 - 2;
const DRAWN = utility16Of(DRAW);
const [LOST, WIN_IN_ONE] = [
  utility16Of({ value: 'loss', plies: 0 }),
  utility16Of({ value: 'win', plies: 1 }),
];

function writeLevel(unit: Compilation, keys: KeyWriter, body: Body, key: Expression): void {
  const { weights, handWeights, base, highest } = unit.index.levels;
  if (highest > MAX_LEVEL) return body.return(0);
  const [{ sets, fields }, { inPlay }] = [keys.unpack(body, key), unit.program];
  const onBoard = weights.flatMap((byPoint, type) =>
    [...new Set(inPlay.map((point) => byPoint[point]))]
      .filter((weight) => weight !== 0)
      .map((weight) =>
        sets[type]
          .and(unit.board.maskOf(inPlay.filter((point) => byPoint[point] === weight)))
          .count()
          .mul(weight),
      ),
  );
  const inHand = handWeights.flatMap((weight, type) =>
    weight === 0 ? [] : [fieldOf(fields, unit.hands[type]).to('i32').mul(weight)],
  );
  const seeds = seedsOn({ unit, body, state: { sets, fields } }, unit.board.all);
  body.return([...onBoard, ...inHand].reduce((sum, term) => sum.add(term), i32(base)).sub(seeds));
}

function writeScoredExpansion(
  unit: Compilation,
  keys: KeyWriter,
  body: Body,
  side: Player,
  state: Expression,
  entries: Expression,
  expansion: Expression,
): void {
  const keyBytes = 8 * keys.layout.words;
  // Where every arrangement is listed already, exploring has nothing to learn from the moves.
  body.if(expansion.eq(EXPANSIONS.untilWin), () => body.return(-DRAWN));
  const children = body.keep(state.add(unit.stateBytes));
  const end = body.variable(children);
  body.if(goalUtility(unit, side)(state, children).isZero(), () =>
    body.set(end, allTurns(unit, side)(state, children)),
  );
  body.if(end.eq(children), () => {
    body.store(entries, 0, finalGain(unit, side)(state, children));
    body.return(-DRAWN);
  });
  const count = body.keep(end.sub(children).div(unit.stateBytes));
  body.if(count.gt(MAX_TURNS), () => body.trap());
  const entry = body.variable(entries);
  unit.forEachState(body, children, end, (address) => {
    const child = unit.load(body, address);
    forEachNextSide(unit, body, address, side, (next, again) => {
      keys.least(body, next, child).forEach((word, i) => body.store(entry, 8 * i, word));
      body.store(entry, keyBytes + 4, leadIn(unit, child, side).shift(1).or(again));
    });
    body.store(entry, keyBytes, i32(DRAWN));
    body.set(entry, entry.add(keyBytes + 8));
  });
  body.return(count);
}

function writeExpansion(
  unit: Compilation,
  keys: KeyWriter,
  body: Body,
  side: Player,
  state: Expression,
  entries: Expression,
  expansion: Expression,
): void {
  const { program, stateBytes } = unit;
  const [other, keyBytes] = [nextSide(program, side), 8 * keys.layout.words];
  const children = body.keep(state.add(stateBytes));
  const ending = body.keep(goalUtility(unit, side)(state, children));
  body.if(ending, () => body.return(i32(0).sub(ending)));
  const end = body.keep(allTurns(unit, side)(state, children));
  body.if(end.eq(children), () => body.return(i32(0).sub(standstillUtility(unit, side)(state, children))));
  const count = body.keep(end.sub(children).div(stateBytes));
  body.if(count.gt(MAX_TURNS), () => body.trap());
  function forEachEntry(write: (child: Expression, entry: Expression) => void): void {
    const entry = body.variable(entries);
    unit.forEachState(body, children, end, (child) => {
      write(child, entry);
      body.set(entry, entry.add(keyBytes + 8));
    });
  }
  forEachEntry((child, entry) => {
    const utility = body.variable(writeGoalChecks(unit, body, other, unit.load(body, child), end));
    if (program.sides[side].goals.length > 0) {
      body.if(expansion.eq(EXPANSIONS.untilWin).and(utility.eq(LOST)), () => body.return(-WIN_IN_ONE));
      body.if(expansion.eq(EXPANSIONS.pruned).and(utility.isZero()), () =>
        body.set(utility, winsAtOnce(unit, other)(child, end).mul(WIN_IN_ONE)),
      );
    }
    body.store(entry, keyBytes, utility);
  });
  forEachEntry((child, entry) =>
    body.if(expansion.mul(entry.load('i32', keyBytes)).isZero(), () =>
      keys.least(body, other, unit.load(body, child)).forEach((word, i) => body.store(entry, 8 * i, word)),
    ),
  );
  body.return(count);
}

/** An entry with a utility gets the one that counts after a reset, and any other the kernel's `RESETS`. */
function writeResetMarks(
  unit: Compilation,
  regions: readonly ClockRegion[],
  keyBytes: number,
  body: Body,
  [state, entry, count]: readonly Variable[],
): void {
  const tallies = ({ sets, fields }: State): Expression[] => [
    ...unit.hands.map((hand) => fieldOf(fields, hand)),
    ...regions.map(({ type, points }) =>
      sets[type]
        .and(unit.board.maskOf(points.filter((point) => unit.program.inPlay.includes(point))))
        .count()
        .to('i64'),
    ),
  ];
  const before = tallies(unit.load(body, state)).map((tally) => body.keep(tally));
  body.while(count, () => {
    body.set(state, state.add(unit.stateBytes));
    const change = union(tallies(unit.load(body, state)).map((tally, i) => tally.xor(before[i])));
    body.if(change.ne(0), () => {
      const utility = body.keep(entry.load('i32', keyBytes));
      body.store(entry, keyBytes, utility.pick(utility.add(utility.eq(WIN_IN_ONE)), -(2 ** 31)));
    });
    body.set(entry, entry.add(keyBytes + 8));
    body.set(count, count.sub(1));
  });
  body.return(0);
}

export function writeTableFunctions(
  unit: Compilation,
  keys: KeyWriter,
  regions: readonly ClockRegion[],
): void {
  const { writer, index } = unit;
  const unpack = writer.export('unpack', 2, (body, key, state) => {
    unit.store(body, state, keys.unpack(body, key));
    body.return(0);
  });
  writer.export('pack', 2, (body, address, key) =>
    unit.forEachSide(body, address, (side) => {
      keys.least(body, side, unit.load(body, address)).forEach((word, i) => body.store(key, 8 * i, word));
      body.return(0);
    }),
  );
  writer.export('classSize', 1, (body, address) =>
    unit.forEachSide(
      body,
      address,
      (side) => {
        const [first, ...others] = keys.images(body, side, unit.load(body, address));
        const own = first.map((word) => body.keep(word));
        const fixing = others.map((image) =>
          image.reduce((same, word, i) => same.and(word.eq(own[i])), i32(1)),
        );
        body.return(i32(index.symmetries.length).div(fixing.reduce((sum, one) => sum.add(one), i32(1))));
      },
      keys.mergesColours,
    ),
  );
  writer.export('isLegal', 2, (body, address, free) =>
    unit.forEachSide(body, address, (side) => body.return(isLegal(unit, side)(address, free))),
  );
  writer.export('level', 1, (body, key) => writeLevel(unit, keys, body, key));
  writer.export('evident', 2, (body, address, free) =>
    unit.forEachSide(body, address, (side) => {
      const utility = body.keep(goalUtility(unit, side)(address, free));
      body.if(utility, () => body.return(utility));
      body.return(winsAtOnce(unit, side)(address, free).mul(WIN_IN_ONE));
    }),
  );
  writer.export('markResets', 3, (body, ...values) =>
    writeResetMarks(unit, regions, 8 * keys.layout.words, body, values),
  );
  const write = unit.program.scoring ? writeScoredExpansion : writeExpansion;
  writer.export('expand', 4, (body, key, entries, free, expansion) => {
    body.keep(unpack(key, free));
    unit.forEachSide(
      body,
      free,
      (side) => write(unit, keys, body, side, free, entries, expansion),
      keys.mergesColours,
    );
  });
}
