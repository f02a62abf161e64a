import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { keysDefinition } from '../../../engines/compiled/space.ts';
import { allTiers, spaceOf } from '../../../solve/solve.ts';
import { causeOf } from '../../../node/files.ts';
import { portableOptions } from '../../../node/solve.ts';
import { fingerprintOf, fingerprintOfText } from '../../../store/fingerprint.ts';
import { KEYS_EXTENSION } from '../../../store/key-file.ts';
import { TIER_EXTENSION } from '../../../store/tier-file.ts';
import { SITE_FILE, TABLE_FOLDER, type Site } from '../../../web/site.ts';
import { madeFiles, pageFiles, tableFiles } from './contents.ts';

function holdsExport(directory: string): boolean {
  try {
    return (JSON.parse(readFileSync(join(directory, SITE_FILE), 'utf8')) as Site).generator === 'retrosolve';
  } catch {
    return false;
  }
}

/** The game's stored tiers, and the file of its keys if it has one. */
async function storedFiles<P>(game: Game<P>, tables: string): Promise<string[]> {
  const files = tableFiles(tables);
  const keys = fingerprintOfText(keysDefinition(game)) + KEYS_EXTENSION;
  const space = files.includes(keys)
    ? await spaceOf(game, await portableOptions({ tables, save: false }))
    : game.space;
  const own = new Set(space && allTiers(game, space).map((tier) => fingerprintOf(tier) + TIER_EXTENSION));
  return files.filter((name) => own.has(name) || name === keys);
}

/** Writes the site, with a game and whichever of its tiers are stored. Returns how many of those there are. */
export async function exportSite(directory: string, game: Game | undefined, tables: string): Promise<number> {
  const stored = game ? await storedFiles(game, tables) : [];
  const made = await madeFiles(game?.name, stored);
  const copied = new Map([
    ...pageFiles(),
    ...stored.map((name) => [`${TABLE_FOLDER}/${name}`, join(tables, name)] as const),
  ]);
  const obstacle = [...made.keys(), ...copied.keys()].find((address) => existsSync(join(directory, address)));
  if (obstacle !== undefined && !holdsExport(directory))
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
