// A game that was just played, in the format of its players' files.
import type { Game } from '../core/game.ts';
import { requireMovetext, variantTags } from './pgn/dialect.ts';
import { firstPlyOf, formatPgn, respelled } from './pgn/write.ts';
import { formatRecord, type FileFormat, type GameRecord } from './record.ts';
import { requireSgf } from './sgf/points.ts';
import { formatTree } from './sgf/tree.ts';
import { treeOf } from './sgf/write.ts';

/** A record whose moves are legal, as text that `readRecords` reads back. Throws if the game has no such format. */
export function writeRecord<P>(game: Game<P>, record: GameRecord, format: FileFormat): string {
  if (format === 'list') return formatRecord(record);
  const start = record.start === undefined ? game.start : (game.pgn ?? game.notation).parse(record.start);
  const moves = record.moves.map(({ text }) => text);
  if (format === 'sgf') {
    requireSgf(game);
    return formatTree((record.sgf ?? treeOf(game, record, start, moves)).root);
  }
  const movetext = requireMovetext(game, format);
  const { Variant: _variant, ...tags } = record.tags;
  const fen = movetext.formatFen(start);
  const isUsual = game.pgn ? fen === game.pgn.start : game.key(start) === game.key(game.start);
  return formatPgn(
    {
      ...record,
      tags: { ...variantTags(game), ...tags },
      start: isUsual ? undefined : fen,
      moves: respelled(game, start, moves).map((text, ply) => ({ ...record.moves[ply], text })),
    },
    firstPlyOf(game, start),
  );
}
