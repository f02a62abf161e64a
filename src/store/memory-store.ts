import type { Game } from '../core/game.ts';
import type { TierValues } from '../core/space.ts';
import type { Store, StoredTable, StoredTier } from '../core/store.ts';
import { Cache } from './cache.ts';
import { fingerprintOf } from './fingerprint.ts';

const LEAST_CAPACITY = 2 ** 27;
/**
 * The cache holds at least this many times the largest tier, so that the small tiers of one variant do not evict it
 * before the next variant needs it.
 */
const CAPACITY_IN_TIERS = 2;

function inMemory(values: TierValues): StoredTier {
  return {
    value: (index) => Promise.resolve(values.palette[values.symbols[index]]),
    values: () => Promise.resolve(values),
    check: () => Promise.resolve(),
  };
}

/**
 * A store that keeps the latest tiers in memory, so that variants which share a tier solve or unpack it once.
 * Whatever it lacks is looked for in the store `behind` it, and whatever it is given is passed on. It holds at most `maxBytes`.
 */
export function memoryStore(behind?: Store, maxBytes = Infinity): Store {
  const cache = new Cache<string, TierValues>(Math.min(LEAST_CAPACITY, maxBytes));

  function remember(fingerprint: string | undefined, values: TierValues): TierValues {
    if (fingerprint === undefined || values.symbols.byteLength > maxBytes) return values;
    cache.capacity = Math.min(
      maxBytes,
      Math.max(cache.capacity, CAPACITY_IN_TIERS * values.symbols.byteLength),
    );
    cache.set(fingerprint, values, values.symbols.byteLength);
    return values;
  }

  function inFront(fingerprint: string, stored: StoredTier): StoredTier {
    return {
      value(index) {
        const values = cache.get(fingerprint);
        return (values ? inMemory(values) : stored).value(index);
      },
      values: async (tick) => cache.get(fingerprint) ?? remember(fingerprint, await stored.values(tick)),
      reader: stored.reader?.bind(stored),
      check: (tick) => stored.check(tick),
    };
  }

  return {
    open<P>(game: Game<P>): StoredTable<P> {
      const table = behind?.open(game);
      return {
        offloads: table?.offloads ?? false,
        disk: table?.disk,
        async find(tier) {
          const fingerprint = fingerprintOf(tier);
          if (fingerprint === undefined) return undefined;
          const stored = await table?.find(tier);
          if (stored) return inFront(fingerprint, stored);
          const values = cache.get(fingerprint);
          return values && inMemory(values);
        },
        async save(tier, values, tick) {
          remember(fingerprintOf(tier), values);
          const stored = await table?.save(tier, values, tick);
          return stored && inFront(fingerprintOf(tier)!, stored);
        },
        notedTiers: async () => (await table?.notedTiers?.()) ?? [],
        findKeys: async (definition) => table?.findKeys?.(definition),
        saveKeys: async (definition, keys, tick) => table?.saveKeys?.(definition, keys, tick),
        findProofs: async (definition) => table?.findProofs?.(definition),
        saveProofs: async (definition, results) => table?.saveProofs?.(definition, results),
        saveManifest: async () => table?.saveManifest(),
        checkManifest: async () => table?.checkManifest(),
      };
    },
  };
}
