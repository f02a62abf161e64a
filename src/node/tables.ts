import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, RetrosolveError } from '../core/errors.ts';
import { isFingerprint } from '../store/fingerprint.ts';
import { filesOnlyOf, takeInventory, type Inventory, type ListedTable } from '../store/inventory.ts';
import { nodeCodec } from './codec.ts';
import { diskFolder, removeAbandonedParts, SCRATCH_EXTENSION } from './disk-store.ts';
import { causeOf, codeOf } from './files.ts';
import { tableDirectory } from './machine.ts';

export interface TablesOptions {
  /** The table directory. By default `RETROSOLVE_TABLES`, or else the platform's cache directory. */
  readonly tables?: string;
}

function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new InputError('bad-file', `${causeOf(error)}.`, { file: directory }, { cause: error });
  }
}

/** What is stored. Only the headers of the files are read. */
export async function listTables({ tables }: TablesOptions = {}): Promise<Inventory & { directory: string }> {
  const directory = tableDirectory(tables);
  return {
    directory,
    ...(await takeInventory(diskFolder(directory, false), namesIn(directory), nodeCodec())),
  };
}

function removeFile(path: string): number {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    rmSync(path, { force: true });
    return size;
  } catch (error) {
    throw new RetrosolveError('not-removed', `${path} cannot be removed: ${causeOf(error)}.`, {
      cause: error,
    });
  }
}

/**
 * Removes the chosen tables, but for the tiers that others share. Files that are too damaged to tell whose they are
 * go too, and so does all unfinished work on shards. A file in a newer format stays, as does any that Retrosolve did not write.
 */
export async function removeTables(
  isChosen: (table: ListedTable) => boolean,
  options: TablesOptions = {},
): Promise<{ tables: ListedTable[]; files: number; bytes: number }> {
  const { directory, ...inventory } = await listTables(options);
  const tables = inventory.tables.filter(isChosen);
  const damaged = inventory.faults.filter(({ code }) => code === 'damaged-table').map(({ file }) => file);
  const files = [...filesOnlyOf(tables, inventory), ...damaged];
  const bytes = files.reduce((sum, file) => sum + removeFile(join(directory, file)), 0);
  for (const name of namesIn(directory).filter(
    (one) => isFingerprint(basename(one, SCRATCH_EXTENSION)) && one.endsWith(SCRATCH_EXTENSION),
  ))
    rmSync(join(directory, name), { recursive: true, force: true });
  if (namesIn(directory).length > 0) removeAbandonedParts(directory);
  return { tables, files: files.length, bytes };
}
