// What tells the PGN of one game from another's, and PGN from PDN.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { MovetextFormat } from '../../core/record-formats.ts';
import { listed, quoted } from '../../text/words.ts';

/** The `Variant` tags that say no more than that the game is chess. */
const PLAIN_CHESS = ['standard', 'normal', 'chess', 'classical'];
/** The board of each of PDN's game types, where it is not 8×8. */
const PDN_BOARDS: Readonly<Record<string, string>> = { 20: '10×10', 27: '12×12', 40: '10×10', 41: '10×8' };

export function movetextFormatOf<P>({ pgn, notation, recordFormat }: Game<P>): MovetextFormat<P> | undefined {
  if (!pgn) return recordFormat?.name === 'sgf' ? undefined : recordFormat;
  return {
    name: 'pgn',
    variants: PLAIN_CHESS,
    formatFen: (position) => notation.format(position),
    formatMove: (from, to) => notation.formatMove(from, to),
  };
}

export function requireMovetext<P>(game: Game<P>, name?: 'pgn' | 'pdn'): MovetextFormat<P> {
  const format = movetextFormatOf(game);
  if (format && format.name === (name ?? format.name)) return format;
  throw new InputError(
    'not-applicable',
    `the games of ${game.title} cannot be written as ${(name ?? 'pgn').toUpperCase()}.`,
  );
}

function boardOf<P>({ diagram }: Game<P>): string {
  return `${diagram?.layout.grid?.width}×${diagram?.layout.grid?.height}`;
}

function squeezed(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

/** Why a game with this tag is not one of this variant, if it is not. */
export function objectionToTag<P>(game: Game<P>, name: string, text: string): string | undefined {
  const { name: format, variants } = requireMovetext(game);
  if (name === 'GameType') {
    const [type, , width, height] = text.split(',').map((part) => part.trim());
    const board = height ? `${width}×${height}` : (PDN_BOARDS[type] ?? '8×8');
    if (format !== 'pdn')
      return type === '0'
        ? undefined
        : `the GameType ${quoted(text)} is a game of draughts, not ${game.title}`;
    if (!variants.includes(type))
      return `the GameType ${quoted(text)} has other rules than ${game.title}, which is ${listed(variants, 'or')}`;
    return board === boardOf(game)
      ? undefined
      : `the GameType ${quoted(text)} has the size ${board}, and this board is ${boardOf(game)}`;
  }
  if (name !== 'Variant' || format === 'pdn') return undefined;
  const known = [
    '',
    'fromposition',
    game.title,
    ...variants,
    ...(variants.includes('standard') ? PLAIN_CHESS : []),
  ];
  return known.map(squeezed).includes(squeezed(text))
    ? undefined
    : `the variant ${quoted(text)} has other rules`;
}

/** The tags by which a file says what game it holds. */
export function variantTags<P>(game: Game<P>): Record<string, string> {
  const { name, variants } = requireMovetext(game);
  if (name === 'pgn') return variants[0] === 'standard' ? {} : { Variant: variants[0] };
  const { width, height } = game.diagram!.layout.grid!;
  const type = variants.find((one) => !objectionToTag(game, 'GameType', one));
  const starter = /^white$/i.test(game.players[0]) ? 'W' : 'B';
  return {
    GameType: type ?? `${variants[0]},${starter},${width},${height},${starter === 'W' ? 'N2' : 'N1'},0`,
  };
}
