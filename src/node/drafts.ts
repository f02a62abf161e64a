// Files are written under another name and then renamed, so that none is ever seen half written.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from './files.ts';

const MILLISECONDS_BEFORE_ABANDONED = 24 * 3600 * 1000;

/** A process, as it stands in the name of a file. */
export interface Writer {
  readonly host: string;
  readonly processId: number;
}

export function thisWriter(): Writer {
  return { host: hostname().replace(/[^\w-]/g, '-'), processId: process.pid };
}

/** False for a process on another machine, of which nothing is known. */
export function hasEnded({ host, processId }: Writer): boolean {
  try {
    return host === thisWriter().host && !process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** "NAME.HOST.PROCESS.RANDOM.part" is a file that is being written. */
export function draftOf(path: string): string {
  const { host, processId } = thisWriter();
  return `${path}.${host}.${processId}.${Math.random().toString(36).slice(2, 10)}.part`;
}

const DRAFT = /^(.+)\.([\w-]*)\.(\d+)\.\w*\.part$/;

/** Removes what writers that were killed have left half written, of the files whose names `isOurs` accepts. */
export function removeAbandonedDrafts(directory: string, isOurs: (name: string) => boolean): void {
  for (const draft of readdirSync(directory)) {
    const [, name, host, processId] = DRAFT.exec(draft) ?? [];
    if (name === undefined || !isOurs(name)) continue;
    try {
      const isOld = Date.now() - statSync(join(directory, draft)).mtimeMs > MILLISECONDS_BEFORE_ABANDONED;
      if (isOld || hasEnded({ host, processId: Number(processId) })) rmSync(join(directory, draft));
    } catch {
      // The file was renamed a moment ago, or it belongs to another user.
    }
  }
}
