// The way from a game to its Program.
import type { Game } from '../core/game.ts';
import type { Facts } from './facts/facts.ts';
import { lazily } from './geometry.ts';
import type { Position, Program } from './program.ts';

/** A Program with what is known of it. */
export interface KnownProgram {
  readonly program: Program;
  readonly facts: Facts;
  /** Text that changes whenever the meaning of the rules does, or the facts of their index. */
  identity(): string;
  /** Whether its identity and its index are those of format 1, which stored tables have. */
  hasFirstFormat(): boolean;
}

export interface GameProgram<P> extends KnownProgram {
  /** A position of the game as the Program has it. */
  translate(position: P): Position;
  restore(position: Position): P;
}

/** By the game's `moves`: a copy of a game that has other moves no longer has that Program. */
const known = new WeakMap<object, () => GameProgram<unknown>>();

/** The Program is made when it is first asked for. */
export function withProgram<P>(game: Game<P>, make: () => GameProgram<P>): Game<P> {
  // oxlint-disable-next-line unbound-method -- it is only a key
  known.set(game.moves, lazily(make));
  return game;
}

/** Whether `programOf` would give one. It makes none. */
export function hasProgram<P>(game: Game<P>): boolean {
  // oxlint-disable-next-line unbound-method -- it is only a key
  return known.has(game.moves);
}

/** Undefined for a game that does not come from a rules file. A Program does not say who dictates a drop. */
export function programOf<P>(game: Game<P>): GameProgram<P> | undefined {
  // oxlint-disable-next-line unbound-method -- it is only a key
  return known.get(game.moves)?.() as GameProgram<P> | undefined;
}
