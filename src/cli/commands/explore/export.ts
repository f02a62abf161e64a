import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { exploredRules, keysDefinitionOf } from '../../../engines/compiled/engine.ts';
import { allTiers, spaceOf } from '../../../solve/solve.ts';
import { causeOf } from '../../../node/files.ts';
import { portableOptions } from '../../../node/solve.ts';
import { fingerprintOf, fingerprintOfText } from '../../../store/fingerprint.ts';
import { KEYS_EXTENSION } from '../../../store/key-file.ts';
import { TIER_EXTENSION } from '../../../store/tier-header.ts';
import { SITE_FILE, TABLE_FOLDER, type Site } from '../../../web/site.ts';
import { madeFiles, MODULE_FILE, pageFiles, tableFiles } from './contents.ts';

/** What an earlier export left in a folder, if one did. */
function earlierSite(directory: string): Site | undefined {
  try {
    const site = JSON.parse(readFileSync(join(directory, SITE_FILE), 'utf8')) as Site;
    return site.generator === 'retrosolve' ? site : undefined;
  } catch {
    return undefined;
  }
}

/** The addresses of the tables and the module that an earlier export wrote. The user's own tables are never among them. */
function filesOf({ source, tables: listed }: Site, directory: string, tables: string): string[] {
  const folder = join(directory, TABLE_FOLDER);
  const isUsersOwn = [folder, tables].every(existsSync) && realpathSync(folder) === realpathSync(tables);
  const names = isUsersOwn ? [] : tableFiles(folder).filter((name) => listed.includes(name));
  return [
    ...names.map((name) => `${TABLE_FOLDER}/${name}`),
    ...(source?.kind === 'module' ? [MODULE_FILE] : []),
  ];
}

/** The game's stored tiers, and the file of its keys if it has one. */
async function storedFiles<P>(game: Game<P>, tables: string): Promise<string[]> {
  const files = tableFiles(tables);
  const keys = exploredRules(game) && fingerprintOfText(keysDefinitionOf(game)) + KEYS_EXTENSION;
  const space =
    keys && files.includes(keys)
      ? await spaceOf(game, await portableOptions({ tables, save: false, engine: 'compiled' }))
      : game.space;
  const own = new Set(space && allTiers(game, space).map((tier) => fingerprintOf(tier) + TIER_EXTENSION));
  return files.filter((name) => own.has(name) || name === keys);
}

/** Writes the site, with a game and whichever of its tiers are stored. Returns how many of those there are. */
export async function exportSite(directory: string, game: Game | undefined, tables: string): Promise<number> {
  const stored = game ? await storedFiles(game, tables) : [];
  const made = await madeFiles(game?.name, { tables: stored });
  const copied = new Map([
    ...pageFiles(),
    ...stored.map((name) => [`${TABLE_FOLDER}/${name}`, join(tables, name)] as const),
  ]);
  const obstacle = [...made.keys(), ...copied.keys()].find((address) => existsSync(join(directory, address)));
  const earlier = earlierSite(directory);
  if (obstacle !== undefined && !earlier)
    throw new InputError(
      'bad-file',
      `it holds a file ${obstacle}, which the site would replace. Choose another folder.`,
      { file: directory },
    );
  const pathFor = (address: string): string => {
    mkdirSync(dirname(join(directory, address)), { recursive: true });
    return join(directory, address);
  };
  try {
    for (const address of earlier ? filesOf(earlier, directory, tables) : [])
      if (!made.has(address) && !copied.has(address)) rmSync(join(directory, address), { force: true });
    for (const [address, text] of made) writeFileSync(pathFor(address), text);
    for (const [address, path] of copied) copyFileSync(path, pathFor(address));
  } catch (error) {
    throw new InputError(
      'bad-file',
      `the site cannot be written: ${causeOf(error)}.`,
      { file: directory },
      { cause: error },
    );
  }
  return stored.filter((name) => name.endsWith(TIER_EXTENSION)).length;
}
