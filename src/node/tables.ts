import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError, RetrosolveError } from '../core/errors.ts';
import type { Label } from '../core/store.ts';
import { isFingerprint } from '../store/fingerprint.ts';
import {
  filesOnlyOf,
  isTableFile,
  takeInventory,
  type Inventory,
  type ListedTable,
} from '../store/inventory.ts';
import { labelKey, MANIFEST_EXTENSION } from '../store/manifest.ts';
import { nodeCodec } from './codec.ts';
import { diskFolder } from './disk-store.ts';
import { removeAbandonedDrafts } from './drafts.ts';
import { causeOf, codeOf } from './files.ts';
import { tableDirectory } from './machine.ts';
import { inspectScratch, removeScratch, SCRATCH_EXTENSION } from './scratch.ts';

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

function removing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new RetrosolveError('not-removed', `${path} cannot be removed: ${causeOf(error)}.`, {
      cause: error,
    });
  }
}

function removeFile(path: string): number {
  return removing(path, () => {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    rmSync(path, { force: true });
    return size;
  });
}

/** A variant that has unfinished work, as a table with nothing stored yet. */
function emptyTable(label: Label): ListedTable {
  return { ...label, tiers: [], missing: [], bytes: 0, digest: '', manifest: null, keyFiles: [] };
}

/**
 * Removes the unfinished work of the chosen variants, and any that has no label. Work that another process is doing
 * stays.
 */
function removeUnfinishedWork(directory: string, isRemoved: (label: Label) => boolean): void {
  for (const name of namesIn(directory)) {
    if (!name.endsWith(SCRATCH_EXTENSION) || !isFingerprint(basename(name, SCRATCH_EXTENSION))) continue;
    const path = join(directory, name);
    removing(path, () => {
      const work = inspectScratch(path);
      if (work && !work.isInUse && work.labels.every(isRemoved)) removeScratch(path);
    });
  }
}

/**
 * Removes the chosen tables and their unfinished work, but for the tiers that others share and the work of a solve that is
 * running. Files that are too damaged to tell whose they are go too. A file in a newer format stays, as does any that
 * Retrosolve did not write.
 */
export async function removeTables(
  isChosen: (table: ListedTable) => boolean,
  options: TablesOptions = {},
): Promise<{ tables: ListedTable[]; files: number; bytes: number }> {
  const { directory, ...inventory } = await listTables(options);
  const unread = inventory.faults.find(
    ({ file, code }) => code === 'unreadable-table' && file.endsWith(MANIFEST_EXTENSION),
  );
  if (unread) {
    const reason = 'Nothing was removed, since it is not known which tiers that table shares.';
    throw new RetrosolveError('not-removed', `${unread.message} ${reason}`);
  }
  const tables = inventory.tables.filter(isChosen);
  const damaged = inventory.faults.filter(({ code }) => code === 'damaged-table').map(({ file }) => file);
  const files = [...filesOnlyOf(tables, inventory), ...damaged];
  const bytes = files.reduce((sum, file) => sum + removeFile(join(directory, file)), 0);
  const chosen = new Set(tables.map(labelKey));
  removeUnfinishedWork(directory, (label) => chosen.has(labelKey(label)) || isChosen(emptyTable(label)));
  if (namesIn(directory).length > 0) removeAbandonedDrafts(directory, isTableFile);
  return { tables, files: files.length, bytes };
}
