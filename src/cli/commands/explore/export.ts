import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { allTiers } from '../../../solve/solve.ts';
import { causeOf } from '../../../node/files.ts';
import { fingerprintOf } from '../../../store/fingerprint.ts';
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

function storedTiers<P>(game: Game<P>, tables: string): string[] {
  const own = new Set(
    game.space && allTiers(game, game.space).map((tier) => fingerprintOf(tier) + TIER_EXTENSION),
  );
  return tableFiles(tables).filter((name) => own.has(name));
}

/** Writes the site, with a game and whichever of its tiers are stored. Returns how many of those there are. */
export async function exportSite(directory: string, game: Game | undefined, tables: string): Promise<number> {
  const tiers = game ? storedTiers(game, tables) : [];
  const made = await madeFiles(game?.name, tiers);
  const copied = new Map([
    ...pageFiles(),
    ...tiers.map((name) => [`${TABLE_FOLDER}/${name}`, join(tables, name)] as const),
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
  return tiers.length;
}
