// The method for any rules: take a win at once, leave out a move that hands one over, and try first the moves that take
// most and leave the opponent fewest replies.
import { utility16Of } from '../../core/ordering.ts';
import { allTurns, standstillMerit, winsAtOnce, writeGoalChecks } from '../../compile/play.ts';
import type { Program, State } from '../../compile/program.ts';
import { goalChecks, nextSide, type Ruleset } from '../../rules/pieces/ruleset.ts';
import { i32, i64, type Expression } from '../../wasm/emit.ts';
import { SIGNATURES, WIN, type Method, type NodeWriter } from './node.ts';

const [LOST, WON] = (['loss', 'win'] as const).map((value) => utility16Of({ value, plies: 0 }));
/** What a piece and a reply count for, beside history. */
const PROMISE = { piece: 2 ** 16, reply: 2 ** 16 };

/** A number that depends only on what a move changes. */
function signatureOf(before: State, after: State): Expression {
  const mixed = before.boards.reduce(
    (hash, board, type) => hash.add(board.xor(after.boards[type])).mul(0x9e37_79b9_7f4a_7c15n),
    i64(0),
  );
  return mixed.shift(Math.log2(SIGNATURES) - 64).to('i32');
}

/** The pieces of `side` less those of the other. */
function leadOf(program: Program, side: number, state: State): Expression {
  const [own, enemy] = [program.rules.armies[side].own, program.rules.armies[side].enemy];
  return program.pointsWith(state, own).popcount().sub(program.pointsWith(state, enemy).popcount()).to('i32');
}

function write(node: NodeWriter): void {
  const { program, body, side, address, free } = node;
  const { rules, stateBytes } = program;
  const [other, state] = [nextSide(rules, side), program.load(body, address)];
  const end = body.keep(allTurns(program, side)(address, free));
  body.if(end.eq(free), () => {
    const merit = body.keep(standstillMerit(program, side)(address, free));
    node.settle(merit.eq(WON).sub(merit.eq(LOST)).mul(WIN));
  });
  const hasGoals = [side, other].some((one) => goalChecks(rules, one).length > 0);
  const [floor, kept] = [body.variable(i32(1 - WIN)), body.variable(hasGoals ? free : end)];
  if (hasGoals) {
    program.forEachState(body, free, end, (child) => {
      const after = program.load(body, child);
      const merit = writeGoalChecks(program, body, other, after, child, end);
      body.if(merit.eq(LOST), () => node.settle(WIN - 1));
      body.if(merit.isZero(), () =>
        body.if(
          goalChecks(rules, side).length > 0 ? winsAtOnce(program, other)(child, end) : i32(0),
          () => body.set(floor, 2 - WIN),
          () => {
            program.store(body, kept, after);
            body.set(kept, kept.add(stateBytes));
          },
        ),
      );
    });
    body.if(kept.eq(free), () => node.settle(floor));
  }
  node.bound(floor, WIN - 1);
  node.list(kept, other, (add) =>
    program.forEachState(body, free, kept, (child) => {
      const after = program.load(body, child);
      // The replies are listed beyond the room that the moves can take.
      const spare = body.keep(kept.add(kept.sub(free).mul(8)));
      const promise = countsReplies(rules)
        ? spare.sub(allTurns(program, other)(child, spare)).mul(Math.round(PROMISE.reply / stateBytes))
        : leadOf(program, side, after).mul(PROMISE.piece);
      add(child, after, promise, signatureOf(state, after));
    }),
  );
}

/** Without goals, a game is about who runs out of moves, or else about a count at the end, to which moves are the means. */
function countsReplies({ armies, stuck, majority }: Ruleset): boolean {
  return armies[0].goals.length === 0 && (stuck === 'loss' || majority !== undefined);
}

export const BY_TURNS: Method = { symmetricPlies: Infinity, write };
