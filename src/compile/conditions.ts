// Patterns, chains and counts as code. Each gives a value that is 0 unless the condition holds.
import type { Connection, Pattern } from '../core/placement.ts';
import { EMPTY, type Army, type Content, type Count, type PieceGoal } from '../rules/pieces/ruleset.ts';
import { i32, i64, union, type Body, type Expression } from '../wasm/emit.ts';
import { ahead, familiesOf, fittingAnchors, maskOf } from './bitboards.ts';
import { fieldOf, type Program, type State } from './program.ts';

export function matches(
  program: Program,
  body: Body,
  state: State,
  patterns: readonly Pattern[],
  own: Content,
  enemy: Content,
): Expression {
  const sets = [own, enemy, [EMPTY]].map((content) => body.keep(program.pointsWith(state, content)));
  const families = familiesOf(patterns.map((pattern) => [pattern.own, pattern.enemy, pattern.empty]));
  return families.reduce((found, family) => {
    // A family is tested all at once with a shift for each point, or else member by member.
    if (family.anchors.length >= family.roles.flat().length)
      return body.keep(found.or(fittingAnchors(family, sets).isSet()));
    const missing = (anchor: number): Expression =>
      union(family.roles.map((offsets, role) => i64(maskOf(offsets) << BigInt(anchor)).without(sets[role])));
    return body.keep(family.anchors.reduce((any, anchor) => any.or(missing(anchor).isZero()), found));
  }, i32(0));
}

/** The points of `set` that are joined to `seeds` through it. */
export function flood({ rules }: Program, body: Body, set: Expression, seeds: Expression): Expression {
  const chain = body.variable(seeds.and(set));
  const fresh = body.variable(chain);
  body.while(fresh, () => {
    body.set(
      fresh,
      union(rules.neighbours.map((direction) => ahead(fresh, direction)))
        .and(set)
        .without(chain),
    );
    body.set(chain, chain.or(fresh));
  });
  return chain;
}

function connects(program: Program, body: Body, own: Expression, { from, to }: Connection): Expression {
  return flood(program, body, own, own.and(maskOf(to)).pick(i64(maskOf(from)), 0))
    .and(maskOf(to))
    .isSet();
}

function isWithin(
  program: Program,
  body: Body,
  state: State,
  { types, points, withHand, bounds: [least, most] }: Count,
): Expression {
  const there = program.pointsWith(state, types).and(maskOf(points));
  const inHand = types.reduce(
    (sum, type) => sum.add(withHand ? fieldOf(state.extra, program.hands[type]) : 0),
    i64(0),
  );
  if (most === 0) return there.or(inHand).isZero();
  const count = body.keep(there.popcount().add(inHand));
  return count.sub(least).le(most - least);
}

/** Whether the board shows the goal, whatever the replies. */
export function showsGoal(
  program: Program,
  body: Body,
  state: State,
  { enemy }: Army,
  goal: PieceGoal,
): Expression {
  if (goal.kind === 'patterns') return matches(program, body, state, goal.patterns, goal.types, enemy);
  if (goal.kind === 'counts')
    return goal.counts.reduce((all, count) => all.and(isWithin(program, body, state, count)), i32(1));
  const own = body.keep(program.pointsWith(state, goal.types));
  return goal.connections.reduce(
    (any, connection) => any.or(connects(program, body, own, connection)),
    i32(0),
  );
}
