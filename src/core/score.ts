// Games with a score. Tables hold their positions with nothing banked, and the lead is added when one is looked up.
import { InputError } from './errors.ts';
import { leadAt, quotedPosition, type Ending, type Game } from './game.ts';
import { marginValue, outcomeOfMargin, type Player, type Value } from './value.ts';

/** The most points that a player can bank, or count at the end. */
export const MAX_SCORE = 30_000;

/** The value of a position, from the one that its table holds. */
export function withLead<P>(game: Game<P>, position: P, held: Value): Value {
  const lead = leadAt(game, position);
  return lead === 0 ? held : marginValue(held.margin! + lead, held.pliesToScore);
}

/** The game as its table sees it, for walking through its positions. It says nothing of what a move gains. */
export function withNothingBanked<P>(game: Game<P>): Game<P> {
  const { score } = game;
  if (!score) return game;
  return {
    ...game,
    start: score.unbanked(game.start),
    moves: (position) => game.moves(position).map((next) => score.unbanked(next)),
    key: (position) => game.key(score.unbanked(position)),
    roots: () => Array.from(game.roots?.() ?? [], (root) => score.unbanked(root)),
  };
}

/** How a game ends in which the players have these points in all, with `side` to move. */
export function endingWith(players: readonly string[], points: readonly number[], side: Player): Ending {
  const margin = points[side] - points[1 - side];
  const reason = `the score is ${players[0]} ${points[0]}, ${players[1]} ${points[1]}`;
  return { outcome: outcomeOfMargin(margin), margin, stuck: false, reason };
}

/** `subject` is a question about wins and losses and their distances. */
export function refuseScore<P>({ score, title }: Game<P>, subject: string): void {
  if (score)
    throw new InputError(
      'not-applicable',
      `${subject} cannot be studied in ${title}, which is played for points.`,
    );
}

/** The error for a position that can come back with points scored on the way. */
export function endlessScoring<P>(game: Game<P>, position: P): InputError {
  return new InputError(
    'not-applicable',
    `play can come back to ${quotedPosition(game, position)} with points scored on the way, so the score need never settle ` +
      'and there is no margin. Points may be banked only by moves that cannot be undone.',
    { file: game.name },
  );
}
