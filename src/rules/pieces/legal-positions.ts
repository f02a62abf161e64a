// Which positions the rules allow, and what a board implies of the rest of its position.
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/value.ts';
import { steadyGrowth } from '../../program/facts/progress.ts';
import { upTo } from '../../program/geometry.ts';
import { countOn, keyOf, setsOf } from '../../program/position.ts';
import { nextSide, type Content, type Position } from '../../program/program.ts';
import { clause, counted, listed } from '../../text/words.ts';
import type { LoweredRules } from '../lowered.ts';
import { OPENING_PLIES } from '../ruleset.ts';
import { seedsIn } from './piles.ts';

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function hasHands({ facts }: LoweredRules): boolean {
  return facts.index().material.mostInHand.some((most) => most > 0);
}

/** The start, with other pieces on its board. Each stack is from the top down. */
export function withBoard(
  { program: { start, types }, rules, stacks }: LoweredRules,
  board: readonly Content[],
): Position {
  const typed = board.map((stack, point) =>
    stack.map((type, depth) => {
      const where = `the stack on ${rules.layout.points[point].name}`;
      if (depth >= stacks.height)
        refuse(
          stacks.height === 1 ? 'the game has no stacks.' : `${where} has more than ${stacks.height} pieces.`,
        );
      if (depth > 0 && !types[stack[depth - 1]].liesOn.includes(type))
        refuse(
          `in ${where}, ${rules.types[stack[depth - 1]].letter} lies on ${rules.types[type].letter}, which no move allows.`,
        );
      return stacks.typeAt(type, depth);
    }),
  );
  return { ...start, sets: [...setsOf(types.length, typed), ...start.sets.slice(types.length)] };
}

function hasStartingBoard({ program }: LoweredRules, position: Position): boolean {
  const { start, types } = program;
  return (
    types.every((_, type) => position.sets[type].join() === start.sets[type].join()) &&
    seedsIn(program, position).join() === seedsIn(program, start).join()
  );
}

/** The types that are this one, covered or not. */
function allDepths({ program: { types } }: LoweredRules, type: number): number[] {
  return upTo(types.length).filter((other) => types[other].uncovered === type);
}

/** The hands that go with a board, as far as it tells. Undefined if it does not. */
export function impliedHands(lowered: LoweredRules, position: Position): readonly number[] | undefined {
  const {
    program: { start },
    facts,
  } = lowered;
  if (start.hands.every((count) => count === 0) || hasStartingBoard(lowered, position)) return start.hands;
  if (!facts.index().material.isConserved) return undefined;
  return start.hands.map((count, type) =>
    Math.max(
      0,
      count + countOn(start, allDepths(lowered, type)) - countOn(position, allDepths(lowered, type)),
    ),
  );
}

/** The player to move, where the number of pieces decides it. */
export function impliedSide(lowered: LoweredRules, position: Position): Player | undefined {
  const { program } = lowered;
  if (lowered.rules.impartial || hasStartingBoard(lowered, position)) return 0;
  const [all, growth] = [upTo(program.types.length), steadyGrowth(program)];
  const turns = growth === undefined ? NaN : (countOn(position, all) - countOn(program.start, all)) / growth;
  return !Number.isInteger(turns) || turns < 0 ? undefined : turns % 2 === 0 ? 0 : nextSide(program, 0);
}

export function withCounter(position: Position, counter: number | undefined, value: number): Position {
  return counter === undefined ? position : { ...position, counters: position.counters.with(counter, value) };
}

/** The start is taken for ply 0, and what one move makes of it for ply 1. */
export function likelyPly(
  { program: { start }, state: { ply }, interpreter }: LoweredRules,
  position: Position,
): number {
  if (ply === undefined) return OPENING_PLIES;
  const isAt = (other: Position): boolean =>
    keyOf(withCounter(position, ply, other.counters[ply])) === keyOf(other);
  return isAt(start) ? 0 : interpreter.turns(start).some((turn) => isAt(turn.position)) ? 1 : OPENING_PLIES;
}

/** `onBoard` and `hands` have a count for each type. */
export function checkMaterial(
  lowered: LoweredRules,
  onBoard: readonly number[],
  hands: readonly number[],
): void {
  const { rules, program, facts } = lowered;
  const { mostInHand, most, limits } = facts.index().material;
  const nameOf = (type: number): string => `"${rules.types[program.types[type].uncovered].name}"`;
  const totalOf = (types: Content): number =>
    types.reduce((sum, type) => sum + onBoard[type] + hands[type], 0);
  program.types.forEach((_, type) => {
    if (hands[type] > mostInHand[type])
      refuse(
        `the hand has ${counted(hands[type], 'piece')} of the kind ${nameOf(type)}, and the game gives it only ${mostInHand[type]}.`,
      );
    if (totalOf([type]) > most[type])
      refuse(
        `there are ${counted(totalOf([type]), 'piece')} of the kind ${nameOf(type)}, and the game gives only ${most[type]}.`,
      );
  });
  for (const { types, most: together } of limits) {
    const names = [...new Set(types.map(nameOf))];
    if (totalOf(types) > together)
      refuse(
        `there are ${counted(totalOf(types), 'piece')} of ${listed(names)}${names.length > 1 ? ' together' : ''}, and the game gives only ${together}.`,
      );
  }
}

/** The position, if the rules allow it. Its ply is the likely one unless it is given. */
export function checkedPosition(lowered: LoweredRules, given: Position, ply?: number): Position {
  const { rules, state, interpreter } = lowered;
  checkMaterial(
    lowered,
    lowered.program.types.map((_, type) => countOn(given, [type])),
    given.hands,
  );
  const position = withCounter(given, state.ply, ply ?? likelyPly(lowered, given));
  if (!interpreter.isLegal(position))
    refuse(
      `${clause(rules.players[position.side], 'is to move')} and can capture a royal piece, which the last move may not allow.`,
    );
  return position;
}
