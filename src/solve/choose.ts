import type { Game } from '../core/game.ts';
import { tiersOf, type Space, type Tier } from '../core/space.ts';
import type { Engine, Estimate } from '../engines/engine.ts';
import { underLimit } from '../engines/under-limit.ts';

export const ENGINE_NAMES = [
  'general',
  'matrix',
  'placement',
  'chess',
  'compiled',
  'ranked',
  'chess-shards',
  'placement-shards',
  'compiled-shards',
];

/** Engines load on demand. A fast engine is tried on the tiers whose structure has its kind. */
const ENGINES: readonly { kind?: string; load: () => Promise<Engine> }[] = [
  { kind: 'chess', load: async () => (await import('../engines/chess/engine.ts')).chessEngine },
  { kind: 'chess', load: async () => (await import('../engines/chess/engine.ts')).chessShardEngine },
  { kind: 'by-opponent', load: async () => (await import('../engines/matrix/engine.ts')).matrixEngine },
  { kind: 'by-opponent', load: async () => (await import('../engines/ranked/engine.ts')).rankedEngine },
  { kind: 'by-occupied', load: async () => (await import('../engines/placement/engine.ts')).placementEngine },
  {
    kind: 'by-occupied',
    load: async () => (await import('../engines/placement/engine.ts')).placementShardEngine,
  },
  { kind: 'keys', load: async () => (await import('../engines/compiled/engine.ts')).compiledEngine },
  { kind: 'keys', load: async () => (await import('../engines/compiled/engine.ts')).compiledShardEngine },
  { load: async () => (await import('../engines/general/engine.ts')).generalEngine },
];

export interface Candidate {
  readonly engine: Engine;
  readonly estimate: Estimate;
}

/** What decides whether a tier is cut into shards. There are none without a disk. */
export interface Sharding {
  /** The memory that an engine may take. */
  readonly bytes: number;
  /** Cuts every larger tier, whatever the memory. */
  readonly shardSize?: number;
}

/** Less time than it takes to open an engine is no reason to prefer a later one. */
const OPENING_SECONDS = 0.02;

/** Each try at a size of shard takes this share of the last. Shards below the least size would save nothing that counts. */
const [SHRINKING, LEAST_SHARD_SIZE] = [0.8, 2 ** 20];

/** With shards as large as fit, or else the smallest. */
function estimateWithin<P>(
  engine: Engine,
  game: Game<P>,
  tier: Tier<P>,
  { bytes, shardSize = Infinity }: Sharding,
): Estimate | undefined {
  let estimate = engine.estimate(game, tier, shardSize < tier.size ? shardSize : undefined);
  const smallest = estimate ? undefined : engine.estimate(game, tier, LEAST_SHARD_SIZE);
  if (!estimate && !smallest) return undefined;
  for (
    let size = Math.min(shardSize, tier.size);
    !(estimate && estimate.bytes <= bytes) && size > LEAST_SHARD_SIZE;
  )
    estimate = engine.estimate(game, tier, (size = Math.floor(size * SHRINKING)));
  return estimate ?? smallest;
}

/** The engines that can solve a tier, cheapest first. With `only`, that engine comes first wherever it applies. */
export async function candidatesFor<P>(
  game: Game<P>,
  tier: Tier<P>,
  only?: string,
  sharding?: Sharding,
): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { kind, load } of ENGINES) {
    if (kind !== undefined && kind !== tier.structure?.kind) continue;
    const engine = game.quietLimit ? underLimit(await load()) : await load();
    const estimate =
      engine.streams && sharding ? estimateWithin(engine, game, tier, sharding) : engine.estimate(game, tier);
    if (estimate) candidates.push({ engine, estimate });
  }
  const isCutToOrder = ({ estimate }: Candidate): boolean =>
    (sharding?.shardSize ?? Infinity) < tier.size && estimate.shardSize !== undefined;
  if (candidates.some(isCutToOrder)) only = candidates.find(isCutToOrder)!.engine.name;
  const cost = ({ engine, estimate }: Candidate): number =>
    engine.name === only ? -1 : Math.max(OPENING_SECONDS, estimate.seconds);
  return candidates.sort((a, b) => cost(a) - cost(b));
}

/** Of the engines that can solve every tier and do not stream, the cheapest. */
export async function engineForAll<P>(game: Game<P>, space: Space<P>): Promise<Engine | undefined> {
  const tiers = tiersOf(space);
  const estimates = new Map<Engine, number[]>();
  for (const tier of tiers) {
    for (const { engine, estimate } of await candidatesFor(game, tier)) {
      if (engine.streams) continue;
      if (!estimates.has(engine)) estimates.set(engine, []);
      estimates.get(engine)!.push(estimate.seconds);
    }
  }
  const total = (engine: Engine): number => estimates.get(engine)!.reduce((a, b) => a + b);
  const able = [...estimates.keys()].filter((engine) => estimates.get(engine)!.length === tiers.length);
  return able.sort((a, b) => total(a) - total(b))[0];
}
