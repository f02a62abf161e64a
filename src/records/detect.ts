// Tells the format of a record file from its content.
import { attempt, InputError, refuseFile } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { notationOfStored } from '../core/move-lists.ts';
import { movetextFormatOf } from './pgn/dialect.ts';
import { readPgn } from './pgn/read.ts';
import type { FileFormat } from './record.ts';
import { TREE_START } from './sgf/tree.ts';

/** So much of a file decides. */
const HEAD_LENGTH = 20_000;
/** Tags that only a plain list has. `formatRecord` begins with the first. */
const LIST_TAG = /^\s*(\[(Format|Start|Position) +"|(Start|Position) *:)/im;
const MOVETEXT_SIGN = /^\s*\[\s*\w+\s*["“]|\(\s*\d+\s*\./m;

/** A list that was typed with tags looks like PGN. Its first move tells whether it numbers the cells. */
function beginsByCells<P>(game: Game<P>, head: string, file: string): boolean {
  const [record] = readPgn(game as Game, head, file);
  const start = record?.start === undefined ? game.start : attempt(() => game.notation.parse(record.start!));
  const first = record?.moves.at(0)?.text;
  return (
    first !== undefined &&
    !(start instanceof InputError) &&
    notationOfStored(game, start, first) !== game.notation
  );
}

export function formatOfFile<P>(game: Game<P>, text: string, file: string): FileFormat {
  const head = text.slice(0, HEAD_LENGTH);
  if (/^\s*\[Format "\d+"\]/.test(head)) return 'list';
  if (TREE_START.test(head)) return 'sgf';
  if (game.pgn) return 'pgn';
  const format = movetextFormatOf(game)?.name;
  if (!format && /^\s*\[GameType +"\d/m.test(head))
    refuseFile(`it is a PDN file, and ${game.title} has no GameType in PDN.`, { file });
  return format && MOVETEXT_SIGN.test(head) && !LIST_TAG.test(head) && !beginsByCells(game, head, file)
    ? format
    : 'list';
}
