// What the server and the export both offer: the built page, a game of the user's, and tables.
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, sep } from 'node:path';
import { RetrosolveError } from '../../../core/errors.ts';
import { sourceOf } from '../../../node/load-game.ts';
import { isTableFile } from '../../../store/inventory.ts';
import { SITE_FILE, type Site } from '../../../web/site.ts';

export const MODULE_FILE = 'game.js';

/** The files of the built page: from their addresses within the site to their paths. */
export function pageFiles(): Map<string, string> {
  const root = join(
    dirname(createRequire(import.meta.url).resolve('retrosolve/package.json')),
    'dist',
    'web',
  );
  if (!existsSync(root))
    throw new RetrosolveError('not-built', 'the explorer has not been built. Run "npm run build".');
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(root, path).replaceAll(sep, '/'), path]));
}

/** The files in a table directory that hold tables, and no others. */
export function tableFiles(directory: string): string[] {
  if (!existsSync(directory)) return [];
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && isTableFile(entry.name))
    .map(({ name }) => name);
}

export function siteText(site: Omit<Site, 'generator'>): string {
  return JSON.stringify({ generator: 'retrosolve', ...site } satisfies Site);
}

/** The files that are made for one site, by address. `name` is a game's, as on the command line. */
export async function madeFiles(
  name: string | undefined,
  site: Pick<Site, 'tables' | 'keepsGames'>,
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  const given = name === undefined ? undefined : sourceOf(name);
  // The site must not reveal the file's path on this machine.
  let game: Pick<Site, 'source' | 'seal'> = {};
  if (given?.kind === 'module') {
    const { code, ...seal } = await (
      await import('../../../node/load-module.ts')
    ).browserModule(given.name, given.path);
    files.set(MODULE_FILE, code);
    game = { source: { kind: 'module', name: basename(given.name), path: MODULE_FILE }, seal };
  } else if (given && given.kind !== 'built-in') game = { source: { ...given, name: basename(given.name) } };
  return files.set(SITE_FILE, siteText({ ...game, ...site }));
}
