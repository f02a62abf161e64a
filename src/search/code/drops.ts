// What the methods for games of drops have in common. In those, pieces stay where they are put, and nothing else happens.
import { maskOf } from '../../compile/bitboards.ts';
import type { State } from '../../compile/program.ts';
import { EMPTY, OPENING_PLIES, nextSide, type Action, type Ruleset } from '../../rules/pieces/ruleset.ts';
import type { Expression } from '../../wasm/emit.ts';
import type { NodeWriter } from './node.ts';

function isPlainDrop({
  way,
  actors,
  onto,
  fromHand,
  effects,
  again,
  sequel,
  plies,
  ...conditions
}: Action): boolean {
  const { touching, nextTo, awayFrom, when, maxPieces, lands } = conditions;
  return (
    way === 'drop' &&
    actors.length === 1 &&
    onto.join() === String(EMPTY) &&
    !fromHand &&
    effects.length === 0 &&
    plies[0] === 0 &&
    plies[1] >= OPENING_PLIES &&
    [again, sequel, touching, nextTo, awayFrom, when, maxPieces, lands].every((part) => part === undefined)
  );
}

/** Each player's one action, if that is to drop from a stock onto any empty points. */
export function dropsOf({
  armies,
  impartial,
  pass,
  swap,
  majority,
  start,
  types,
  inPlay,
}: Ruleset): Action[] | undefined {
  const lists = armies.slice(0, impartial ? 1 : 2).map(({ actions }) => actions);
  const isPlain =
    pass === 'never' &&
    !swap &&
    !majority &&
    start.ply === OPENING_PLIES &&
    types.every(({ royal, promotion }) => !royal && !promotion) &&
    lists.every(
      (actions) =>
        actions.length === 1 && isPlainDrop(actions[0]) && maskOf(actions[0].to) === maskOf(inPlay),
    );
  return isPlain ? lists.map(([action]) => action) : undefined;
}

/** Whether single tokens are dropped, and each player wins by what those alone make. */
export function isRace(rules: Ruleset, drops: readonly Action[]): boolean {
  return drops.every(
    ({ actors, placements }, side) =>
      !placements &&
      (rules.impartial || actors[0] !== drops[1 - side].actors[0]) &&
      rules.armies[side].goals.every(
        (goal) =>
          !goal ||
          (goal.result === 'win' &&
            goal.after !== 'enemy' &&
            !goal.secure &&
            goal.types.join() === actors.join()),
      ),
  );
}

function afterDrop(
  { program: { rules } }: NodeWriter,
  { boards, extra }: State,
  type: number,
  points: Expression,
): State {
  return { boards: boards.with(type, boards[type].or(points)), extra: extra.xor(rules.impartial ? 0 : 1) };
}

/** Lists a drop on each of some points. `promiseOf` is given the address of a word after the state, which is its to use. */
export function listDrops(
  node: NodeWriter,
  state: State,
  type: number,
  points: Expression,
  promiseOf: (point: Expression, note: Expression) => Expression,
): void {
  const { program, body, side, free } = node;
  const [child, bytes] = [body.variable(free), program.stateBytes + 8];
  node.list(free.add(points.popcount().to('i32').mul(bytes)), nextSide(program.rules, side), (add) =>
    body.forEachBit(points, (point) => {
      const after = afterDrop(node, state, type, point);
      program.store(body, child, after);
      add(
        child,
        after,
        body.keep(promiseOf(point, child.add(program.stateBytes))),
        point
          .ctz()
          .to('i32')
          .add(64 * side),
      );
      body.set(child, child.add(bytes));
    }),
  );
}
