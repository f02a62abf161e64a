// The way from a game to the ruleset that can be compiled for it.
import type { Game } from '../core/game.ts';
import { has, setOf } from '../program/point-set.ts';
import type { Rules } from '../spaces/tokens/model.ts';
import { EMPTY, OPENING_PLIES, type PiecePosition, type Ruleset } from './pieces/ruleset.ts';
import { handsOf, tokensOf, type Position } from '../spaces/tokens/position.ts';

export interface Compilable<P> {
  readonly rules: Ruleset;
  /** A position of the game as the ruleset has it. */
  translate(position: P): PiecePosition;
  /** The reverse, for a game of tokens once the hands are empty. */
  restore?(position: PiecePosition): P;
}

/** By the game's `moves`: a copy of a game that has other moves is no longer that ruleset. */
const known = new WeakMap<object, () => Compilable<unknown>>();

/** The ruleset is made when it is first asked for. */
export function withRuleset<P>(game: Game<P>, make: () => Compilable<P>): Game<P> {
  let made: Compilable<P> | undefined;
  // oxlint-disable-next-line unbound-method -- it is only a key
  known.set(game.moves, () => (made ??= make()));
  return game;
}

/** Undefined for a game that does not come from a rules file, or whose drops are dictated. */
export function rulesetOf<P>(game: Game<P>): Compilable<P> | undefined {
  // oxlint-disable-next-line unbound-method -- it is only a key
  return game.dictated ? undefined : (known.get(game.moves)?.() as Compilable<P> | undefined);
}

/** A game of identical tokens, and the ruleset of the same file. */
export function tokensAsPieces({ sides }: Rules, rules: Ruleset): Compilable<Position> {
  const { start } = rules;
  function translate(position: Position): PiecePosition {
    const [tokens, hands] = [tokensOf(position), handsOf(position)];
    const isOpening = start.ply === 0 && hands[0] === sides[0].hand && hands[1] === sides[1].hand;
    return {
      cells: start.cells.map((_, point) => (has(tokens[0], point) ? 0 : has(tokens[1], point) ? 1 : EMPTY)),
      // An unlimited hand is a stock, which is not counted.
      hands: start.hands.map((count, type) => (count > 0 ? hands[type] : 0)),
      side: position.side,
      ply: isOpening ? position.side : OPENING_PLIES,
      passes: 0,
    };
  }
  function restore({ cells, side }: PiecePosition): Position {
    const [mover, opponent] = [side, 1 - side].map((type) =>
      setOf(
        cells.length,
        [...cells.keys()].filter((point) => cells[point] === type),
      ),
    );
    return { side, mover, opponent, moverHand: 0, opponentHand: 0 };
  }
  return { rules, translate, restore };
}
