import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import {
  claimsOfComment,
  claimsOfMark,
  type GameRecord,
  type PgnSource,
  type RecordedMove,
} from '../record.ts';
import { objectionToTag, requireMovetext } from './dialect.ts';
import { GLYPH_MARKS, pgnTextOf, tokensOf, type PgnToken } from './tokens.ts';
import { bracedText } from './write.ts';

const COMMAND = /\[%[^[\]]*\] ?/g;
const LIKE_A_MOVE = { pgn: /[a-l][1-9]|^[O0]-[O0]/i, pdn: /\d[-x][a-l]?\d/ };
const LIKE_A_VARIATION = { pgn: /[a-l][1-9]|[O0]-[O0]|--|Z0/, pdn: LIKE_A_MOVE.pdn };
/** A pass, as ChessBase and others write it. */
const NULL_MOVE = /^(--|Z0|@@@@|null)$/i;
/** The tags that a game is read by, in whichever letter case they come. */
const KNOWN_TAGS = ['FEN', 'Result', 'Variant', 'GameType', 'White', 'Black'];

interface PgnRecordBuilderMove {
  readonly text: string;
  readonly line: number;
  readonly comments: string[];
  readonly glyphs: number[];
  readonly variations: string[];
}

function finished(move: PgnRecordBuilderMove): RecordedMove {
  const marks = move.glyphs.flatMap((glyph) => claimsOfMark(GLYPH_MARKS[glyph] ?? ''));
  const commands = move.comments.flatMap((comment) => comment.match(COMMAND) ?? []);
  const comments = move.comments.map((comment) => comment.replace(COMMAND, '').trim()).filter(Boolean);
  const claims = [...new Set([...marks, ...comments.flatMap((comment) => claimsOfComment(comment))])];
  return { ...move, comments, commands: commands.map((command) => command.trim()), claims };
}

/** One game while it is being read. */
class PgnRecordBuilder {
  /** Its range in the text of the file. */
  readonly begin: number;
  end: number;
  readonly #game: Game;
  readonly #format: 'pgn' | 'pdn';
  readonly #file: string;
  readonly #text: string;
  readonly #line: number;
  /** The offset of the move number that precedes the next move, if there is one. */
  #numberAt: number | undefined;
  #stopAt: number | undefined;
  readonly #moveOffsets: number[] = [];
  readonly #escapes: { offset: number; text: string }[] = [];
  readonly #tags = new Map<string, string>();
  readonly #comments: string[] = [];
  readonly #moves: PgnRecordBuilderMove[] = [];
  #error: InputError | undefined;
  #nullMoveLine: number | undefined;
  #hasMovetext = false;
  #hasEnded = false;
  /** The outermost variation that is open. */
  #variation:
    { readonly line: number; readonly begin: number; readonly words: string[]; depth: number } | undefined;

  constructor(game: Game, file: string, text: string, { line, begin }: PgnToken) {
    this.#game = game;
    this.#format = requireMovetext(game).name;
    this.#file = file;
    this.#text = text;
    this.#line = line;
    this.begin = this.end = begin;
  }

  /** Words before or between games, such as the heading of a web page, are no game. */
  get isGame(): boolean {
    return this.#tags.size > 0 || this.#moves.some(({ text }) => LIKE_A_MOVE[this.#format].test(text));
  }

  /** Whether a token belongs to the next game. */
  endsBefore({ kind, text, name }: PgnToken): boolean {
    if (kind === 'tag') return this.#hasMovetext || this.#tags.has(spellingOf(name!));
    if (this.#hasEnded) return kind === 'move' || kind === 'number';
    const startsAfresh = kind === 'number' && text === '1.' && !this.#variation;
    return startsAfresh && (this.#nullMoveLine !== undefined || this.#moves.length > (this.isGame ? 1 : 0));
  }

  add(token: PgnToken): void {
    const { kind, text, line } = token;
    this.#hasMovetext ||= kind === 'move' || kind === 'number' || kind === 'result';
    if (kind === 'tag') this.#addTag(spellingOf(token.name!), text, line);
    else if (kind === 'fault') this.#fail(text, line);
    else if (this.#variation) this.#addToVariation(this.#variation, token);
    else if (kind === 'result') this.#addResult(text);
    else if (kind === 'move' && NULL_MOVE.test(text)) this.#nullMoveLine ??= line;
    else if (!this.#error && !this.#nullMoveLine) this.#addToMainLine(token);
    if (this.#error || this.#nullMoveLine)
      this.#stopAt ??= this.#variation?.begin ?? this.#numberAt ?? token.begin;
    this.#numberAt = kind === 'number' ? (this.#numberAt ?? token.begin) : undefined;
    for (const [escape] of this.#text.slice(this.end, token.begin).matchAll(/^%.*/gm))
      this.#escapes.push({ offset: this.end - this.begin, text: escape });
    this.end = token.end;
  }

  finish(aside: Pick<PgnSource, 'before' | 'after'>): GameRecord {
    if (this.#variation) this.#fail('this "(" is never closed', this.#variation.line);
    const stopAt = this.#stopAt ?? this.#variation?.begin;
    return {
      file: this.#file,
      line: this.#line,
      tags: Object.fromEntries(this.#tags),
      start: this.#tags.get('FEN') || this.#game.pgn?.start,
      comments: this.#comments,
      moves: this.#moves.map(finished),
      error: this.#error,
      warnings: this.#nullMoveLine
        ? [{ line: this.#nullMoveLine, message: 'a null move ends the analysis of this game.' }]
        : undefined,
      source: {
        text: this.#text.slice(this.begin, this.end).trimEnd(),
        moveOffsets: this.#moveOffsets,
        stopOffset: stopAt === undefined ? undefined : stopAt - this.begin,
        escapes: this.#escapes,
        ...aside,
      },
    };
  }

  #addTag(name: string, text: string, line: number): void {
    this.#tags.set(name, text);
    const objection = objectionToTag(this.#game, name, text);
    if (objection) this.#fail(objection, line);
  }

  #addToMainLine({ kind, text, line, begin }: PgnToken): void {
    const last = this.#moves.at(-1);
    if (kind === 'move') {
      this.#moves.push({ text, line, comments: [], glyphs: [], variations: [] });
      this.#moveOffsets.push((this.#numberAt ?? begin) - this.begin);
    }
    if (kind === 'comment' && text !== '') (last?.comments ?? this.#comments).push(text);
    if (kind === 'glyph' && last) last.glyphs.push(Number(text.slice(1)));
    else if (kind === 'glyph') this.#comments.push(text);
    if (kind === 'open') this.#variation = { line, begin, words: [], depth: 1 };
    if (kind === 'close') this.#fail('this ")" closes nothing', line);
  }

  #addToVariation(variation: { words: string[]; depth: number }, { kind, text }: PgnToken): void {
    variation.depth += kind === 'open' ? 1 : kind === 'close' ? -1 : 0;
    if (variation.depth > 0) return void variation.words.push(kind === 'comment' ? bracedText(text) : text);
    this.#variation = undefined;
    const words = variation.words.join(' ').replaceAll('( ', '(').replaceAll(' )', ')');
    const last = this.#moves.at(-1);
    // Text in parentheses is a variation only if it follows a move and contains one. Otherwise it is a comment.
    if (last && LIKE_A_VARIATION[this.#format].test(words)) last.variations.push(words);
    else if (words !== '') (last?.comments ?? this.#comments).push(words);
  }

  #addResult(result: string): void {
    this.#hasEnded = true;
    if (!this.#tags.has('Result') && result !== '*') this.#tags.set('Result', result);
  }

  #fail(reason: string, line: number): void {
    this.#error ??= new InputError('bad-file', `${reason}.`, { file: this.#file, line });
  }
}

function spellingOf(tag: string): string {
  return KNOWN_TAGS.find((known) => known.toLowerCase() === tag.toLowerCase()) ?? tag;
}

function* buildersOf(game: Game, text: string, file: string): Generator<PgnRecordBuilder> {
  let builder: PgnRecordBuilder | undefined;
  for (const token of tokensOf(text, requireMovetext(game).name)) {
    if (builder?.endsBefore(token)) {
      yield builder;
      builder = undefined;
    }
    (builder ??= new PgnRecordBuilder(game, file, text, token)).add(token);
  }
  if (builder) yield builder;
}

/** Stray full stops and commas after a game are not worth keeping. */
function asideOf(text: string): string {
  return text.replace(/^[\s,.…]+/, '').trimEnd();
}

/** The games of a PGN or PDN file, one at a time. A fault ends only its own game. */
export function* readPgn(game: Game, contents: string | Uint8Array, file: string): Generator<GameRecord> {
  const text = pgnTextOf(contents);
  // Each game is yielded only when the next begins, because any text after the last game is attached to that game.
  let waiting: PgnRecordBuilder | undefined;
  let before = '';
  for (const builder of buildersOf(game, text, file)) {
    if (!builder.isGame) continue;
    if (waiting) yield waiting.finish({ before, after: '' });
    before = asideOf(text.slice(waiting?.end ?? 0, builder.begin));
    waiting = builder;
  }
  if (waiting) yield waiting.finish({ before, after: asideOf(text.slice(waiting.end)) });
}
