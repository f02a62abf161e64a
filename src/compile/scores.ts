// The points of a game with a score, as code. Engines take each state from its key, so nothing is banked in it, and what its
// successors have banked is what the move has gained.
import { otherPlayer, type Player } from '../core/value.ts';
import { hasExtraTurns } from '../program/walk.ts';
import { i32, type Body, type Callable, type Expression } from '../wasm/emit.ts';
import { fieldOf, type Compilation, type State } from './compilation.ts';
import { numberAt } from './expressions.ts';
import { placeOf } from './turns.ts';

/** By how many banked points a player is ahead. */
export function leadIn({ program, counters }: Compilation, { fields }: State, side: Player): Expression {
  const { banks } = program.scoring!;
  return fieldOf(fields, counters[banks[side]])
    .sub(fieldOf(fields, counters[banks[otherPlayer(side)]]))
    .to('i32');
}

/** By how much a player gains on the other in the count at the end, as a function of a state's address and of free memory. */
export function finalGain(unit: Compilation, side: Player): Callable {
  const { counts } = unit.program.scoring!;
  return unit.writer.function(`final gain ${side}`, ['i32', 'i32'], (body, address, free) => {
    const place = placeOf(unit, body, unit.load(body, address), free);
    const own = body.keep(numberAt(place, counts[side]));
    body.return(own.sub(numberAt(place, counts[otherPlayer(side)])));
  });
}

/** Writes code for each side that can be to move in the state at an address, after a turn of `mover`. */
export function forEachNextSide(
  unit: Compilation,
  body: Body,
  address: Expression,
  mover: Player,
  write: (side: Player, again: Expression) => void,
): void {
  if (!hasExtraTurns(unit.program)) return write(otherPlayer(mover), i32(0));
  unit.forEachSide(body, address, (side) => write(side, i32(Number(side === mover))));
}
