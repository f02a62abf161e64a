// Changes to a state, as code. A set of points is changed all at once, so none of this branches.
import type { Army, Content, Direction, Effect } from '../rules/pieces/ruleset.ts';
import { EMPTY } from '../rules/pieces/ruleset.ts';
import { i64, union, type Body, type Expression } from '../wasm/emit.ts';
import { ahead, behind, reachOf } from './bitboards.ts';
import type { Program, State } from './program.ts';

export function withPieces(state: State, type: number, points: Expression): State {
  return { ...state, boards: state.boards.with(type, state.boards[type].or(points)) };
}

export function withoutPieces(state: State, type: number, points: Expression): State {
  return { ...state, boards: state.boards.with(type, state.boards[type].without(points)) };
}

/** Computes the state's words once, here. */
export function kept(body: Body, { boards, extra }: State): State {
  return { boards: boards.map((board) => body.keep(board)), extra: body.keep(extra) };
}

/** `content` is all that can stand on those points. */
export function afterCapture(
  { hands }: Program,
  { spoils }: Army,
  state: State,
  points: Expression,
  content: Content,
): State {
  return content.reduce((after, type) => {
    if (type === EMPTY) return after;
    const spoil = spoils[type];
    const gain = spoil === undefined ? 0 : state.boards[type].and(points).popcount().shift(hands[spoil].at);
    return { ...withoutPieces(after, type, points), extra: after.extra.add(gain) };
  }, state);
}

function afterConversion({ rules }: Program, state: State, points: Expression, content: Content): State {
  const lifted = content.reduce((after, type) => withoutPieces(after, type, points), state);
  return content.reduce(
    (after, type) => withPieces(after, rules.types[type].counterpart, state.boards[type].and(points)),
    lifted,
  );
}

/** The points of `through` that follow `start` without a gap, for up to `most` steps. `step` is `ahead` or `behind`. */
export function runFrom(
  body: Body,
  start: Expression,
  direction: Direction,
  through: Expression,
  most = Infinity,
  step = ahead,
): Expression {
  let run = body.keep(step(start, direction).and(through));
  for (let length = 1; length < Math.min(most, reachOf(direction)); length++)
    run = body.keep(run.or(step(run, direction).and(through)));
  return run;
}

function targetsOf(
  program: Program,
  body: Body,
  state: State,
  effect: Effect,
  at: Expression,
  jumped: Expression,
): Expression {
  const {
    target,
    directions,
    length: [least, most],
  } = effect;
  const victims = body.keep(program.pointsWith(state, effect.victims).without(at));
  if (target === 'jumped') return jumped.and(victims);
  if (target === 'adjacent') return union(directions.map((direction) => ahead(at, direction))).and(victims);
  const closers = body.keep(program.pointsWith(state, effect.closers).without(at));
  return union(
    directions.map((direction) => {
      const run = runFrom(body, at, direction, victims, Math.min(most, reachOf(direction) - 1));
      const closed = ahead(run, direction).and(closers).pick(run, 0);
      return least > 1 ? run.popcount().ge(least).pick(closed, 0) : closed;
    }),
  );
}

/** The state after an action's effects, and a value that is 0 if the action needed an effect and had none. */
export function afterEffects(
  program: Program,
  body: Body,
  army: Army,
  before: State,
  effects: readonly Effect[],
  at: Expression,
  jumped: Expression,
): { state: State; isJustified: Expression } {
  let [state, isJustified] = [before, i64(effects.some(({ required }) => required) ? 0 : 1)];
  for (const effect of effects) {
    const targets = body.keep(targetsOf(program, body, state, effect, at, jumped));
    if (effect.required) isJustified = isJustified.or(targets);
    const { does, victims } = effect;
    state = kept(
      body,
      does === 'capture'
        ? afterCapture(program, army, state, targets, victims)
        : afterConversion(program, state, targets, victims),
    );
  }
  return { state, isJustified };
}

/** A set outside which a drop cannot have the effect that it needs. Undefined if none is known. */
export function effectivePoints(
  program: Program,
  body: Body,
  state: State,
  effects: readonly Effect[],
): Expression | undefined {
  const [effect] = effects;
  if (effects.length !== 1 || !effect.required) return undefined;
  const [victims, closers] = [effect.victims, effect.closers].map((content) =>
    body.keep(program.pointsWith(state, content)),
  );
  const nearest = (direction: Direction): Expression =>
    effect.target === 'enclosed'
      ? runFrom(body, closers, direction, victims, reachOf(direction) - 1, behind)
      : victims;
  return union(effect.directions.map((direction) => behind(nearest(direction), direction)));
}
