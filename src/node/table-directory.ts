import { opendirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

function cacheDirectory(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
}

/** Where tables live: the directory given, else `RETROSOLVE_TABLES`, else one in the platform's cache directory. */
export function tableDirectory(given?: string): string {
  const path = given || process.env.RETROSOLVE_TABLES || join(cacheDirectory(), 'retrosolve');
  // A shell leaves the tilde of `--tables=~/tables` as it is.
  return resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
}

export function holdsAnything(directory: string): boolean {
  try {
    const entries = opendirSync(directory, { bufferSize: 1 });
    const first = entries.readSync();
    entries.closeSync();
    return first !== null;
  } catch {
    return false;
  }
}
