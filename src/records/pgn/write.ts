import type { Game } from '../../core/game.ts';
import { wrapped } from '../../text/words.ts';
import type { GameRecord, RecordedMove } from '../record.ts';
import { requireMovetext } from './dialect.ts';

/** The seven tags that every game has, in their order, with what stands for "unknown". */
const ROSTER = { Event: '?', Site: '?', Date: '????.??.??', Round: '?', White: '?', Black: '?', Result: '*' };
const RESULTS = ['1-0', '0-1', '1/2-1/2', '2-0', '0-2', '1-1', '0-0'];
const MAX_COLUMNS = 79;
/** No line begins with "%" or "[", which readers take for an escape or a tag, and no `[%command]` is split. */
const BREAKS = /(?<!\[%\w{1,20}) (?![%[])/;

/** A comment. PGN has no way to put a closing brace in one. */
export function bracedText(words: string): string {
  return `{${words.replaceAll('}', ')').replaceAll('{', '(')}}`;
}

/** The number of plies before a record's start. Where positions do not count moves, its `fen` may. */
export function firstPlyOf<P>(game: Game<P>, start: P, fen = ''): number {
  const number = game.pgn?.moveNumber(start) ?? Number(/(?: \d+ |:F)([1-9]\d{0,3})$/.exec(fen)?.[1] ?? 1);
  return 2 * (number - 1) + (game.turn?.(start) ?? 0);
}

/** Legal moves in the game's notation, as its PGN or PDN has them. */
export function respelled<P>(game: Game<P>, start: P, moves: readonly string[]): string[] {
  const format = requireMovetext(game);
  let position = start;
  return moves.map((move) => {
    const from = position;
    position = game.notation.parseMove(from, move);
    return format.formatMove(from, position);
  });
}

/** Moves with their numbers. The first is ply `firstPly` of the game, where White's first move is ply 0. */
export function movetextOf(moves: readonly RecordedMove[], firstPly: number): string {
  let needsNumber = true;
  const turns = moves.map(({ text, glyphs = [], commands = [], comments = [], variations = [] }, i) => {
    const braced = [...commands, ...comments];
    const ply = firstPly + i;
    const number = `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? '.' : '...'}`;
    const words = [
      ...(needsNumber || ply % 2 === 0 ? [number] : []),
      text,
      ...glyphs.map((glyph) => `$${glyph}`),
      ...(braced.length > 0 ? [bracedText(braced.join(' '))] : []),
      ...variations.map((variation) => `(${variation})`),
    ];
    needsNumber = braced.length + variations.length > 0;
    return words.join(' ');
  });
  return turns.join(' ');
}

/**
 * One game in PGN's export format, with the blank line that follows it. `rest` is movetext that is copied as it stands, and
 * takes the place of the result.
 */
export function formatPgn(
  { tags, start, comments = [], moves }: GameRecord,
  firstPly: number,
  rest?: string,
): string {
  const result = RESULTS.includes(tags.Result) ? tags.Result : '*';
  const { SetUp: _setUp, FEN: _fen, ...others } = tags;
  const all = {
    ...ROSTER,
    ...others,
    Result: tags.Result || result,
    ...(start && { SetUp: '1', FEN: start }),
  };
  const header = Object.entries(all).map(([name, value]) => `[${name} "${value.replace(/["\\]/g, '\\$&')}"]`);
  const preface = comments.length > 0 ? bracedText(comments.join(' ')) : '';
  const movetext = [preface, movetextOf(moves, firstPly), rest === undefined && result]
    .filter(Boolean)
    .join(' ');
  const lines = [...wrapped(movetext, MAX_COLUMNS, BREAKS), rest].filter(Boolean);
  return `${[...header, '', ...lines].join('\n')}\n\n`;
}
