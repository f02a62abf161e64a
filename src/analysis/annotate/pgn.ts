// Writes an annotated game back as PGN. The record's own comments and variations stay. The table's marks replace the
// record's, and what the table adds is recognised and replaced when the result is annotated again.
import { InputError } from '../../core/errors.ts';
import type { Game, PgnNotation } from '../../core/game.ts';
import { GLYPH_MARKS, glyphOf } from '../../records/pgn/tokens.ts';
import { formatPgn, movetextOf } from '../../records/pgn/write.ts';
import type { RecordedMove } from '../../records/record.ts';
import type { AnnotatedMove, Annotation } from './annotation.ts';
import type { Standing } from './lines.ts';
import { isMistake } from './marks.ts';
import { caveatsIn, claimText, mistakeText, refutationText, standingText } from './words.ts';

export function pgnNotationOf<P>({ pgn, title }: Game<P>): PgnNotation<P> {
  if (!pgn) throw new InputError('not-applicable', `the games of ${title} cannot be written as PGN.`);
  return pgn;
}

function plyOf<P>(game: Game<P>, position: P): number {
  return 2 * (pgnNotationOf(game).moveNumber(position) - 1) + (game.turn?.(position) ?? 0);
}

/** The command from which chess programs draw a graph: the moves to mate, negative if Black gives it. */
function evaluationOf({ after: { value, plies, zeroing }, next }: Standing): string[] {
  if (plies === null) return ['[%eval 0.00]'];
  const sign = (value === 'win') === (next === 0) ? '' : '-';
  // The distance to a reset is none to mate.
  return plies === 0 || zeroing ? [] : [`[%eval #${sign}${Math.ceil(plies / 2)}]`];
}

function sentence(words: string): string {
  return `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith('…') ? '' : '.'}`;
}

/** The comments, followed by those of the sentences that they do not have yet. */
function extended(comments: readonly string[], sentences: readonly (string | undefined)[]): string[] {
  const wanted = sentences.filter((words) => words !== undefined).map(sentence);
  const added = wanted.filter((words) => !comments.some((comment) => comment.includes(words)));
  const runsOn = added.length > 0 && /[\p{L}\d]$/u.test(comments.at(-1) ?? '');
  return [...(runsOn ? comments.with(-1, `${comments.at(-1)}.`) : comments), ...added];
}

function remarksOn<P>(game: Game<P>, move: AnnotatedMove<P>): (string | undefined)[] {
  const { mark, best, claims } = move;
  return [
    isMistake(mark) ? mistakeText(move) : undefined,
    best && move.after.plies !== null ? standingText(game, move) : undefined,
    refutationText(move)?.replace(' …', ' ...'),
    ...claims.filter(({ holds }) => !holds).map(claimText),
  ];
}

/** The best move, and best play after it if that was asked for, with the value from which it sets out. */
function bestVariation<P>(game: Game<P>, { best, from }: AnnotatedMove<P>): string[] {
  if (!best) return [];
  const [first, ...rest] = best.line?.moves ?? best.moves.slice(0, 1);
  const equals = best.moves.length > 1 ? `as good: ${best.moves.slice(1).join(', ')}` : undefined;
  const comments = extended([], [standingText(game, best), equals]);
  return [movetextOf([{ text: first, comments }, ...rest.map((text) => ({ text }))], plyOf(game, from))];
}

function markedUp<P>(game: Game<P>, move: AnnotatedMove<P>, recorded: RecordedMove): RecordedMove {
  const { commands = [], comments = [], glyphs = [], variations = [] } = recorded;
  return {
    text: move.move,
    glyphs: [
      ...(move.mark === '' ? [] : [glyphOf(move.mark)]),
      ...glyphs.filter((glyph) => !GLYPH_MARKS[glyph]),
    ],
    commands: [...evaluationOf(move), ...commands.filter((command) => !command.startsWith('[%eval '))],
    comments: extended(comments, remarksOn(game, move)),
    variations: [...new Set([...bestVariation(game, move), ...variations])],
  };
}

/** One game as PGN, with marks, values and best lines. It is for a game that has the `pgn` capability. */
export function annotatedPgn<P>(game: Game<P>, annotation: Annotation<P>): string {
  const { record, start, opening, moves, error } = annotation;
  // Entry `n` holds what is said after `n` plies, so the first is no move.
  const head = { text: '', comments: record.comments };
  const written: RecordedMove[] = [
    head,
    ...opening.map(({ ply, move }) => ({ ...record.moves[ply - 1], text: move })),
    ...moves.map((move) => markedUp(game, move, record.moves[move.ply - 1])),
  ];
  const remark = (ply: number, ...sentences: (string | undefined)[]): void => {
    const { comments = [] } = written[ply];
    written[ply] = { ...written[ply], comments: extended(comments, sentences) };
  };
  if (moves.length > 0) {
    const [{ before, side }] = moves;
    remark(opening.length, `the tables begin here: ${standingText(game, { after: before, next: side })}`);
  }
  for (const { ply, notes } of caveatsIn(game, annotation))
    remark(ply, ...notes.map((note) => note.replace(/\.$/, '')));
  const unplayed = record.moves.slice(written.length - 1).map(({ text }) => text);
  if (error) {
    const rest = unplayed.length > 0 ? `not played: ${unplayed.join(' ')}` : undefined;
    remark(written.length - 1, error.reason.replace(/\.$/, ''), rest);
  }
  // A start that could not be read is written back as it was.
  const fen = error && written.length === 1 ? record.start : game.notation.format(start);
  const setUp = fen === pgnNotationOf(game).start ? undefined : fen;
  return formatPgn(
    { tags: record.tags, start: setUp, comments: written[0].comments, moves: written.slice(1) },
    plyOf(game, start),
  );
}
