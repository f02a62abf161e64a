// Reads one line of moves. It plays them as it goes, because only the game can tell a move from a move number
// or a result, and because a game's moves may be spelled with spaces, commas or brackets.
import { attempt, InputError } from '../core/errors.ts';
import type { Game, MoveNotation } from '../core/game.ts';
import { forcedPass, notationOfStored } from '../core/move-lists.ts';
import { matchAt, plainText, type Vocabulary } from './vocabulary.ts';

/** How far a game has come. */
export interface ScanState<P> {
  readonly position: P;
  readonly plies: number;
  /** The last move number. */
  readonly number?: number;
  /** A move has been given to the wrong side, and a warning said so. */
  readonly isOutOfTurn?: boolean;
  /** The game has names of its own for points, but this record numbers the cells. Its first move decides that. */
  readonly isByCells?: boolean;
}

export interface Token {
  /** A `fault` is text that should be a move and is not a legal one. Nothing follows it, or a `result`. */
  readonly kind: 'move' | 'fault' | 'mark' | 'comment' | 'verdict' | 'result' | 'warning';
  readonly text: string;
  /** How many line ends come before it. */
  readonly row: number;
}

export interface Scan<P> {
  readonly tokens: readonly Token[];
  readonly state: ScanState<P>;
  /** What follows a result. */
  readonly rest: string;
}

const SEPARATORS = /(?:[\s,;|"“”]|(?:[-•:.]+|\*(?= +\S))(?=[\s,;]|$)|='?(?=")|'(?=\w))+/y;
const MOVE_NUMBER = /\d+ ?(?:\.+|\)|:)(?!\d+[.-]\d+\.)/y;
const MARK = /[!?][!?=]*|□/y;
const LINE_COMMENT = /(?:#|\/\/|%).*/y;
const WORD = /[^\s,;|"“”!?{(□]*[^\s,;|"“”!?{(□.]|\S/y;
const WORDS = /\p{L}[\p{L}'’ ,.!?-]*(?![^\s,;|"])/uy;
/** Such as "take 3". */
const WORD_AND_REST = /\p{L}+ +[^\s,;|"!?{(]+/uy;
/** Such as "14-9 x 5" or "north to hub". */
const SPACED_MOVE = /[^\s,;|"]+(?: +(?:[x×] *|(?:to|-) +)[^\s,;|"!?{(]+){1,2}/iy;
const MOVE_END = /$|[\s,;|"”!?{(□]|\.(?!\S)/y;
const CLAIM_WORD = /^(forced|loses|losing|wins|winning|draws|good|best|bad|weak|blunder|mistake|error)\b/i;
const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '(': ')', '[': ']' };

/** The end of the bracket that opens at `at`, or undefined if none does or it is never closed. */
function bracketEnd(text: string, at: number): number | undefined {
  const [opener, closer] = [text[at], CLOSERS[text[at]]];
  for (let i = at, depth = 0; closer && i < text.length; i++) {
    depth += text[i] === opener ? 1 : text[i] === closer ? -1 : 0;
    if (depth === 0) return i + 1;
  }
  return undefined;
}

class LineScanner<P> {
  readonly tokens: Token[] = [];
  state: ScanState<P>;
  readonly #game: Game<P>;
  readonly #words: Vocabulary;
  readonly #text: string;
  #at = 0;
  #row = 0;

  constructor(game: Game<P>, words: Vocabulary, state: ScanState<P>, text: string) {
    this.#game = game;
    this.#words = words;
    this.state = state;
    this.#text = text;
  }

  /** Returns the text that is left. */
  run(): string {
    while (!['fault', 'result'].includes(this.tokens.at(-1)?.kind ?? '')) {
      if (this.#take(this.#words.aside) || this.#take(SEPARATORS)) continue;
      if (this.#at === this.#text.length) break;
      const isRead =
        this.#moveNumber() ||
        this.#take(MARK, 'mark') ||
        this.#namedMove() ||
        this.#take(this.#words.result, 'result') ||
        this.#take(/\*$/y, 'result') ||
        this.#finalScore() ||
        this.#take(this.#words.verdict, 'verdict') ||
        this.#speaker() ||
        this.#startOfPath() ||
        this.#comment();
      if (!isRead) this.#otherMove();
    }
    return this.#text.slice(this.#at);
  }

  get #notation(): MoveNotation<P> {
    return this.state.isByCells ? this.#game.notation.byCells! : this.#game.notation;
  }

  #peek(pattern: RegExp, offset = 0): string | undefined {
    return matchAt(pattern, this.#text, this.#at + offset);
  }

  #advance(length: number, kind?: Token['kind'], text = this.#text.slice(this.#at, this.#at + length)): true {
    if (kind) this.tokens.push({ kind, text, row: this.#row });
    for (const end = this.#at + length; this.#at < end; this.#at++)
      if (this.#text[this.#at] === '\n') this.#row++;
    return true;
  }

  #take(pattern: RegExp, kind?: Token['kind']): boolean {
    const text = this.#peek(pattern);
    return text !== undefined && this.#advance(text.length, kind);
  }

  #play(position: P, length: number, typed?: string): true {
    const text = this.state.isByCells ? this.#game.notation.formatMove(this.state.position, position) : typed;
    this.state = { ...this.state, position, plies: this.state.plies + 1 };
    return this.#advance(length, 'move', text);
  }

  /** "13." is a move number, unless the game has none so far and it ends a sentence. */
  #moveNumber(): boolean {
    const label = this.#peek(MOVE_NUMBER);
    if (label === undefined) return false;
    const [number, { number: last, plies }] = [parseInt(label), this.state];
    const isDue =
      last === undefined
        ? [plies + 1, (plies >> 1) + 1].includes(number)
        : number === last || number === last + 1;
    const leadsMove =
      this.#peek(/[\s,;|"]*(?!\d+\.(?!\S))(?:\p{L}{0,3}\d|\.\.)/uy, label.length) !== undefined ||
      this.#peek(this.#words.speaker, label.length + 1) !== undefined;
    const leadsWord = isDue && this.#peek(/[\s,;|"]*[^\s\d]/y, label.length) !== undefined && plies === 0;
    if (last === undefined && !(leadsMove && (isDue || plies === 0)) && !leadsWord) return false;
    if (label.endsWith(':') && this.#peek(/\S/y, label.length) && this.#namedMove()) return true;
    if (!isDue && last !== undefined)
      this.#advance(
        0,
        'warning',
        `"${label}" was read as a move number, but is out of step. Is a move missing?`,
      );
    this.state = { ...this.state, number };
    return this.#advance(label.length);
  }

  /** The name of a side before a move. If it is the other side's turn, a move has probably been left out. */
  #speaker(): boolean {
    const label = this.#peek(this.#words.speaker);
    if (label === undefined) return false;
    const { position, isOutOfTurn } = this.state;
    const [named, turn] = [this.#words.sideNamed(label), this.#game.turn?.(position)];
    const isWrong = named !== undefined && turn !== undefined && named !== turn;
    if (isWrong && !isOutOfTurn && !this.#game.dictated?.(position)) {
      const { players } = this.#game;
      const doubt = `a move is given to ${players[named]} when ${players[turn]} is to move. Is one missing?`;
      this.#advance(0, 'warning', doubt);
      this.state = { ...this.state, isOutOfTurn: true };
    }
    return this.#advance(label.length);
  }

  /** Where a move is written as the position that it reaches, a game may be a path: "start -> hall -> pit". */
  #startOfPath(): boolean {
    const { position, plies } = this.state;
    if (plies > 0 || !this.#words.movesArePositions) return false;
    const name = plainText(this.#game.notation.format(position));
    const link = this.#text.startsWith(name, this.#at) ? this.#peek(/[-\s,;]|$/y, name.length) : undefined;
    return link !== undefined && name !== '' && this.#advance(name.length + link.length);
  }

  /** The longest name of a legal move that stands here. */
  #namedMove(): boolean {
    const { position } = this.state;
    const mayLink = this.#words.movesArePositions && this.#peek(this.#words.result) === undefined;
    let found: { name: string; length: number; next: P } | undefined;
    for (const next of this.#game.moves(position)) {
      const name = this.#notation.formatMove(position, next);
      const plain = /^[\w-]*$/.test(name) ? name : plainText(name);
      if (!this.#text.startsWith(plain, this.#at)) continue;
      const isLinked = mayLink && this.#peek(/-\S/y, plain.length) !== undefined;
      const length = plain.length + Number(isLinked);
      const isWhole = isLinked || this.#peek(MOVE_END, length) !== undefined;
      if (isWhole && length > (found?.length ?? 0)) found = { name, length, next };
    }
    return found !== undefined && this.#play(found.next, found.length, found.name);
  }

  /** A transcript may end with the count of the pieces, as in "33-31". */
  #finalScore(): boolean {
    const score =
      this.#game.diagram?.layout.naming === 'from-top' ? this.#peek(/\d+[-:]\d+(?!\S)/y) : undefined;
    return score !== undefined && this.#advance(score.length, 'result');
  }

  /** A move in any other spelling that the game reads, or else a fault. */
  #otherMove(): void {
    const word = this.#peek(WORD)!;
    const spellings = [word, this.#peek(WORD_AND_REST), this.#peek(SPACED_MOVE)];
    if (
      this.state.plies === 0 &&
      notationOfStored(this.#game, this.state.position, word) !== this.#game.notation
    )
      this.state = { ...this.state, isByCells: true };
    if (spellings.some((text) => text !== undefined && this.#parsedMove(text))) return;
    // Among other moves, a word of two digits is more likely a point that cannot be played than two columns.
    const isAlone = this.state.plies === 0 && word === this.#text;
    const split = ((word.length > 2 || isAlone) && this.#game.splitMoves?.(word)) || [];
    const end = this.#at + word.length;
    for (const move of split.length < 2 ? [word] : split) {
      this.#advance(this.#text.indexOf(move, this.#at) - this.#at);
      if (!this.#parsedMove(move) && !this.#moveAfterPass(move) && !this.#moveByCells(move))
        return void this.#advance(move.length, 'fault');
    }
    this.#advance(end - this.#at);
  }

  #parsedMove(text: string): boolean {
    const next = attempt(() => this.#notation.parseMove(this.state.position, text));
    return !(next instanceof InputError) && this.#play(next, text.length);
  }

  #moveAfterPass(text: string): boolean {
    const passed = forcedPass(this.#game, this.state.position);
    return passed !== undefined && this.#play(passed, 0, 'pass') && this.#parsedMove(text);
  }

  /** A first move that only the names of cells make legal, such as coordinates from the bottom left. */
  #moveByCells(text: string): boolean {
    const [{ byCells }, { position, plies }] = [this.#game.notation, this.state];
    if (plies > 0 || !byCells || attempt(() => byCells.parseMove(position, text)) instanceof InputError)
      return false;
    const doubt = 'this game was read with the cells numbered row by row, and a1 at the bottom left.';
    this.#advance(0, 'warning', doubt);
    this.state = { ...this.state, isByCells: true };
    return this.#parsedMove(text);
  }

  /** In brackets, after `#`, or in plain words. One unknown word is more likely a mistyped move. */
  #comment(): boolean {
    const end = bracketEnd(this.#text, this.#at);
    if (end !== undefined) {
      const inside = this.#text
        .slice(this.#at + 1, end - 1)
        .replace(/\s+/g, ' ')
        .trim();
      return this.#advance(end - this.#at, inside.startsWith('best:') ? undefined : 'comment', inside);
    }
    const marked = this.#peek(LINE_COMMENT);
    if (marked) return this.#advance(marked.length, 'comment', marked.replace(/^[#/%]+\s*/, ''));
    const words = this.#peek(WORDS)?.replace(/[ ,]+$/, '');
    if (words === undefined) return false;
    const isComment =
      CLAIM_WORD.test(words) || (/\p{L}{2} \p{L}|\p{L} \p{L}{2}/u.test(words) && this.#words.isProse(words));
    if (!isComment) return false;
    // In "better was 12", the 12 was not played.
    const isRunOn = words.includes(' ') && this.#peek(/ +\p{L}?\d+(?!\d*[.)])/uy, words.length) !== undefined;
    return !isRunOn && this.#advance(words.length, 'comment');
  }
}

/** `text` has been through `plainText`. */
export function scanLine<P>(game: Game<P>, words: Vocabulary, state: ScanState<P>, text: string): Scan<P> {
  const scanner = new LineScanner(game, words, state, text);
  const rest = scanner.run();
  return { tokens: scanner.tokens, state: scanner.state, rest };
}
