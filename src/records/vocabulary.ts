import { succeeds } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Player } from '../core/value.ts';

/** The patterns that depend on a game's own words. The expressions are sticky. */
export interface Vocabulary {
  /** A value as Steele prints it: "Draw", "Red in 9", "Black wins". */
  readonly verdict: RegExp;
  /** An end to the game: "1-0", "Red resigns", "draw agreed". */
  readonly result: RegExp;
  /** Steele's `*` line of best play, and his boards of `@`, `O` and `-`. */
  readonly aside: RegExp;
  /** The name of a side before its move. */
  readonly speaker: RegExp;
  /** Whether a move is written as the position that it reaches. */
  readonly movesArePositions: boolean;
  /** The side that a `speaker` names, if it is just one. */
  sideNamed(speaker: string): Player | undefined;
  /** Whether the text begins with a word that is none of these and cannot be a move. */
  isProse(text: string): boolean;
  /** Whether the text is a board, in rows joined by `/`, or is meant as one. */
  isPosition(text: string): boolean;
}

/** What `pattern`, which is sticky, matches at a place in the text. */
export function matchAt(pattern: RegExp, text: string, at = 0): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** One form for the many ways to type a dash, a space, a digit or a mark. */
export function plainText(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/(?<=[\p{L}\d]) *(?:-+>|→) *(?=[\p{L}\d])/gu, '-')
    .replace(/\bfrom +(?=\p{L}?\d+ +to +\p{L}?\d)/giu, '')
    .replace(/(?<=\d)(?: *-+ *| *> *| *to *)(?=\p{L}?\d)/giu, '-');
}

function isBoard<P>({ notation }: Game<P>, text: string): boolean {
  if (/^[BW]:[BW][^:]*:[BW]/.test(text)) return true;
  const rows = /^(?:[^\s/]+\/){2,}[^\s/]+(?=\s|$)/.exec(text)?.[0].split('/');
  if (!rows) return false;
  if (rows.some((row) => /[.#]/.test(row)) && rows.every((row) => /^[\p{L}.#]+$/u.test(row))) return true;
  return succeeds(() => notation.parse(text));
}

/** Whether the text begins with a move of one letter, such as a column. The "a" of "a fine game" is none. */
function beginsWithLetterMove<P>({ start, notation }: Game<P>, text: string): boolean {
  const letter = /^(?![ai] +\p{L}{2})\p{L}(?=[\s,;|!?]|$)/iu.exec(text)?.[0];
  return letter !== undefined && succeeds(() => notation.parseMove(start, letter));
}

function sideNamed(players: readonly string[], speaker: string): Player | undefined {
  const typed = speaker
    .replace(/^player (?=\S)/i, '')
    .replace(/(?: player)?(?: *:| +(?:plays|drops|moves))?$/i, '')
    .toLowerCase();
  const sides = ([0, 1] as const).filter((side) => players[side].toLowerCase().startsWith(typed));
  return sides.length === 1 ? sides[0] : undefined;
}

function escaped(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export function vocabularyOf<P>(game: Game<P>): Vocabulary {
  const names = [...game.players, 'First', 'Second'].map(escaped);
  const side = `(?:player )?(?:${names.join('|')})(?: player|['’] side)?`;
  const value = `(?:draw|${side} +(?:(?:wins +)?in +\\d+(?: pl(?:y|ies))?|wins?|has won|won))`;
  const sticky = (source: string): RegExp => new RegExp(`(?:${source})(?![\\p{L}\\d])`, 'iuy');
  const verdict = sticky(value);
  const result = sticky(
    `1-0|0-1|1[/⁄]2-1[/⁄]2|0\\.5-0\\.5|(?:and )?(?:${side} +)?resign(?:s|ed)|draw agreed|drawn|draw by \\p{L}+`,
  );
  const aside = sticky(`\\* *(?:[^\\s!]+!+ *)+${value}|(?:[-@O] +){8,}[-@O]|^(?:[-@O] *){3,}$`);
  const initial = `(?:${game.players.map((name) => escaped(Array.from(name)[0])).join('|')}) *:`;
  const speaker = sticky(
    `(?:${side}(?: *:| +(?:plays|drops|moves))?|${initial})(?=[\\s,;|"]+\\p{L}{0,3}\\d)`,
  );
  const { start, notation } = game;
  const firstMoves = game.moves(start).map((next) => notation.formatMove(start, next));
  const movesAreWords = firstMoves.some((name) => /^\p{L}+(\s|$)/u.test(name));
  const movesAreBoards = firstMoves.some((name) => name.includes('/'));
  const isProse = (text: string): boolean =>
    /^["“]?(\p{L}[\p{L}'’.&/-]*([\s,;:!?"]|$)|\d{4}\b|\d\d?[./]\d\d?[./]\d\d)/u.test(text) &&
    !movesAreWords &&
    !game.splitMoves?.(text.split(/\s/)[0]) &&
    !beginsWithLetterMove(game, text) &&
    [verdict, result, aside, speaker].every((pattern) => matchAt(pattern, text) === undefined);
  return {
    verdict,
    result,
    aside,
    speaker,
    movesArePositions: firstMoves.length > 0 && firstMoves[0] === notation.format(game.moves(start)[0]),
    sideNamed: (text) => sideNamed(game.players, text),
    isProse,
    isPosition: (text) => !movesAreBoards && isBoard(game, text),
  };
}
