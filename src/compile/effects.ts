// The effects of a Program as code. A set of points is changed all at once, so none of this branches.
import { stepRelation } from '../program/geometry.ts';
import { counterpartSet, type Displacement, type Effect } from '../program/program.ts';
import { unknownForm } from '../program/walk.ts';
import { i32, i64 } from '../wasm/emit.ts';
import type { Bits } from './bits.ts';
import { SIDE, added, fieldOf, withField, type State } from './compilation.ts';
import { directionAt, numberAt, operate, setAt, type Place } from './expressions.ts';
import { afterHarvest, afterSowing } from './piles.ts';

/** Pieces of one type leave some points, and arrive as another type or on other points. */
interface Transfer {
  readonly type: number;
  readonly from: Bits;
  readonly into: number;
  readonly to: Bits;
}

function transferred({ state }: Place, transfers: readonly Transfer[]): State {
  const sets = [...state.sets];
  for (const { type, from } of transfers) sets[type] = sets[type].without(from);
  for (const { into, to } of transfers) sets[into] = sets[into].or(to);
  return { ...state, sets };
}

function transfersOf(place: Place, one: Displacement): Transfer[] {
  const { unit, body, state } = place;
  const from = setAt(place, one.from);
  const types = one.types.filter((type) => unit.isUsed[type]);
  const target = 'to' in one ? setAt(place, one.to) : undefined;
  return types.map((type) => {
    const lifted = state.sets[type].and(from);
    if ('heading' in one)
      return {
        type,
        from,
        into: type,
        to: unit.board.image(body, lifted, stepRelation(directionAt(place, one.heading))),
      };
    // A piece of a single type is known to stand there.
    return {
      type,
      from,
      into: type,
      to: one.types.length === 1 && !one.mayBeEmpty ? target! : target!.when(lifted.any(), unit.board.none),
    };
  });
}

export function afterEffect(place: Place, effect: Effect): State {
  const { unit, body, state } = place;
  const { board, hands, counters, program } = unit;
  switch (effect.form) {
    case 'take': {
      const points = setAt(place, effect.points);
      return effect.types.reduce((after, type, i) => {
        const [set, spoil] = [state.sets[type], effect.spoils[i]];
        const next = { ...after, sets: after.sets.with(type, set.without(points)) };
        return spoil === undefined ? next : added(next, hands[spoil], set.and(points).count().to('i64'));
      }, state);
    }
    case 'put': {
      const { type, fromHand, points } = effect;
      const next = { ...state, sets: state.sets.with(type, state.sets[type].or(setAt(place, points))) };
      return fromHand ? added(next, hands[type], i64(-1)) : next;
    }
    case 'give':
      return added(state, hands[effect.type], i64(1));
    case 'convert': {
      const from = setAt(place, effect.points);
      const transfers = effect.types.map((type, i) => ({
        type,
        from,
        into: effect.into[i],
        to: state.sets[type].and(from),
      }));
      return transferred(place, transfers);
    }
    case 'move':
      return transferred(
        place,
        effect.displacements.flatMap((one) => transfersOf(place, one)),
      );
    case 'mark':
      return {
        ...state,
        sets: state.sets.with(program.types.length + effect.mark, setAt(place, effect.points)),
      };
    case 'count up': {
      const positive = operate(body, numberAt(place, effect.value), 'max', i32(0));
      const value = operate(body, positive, 'min', i32(program.counters[effect.counter].most));
      return withField(state, counters[effect.counter], value.to('i64'));
    }
    case 'sow':
      return afterSowing(place, effect, setAt(place, effect.from));
    case 'harvest':
      return afterHarvest(place, setAt(place, effect.points), effect.bank);
    case 'exchange': {
      const mirror = stepRelation(effect.mirror);
      const sets = state.sets.map((_, set) =>
        board.image(body, state.sets[counterpartSet(program, set)], mirror),
      );
      const moves = [
        ...hands.map((field, type) => [field, hands[program.types[type].counterpart]]),
        ...counters.map((field, counter) => [field, counters[program.counters[counter].counterpart]]),
        [SIDE, SIDE],
      ];
      const cleared: State = { sets, fields: state.fields.map(() => i64(0)) };
      return moves.reduce(
        (after, [field, source]) => added(after, field, fieldOf(state.fields, source)),
        cleared,
      );
    }
    case 'note':
      return state;
    default:
      return unknownForm(effect);
  }
}
