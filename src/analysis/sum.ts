// Sums of impartial games: a move is a move in any one part, and whoever has none loses.
import { InputError } from '../core/errors.ts';
import type { Table } from '../core/table.ts';
import type { Grundy, Outcome, Value } from '../core/value.ts';

export interface Summand<P = unknown> {
  readonly table: Table<P>;
  /** By default the start. */
  readonly position?: P;
}

export interface SumMove {
  /** Which summand to move in, counted from 0. */
  readonly part: number;
  readonly move: string;
  /** That summand's new position. */
  readonly position: unknown;
}

export interface Sum {
  readonly value: Outcome;
  readonly grundy: Grundy;
  /** A move that keeps the draw, or one that wins: whoever always plays it does win in the end. */
  readonly best?: SumMove;
}

/** The Grundy value of a sum: exclusive or, as Smith extended it to infinite values. */
export function addGrundy(a: Grundy, b: Grundy): Grundy {
  if (typeof a === 'number') return typeof b === 'number' ? a ^ b : addGrundy(b, a);
  return {
    infinite: typeof b === 'number' ? a.infinite.map((grundy) => grundy ^ b).sort((x, y) => x - y) : [],
  };
}

function totalOf(values: readonly Value[]): Grundy {
  return values.reduce<Grundy>((total, { grundy }) => addGrundy(total, grundy!), 0);
}

function outcomeOf(grundy: Grundy): Outcome {
  if (typeof grundy === 'number') return grundy === 0 ? 'loss' : 'win';
  return grundy.infinite.includes(0) ? 'win' : 'draw';
}

/**
 * Orders finite sums by the total of their Grundy values, then of their counters. Whatever the opponent does
 * to a lost sum, some winning reply is lower in this order, unless the part has no loop and so must run out.
 */
function compareProgress(a: readonly Value[], b: readonly Value[]): number {
  const difference = (measure: (value: Value) => number): number =>
    a.reduce((total, value, part) => total + measure(value) - measure(b[part]), 0);
  return difference(({ grundy }) => grundy as number) || difference(({ counter }) => counter ?? 0);
}

/** The value of playing several positions side by side, of one game or of different ones. */
export async function sumOf(summands: readonly Summand[]): Promise<Sum> {
  const values: Value[] = [];
  for (const { table, position = table.game.start } of summands) {
    if (!table.game.normalPlay) {
      throw new InputError(
        'not-applicable',
        `${table.game.title} is not an impartial game in normal play, so it has no Grundy values.`,
      );
    }
    values.push(await table.value(position));
  }
  const grundy = totalOf(values);
  const value = outcomeOf(grundy);
  if (value === 'loss') return { value, grundy };
  let best: { move: SumMove; after: Value[] } | undefined;
  for (const [part, { table, position: from = table.game.start }] of summands.entries()) {
    for (const position of table.game.moves(from)) {
      const after = values.with(part, await table.value(position));
      if (outcomeOf(totalOf(after)) !== (value === 'win' ? 'loss' : 'draw')) continue;
      if (best && (value === 'draw' || compareProgress(after, best.after) >= 0)) continue;
      best = { move: { part, move: table.game.notation.formatMove(from, position), position }, after };
    }
  }
  return { value, grundy, best: best?.move };
}
