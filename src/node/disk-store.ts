import type { Store } from '../core/store.ts';
import { fileStore } from '../store/file-store.ts';
import { nodeCodec } from './codec.ts';
import { diskFolder } from './disk-folder.ts';

/** The store in a table directory. */
export function diskStore(directory: string, { save = true, threads = 1 } = {}): Store {
  return fileStore(diskFolder(directory, save), nodeCodec(threads));
}
