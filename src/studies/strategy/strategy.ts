// A strategy is a function that chooses one player's moves. It holds if it wins against every reply.
import { winningMove } from '../../analysis/kinds.ts';
import { passesChoice } from '../../analysis/players.ts';
import { between, oneOf, whole } from '../../core/arguments.ts';
import { attempt, InputError, messageOf } from '../../core/errors.ts';
import { chooserAt, quotedPosition, type Game, type Key } from '../../core/game.ts';
import type { Supervision } from '../../core/supervision.ts';
import { opposite, otherPlayer, type Player } from '../../core/value.ts';
import { quoted } from '../../text/words.ts';
import { threatsOf } from '../penults/threats.ts';

/** What a strategy may look at. It must give the same answer to the same `previous` and `position`. */
export interface Situation<P = unknown> {
  readonly game: Game<P>;
  readonly position: P;
  /** The position one ply earlier. Undefined at the start. */
  readonly previous: P | undefined;
  /** The move from there to here, in the game's notation. */
  readonly lastMove: string | undefined;
  /** At least one. */
  readonly moves: readonly P[];
  /** One of `moves` that wins at once, if there is any. */
  readonly winningMove: () => P | undefined;
}

/** Returns the position that its move leads to, or the move in the game's notation. Undefined gives up. */
export type StrategyFunction<P = unknown> = (situation: Situation<P>) => P | string | number | undefined;

export interface ProofOptions extends Supervision {
  /** Who follows the strategy. */
  readonly side?: Player;
  /** A draw, or endless play, is good enough. */
  readonly drawSuffices?: boolean;
  /** Goes on after a refutation, to count every position. */
  readonly exhaustive?: boolean;
  /** In bytes. */
  readonly maxMemory?: number;
}

export interface ChosenMove<P = unknown> {
  readonly move: string;
  /** Who chose it. */
  readonly player: Player;
  /** The position that it leads to. */
  readonly position: P;
}

/** A game in which a strategy fails: a shortest loss if there is any, else a shortest draw, else a loop. */
export interface Counterexample<P = unknown> {
  /** A forfeit is a loss too: the strategy has no legal move to offer. An endless game stops where it repeats. */
  readonly result: 'loss' | 'forfeit' | 'draw' | 'endless';
  /** A clause for people. */
  readonly reason: string;
  readonly moves: readonly ChosenMove<P>[];
}

export interface Proof<P = unknown> {
  readonly holds: boolean;
  readonly side: Player;
  /** The different positions examined in which the opponent chooses. */
  readonly positions: number;
  readonly counterexample: Counterexample<P> | null;
}

export const PROOF_DOMAINS = { side: oneOf([0, 1]), maxMemory: between(0), maxPositions: whole(1) };

// What a proof asks millions of times, answered without generating moves where the game allows.

/** Both functions may fail to recognise a case. The game's own moves then decide it. */
export interface Shortcuts<P> {
  /** True only if this move leaves the other player no immediate win. */
  isSafe(from: P, to: P): boolean;
  /** The one of `moves` that has exactly this name. */
  moveNamed(name: string, from: P, moves: readonly P[]): P | undefined;
}

const NO_SHORTCUTS = { isSafe: () => false, moveNamed: () => undefined };

function shortcutsOf<P>(game: Game<P>): Shortcuts<P> {
  const rules = game.placement;
  const threats = rules && threatsOf(rules);
  if (!threats) return NO_SHORTCUTS;
  const points = new Map(rules.layout.points.map(({ name }, point) => [name, point]));
  let shown: P | undefined;
  let isQuiet = false;
  return {
    isSafe(from, to) {
      // All the moves of one position are tried in a row, so its threats are worked out once.
      if (from !== shown) {
        shown = from;
        for (let point = 0; point < threats.board.length; point++)
          threats.board[point] = rules.hasToken(from, point) ? 1 : 0;
        isQuiet = threats.reset();
      }
      return isQuiet && threats.isSafe(game.diagram!.gesture(from, to).to!);
    },
    moveNamed(name, from, moves) {
      const point = points.get(name);
      if (point === undefined || rules.hasToken(from, point)) return undefined;
      return moves.find((to) => rules.hasToken(to, point));
    },
  };
}

// Playing a game with one side's moves left to a strategy.

export interface StrategySetup<P> {
  readonly game: Game<P>;
  readonly strategy: StrategyFunction<P>;
  readonly side: Player;
  readonly shortcuts: Shortcuts<P>;
}

export function setupOf<P>(game: Game<P>, strategy: StrategyFunction<P>, side: Player): StrategySetup<P> {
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

/**
 * The move that a strategy's answer names. Where positions are themselves text or numbers, the answer is tried as a
 * position before it is tried as notation.
 */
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
  const name = String(answer);
  const move =
    shortcuts.moveNamed(name, position, moves) ?? attempt(() => game.notation.parseMove(position, name));
  if (!(move instanceof InputError)) return move;
  throw new Forfeit(`the strategy cannot play ${quoted(name)}: ${move.reason.replace(/\.$/, '')}`);
}

function ask<P>(
  { game, strategy, shortcuts }: StrategySetup<P>,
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
    const reason = `the strategy failed at ${quotedPosition(game, position)}: ${messageOf(error)}`;
    throw new InputError('bad-module', reason, undefined, { cause: error });
  }
}

/** Who chooses the first move. */
function opener<P>(game: Game<P>): Player {
  return chooserAt(game, game.start, game.turn?.(game.start) ?? 0);
}

/** Follows the strategy after the opponent's move from `from` to `to`, or from the start if `from` is undefined. */
export function follow<P>(setup: StrategySetup<P>, from: P | undefined, to: P): Stretch<P> {
  const { game, side } = setup;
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
    const next = ask(setup, previous, position, moves);
    if (next instanceof Forfeit) return { positions, end: { result: 'forfeit', reason: next.message } };
    isOwn = !passesChoice(game, position, next);
    [previous, position] = [position, next];
  }
}

/** The game in which the opponent makes these choices, each from the position then reached. */
export function replay<P>(
  setup: StrategySetup<P>,
  choices: readonly ((position: P) => P)[],
): Counterexample<P> {
  const { game } = setup;
  let stretch = follow(setup, undefined, game.start);
  const line = [...stretch.positions];
  for (const choose of choices) {
    const from = line[line.length - 1];
    stretch = follow(setup, from, choose(from));
    line.push(...stretch.positions);
  }
  let chooser = opener(game);
  const moves = line.slice(1).map((position, ply): ChosenMove<P> => {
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
