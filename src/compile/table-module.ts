// The module that the table kernel calls: from the key of a position to the keys of its successors.
import { utility16Of } from '../core/ordering.ts';
import type { Player } from '../core/value.ts';
import { MAX_TURNS } from '../program/limits.ts';
import { levelsOf } from '../rules/pieces/material.ts';
import { clockRegions } from '../rules/pieces/resets.ts';
import { goalChecks, nextSide } from '../rules/pieces/ruleset.ts';
import { i32, i64, union, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { maskOf } from './bitboards.ts';
import type { KeyWriter } from './keys.ts';
import { allTurns, goalMerit, standstillMerit, takesRoyal, winsAtOnce, writeGoalChecks } from './play.ts';
import { fieldOf, type Program, type State } from './program.ts';

/** All arguments are addresses, unless they are said to be something else. */
export interface TableFunctions {
  /** Lists of states may be written as far as this. */
  setLimit(limit: number): void;
  unpack(key: number, state: number): void;
  /** Writes the key of a state's class. */
  pack(state: number, key: number): void;
  classSize(state: number): number;
  /** 0 if the player to move could capture a royal piece. */
  isLegal(state: number, free: number): number;
  level(key: number): number;
  /** The merit of a state in which a goal has been reached or can be at once, and otherwise 0. */
  evident(state: number, free: number): number;
  /**
   * Writes an entry for each turn: the key, the merit as far as it is known, and a spare 32-bit word. Returns their number,
   * or minus the merit if the game is over. `expansion` is one of `EXPANSIONS`.
   */
  expand(key: number, entries: number, free: number, expansion: number): number;
  /** After `expand`, whose `free` is given: marks the merits of those entries that reset the clock of a quiet limit. */
  markResets(free: number, entries: number, count: number): void;
}

export const EXPANSIONS = {
  /** Every successor gets its key. */
  everyMove: 0,
  /** One that is `evident` gets its merit and no key. */
  pruned: 1,
  /** One that is over gets no key, and a win in one is returned as if the game were over. */
  untilWin: 2,
} as const;

/** The kernel keeps 15 bits for a level. With more levels than that, all positions make one tier. */
export const MAX_LEVEL = 2 ** 15 - 2;
const [LOST, WIN_IN_ONE] = [
  utility16Of({ value: 'loss', plies: 0 }),
  utility16Of({ value: 'win', plies: 1 }),
];

function writeLevel(program: Program, keys: KeyWriter, body: Body, key: Expression): void {
  const { terms, handWeights, base, highest } = levelsOf(program.rules, program.material);
  if (highest > MAX_LEVEL) return body.return(0);
  const { boards, extra } = keys.unpack(body, key);
  const onBoard = terms.map(({ type, points, weight }) =>
    boards[type].and(maskOf(points)).popcount().mul(weight),
  );
  const inHand = handWeights.map((weight, type) =>
    weight === 0 ? i64(0) : fieldOf(extra, program.hands[type]).mul(weight),
  );
  body.return([...onBoard, ...inHand].reduce((sum, term) => sum.add(term), i64(base)).to('i32'));
}

function writeExpansion(
  program: Program,
  keys: KeyWriter,
  body: Body,
  side: Player,
  state: Expression,
  entries: Expression,
  expansion: Expression,
): void {
  const { rules, stateBytes } = program;
  const [other, keyBytes] = [nextSide(rules, side), 8 * keys.layout.words];
  const children = body.keep(state.add(stateBytes));
  const ending = body.keep(goalMerit(program, side)(state, children));
  body.if(ending, () => body.return(i32(0).sub(ending)));
  const end = body.keep(allTurns(program, side)(state, children));
  body.if(end.eq(children), () => body.return(i32(0).sub(standstillMerit(program, side)(state, children))));
  const count = body.keep(end.sub(children).div(stateBytes));
  body.if(count.gt(MAX_TURNS), () => body.trap());
  function forEachEntry(write: (child: Expression, entry: Expression) => void): void {
    const entry = body.variable(entries);
    program.forEachState(body, children, end, (child) => {
      write(child, entry);
      body.set(entry, entry.add(keyBytes + 8));
    });
  }
  forEachEntry((child, entry) => {
    const merit = body.variable(writeGoalChecks(program, body, other, program.load(body, child), child, end));
    if (goalChecks(rules, side).length > 0) {
      body.if(expansion.eq(EXPANSIONS.untilWin).and(merit.eq(LOST)), () => body.return(-WIN_IN_ONE));
      body.if(expansion.eq(EXPANSIONS.pruned).and(merit.isZero()), () =>
        body.set(merit, winsAtOnce(program, other)(child, end).mul(WIN_IN_ONE)),
      );
    }
    body.store(entry, keyBytes, merit);
  });
  forEachEntry((child, entry) =>
    body.if(expansion.mul(entry.load('i32', keyBytes)).isZero(), () =>
      keys.least(body, other, program.load(body, child)).forEach((word, i) => body.store(entry, 8 * i, word)),
    ),
  );
  body.return(count);
}

/** An entry with a merit gets the one that counts after a reset, and any other the kernel's `RESETS`. */
function writeResetMarks(
  program: Program,
  keyBytes: number,
  body: Body,
  [state, entry, count]: readonly Variable[],
): void {
  const regions = clockRegions(program.rules);
  const tallies = ({ boards, extra }: State): Expression[] => [
    extra.shift(-program.hands[0].at),
    ...regions.map(({ type, points }) => boards[type].and(maskOf(points)).popcount()),
  ];
  const before = tallies(program.load(body, state)).map((tally) => body.keep(tally));
  body.while(count, () => {
    body.set(state, state.add(program.stateBytes));
    const change = union(tallies(program.load(body, state)).map((tally, i) => tally.xor(before[i])));
    body.if(change.ne(0), () => {
      const merit = body.keep(entry.load('i32', keyBytes));
      body.store(entry, keyBytes, merit.pick(merit.add(merit.eq(WIN_IN_ONE)), -(2 ** 31)));
    });
    body.set(entry, entry.add(keyBytes + 8));
    body.set(count, count.sub(1));
  });
  body.return(0);
}

export function writeTableFunctions(program: Program, keys: KeyWriter): void {
  const { writer, rules } = program;
  writer.export('setLimit', 1, (body, limit) => {
    body.set(program.limit, limit);
    body.return(0);
  });
  const unpack = writer.export('unpack', 2, (body, key, state) => {
    program.store(body, state, keys.unpack(body, key));
    body.return(0);
  });
  writer.export('pack', 2, (body, address, key) =>
    program.forEachSide(body, address, (side) => {
      keys.least(body, side, program.load(body, address)).forEach((word, i) => body.store(key, 8 * i, word));
      body.return(0);
    }),
  );
  writer.export('classSize', 1, (body, address) =>
    program.forEachSide(
      body,
      address,
      (side) => {
        const [first, ...others] = keys.images(body, side, program.load(body, address));
        const own = first.map((word) => body.keep(word));
        const fixing = others.map((image) =>
          image.reduce((same, word, i) => same.and(word.eq(own[i])), i32(1)),
        );
        body.return(i32(rules.symmetries.length).div(fixing.reduce((sum, one) => sum.add(one), i32(1))));
      },
      keys.mergesColours,
    ),
  );
  writer.export('isLegal', 2, (body, address, free) =>
    program.forEachSide(body, address, (side) =>
      body.return((takesRoyal(program, side)?.(address, free) ?? i32(0)).isZero()),
    ),
  );
  writer.export('level', 1, (body, key) => writeLevel(program, keys, body, key));
  writer.export('evident', 2, (body, address, free) =>
    program.forEachSide(body, address, (side) => {
      const merit = body.keep(goalMerit(program, side)(address, free));
      body.if(merit, () => body.return(merit));
      body.return(winsAtOnce(program, side)(address, free).mul(WIN_IN_ONE));
    }),
  );
  writer.export('markResets', 3, (body, ...values) =>
    writeResetMarks(program, 8 * keys.layout.words, body, values),
  );
  writer.export('expand', 4, (body, key, entries, free, expansion) => {
    body.keep(unpack(key, free));
    program.forEachSide(
      body,
      free,
      (side) => writeExpansion(program, keys, body, side, free, entries, expansion),
      keys.mergesColours,
    );
  });
}
