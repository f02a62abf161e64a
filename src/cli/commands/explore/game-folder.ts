// The visitor's own games, as one file each in a directory that every run of `explore` shares.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { writeAtomically } from '../../../node/disk.ts';
import { causeOf, statusOf } from '../../../node/files.ts';
import { decodeText } from '../../../text/decode.ts';
import { formatBytes } from '../../../text/words.ts';
import { formatGame, GAME_ID, isInBin, merged, parseGame } from '../../../web/own/format.ts';

const EXTENSION = '.game.json';
const MAX_BYTES = 2 ** 22;

/** Lists the games, merges one into its file, and removes one that is in the bin. */
export function gameFolder(folder: string): Hono {
  const pathOf = (id: string): string => join(folder, id + EXTENSION);
  const textOf = (id: string): string | undefined =>
    statusOf(pathOf(id)) && decodeText(readFileSync(pathOf(id)));

  /** A file that cannot be read counts as damaged, and hides no other. */
  function listed(name: string): [string, string] {
    const id = name.slice(0, -EXTENSION.length);
    try {
      return [id, textOf(id) ?? ''];
    } catch {
      return [id, ''];
    }
  }

  const limit = bodyLimit({
    maxSize: MAX_BYTES,
    onError: (context) => context.text(`a kept game may have at most ${formatBytes(MAX_BYTES)}.`, 413),
  });
  return new Hono()
    .get('/', (context) => {
      const names = statusOf(folder) ? readdirSync(folder).filter((name) => name.endsWith(EXTENSION)) : [];
      return context.json({ folder, games: Object.fromEntries(names.map(listed)) });
    })
    .put('/:id', limit, async (context) => {
      const id = context.req.param('id');
      const given = parseGame(id, await context.req.text());
      if (!given) return context.text('this is not a kept game.', 400);
      const before = textOf(id);
      const earlier = before === undefined ? undefined : parseGame(id, before);
      if (before !== undefined && !earlier)
        return context.text(`${pathOf(id)} is damaged or from a newer release, and is left as it is.`, 409);
      const text = formatGame(merged(earlier, given));
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (text !== before) writeAtomically(pathOf(id), (file) => (writeFileSync(file, text), true));
      return context.text(text);
    })
    .delete('/:id', (context) => {
      const id = context.req.param('id');
      const text = GAME_ID.test(id) ? textOf(id) : undefined;
      if (text === undefined) return context.text('');
      const game = parseGame(id, text);
      if (!game || !isInBin(game)) return context.text('the game is no longer in the bin, so it stays.', 409);
      rmSync(pathOf(id));
      return context.text('');
    })
    .onError((error, context) => context.text(`${folder} cannot be used: ${causeOf(error)}.`, 500));
}
