// Gathers the lines of a record file into games.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { decodeText } from '../text/decode.ts';
import { quoted } from '../text/words.ts';
import { RecordBuilder } from './builder.ts';
import { formatOfFile } from './detect.ts';
import { readLines, withRowsNumbered, type RecordLine } from './lines.ts';
import { readPgn } from './pgn/read.ts';
import type { GameRecord } from './record.ts';
import { scanLine, type ScanState } from './scan.ts';
import { readSgf } from './sgf/read.ts';
import { matchAt, plainText, vocabularyOf, type Vocabulary } from './vocabulary.ts';

const MAX_LINES_AHEAD = 30;
/** How far into a title its moves may begin. */
const LONGEST_TITLE = 200;

const isStart = (line: RecordLine): boolean => line.kind === 'tag' && line.name === 'Start';
const isHead = ({ kind }: RecordLine): boolean => kind === 'heading' || kind === 'tag';
const isNumberedHeading = ({ kind, text }: RecordLine): boolean =>
  kind === 'heading' && /^[^:]*\d/.test(text);

/** Gathers the lines of a file into games. */
class RecordReader<P> {
  readonly #game: Game<P>;
  readonly #file: string;
  readonly #words: Vocabulary;
  readonly #lines: readonly RecordLine[];
  readonly #fresh: ScanState<P>;
  readonly #done: GameRecord[] = [];
  #builder: RecordBuilder<P> | undefined;
  /** The lines since the last moves, which may belong to this game or to the next. */
  #gap: RecordLine[] = [];
  /** Roughly how many moves the last paragraph had. */
  #paragraphSize = 0;
  #hasGameALine = false;

  constructor(game: Game<P>, contents: string | Uint8Array, file: string) {
    this.#game = game;
    this.#file = file;
    this.#words = vocabularyOf(game);
    this.#lines = withRowsNumbered(readLines(game, this.#words, contents));
    this.#fresh = { position: game.start, plies: 0 };
  }

  *records(): Generator<GameRecord> {
    for (const [index, line] of this.#lines.entries()) {
      for (const part of this.#withMovesApart(line)) {
        if (part.kind === 'moves') this.#addMoves(part, index);
        else this.#addRemark(part);
      }
      yield* this.#done.splice(0);
    }
    // Tags below the last game belong to it, unless they give a start position, which begins a new game.
    if (this.#gap.some(isStart)) this.#beginGame(this.#gap[0].number);
    this.#emptyGap();
    if (this.#builder) this.#done.push(this.#builder.finish());
    else this.#refuseProse();
    yield* this.#done;
  }

  /** In a file without moves, words that were taken for a title were probably meant as moves. */
  #refuseProse(): void {
    const prose = this.#lines.findLast(({ kind }) => kind === 'prose');
    if (!prose) return;
    const { start, notation } = this.#game;
    const examples = this.#game.moves(start).slice(0, 1);
    const hint = examples.map(
      (to) => ` Moves are written like "${notation.formatMove(start, to)}", with spaces between.`,
    );
    const reason = `there are no moves in it: ${quoted(prose.text)} was read as a title.${hint.join('')}`;
    throw new InputError('bad-file', reason, { file: this.#file, line: prose.number });
  }

  #reach(from: ScanState<P>, texts: readonly string[]): Reach {
    let state = from;
    let last;
    for (const text of texts) {
      const scan = scanLine(this.#game, this.#words, state, text);
      [state, last] = [scan.state, scan.tokens.at(-1)?.kind];
      if (last === 'fault' || last === 'result') break;
    }
    return { count: state.plies - from.plies, isAll: last !== 'fault' };
  }

  /** "Game 2: 19 13 18" is a heading and moves. A word that is really a move, such as "pass", is one. */
  #withMovesApart(line: RecordLine): RecordLine[] {
    if (line.kind !== 'heading' && line.kind !== 'prose') return [line];
    const { kind, number, text } = line;
    const state = this.#builder?.state ?? this.#fresh;
    if (kind === 'prose' && !text.includes(' ') && this.#reach(state, [text]).count > 0)
      return [{ kind: 'moves', number, text }];
    for (const { index } of text.slice(0, LONGEST_TITLE).matchAll(/(?<=[\s,;:])[^\s,;:]/g)) {
      const [title, rest] = [text.slice(0, index), plainText(text.slice(index))];
      if (this.#words.isProse(rest) || /^game\s*(no\.?|number|#)?\s*$/i.test(title)) continue;
      const fewest = kind === 'heading' && /:\s*$/.test(title) && !/\p{L}{3}/u.test(rest) ? 1 : FEWEST_MOVES;
      if ([this.#fresh, state].some((from) => this.#reach(from, [rest]).count >= fewest))
        return [
          { kind, number, text: title.replace(/[\s,;:-]+$/, '') },
          { kind: 'moves', number, text: rest },
        ];
    }
    return [line];
  }

  #addRemark(line: RecordLine): void {
    // Two starts, or two numbered headings, with no move between them mean that the first began a game without moves.
    if ([isStart, isNumberedHeading].some((test) => test(line) && this.#gap.some(test)))
      this.#beginGame(line.number);
    const builder = this.#builder;
    const isResult = line.kind === 'tag' && line.name === 'Result';
    if (isResult && builder?.hasMoves && !builder.hasResult && !this.#gap.some(isHead))
      builder.addRemark(line);
    else this.#gap.push(line);
  }

  #addMoves(line: RecordLine & { kind: 'moves' }, index: number): void {
    for (let { text } = line; /[^\s,;.|"]/.test(text);) {
      const verdict = this.#crossing({ ...line, text }, index);
      const size =
        text
          .slice(0, LONGEST_TITLE)
          .replace(/\d+[.)]|\(.*|\bin \d+/g, '')
          .match(/\d[^\s,;]*/g)?.length ?? 0;
      this.#paragraphSize = size + (this.#gap.length === 0 ? this.#paragraphSize : 0);
      if (verdict === 'new') {
        this.#hasGameALine = this.#gap.length === 0 && this.#builder?.isOneLine === true;
        this.#beginGame(line.number);
      }
      this.#emptyGap();
      const builder = this.#builder!;
      if (verdict === 'unsure')
        builder.warn(
          line.number,
          'these moves were read as going on with the game above. To begin another, put a line "game" before them.',
        );
      if (line.warning) builder.warn(line.number, line.warning);
      const scan = builder.state && scanLine(this.#game, this.#words, builder.state, text);
      if (scan) builder.addScan(scan, line.number);
      else builder.skip(line.number);
      if (!builder.state)
        return void (builder.isClosed ||=
          matchAt(this.#words.result, text, text.lastIndexOf(' ') + 1) !== undefined);
      text = scan!.rest.trimStart();
    }
  }

  #crossing(line: RecordLine, index: number): ReturnType<typeof crossing> {
    const [builder, gap] = [this.#builder, this.#gap];
    if (!builder || gap.some(isHead)) return 'new';
    if (!builder.hasMoves && !builder.isClosed) return 'same';
    const { state, isClosed, isOneLine } = builder;
    const ahead = gap.length === 0 ? [] : this.#lines.slice(index + 1, index + MAX_LINES_AHEAD);
    const end = ahead.findIndex(({ kind }) => kind !== 'moves');
    const paragraph = [line, ...(end < 0 ? ahead : ahead.slice(0, end))].map(({ text }) => text);
    return crossing({
      state,
      isOver: state !== undefined && this.#game.moves(state.position).length === 0,
      isClosed,
      isOneLine,
      hasGameALine: this.#hasGameALine,
      isSpacedOut: this.#paragraphSize < FEWEST_MOVES,
      gap,
      line,
      reach: (from = this.#fresh) => this.#reach(from, paragraph),
    });
  }

  /**
   * Ends the current game and begins another. Comments directly under the last move stay with the old game, unless the
   * new one would then have no title.
   */
  #beginGame(line: number): void {
    const boundary = this.#gap.findIndex((held) => held.kind === 'blank' || isHead(held));
    const isTitle = boundary < 0 || /^game$/i.test(this.#gap[boundary].text);
    const head = this.#gap.splice(this.#builder && !isTitle ? boundary : 0);
    this.#emptyGap();
    if (this.#builder) this.#done.push(this.#builder.finish());
    this.#builder = new RecordBuilder(
      this.#game,
      this.#file,
      head.find(({ kind }) => kind !== 'blank')?.number ?? line,
    );
    this.#gap = head;
    this.#emptyGap();
  }

  #emptyGap(): void {
    const builder = this.#builder;
    for (const line of this.#gap.splice(0)) {
      if (builder?.hasMoves && builder.state && line.kind === 'prose')
        this.#checkProse(builder, builder.state, line);
      builder?.addRemark(line);
    }
  }

  /** Words among the moves may be a mistyped move, or hide one. */
  #checkProse(builder: RecordBuilder<P>, state: ScanState<P>, { number, text }: RecordLine): void {
    const words = plainText(text)
      .split(/[\s,;:.]+/)
      .filter(Boolean);
    const move = words.find((word) => this.#reach(state, [word]).count > 0);
    if (move === undefined && words.length > 1) return;
    const doubt = move === undefined ? '' : `, though ${quoted(move)} could be a move`;
    builder.warn(
      number,
      `${quoted(text)} was read as a comment${doubt}. A "#" before it makes that certain.`,
    );
  }
}

/**
 * The games of a record file, one at a time. A move that cannot be played ends its record, and annotating
 * that record says why. Throws if the file holds no game at all.
 */
export function* readRecords<P>(
  game: Game<P>,
  contents: string | Uint8Array,
  file = 'record',
): Generator<GameRecord> {
  let isEmpty = true;
  const text = decodeText(contents);
  const format = formatOfFile(game, text, file);
  const records =
    format === 'list'
      ? new RecordReader(game, text, file).records()
      : (format === 'sgf' ? readSgf : readPgn)(game as Game, text, file);
  for (const record of records) {
    isEmpty = false;
    yield record;
  }
  if (isEmpty) throw new InputError('bad-file', 'there are no moves in it.', { file });
}

// Where one game ends and the next begins. A heading, a tag, a result or the move number 1 always begins a new game.
// After a blank line, a title or a line end, the moves are tried both as a continuation and as a new game, and the
// reading with more legal moves is taken.

/** Fewer moves than this could be one turn of a double-spaced game, or numbers in a title. */
const FEWEST_MOVES = 3;

/** How far some lines can be played. */
export interface Reach {
  readonly count: number;
  readonly isAll: boolean;
}

/** The game so far, and what comes next. */
export interface GameBoundary<P> {
  /** Undefined after a fault. */
  readonly state: ScanState<P> | undefined;
  readonly isOver: boolean;
  readonly isClosed: boolean;
  readonly isOneLine: boolean;
  /** Whether only a line end separated this game from a faultless one above it, which suggests one game to a line. */
  readonly hasGameALine: boolean;
  /** Whether the game's last paragraph was too short to be a game. */
  readonly isSpacedOut: boolean;
  /** The lines without moves that come between. */
  readonly gap: readonly RecordLine[];
  readonly line: RecordLine;
  /** Plays the paragraph that begins at `line`, from the given state or else from the start. */
  readonly reach: (from?: ScanState<P>) => Reach;
}

/**
 * Whether the next moves begin a new game. With `unsure` they continue the old one, although they would be legal in a
 * new one too.
 */
function crossing<P>(boundary: GameBoundary<P>): 'new' | 'same' | 'unsure' {
  const { state, isOver, gap, line, reach } = boundary;
  const verdict = (isNew: boolean): 'new' | 'same' => (isNew ? 'new' : 'same');
  const number = /^(\d+) ?[.):](?! ?\.)/.exec(line.text)?.[1];
  if (number !== undefined && !boundary.isClosed) return verdict(number === '1');
  const isApart = gap.length > 0;
  if (!isApart && !boundary.isOneLine && !isOver && !boundary.isClosed) return 'same';
  const anew = reach();
  if (anew.count === 0 && anew.isAll) return 'same';
  const isPlainBreak = isApart && !boundary.isSpacedOut;
  if (boundary.isClosed || (isOver && isPlainBreak)) return 'new';
  // After a fault the moves cannot be tried as a continuation, so only the layout of the file can part two games.
  const isParted =
    (isPlainBreak && gap.some(({ kind }) => kind === 'blank')) ||
    (boundary.isOneLine && boundary.hasGameALine);
  if (!state) return verdict(isParted && anew.count > 0);
  if (anew.count < (isPlainBreak ? 1 : FEWEST_MOVES)) return 'same';
  const onward = reach(state);
  if (!onward.isAll) return verdict(anew.count > onward.count);
  return anew.isAll && anew.count >= FEWEST_MOVES && gap.some(({ kind }) => kind === 'blank')
    ? 'unsure'
    : 'same';
}
