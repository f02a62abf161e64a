// The functions that the kernel of a search for a margin needs of the rules.
import type { Compilation } from '../../compile/compilation.ts';
import { numberAt } from '../../compile/expressions.ts';
import type { KeyWriter } from '../../compile/keys.ts';
import { candidatesAt } from '../../compile/picks.ts';
import { seedsOn } from '../../compile/piles.ts';
import { allTurns, writeGoalChecks } from '../../compile/play.ts';
import { finalGain, forEachNextSide, leadIn } from '../../compile/scores.ts';
import { placeOf } from '../../compile/turns.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { DATA_BYTES, Endings, MOVE_HEADER, Move, UNBOUNDED } from '../../generated/search-margins-layout.ts';
import { mostToGain } from '../../program/facts/score-bound.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { Program } from '../../program/program.ts';
import { effectsFrom } from '../../program/walk.ts';
import { i32, i64, type Body, type Expression } from '../../wasm/emit.ts';
import { placeInEndings, writeSettling } from './endings.ts';

/**
 * What puts a move early in the order: moving again, each point gained, each pile nearer to the end of the
 * mover's row, and each reply fewer. These weights gave about the fewest nodes on Kalah with 6 pits of 3 to 4 seeds.
 */
const PROMISE = { again: 14, point: 3, nearer: 4, reply: 3 };

/** All arguments are addresses. */
export interface MarginFunctions {
  /** Writes the padded key of a state's class. */
  pack(state: number, key: number): void;
  /**
   * For a position in which no goal has stopped play: writes a `Move` and a key for each turn, and returns their number. If there
   * is none, it writes what the player gains in the final count.
   */
  branch(key: number, moves: number, free: number, endings: number): number;
  /** As endings.ts says. */
  settle(state: number, place: number, free: number, values: number): number;
}

/** The length of a padded key. */
export function keyBytesOf({ layout }: KeyWriter): number {
  return 8 * Math.max(2, Math.ceil((layout.bits + 8 * DATA_BYTES) / 64));
}

function writeKey(body: Body, keys: KeyWriter, address: Expression, words: readonly Expression[]): void {
  for (const word of upTo(keyBytesOf(keys) / 8)) body.store(address, 8 * word, words[word] ?? i64(0));
}

/**
 * Turns are listed in the order of their points. This is 1 if the player's seeds mostly travel in that order, −1 if they travel
 * against it, and 0 if nothing is sown.
 */
function sowingSense({ sides, counters }: Program, side: Player): number {
  const steps = effectsFrom(sides[side].turn).flatMap((effect) => {
    if (effect.form !== 'sow') return [];
    const points = effect.track.flatMap((counter) => counters[counter].point ?? []);
    return points.flatMap((to, i) =>
      effect.origins.includes(points.at(i - 1)!) ? Math.sign(to - points.at(i - 1)!) : [],
    );
  });
  return Math.sign(steps.reduce((sum, step) => sum + step, 0));
}

function writeBranch(
  unit: Compilation,
  keys: KeyWriter,
  body: Body,
  side: Player,
  moves: Expression,
  state: Expression,
  endings: Expression,
): void {
  const children = body.keep(state.add(unit.stateBytes));
  const end = body.keep(allTurns(unit, side)(state, children));
  const count = body.keep(end.sub(children).div(unit.stateBytes));
  body.if(count.gt(MAX_TURNS), () => body.trap());
  body.if(count.isZero(), () => body.store(moves, 0, finalGain(unit, side)(state, children)));
  const bound = mostToGain(unit.program);
  const move = body.variable(moves);
  const preference = body.variable(i32(0));
  const set = (field: keyof typeof Move.words, value: Expression): void =>
    body.store(move, 4 * Move.words[field], value);
  unit.forEachState(body, children, end, (address) => {
    const child = unit.load(body, address);
    const gain = body.keep(leadIn(unit, child, side));
    const most = body.keep(bound ? numberAt(placeOf(unit, body, child, end), bound) : i32(UNBOUNDED));
    set('lower', i32(0).sub(most));
    set('upper', most);
    forEachNextSide(unit, body, address, side, (next, again) => {
      set('step', gain.shift(1).or(again));
      const replies = candidatesAt(
        placeOf(unit, body, child, end),
        unit.program.sides[otherPlayer(side)].turn,
      );
      const promise = again.mul(PROMISE.again).add(gain.mul(PROMISE.point)).add(preference);
      set('promise', promise.sub(replies.mul(PROMISE.reply)));
      set('place', i32(0));
      body.if(
        seedsOn({ unit, body, state: child }, unit.board.all).lt(
          endings.load('i32', 4 * Endings.words.seeds),
        ),
        () => {
          const offset = placeInEndings(unit, body, next, child);
          if (offset) set('place', endings.load('i32', 4 * Endings.words.values).add(offset));
        },
      );
      writeKey(body, keys, move.add(MOVE_HEADER), keys.least(body, next, child));
      body.if(writeGoalChecks(unit, body, next, child, end), () => {
        const final = body.keep(finalGain(unit, next)(address, end));
        set('lower', final);
        set('upper', final);
      });
    });
    body.set(preference, preference.add(PROMISE.nearer * sowingSense(unit.program, side)));
    body.set(move, move.add(MOVE_HEADER + keyBytesOf(keys)));
  });
  body.return(count);
}

export function writeMarginFunctions(unit: Compilation, keys: KeyWriter): void {
  unit.writer.export('pack', 2, (body, address, key) =>
    unit.forEachSide(body, address, (side) => {
      writeKey(body, keys, key, keys.least(body, side, unit.load(body, address)));
      body.return(0);
    }),
  );
  unit.writer.export('branch', 4, (body, key, moves, free, endings) => {
    unit.store(body, free, keys.unpack(body, key));
    unit.forEachSide(
      body,
      free,
      (side) => writeBranch(unit, keys, body, side, moves, free, endings),
      keys.mergesColours,
    );
  });
  writeSettling(unit);
}
