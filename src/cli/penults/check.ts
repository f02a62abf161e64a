import type { PenultCheck } from '../../analysis/penult-check.ts';
import { penultKinds } from '../../analysis/kinds.ts';
import { tokensOn } from '../../studies/penults/placement.ts';
import type { Game } from '../../core/game.ts';
import { counted } from '../../text/words.ts';
import { sideBySide } from '../columns.ts';
import { galleryLines, type Exhibit } from './gallery.ts';

const CAUSES = {
  wins: 'wins at once',
  draws: 'draws at once',
  safe: 'leaves the opponent no immediate win',
};

export function checkJson<P>(game: Game<P>, position: P, check: PenultCheck<P>): object {
  const head = {
    position: game.notation.format(position),
    tokens: tokensOn(game, position),
    penult: check.isPenult,
  };
  if (check.isPenult) return { ...head, kinds: penultKinds(game, position), answers: check.answers };
  if (check.cause === 'over') return { ...head, cause: check.cause, move: null };
  return { ...head, cause: check.cause, move: check.move, after: game.notation.format(check.position) };
}

export function checkExhibits<P>(game: Game<P>, position: P, check: PenultCheck<P>): Exhibit<P>[] {
  const tokens = tokensOn(game, position);
  const given = { position, caption: [tokens === undefined ? 'The position' : counted(tokens, 'token')] };
  if (!('move' in check)) return [given];
  return [given, { position: check.position, before: position, caption: [`After ${check.move}`] }];
}

function verdictLines<P>(game: Game<P>, position: P, check: PenultCheck<P>): string[] {
  if (check.isPenult) {
    const answers = check.answers.map(({ move, reply }) => [
      reply ? `${move} loses to ${reply}` : `${move} loses at once`,
    ]);
    const rows = sideBySide(answers, 100).filter((line) => line !== '');
    return [`This is a ${penultKinds(game, position)[0]}: every move loses.`, ...rows];
  }
  if (check.cause === 'over')
    return [`This is not a penult: the game is over, as ${game.ending(position).reason}.`];
  const { to } = game.diagram?.gesture(position, check.position) ?? {};
  const name = to === undefined ? check.move : game.diagram!.layout.points[to].name;
  const place = check.move.includes(name) ? '' : ` (${name})`;
  return [`This is not a penult: the move ${check.move}${place} ${CAUSES[check.cause]}.`];
}

export function checkLines<P>(game: Game<P>, position: P, check: PenultCheck<P>): string[] {
  return [
    '',
    ...galleryLines(game, checkExhibits(game, position, check)),
    ...verdictLines(game, position, check),
  ];
}
