// Fraenkel's three conditions, which together define Grundy values on a graph that may have loops.
import type { Value } from '../../core/value.ts';

/** The values after the replies to a move. Undefined for a move out of the tier, from which play never returns. */
export type Replies = (move: number) => readonly (Value | undefined)[] | undefined;

function isInfinite({ grundy }: Value): boolean {
  return typeof grundy === 'object';
}

function canReach({ grundy }: Value, finite: number): boolean {
  return typeof grundy === 'object'
    ? grundy.infinite.includes(finite)
    : grundy !== undefined && grundy > finite;
}

/** Whether every move to a greater value can be taken back to this one, with a lower counter. */
function isReversible(stored: Value, finite: number, reached: readonly Value[], replies: Replies): boolean {
  const { counter } = stored;
  // A position has no counter only if no loop can be reached from it.
  if (counter === undefined)
    return reached.every((value) => !isInfinite(value) && value.counter === undefined);
  const isAnswer = (value: Value | undefined): boolean =>
    value?.grundy === finite && (value.counter ?? -1) < counter;
  return reached.every((value, move) => {
    if (typeof value.grundy === 'number' && value.grundy < finite) return true;
    return canReach(value, finite) && (replies(move)?.some(isAnswer) ?? true);
  });
}

/** What is wrong with a stored Grundy value, given the values that its moves reach. */
export function grundyFault(stored: Value, reached: readonly Value[], replies: Replies): string | undefined {
  const { grundy } = stored;
  const finite = new Set(reached.map((value) => value.grundy).filter((value) => typeof value === 'number'));
  let least = 0;
  while (finite.has(least)) least++;
  if (grundy === undefined) return 'is stored without its Grundy value';
  if (typeof grundy === 'number') {
    if (grundy !== least) return `is stored with Grundy value ${grundy}, but its moves make it ${least}`;
    return isReversible(stored, grundy, reached, replies)
      ? undefined
      : `has a move that escapes its Grundy value ${grundy}`;
  }
  const isSameSet =
    finite.size === grundy.infinite.length && grundy.infinite.every((value) => finite.has(value));
  const escapes = reached.some((value) => isInfinite(value) && !canReach(value, least));
  return isSameSet && escapes
    ? undefined
    : 'is stored with an infinite Grundy value that its moves do not bear out';
}
