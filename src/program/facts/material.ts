// What the rules can do to the pieces, and so how many of each type there can be.
import { isPoint } from '../build.ts';
import { countOn } from '../position.ts';
import { EMPTY, type Content, type Effect, type Program } from '../program.ts';
import { effectsFrom, turnsWithin, unknownForm } from '../walk.ts';

/** A piece of one type becomes one of another. `EMPTY` stands for nothing: a piece is made, or is gone for good. */
export interface Change {
  readonly from: number;
  readonly to: number;
  /** Whether the piece comes from a hand, and whether it goes to one. */
  readonly fromHand?: boolean;
  readonly toHand?: boolean;
  /** That hand had none of the type. */
  readonly isFirstInHand?: boolean;
}

export function changesBy(effect: Effect): Change[] {
  switch (effect.form) {
    case 'take':
      return effect.types.map((from, i) => ({
        from,
        to: effect.spoils[i] ?? EMPTY,
        toHand: effect.spoils[i] !== undefined,
      }));
    case 'put': {
      const [{ type: to, fromHand, points }, made] = [effect, { from: EMPTY, to: effect.type }];
      // A piece from the hand that covers several points counts as that many on the board.
      return fromHand ? [{ from: to, to, fromHand }, ...(isPoint(points) ? [] : [made])] : [made];
    }
    case 'give':
      return [{ from: EMPTY, to: effect.type, toHand: true, isFirstInHand: true }];
    case 'convert':
      return effect.types.map((from, i) => ({ from, to: effect.into[i] }));
    // An exchange is allowed for where the colours are alike, and it happens only where they are.
    case 'exchange':
    case 'move':
    case 'mark':
    case 'count up':
    case 'sow':
    case 'harvest':
    case 'note':
      return [];
    default:
      return unknownForm(effect);
  }
}

export function changesOf(program: Program): Change[] {
  const changes = turnsWithin(program).flatMap((turn) => effectsFrom(turn).flatMap(changesBy));
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}

export interface Material {
  /** By type, the most pieces on the board and in hand together. */
  readonly most: readonly number[];
  /** By type, the most pieces in hand. */
  readonly mostInHand: readonly number[];
  /** The most pieces of a type together with all types that can become it. No move breaks one of these. */
  readonly limits: readonly { readonly types: Content; readonly most: number }[];
  readonly hasEndlessHand: boolean;
  /** No piece ever leaves the board or changes, so the board tells what is left in hand. */
  readonly isConserved: boolean;
}

/** What stands for the bound of a hand that a stock can feed. */
const ENDLESS_HAND = 255;

/** Stored keys are laid out by these bounds: see docs/internals/table-format.md before making them sharper. */
export function materialOf(
  { types, start, inPlay }: Program,
  changes: readonly Change[],
  areColoursAlike: boolean,
): Material {
  const atStart = types.map(({ spare }, type) => start.hands[type] + countOn(start, [type]) + spare);
  const sources = types.map((_, type) => {
    const found = new Set([type]);
    for (const source of found)
      for (const { from, to } of changes) if (to === source && to !== EMPTY) found.add(from);
    return [...found].sort((a, b) => a - b);
  });
  const supplies = sources.map((some) =>
    some.reduce((sum, source) => sum + (source === EMPTY ? Infinity : atStart[source]), 0),
  );
  const inHand = supplies.map((supply, type) => {
    const gains = changes.filter(({ to, toHand }) => toHand && to === type);
    if (gains.some(({ isFirstInHand }) => !isFirstInHand)) return Math.min(supply, ENDLESS_HAND);
    return Math.max(start.hands[type], Math.sign(gains.length));
  });
  // Where the colours are alike, either player may have what the other has.
  const evened = (counts: number[]): number[] =>
    counts.map((count, type) => Math.max(count, areColoursAlike ? counts[types[type].counterpart] : 0));
  const limits = evened(supplies).map((most, type) => ({ types: sources[type], most }));
  return {
    limits: [
      ...new Map(
        limits.filter(({ most }) => most < Infinity).map((limit) => [limit.types.join(), limit]),
      ).values(),
    ],
    most: evened(supplies.map((supply, type) => Math.min(supply, inPlay.length + inHand[type]))),
    mostInHand: evened(inHand),
    hasEndlessHand: inHand.some((most, type) => most === ENDLESS_HAND && supplies[type] > most),
    isConserved:
      types.every(({ spare }) => spare === 0) &&
      changes.every(
        ({ from, to, fromHand }) =>
          fromHand ||
          (from !== to && types[from]?.uncovered === (types[to]?.uncovered ?? EMPTY) && from !== EMPTY),
      ),
  };
}
