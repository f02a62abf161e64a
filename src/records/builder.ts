import { attempt, InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { quoted } from '../text/words.ts';
import type { RecordLine } from './lines.ts';
import { claimsOfComment, claimsOfMark, RECORD_FORMAT, type Claim, type GameRecord } from './record.ts';
import type { Scan, ScanState } from './scan.ts';

const COLUMN_HEAD = /^(#|no\.?|ply|turn|move|side|player|(comment|note)s?)$/;
/** Such as "14-Sep", which was typed as 14-9. */
const DATE = /^(\d+-)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-\d+)?$/i;

interface PendingMove {
  readonly text: string;
  readonly line: number;
  readonly comments: string[];
  readonly claims: Claim[];
}

/** A record while it is being read. */
export class RecordBuilder<P> {
  /** Undefined after a fault, when the position is no longer known. */
  state: ScanState<P> | undefined;
  /** A result or a tag has said that no more moves belong to it. */
  isClosed = false;
  readonly #game: Game<P>;
  readonly #file: string;
  readonly #line: number;
  readonly #tags = new Map<string, string>();
  readonly #comments: string[] = [];
  readonly #moves: PendingMove[] = [];
  readonly #warnings: { line: number; message: string }[] = [];
  readonly #verdicts: { text: string; plies: number }[] = [];
  #start: string | undefined;
  #error: InputError | undefined;
  #unread: { first: number; last: number } | undefined;

  constructor(game: Game<P>, file: string, line: number) {
    this.#game = game;
    this.#file = file;
    this.#line = line;
    this.state = { position: game.start, plies: 0 };
  }

  get hasMoves(): boolean {
    return this.#moves.length > 0 || this.#unread !== undefined;
  }

  get hasResult(): boolean {
    return this.#tags.has('Result');
  }

  /** Whether its moves so far stand on one line. */
  get isOneLine(): boolean {
    return this.#unread === undefined && this.#moves[0]?.line === this.#moves.at(-1)?.line;
  }

  warn(line: number, message: string): void {
    this.#warnings.push({ line, message });
  }

  /** A line that holds no moves. The first words above a game are its title. */
  addRemark(line: RecordLine): void {
    if (line.kind === 'tag') this.#addTag(line.name, line.text, line.number);
    else if (/^(game)?$/i.test(line.text) || this.#isColumnHeads(line.text)) return;
    else if (!this.hasMoves && !this.#tags.has('Title')) this.#tags.set('Title', line.text);
    else this.#addComment(line.text);
  }

  addScan({ tokens, state }: Scan<P>, firstLine: number): void {
    this.state = state;
    for (const { kind, text, row } of tokens) {
      const line = firstLine + row;
      if (kind === 'move' || kind === 'fault') this.#moves.push({ text, line, comments: [], claims: [] });
      if (kind === 'fault') this.state = undefined;
      if (kind === 'fault' && DATE.test(text))
        this.warn(
          line,
          `a spreadsheet may have turned a move into the date ${quoted(text)}. Format its cells as text.`,
        );
      if (kind === 'mark') this.#addClaims(claimsOfMark(text));
      if (kind === 'comment') this.#addComment(text);
      if (kind === 'warning') this.warn(line, text);
      if (kind === 'verdict') this.#verdicts.push({ text, plies: this.#moves.length });
      if (kind === 'result') this.#addTag('Result', text, line);
    }
  }

  /** A line of moves that comes after a fault. */
  skip(line: number): void {
    this.#unread = { first: this.#unread?.first ?? line, last: line };
  }

  finish(): GameRecord {
    // A value after every move is Steele's output. One at the very end is the result.
    const [verdict, another] = this.#verdicts;
    if (verdict?.plies === this.#moves.length && !another && !this.#tags.has('Result'))
      this.#tags.set('Result', verdict.text);
    if (!this.hasMoves && this.#start === undefined && !this.#error) {
      const [comment] = this.#comments;
      this.warn(
        this.#line,
        `this game has no moves${comment ? `: ${quoted(comment)} was read as a comment` : ''}.`,
      );
    }
    if (this.#unread) {
      const { first, last } = this.#unread;
      this.warn(
        first,
        `the moves ${first === last ? 'on this line' : `from here to line ${last}`} follow a fault and were not read.`,
      );
    }
    return {
      file: this.#file,
      line: this.#line,
      tags: Object.fromEntries(this.#tags),
      start: this.#start,
      comments: this.#comments,
      moves: this.#moves,
      warnings: this.#warnings,
      error: this.#error,
    };
  }

  #isColumnHeads(text: string): boolean {
    const cells = text.toLowerCase().match(/[^\s,;|"]+/g) ?? [];
    const sides = this.#game.players.map((name) => name.toLowerCase());
    return cells.length > 1 && cells.every((cell) => COLUMN_HEAD.test(cell) || sides.includes(cell));
  }

  #addClaims(claims: readonly Claim[]): void {
    const held = this.#moves.at(-1)?.claims;
    held?.push(...claims.filter((claim) => !held.includes(claim)));
  }

  #addComment(text: string): void {
    (this.#moves.at(-1)?.comments ?? this.#comments).push(text);
    this.#addClaims(claimsOfComment(text));
  }

  #addTag(name: string, text: string, line: number): void {
    if (name === 'Start') return this.#setStart(text, line);
    if (name !== 'Format') this.#tags.set(name, text);
    if (name === 'Result' && this.hasMoves) this.isClosed = true;
    if (name === 'Variant') this.#checkVariant(text, line);
    if (name === 'Format' && Number(text) > RECORD_FORMAT)
      this.#fail(`the record has format ${text}, which needs a later release of Retrosolve.`, line);
  }

  #checkVariant(text: string, line: number): void {
    const { options } = this.#game;
    const settings = [...text.matchAll(/([\w-]+)=([^,\s]+)/g)];
    const other = settings.find(([, name, setting]) => options[name] !== setting);
    if (other)
      this.warn(line, `the record is of the variant ${quoted(text)}, but is not read with ${other[0]}.`);
  }

  #setStart(text: string, line: number): void {
    const position = this.state && attempt(() => this.#game.notation.parse(text));
    this.#start = position instanceof InputError ? undefined : text;
    if (position instanceof InputError) this.#fail(`bad start: ${position.reason}`, line);
    else this.state &&= { position: position as P, plies: 0 };
  }

  #fail(reason: string, line: number): void {
    this.#error ??= new InputError('bad-file', reason, { file: this.#file, line });
    this.state = undefined;
  }
}
