import type { InputError } from '../core/errors.ts';
import type { SgfNode } from './sgf/tree.ts';

/**
 * What a commentator says of a move: that it is best (`!`), is not (`?`), throws away a win or a draw (`??`),
 * has no equal, or wins, draws or loses.
 */
export type Claim = 'good' | 'bad' | 'blunder' | 'forced' | 'wins' | 'draws' | 'loses';

export interface RecordedMove {
  /** As the game's notation reads it. It need not be legal. */
  readonly text: string;
  readonly line?: number;
  readonly comments?: readonly string[];
  readonly claims?: readonly Claim[];
  /** PGN's numeric annotation glyphs. */
  readonly glyphs?: readonly number[];
  /** What programs embed in PGN's comments, such as `[%clk 0:03:00]`. */
  readonly commands?: readonly string[];
  /** Alternatives to the move, each as PGN movetext. They are kept, but not played. */
  readonly variations?: readonly string[];
}

/** One game as it was written down, from any format. */
export interface GameRecord {
  /** The name of the file, for messages. */
  readonly file?: string;
  /** Where the game begins in the file. */
  readonly line?: number;
  /** Such as `Title` and `Result`. A tag with the name of a side says who played it. */
  readonly tags: Readonly<Record<string, string>>;
  /** A position in the game's notation. By default, the game's start. */
  readonly start?: string;
  /** Those that come before the first move. */
  readonly comments?: readonly string[];
  readonly moves: readonly RecordedMove[];
  /** Where the reader had to choose between two readings. */
  readonly warnings?: readonly { readonly line: number; readonly message: string }[];
  /** Why the text after the last of `moves` could not be read. */
  readonly error?: InputError;
  /** For a game from a PGN file: its own text, from which whatever cannot be annotated is copied. */
  readonly source?: PgnSource;
  /** For a game from an SGF file: its whole tree. */
  readonly sgf?: SgfSource;
}

export interface SgfSource {
  readonly root: SgfNode;
  /** The node of each of the record's moves. A pass that the file leaves out has none. */
  readonly moveNodes: readonly (SgfNode | undefined)[];
  /** After how many plies the players exchanged colours and left the board as it was. */
  readonly sidesSwappedAt?: number;
  /** The text of a tree that could not be read to its end. */
  readonly broken?: string;
}

export interface PgnSource {
  /** The game as it was written. */
  readonly text: string;
  /** Where each of the record's moves begins in `text`, with its number. */
  readonly moveOffsets: readonly number[];
  /** Where the reading of moves stopped, at a null move or a fault. */
  readonly stopOffset?: number;
  /** The lines of `text` that begin with "%", which PGN reserves for the use of programs. */
  readonly escapes: readonly { readonly offset: number; readonly text: string }[];
  /** Text that belongs to no game, such as a heading. Only the last game has any `after` it. */
  readonly before: string;
  readonly after: string;
}

/** A list is any file of moves in the game's own notation. */
export type FileFormat = 'pgn' | 'pdn' | 'sgf' | 'list';

export const RECORD_FORMAT = 1;
export const MAX_RECORD_BYTES = 64 * 2 ** 20;

/** A record as text that `readRecords` reads back. Comments and claims are not written. */
export function formatRecord({ tags, start, moves }: GameRecord): string {
  const header = Object.entries({ Format: String(RECORD_FORMAT), ...tags, ...(start && { Start: start }) });
  const lines = header.map(([name, value]) => `[${name} ${JSON.stringify(value)}]`);
  return `${[...lines, ...moves.map(({ text }, ply) => `${ply + 1}. ${text}`)].join('\n')}\n`;
}

/** What a mark such as "!", "??" or "?=!" claims. "!?" claims nothing. */
export function claimsOfMark(mark: string): Claim[] {
  if (mark === '□') return ['forced'];
  if (/^!+$/.test(mark)) return ['good'];
  if (/^\?[?=]/.test(mark)) return ['blunder'];
  return mark.startsWith('?') ? ['bad'] : [];
}

/** The words that may lead up to a claim. Any others make the clause one about something else. */
const LEAD = /^(?:(?:this|that|which|and|but|it|is|was|an?|the|very|quite|clearly|probably|move) )*/;

const PHRASES: readonly (readonly [Claim, RegExp])[] = [
  ['forced', /^(forced(?! (win|mate|draw|loss))|only (move|defen[cs]e))\b/],
  ['loses', /^(loses|losing|(fatal|decisive) (move|mistake|error|blunder))\b/],
  ['wins', /^(wins|winning)\b/],
  ['draws', /^(draws|drawing)\b/],
  ['blunder', /^blunder\b/],
  ['bad', /^(bad|weak|poor|dubious|mistake|error|inaccuracy|inaccurate)\b/],
  ['good', /^(good|best|strong|excellent|brilliant|fine)( (move|play))?$/],
];

/** A clause that denies, supposes, or names a move is not a claim about the move that was played. */
const ELSEWHERE =
  /\d|n['’]t\b|\b(not|no|never|if|would|could|might|instead|else|other|otherwise|next|now|reply)\b/;

/** What a comment such as "forced" or "the losing move" claims. */
export function claimsOfComment(comment: string): Claim[] {
  const clauses = comment
    .toLowerCase()
    .split(/[.,;!?]/)
    .map((clause) => clause.trim().replace(LEAD, ''));
  const direct = clauses.filter((clause) => !ELSEWHERE.test(clause));
  return PHRASES.filter(([, phrase]) => direct.some((clause) => phrase.test(clause))).map(([claim]) => claim);
}
