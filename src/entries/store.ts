// The entry `retrosolve/store`: where solved tiers are kept, for any platform.
export {
  StoreError,
  type Store,
  type StoreErrorCode,
  type StoredTable,
  type StoredTier,
} from '../core/store.ts';
export { webCodec, type Codec, type Hasher } from '../store/codec.ts';
export { fileStore } from '../store/file-store.ts';
export { memoryFolder, httpFolder, type ByteSource, type Folder } from '../store/folder.ts';
export { memoryStore } from '../store/memory-store.ts';
