// Cuts a file into games. A heading, a tag, a result or the move number 1 always ends one. A blank line or a
// comment may, and then the moves that follow decide: they go to the reading in which more of them are legal.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { quoted } from '../core/words.ts';
import { Draft } from './draft.ts';
import { readLines, type Line } from './lines.ts';
import type { GameRecord } from './record.ts';
import { scanLine, type Standing } from './scan.ts';
import { vocabularyOf, type Vocabulary } from './vocabulary.ts';

/** Fewer moves than this could be one turn of a double-spaced game, or numbers in a title. */
const FEWEST_MOVES = 3;
const MOST_LINES_AHEAD = 30;

class Reader<P> {
  readonly #game: Game<P>;
  readonly #file: string;
  readonly #words: Vocabulary;
  readonly #lines: readonly Line[];
  readonly #fresh: Standing<P>;
  #draft: Draft<P> | undefined;
  /** The lines since the last moves, which may belong to this game or to the next. */
  #gap: Line[] = [];
  #done: GameRecord[] = [];

  constructor(game: Game<P>, contents: string | Uint8Array, file: string) {
    this.#game = game;
    this.#file = file;
    this.#words = vocabularyOf(game);
    this.#lines = readLines(game, this.#words, contents);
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
    // Tags below the last game are its own, unless they set up a position.
    if (this.#gap.some((line) => line.kind === 'tag' && line.name === 'Start'))
      this.#beginGame(this.#gap[0].number);
    this.#emptyGap();
    if (this.#draft) this.#done.push(this.#draft.finish());
    yield* this.#done;
  }

  /** "Game 2: 19 13 18" is a heading and moves. Prose that is really a move, such as "pass", is moves. */
  #withMovesApart(line: Line): Line[] {
    if (line.kind !== 'heading' && line.kind !== 'prose') return [line];
    const { number, text } = line;
    const asMoves = (moves: string): Line => ({ number, kind: 'moves', text: moves });
    const standing = this.#draft?.standing ?? this.#fresh;
    if (line.kind === 'prose' && /^\S+$/.test(text) && this.#legalMoves(standing, [line]).count > 0)
      return [asMoves(text)];
    for (const { index } of text.slice(0, 200).matchAll(/(?<=[\s,;:])[^\s,;:]/g)) {
      const rest = asMoves(text.slice(index));
      if (
        /^game\s*(no\.?|number|#)?\s*$/i.test(text.slice(0, index)) &&
        this.#legalMoves(this.#fresh, [asMoves(rest.text.replace(/^\d+/, ''))]).count >= FEWEST_MOVES
      )
        continue;
      if (this.#words.isProse(rest.text)) continue;
      if ([this.#fresh, standing].some((from) => this.#legalMoves(from, [rest]).count >= FEWEST_MOVES))
        return [{ ...line, text: text.slice(0, index).replace(/[\s,;:-]+$/, '') }, rest];
    }
    return [line];
  }

  #addRemark(line: Line): void {
    const isSetUp = (held: Line): boolean => held.kind === 'tag' && held.name === 'Start';
    if ((line.kind === 'heading' || isSetUp(line)) && this.#gap.some(isSetUp) && !/^game$/i.test(line.text)) {
      const isSecondGame = isSetUp(line) || this.#gap.some(({ kind }) => kind === 'heading');
      if (isSecondGame) this.#beginGame(line.number);
    }
    const isResult = line.kind === 'tag' && line.name === 'Result' && this.#draft?.hasMoves;
    const isOwn = isResult && !this.#gap.some(({ kind }) => kind === 'tag' || kind === 'heading');
    if (isOwn && !this.#draft!.isClosed && !this.#draft!.hasResult) this.#draft!.addRemark(line);
    else this.#gap.push(line);
  }

  #addMoves(line: Line & { kind: 'moves' }, index: number): void {
    for (let text = line.text; /[^\s,;.|"]/.test(text);) {
      const part = { ...line, text };
      if (this.#beginsGame(part, index)) this.#beginGame(line.number);
      this.#emptyGap();
      const draft = this.#draft!;
      if (line.warning) draft.warn(line.number, line.warning);
      if (!draft.standing) return draft.skip(line.number);
      const scan = scanLine(this.#game, this.#words, draft.standing, text);
      draft.addScan(scan, line.number);
      text = draft.standing ? scan.rest : '';
    }
  }

  /** How many moves of these lines are legal from a standing, and whether that is all of them. */
  #legalMoves(from: Standing<P>, lines: readonly Line[]): { count: number; isAll: boolean } {
    let standing = from;
    for (const { text } of lines) {
      const scan = scanLine(this.#game, this.#words, standing, text);
      standing = scan.standing;
      const last = scan.tokens.at(-1)?.kind;
      if (last === 'fault' || last === 'result')
        return { count: standing.plies - from.plies, isAll: last === 'result' };
    }
    return { count: standing.plies - from.plies, isAll: true };
  }

  #beginsGame(line: Line, index: number): boolean {
    const draft = this.#draft;
    if (!draft) return true;
    if (this.#gap.some(({ kind }) => kind === 'heading' || kind === 'tag')) return true;
    if (!draft.hasMoves && !draft.isClosed) return false;
    const alone = this.#legalMoves(this.#fresh, [line]);
    if (alone.count === 0 && alone.isAll) return false;
    if (draft.isClosed || /^1 ?[.):](?! ?\.)/.test(line.text))
      return draft.isClosed || draft.standing?.plies !== 1;
    if (/^\d+ ?[.):]/.test(line.text)) return false;
    const isOver = draft.standing !== undefined && this.#game.moves(draft.standing.position).length === 0;
    if (this.#gap.length === 0 && !draft.isOneLine && !isOver) return false;
    const ahead = this.#gap.length === 0 ? [] : this.#lines.slice(index + 1, index + MOST_LINES_AHEAD);
    const end = ahead.findIndex(({ kind }) => kind !== 'moves');
    const paragraph = [line, ...(end < 0 ? ahead : ahead.slice(0, end))];
    if (isOver && this.#gap.length > 0) return true;
    const anew = this.#legalMoves(this.#fresh, paragraph);
    if (!draft.standing)
      return (
        anew.count >= (this.#gap.length > 0 && paragraph.length > 1 ? 1 : FEWEST_MOVES) ||
        (anew.count > 0 && !anew.isAll && draft.isOneLine)
      );
    if (anew.count < FEWEST_MOVES) return false;
    const onward = this.#legalMoves(draft.standing, paragraph);
    if (onward.isAll && anew.isAll && this.#gap.some(({ kind }) => kind === 'blank'))
      draft.warn(
        line.number,
        'these moves were read as going on with the game above. To begin another, put a line "game" before them.',
      );
    return !onward.isAll && anew.count > onward.count;
  }

  /** Comments directly under a game's last move stay with it, if more of the gap is left for the next. */
  #beginGame(line: number): void {
    const boundary = this.#gap.findIndex(
      ({ kind }) => kind === 'blank' || kind === 'heading' || kind === 'tag',
    );
    const isTitled = boundary >= 0 && /^game$/i.test(this.#gap[boundary].text);
    const head = this.#gap.splice(this.#draft && boundary >= 0 && !isTitled ? boundary : 0);
    this.#emptyGap();
    if (this.#draft) this.#done.push(this.#draft.finish());
    this.#draft = new Draft(
      this.#game,
      this.#file,
      head.find(({ kind }) => kind !== 'blank')?.number ?? line,
    );
    this.#gap = head;
    this.#emptyGap();
  }

  #emptyGap(): void {
    const draft = this.#draft;
    for (const line of this.#gap.splice(0)) {
      if (draft?.hasMoves && draft.standing && line.kind === 'prose')
        this.#checkProse(draft, draft.standing, line);
      draft?.addRemark(line);
    }
  }

  #checkProse(draft: Draft<P>, standing: Standing<P>, line: Line): void {
    const words = line.text.split(/[\s,;:.]+/);
    const move = words.find((text) => this.#legalMoves(standing, [{ ...line, text }]).count > 0);
    if (move === undefined && words.length > 1) return;
    const doubt = move === undefined ? '' : `, though ${quoted(move)} could be a move`;
    draft.warn(
      line.number,
      `${quoted(line.text)} was read as a comment${doubt}. A "#" before it makes that certain.`,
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
  for (const record of new Reader(game, contents, file).records()) {
    isEmpty = false;
    yield record;
  }
  if (isEmpty) throw new InputError('bad-file', 'there are no moves in it.', { file });
}
