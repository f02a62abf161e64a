// Playing a game with one side's moves left to a strategy.
import { winningMove } from '../../analysis/penult-check.ts';
import { passesChoice } from '../../analysis/players.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Game, Key } from '../../core/game.ts';
import { opposite, otherPlayer, type Player } from '../../core/value.ts';
import { quoted } from '../../text/words.ts';
import { shortcutsOf, type Shortcuts } from './shortcuts.ts';
import type { Counterexample, PlayedMove, Situation, StrategyFunction } from './strategy.ts';

export interface Contest<P> {
  readonly game: Game<P>;
  readonly strategy: StrategyFunction<P>;
  readonly side: Player;
  readonly shortcuts: Shortcuts<P>;
}

export function contestOf<P>(game: Game<P>, strategy: StrategyFunction<P>, side: Player): Contest<P> {
  return { game, strategy, side, shortcuts: shortcutsOf(game) };
}

/** Play up to the opponent's next choice, or to the end. */
export interface Stretch<P> {
  /** From the position where it begins. */
  readonly positions: readonly P[];
  /** How it ends for the strategy. Undefined if the opponent is to choose. */
  readonly end?: { readonly result: 'win' | Counterexample['result']; readonly reason: string };
}

class Forfeit extends Error {}

/** The move that a strategy's answer stands for. Positions may be text or numbers too, and then they come first. */
function moveOf<P>(
  answer: ReturnType<StrategyFunction<P>>,
  { game, position, moves }: Situation<P>,
  shortcuts: Shortcuts<P>,
): P {
  if (moves.includes(answer as P)) return answer as P;
  if (answer === undefined || answer === null) throw new Forfeit('the strategy has no move to offer');
  if (typeof answer !== 'string' && typeof answer !== 'number') {
    const key = game.key(answer as P);
    const move = moves.find((other) => game.key(other) === key);
    if (move === undefined) throw new Forfeit('the strategy chooses a position that no move leads to');
    return move;
  }
  try {
    return (
      shortcuts.moveNamed(String(answer), position, moves) ??
      game.notation.parseMove(position, String(answer))
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Forfeit(
      `the strategy cannot play ${quoted(String(answer))}: ${error.reason.replace(/\.$/, '')}`,
    );
  }
}

function ask<P>(
  { game, strategy, shortcuts }: Contest<P>,
  previous: P | undefined,
  position: P,
  moves: P[],
): P | Forfeit {
  const situation: Situation<P> = {
    game,
    position,
    previous,
    moves,
    lastMove: previous === undefined ? undefined : game.notation.formatMove(previous, position),
    winningMove: () =>
      previous !== undefined && shortcuts.isSafe(previous, position)
        ? undefined
        : winningMove(game, position, moves),
  };
  try {
    const answer = strategy(situation);
    if (answer instanceof Promise) throw new Error('it returns a promise, and must return a move');
    return moveOf(answer, situation, shortcuts);
  } catch (error) {
    if (error instanceof Forfeit) return error;
    if (error instanceof InputError && error.code === 'bad-module') throw error;
    const reason = `the strategy failed at ${quoted(game.notation.format(position))}: ${messageOf(error)}`;
    throw new InputError('bad-module', reason, undefined, { cause: error });
  }
}

/** Who chooses the first move. */
function opener<P>(game: Game<P>): Player {
  const mover = game.turn?.(game.start) ?? 0;
  return game.dictated?.(game.start) ? otherPlayer(mover) : mover;
}

/** Follows the strategy after the opponent's move from `from` to `to`, or from the start if `from` is undefined. */
export function follow<P>(contest: Contest<P>, from: P | undefined, to: P): Stretch<P> {
  const { game, side } = contest;
  const positions = [to];
  let isOwn = from === undefined ? opener(game) === side : passesChoice(game, from, to);
  let seen: Set<Key> | undefined;
  for (let [previous, position] = [from, to]; ; positions.push(position)) {
    const moves = game.moves(position);
    if (moves.length === 0) {
      const { outcome, reason } = game.ending(position);
      const isToMove = isOwn !== (game.dictated?.(position) ?? false);
      return { positions, end: { result: isToMove ? outcome : opposite(outcome), reason } };
    }
    if (!isOwn) return { positions };
    if (positions.length > 1) {
      const step = `${game.key(previous!)}\n${game.key(position)}`;
      if ((seen ??= new Set()).has(step))
        return { positions, end: { result: 'endless', reason: 'the strategy moves in a circle' } };
      seen.add(step);
    }
    const next = ask(contest, previous, position, moves);
    if (next instanceof Forfeit) return { positions, end: { result: 'forfeit', reason: next.message } };
    isOwn = !passesChoice(game, position, next);
    [previous, position] = [position, next];
  }
}

/** The game in which the opponent makes these choices, each from the position then reached. */
export function replay<P>(contest: Contest<P>, choices: readonly ((position: P) => P)[]): Counterexample<P> {
  const { game } = contest;
  let stretch = follow(contest, undefined, game.start);
  const line = [...stretch.positions];
  for (const choose of choices) {
    const from = line[line.length - 1];
    stretch = follow(contest, from, choose(from));
    line.push(...stretch.positions);
  }
  let chooser = opener(game);
  const moves = line.slice(1).map((position, ply): PlayedMove<P> => {
    const player = chooser;
    if (passesChoice(game, line[ply], position)) chooser = otherPlayer(chooser);
    return { move: game.notation.formatMove(line[ply], position), player, position };
  });
  const { result, reason } = stretch.end ?? {
    result: 'endless',
    reason: 'the opponent can repeat this for ever',
  };
  if (result === 'win')
    throw new InputError('bad-module', 'the strategy answers the same situation in different ways.');
  return { result, reason, moves };
}
