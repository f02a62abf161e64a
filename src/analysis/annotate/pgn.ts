// Writes an annotated game back as PGN. The record's own comments and variations stay. The table's marks replace the
// record's, and what the table adds is recognised and replaced when the result is annotated again. Whatever cannot be
// marked is copied.
import { InputError } from '../../core/errors.ts';
import type { Game, PgnNotation } from '../../core/game.ts';
import { GLYPH_MARKS, glyphOf } from '../../records/pgn/tokens.ts';
import { bracedText, formatPgn, movetextOf } from '../../records/pgn/write.ts';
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
  // Under a quiet limit, the plies count to the next reset and not to mate, so no evaluation is written.
  return plies === 0 || zeroing ? [] : [`[%eval #${sign}${Math.ceil(plies / 2)}]`];
}

function sentence(words: string): string {
  return `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith('…') ? '' : '.'}`;
}

/** The comments, with each of `sentences` added unless they already contain it. */
function extended(comments: readonly string[], sentences: readonly (string | undefined)[]): string[] {
  const wanted = sentences.filter((words) => words !== undefined).map(sentence);
  const added = wanted.filter(
    (words) => !comments.some((comment) => bracedText(comment).includes(bracedText(words).slice(1, -1))),
  );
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

/** What is copied into a marked game: words to go above and below its moves, and its text from the first unplayed move on. */
interface Copied {
  readonly above?: readonly string[];
  readonly below?: readonly string[];
  readonly rest?: string;
}

function markedGame<P>(
  game: Game<P>,
  annotation: Annotation<P>,
  { above = [], below = [], rest }: Copied,
): string {
  const { record, start, opening, moves, error } = annotation;
  // Entry `n` holds the comments after `n` plies, so entry 0 has comments but no move.
  const head = { text: '', comments: [...above, ...(record.comments ?? [])] };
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
    const listed =
      rest === undefined && unplayed.length > 0 ? `not played: ${unplayed.join(' ')}` : undefined;
    remark(written.length - 1, error.reason.replace(/\.$/, ''), listed);
  }
  const last = written.at(-1)!;
  written[written.length - 1] = { ...last, comments: [...(last.comments ?? []), ...below] };
  // A start that could not be read is written back as it was.
  const fen = error && written.length === 1 ? record.start : game.notation.format(start);
  const setUp = fen === pgnNotationOf(game).start ? undefined : fen;
  return formatPgn(
    { tags: record.tags, start: setUp, comments: written[0].comments, moves: written.slice(1) },
    plyOf(game, start),
    rest,
  );
}

/** One game as PGN, with marks, values and best lines. It is for a game that has the `pgn` capability. */
export function annotatedPgn<P>(game: Game<P>, annotation: Annotation<P>): string {
  const { source } = annotation.record;
  if (!source) return markedGame(game, annotation, {});
  const paragraph = (text: string): string => text && `${text}\n\n`;
  const played = annotation.opening.length + annotation.moves.length;
  const stop = source.moveOffsets[played] ?? source.stopOffset;
  if (played === 0 && (stop !== undefined || annotation.error))
    return [source.before, source.text, source.after].map(paragraph).join('');
  // Other programs refuse bare words between games, so those become comments.
  const [before, after] = [source.before, source.after].map((text) =>
    text.split('\n').filter((line) => line.trim()),
  );
  const isEscape = (line: string): boolean => line.startsWith('%');
  const within = source.escapes.filter(({ offset }) => offset < (stop ?? Infinity)).map(({ text }) => text);
  const escapes = [...before.filter(isEscape), ...within, ...after.filter(isEscape)];
  const [above, below] = [before, after].map((lines) =>
    lines.filter((line) => !isEscape(line)).map((line) => line.trim()),
  );
  const rest = stop === undefined ? undefined : source.text.slice(stop);
  return paragraph(escapes.join('\n')) + markedGame(game, annotation, { above, below, rest });
}
