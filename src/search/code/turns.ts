// The method for any rules: take a win at once, leave out a move that hands one over, and try first the moves that take
// most and leave the opponent fewest replies.
import type { Compilation, State } from '../../compile/compilation.ts';
import { hasGoals, isImpartial, nextSide, type Program } from '../../program/program.ts';
import { utility16Of } from '../../core/ordering.ts';
import { allTurns, standstillUtility, writeGoalChecks } from '../../compile/play.ts';
import { winsAtOnce } from '../../compile/wins.ts';
import { i32, i64, type Expression } from '../../wasm/emit.ts';
import { SIGNATURES, WIN, type Method, type NodeWriter } from './node.ts';

const [LOST, WON] = (['loss', 'win'] as const).map((value) => utility16Of({ value, plies: 0 }));
const DRAWN = utility16Of({ value: 'draw', plies: null });
/** What a piece and a reply count for, beside history. */
const PROMISE = { piece: 2 ** 16, reply: 2 ** 16 };

/** A number that depends only on what a move changes. */
function signatureOf(before: State, after: State): Expression {
  const changes = before.sets.flatMap((set, i) => set.xor(after.sets[i]).words);
  const mixed = changes.reduce((hash, word) => hash.add(word).mul(0x9e37_79b9_7f4a_7c15n), i64(0));
  return mixed.shift(Math.log2(SIGNATURES) - 64).to('i32');
}

/** The pieces of `side` less those of the other. */
function leadOf(unit: Compilation, side: number, state: State): Expression {
  const { types } = unit.program;
  const countOf = (isCounted: (owner: number | undefined) => boolean): Expression =>
    unit
      .pointsWith(
        state,
        [...types.keys()].filter((type) => isCounted(types[type].owner)),
      )
      .count();
  return countOf((owner) => owner === side || isImpartial(unit.program)).sub(
    countOf((owner) => owner === 1 - side),
  );
}

function write(node: NodeWriter): void {
  const { unit, body, side, address, free } = node;
  const { program, stateBytes } = unit;
  const [other, state] = [nextSide(program, side), unit.load(body, address)];
  const end = body.keep(allTurns(unit, side)(address, free));
  body.if(end.eq(free), () => {
    const utility = body.keep(standstillUtility(unit, side)(address, free));
    node.settle(utility.eq(WON).sub(utility.eq(LOST)).mul(WIN));
  });
  const [floor, kept] = [body.variable(i32(1 - WIN)), body.variable(hasGoals(program) ? free : end)];
  const raiseFloor = (utility: number): void =>
    body.set(floor, floor.signedLt(utility).pick(i32(utility), floor));
  if (hasGoals(program)) {
    unit.forEachState(body, free, end, (child) => {
      const after = unit.load(body, child);
      const utility = writeGoalChecks(unit, body, other, after, end);
      body.if(utility.eq(LOST), () => node.settle(WIN - 1));
      body.if(utility.eq(DRAWN), () => raiseFloor(0));
      body.if(utility.isZero(), () =>
        body.if(
          program.sides[side].goals.length > 0 ? winsAtOnce(unit, other)(child, end) : i32(0),
          () => raiseFloor(2 - WIN),
          () => {
            unit.store(body, kept, after);
            body.set(kept, kept.add(stateBytes));
          },
        ),
      );
    });
    body.if(kept.eq(free), () => node.settle(floor));
  }
  node.bound(floor, WIN - 1);
  node.list(kept, other, (add) =>
    unit.forEachState(body, free, kept, (child) => {
      const after = unit.load(body, child);
      // The replies are listed beyond the room that the moves can take.
      const spare = body.keep(kept.add(kept.sub(free).mul(8)));
      const promise = countsReplies(program)
        ? spare.sub(allTurns(unit, other)(child, spare)).mul(Math.round(PROMISE.reply / stateBytes))
        : leadOf(unit, side, after).mul(PROMISE.piece);
      add(child, after, promise, signatureOf(state, after));
    }),
  );
}

/** Without goals, a game is about who runs out of moves, or else about a count at the end, to which moves are the means. */
function countsReplies(program: Program): boolean {
  const { standstills } = program.sides[0];
  return (
    !hasGoals(program) &&
    (standstills.at(-1)!.outcome === 'loss' ||
      standstills.slice(0, -1).some(({ outcome }) => outcome === 'win'))
  );
}

export const BY_TURNS: Method = { symmetricPlies: Infinity, write };
