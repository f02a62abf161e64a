import { programOf, type KnownProgram } from '../../program/source.ts';
import type { Position } from '../../program/program.ts';
import type { Game } from '../../core/game.ts';
import type { Space, Tier, TierReader } from '../../core/space.ts';
import type { Scratch } from '../../core/store.ts';
import { runRounds, type Engine, type ShardedTier, type Task } from '../engine.ts';
import { scratchInMemory } from '../ledger.ts';
import { fitsInStates } from '../../compile/compilation.ts';
import { SMALL_BYTES } from './discover.ts';
import { keysDefinition } from '../../spaces/keys/definition.ts';
import type { KeyTier } from '../../spaces/keys/key-tier.ts';
import { packValue } from './packed-value.ts';
import { ReachedSpace, type ReachedOptions } from './space.ts';

const SECONDS_PER_POSITION = { solving: 1e-7, lookedUp: 5e-8 };
/** What a position leaves in the lists of its shard. */
const LISTED_BYTES = 60;
const BUFFER_BYTES = 2 ** 23;
/** The lists of a tier with no more positions stay in memory, even where there is a disk. */
const MAX_SIZE_IN_MEMORY = 2 ** 17;
/** Shards that are larger gain little, and their jobs would take minutes. */
const MAX_SHARD_SIZE = 2 ** 25;

/** Where play can go round, a tier takes many rounds. */
function secondsInShards({ facts }: KnownProgram): number {
  return facts.mustEnd() ? 1e-6 : 3e-6;
}

const spaceOf = <P>({ space }: Task<P>): ReachedSpace => space as Space as ReachedSpace;

/**
 * The memory to give a shard. More is quicker, but any amount works, because the keys are expanded in subgraphs that fit.
 * It grows from a few megabytes for the smallest shards to nearly a whole arena for the largest.
 */
function workingBytes(shardSize: number): number {
  return Math.max(
    SMALL_BYTES,
    24 * Math.min(2 ** 22, shardSize),
    112 * (Math.min(MAX_SHARD_SIZE, shardSize) - 2 ** 21),
  );
}

async function shardsOf<P>(
  task: Task<P>,
  scratch: Scratch,
  shardSize: number,
): Promise<ShardedTier | undefined> {
  const { game, quietLimit, tick } = task;
  const [tier, readers] = [task.tier as Tier as KeyTier, new Map<KeyTier, TierReader>()];
  for (const one of tier.below) readers.set(one, await task.readerOf(one as Tier as Tier<P>));
  if ([...readers.values()].some(({ palette }) => palette.some((value) => value && packValue(value) === 0)))
    return undefined;
  const { memory, room, coverage } = await spaceOf(task).lend(tier);
  const bytes = Math.max(SMALL_BYTES, Math.min(room, workingBytes(shardSize)));
  const hasGrundies = game.normalPlay && !quietLimit;
  const { KeyShardSolver } = await import('./shard-solver.ts');
  return new KeyShardSolver(
    { tier, coverage, readers, quietLimit, hasGrundies, memory, bytes, tick },
    scratch,
    shardSize,
  );
}

/**
 * Solves the tiers of a game with pieces. In memory it works on the graph that exploring left. It streams from the keys alone
 * where that graph does not fit or is gone, and under a quiet limit.
 */
export const compiledEngine: Engine = {
  name: 'compiled',
  countsQuietPlies: true,
  estimate: (_, tier, quietLimit) =>
    !quietLimit && (tier as Tier as KeyTier).context.hasGraph()
      ? { seconds: tier.size * SECONDS_PER_POSITION.solving, bytes: tier.size }
      : undefined,
  estimateStreaming(_, given, wanted) {
    const { size, below, context } = given as Tier as KeyTier;
    const isOnDisk = context.hasDisk && (wanted !== undefined || size > MAX_SIZE_IN_MEMORY);
    const shardSize = Math.min(size, MAX_SHARD_SIZE, wanted ?? size);
    const lookedUp =
      Math.ceil(size / Math.max(shardSize, MAX_SIZE_IN_MEMORY)) *
      below.reduce((sum, one) => sum + one.size, size);
    const listed = LISTED_BYTES * size;
    return {
      seconds: size * secondsInShards(context.rules.source) + lookedUp * SECONDS_PER_POSITION.lookedUp,
      bytes: workingBytes(shardSize) + BUFFER_BYTES + (isOnDisk ? 0 : 2 * listed),
      ...(isOnDisk && { shardSize, scratchBytes: listed }),
    };
  },
  async open() {
    const spaces = new Set<ReachedSpace>();
    function shard<P>(task: Task<P>, scratch: Scratch, shardSize: number): Promise<ShardedTier | undefined> {
      spaces.add(spaceOf(task));
      return shardsOf(task, scratch, shardSize);
    }
    return {
      shard,
      solve<P>(task: Task<P>) {
        spaces.add(spaceOf(task));
        return spaceOf(task).solve(task as Task<unknown> as Task<Position>);
      },
      async stream(task) {
        const sharded = await shard(task, scratchInMemory(), Math.min(MAX_SHARD_SIZE, task.tier.size));
        return sharded?.result(await runRounds(sharded));
      },
      close: () => spaces.forEach((space) => space.rest()),
    };
  },
};

/** The rules of a game that this engine explores: one that has no index, and whose rules can be compiled. */
export function exploredRules<P>(game: Game<P>): KnownProgram | undefined {
  const rules = game.space ? undefined : programOf(game);
  return rules && fitsInStates(rules.facts.index()) ? rules : undefined;
}

/** The space of a game whose rules can be compiled, and otherwise undefined. With `bytes`, as `ReachedSpace.open`. */
export async function compiledSpace<P>(
  game: Game<P>,
  options: ReachedOptions,
  bytes?: number,
): Promise<Space<P> | undefined> {
  const rules = exploredRules(game);
  if (!rules) return undefined;
  return (await ReachedSpace.open(game as Game as Game<Position>, rules, options, bytes)) as
    Space | undefined as Space<P> | undefined;
}

/** For a game that this engine explores. */
export function keysDefinitionOf<P>(game: Game<P>): string {
  return keysDefinition(exploredRules(game)!);
}
