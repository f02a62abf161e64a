import type { Game } from '../core/game.ts';
import { tiersOf, type Space, type Tier } from '../core/space.ts';
import type { Engine, Estimate } from '../engines/engine.ts';
import { underLimit } from '../engines/under-limit.ts';

/** After the name of an engine, this asks for it to stream, which it otherwise does only where memory is short. */
const STREAMING = '-shards';

/** What the option `engine` may be. */
export const ENGINE_NAMES = [
  'general',
  'matrix',
  'placement',
  'chess',
  'compiled',
  'ranked',
  'margins',
  'material',
  ...['chess', 'placement', 'compiled'].map((name) => name + STREAMING),
];

/** Engines load on demand. A fast engine is tried on the tiers whose structure has its kind. */
const ENGINES: readonly { kind?: string; load: () => Promise<Engine> }[] = [
  { kind: 'kings', load: async () => (await import('../engines/kings/engine.ts')).kingsEngine },
  { kind: 'by-opponent', load: async () => (await import('../engines/matrix/engine.ts')).matrixEngine },
  { kind: 'by-opponent', load: async () => (await import('../engines/ranked/engine.ts')).rankedEngine },
  { kind: 'by-occupied', load: async () => (await import('../engines/placement/engine.ts')).placementEngine },
  { kind: 'material', load: async () => (await import('../engines/material/engine.ts')).materialEngine },
  { kind: 'keys', load: async () => (await import('../engines/compiled/engine.ts')).compiledEngine },
  { load: async () => (await import('../engines/general/engine.ts')).generalEngine },
];

/** No other engine knows a score. */
const FOR_SCORES: typeof ENGINES = [
  { load: async () => (await import('../engines/margins/engine.ts')).marginsEngine },
];

/** An engine, and one of its two ways to solve a tier. */
export interface Candidate {
  readonly engine: Engine;
  /** Whether it reads dependencies and delivers the result a range at a time, and so needs no whole tier in memory. */
  readonly streams: boolean;
  readonly estimate: Estimate;
}

/** What decides whether a tier is cut into shards. It is given only where there is a disk to keep them on. */
export interface Sharding {
  /** The memory that an engine may take. */
  readonly bytes: number;
  /** Any tier with more indexes than this is cut, even if it would fit in memory. */
  readonly shardSize?: number;
}

/** Opening an engine takes about this long, so all estimates below it count as equal, and the order of `ENGINES` decides. */
const OPENING_SECONDS = 0.02;

/** Each try at a size of shard takes this share of the last. */
const SHRINKING = 0.8;
/** Smaller shards than this would save too little memory to matter. */
const LEAST_SHARD_SIZE = 2 ** 20;

/** The estimate for streaming with the largest shards that fit in memory, or with the smallest if none fit. */
function estimateWithin<P>(
  engine: Engine,
  game: Game<P>,
  tier: Tier<P>,
  { bytes, shardSize = Infinity }: Sharding,
): Estimate | undefined {
  let estimate = engine.estimateStreaming?.(game, tier, shardSize < tier.size ? shardSize : undefined);
  const smallest = estimate ? undefined : engine.estimateStreaming?.(game, tier, LEAST_SHARD_SIZE);
  if (!estimate && !smallest) return undefined;
  let size = Math.min(shardSize, tier.size);
  while (!(estimate && estimate.bytes <= bytes) && size > LEAST_SHARD_SIZE) {
    size = Math.floor(size * SHRINKING);
    estimate = engine.estimateStreaming?.(game, tier, size);
  }
  return estimate ?? smallest;
}

/** The ways to solve a tier, cheapest first. With `only`, that engine comes first wherever it applies. */
export async function candidatesFor<P>(
  game: Game<P>,
  tier: Tier<P>,
  only?: string,
  sharding?: Sharding,
): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { kind, load } of game.score ? FOR_SCORES : ENGINES) {
    if (kind !== undefined && kind !== tier.structure?.kind) continue;
    // The compiled engine needs its own explorer, and the general engine brings another.
    if (kind === 'keys' && only === 'general') continue;
    const engine = game.quietLimit ? underLimit(await load()) : await load();
    const inMemory = engine.estimate?.(game, tier);
    const streaming = sharding
      ? estimateWithin(engine, game, tier, sharding)
      : engine.estimateStreaming?.(game, tier);
    if (inMemory) candidates.push({ engine, streams: false, estimate: inMemory });
    if (streaming) candidates.push({ engine, streams: true, estimate: streaming });
  }
  // Where the caller has asked for both a size of shard and an engine, the size of shard decides.
  const cutToOrder =
    (sharding?.shardSize ?? Infinity) < tier.size &&
    candidates.find(({ estimate }) => estimate.shardSize !== undefined);
  const isAskedFor = ({ engine, streams }: Candidate): boolean =>
    only === engine.name || (streams && only === engine.name + STREAMING);
  const cost = (one: Candidate): number =>
    (cutToOrder ? one === cutToOrder : isAskedFor(one))
      ? -1
      : Math.max(OPENING_SECONDS, one.estimate.seconds);
  return candidates.sort((a, b) => cost(a) - cost(b));
}

/** Of the engines that can solve every tier in memory, the cheapest. */
export async function engineForAll<P>(game: Game<P>, space: Space<P>): Promise<Engine | undefined> {
  const tiers = tiersOf(space);
  const estimates = new Map<Engine, number[]>();
  for (const tier of tiers) {
    for (const { engine, streams, estimate } of await candidatesFor(game, tier)) {
      if (streams) continue;
      if (!estimates.has(engine)) estimates.set(engine, []);
      estimates.get(engine)!.push(estimate.seconds);
    }
  }
  const total = (engine: Engine): number => estimates.get(engine)!.reduce((a, b) => a + b);
  const able = [...estimates.keys()].filter((engine) => estimates.get(engine)!.length === tiers.length);
  return able.sort((a, b) => total(a) - total(b))[0];
}
