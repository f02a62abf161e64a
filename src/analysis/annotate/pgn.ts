// Writes an annotated game back as PGN or PDN. The record's own comments and variations stay. The table's marks replace the
// record's, and what the table adds is recognised and replaced when the result is annotated again. Whatever cannot be
// marked is copied.
import type { Game } from '../../core/game.ts';
import { requireMovetext, variantTags } from '../../records/pgn/dialect.ts';
import { GLYPH_MARKS, glyphOf } from '../../records/pgn/tokens.ts';
import { firstPlyOf, formatPgn, movetextOf, respelled } from '../../records/pgn/write.ts';
import type { RecordedMove } from '../../records/record.ts';
import type { AnnotatedMove, Annotation } from './annotation.ts';
import type { Standing } from './lines.ts';
import { bestRemarks, extended, remarksOn } from './remarks.ts';
import { caveatsIn, standingText } from './words.ts';

/** The command from which chess programs draw a graph: the moves to mate, negative if Black gives it. */
function evaluationOf({ after: { value, plies, zeroing }, next }: Standing): string[] {
  if (plies === null) return ['[%eval 0.00]'];
  const sign = (value === 'win') === (next === 0) ? '' : '-';
  // Under a quiet limit, the plies count to the next reset and not to mate, so no evaluation is written.
  return plies === 0 || zeroing ? [] : [`[%eval #${sign}${Math.ceil(plies / 2)}]`];
}

/** The best move, and best play after it if that was asked for, with the value from which it sets out. */
function bestVariation<P>(game: Game<P>, { best, from, ply }: AnnotatedMove<P>, firstPly: number): string[] {
  if (!best) return [];
  const [first, ...rest] = respelled(game, from, best.line?.moves ?? best.moves.slice(0, 1));
  const comments = extended([], bestRemarks(game, best));
  return [movetextOf([{ text: first, comments }, ...rest.map((text) => ({ text }))], firstPly + ply - 1)];
}

function markedUp<P>(
  game: Game<P>,
  move: AnnotatedMove<P>,
  recorded: RecordedMove,
  firstPly: number,
): RecordedMove {
  const format = requireMovetext(game);
  const { commands = [], comments = [], glyphs = [], variations = [] } = recorded;
  return {
    text: format.formatMove(move.from, move.position),
    glyphs: [
      ...(move.mark === '' ? [] : [glyphOf(move.mark)]),
      ...glyphs.filter((glyph) => !GLYPH_MARKS[glyph]),
    ],
    commands: [
      ...(format.name === 'pgn' ? evaluationOf(move) : []),
      ...commands.filter((command) => !command.startsWith('[%eval ')),
    ],
    comments: extended(comments, remarksOn(game, move)),
    variations: [...new Set([...bestVariation(game, move, firstPly), ...variations])],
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
  const [format, firstPly] = [requireMovetext(game), firstPlyOf(game, start, record.start)];
  // Entry `n` holds the comments after `n` plies, so entry 0 has comments but no move.
  const head = { text: '', comments: [...above, ...(record.comments ?? [])] };
  const written: RecordedMove[] = [
    head,
    ...opening.map(({ ply, from, position }) => ({
      ...record.moves[ply - 1],
      text: format.formatMove(from, position),
    })),
    ...moves.map((move) => markedUp(game, move, record.moves[move.ply - 1], firstPly)),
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
  const isKept = (error && written.length === 1) || (record.source && !game.pgn);
  const fen = isKept ? record.start : format.formatFen(start);
  const setUp = fen === (game.pgn?.start ?? format.formatFen(game.start)) ? undefined : fen;
  // The Variant of a plain record is a name with options, which means nothing to other programs.
  const { Variant: _variant, ...others } = record.tags;
  const tags = { ...variantTags(game), ...(record.source ? record.tags : others) };
  return formatPgn(
    { tags, start: setUp, comments: written[0].comments, moves: written.slice(1) },
    firstPly,
    rest,
  );
}

/** One game as PGN or PDN, whichever its players use, with marks, values and best lines. */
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
