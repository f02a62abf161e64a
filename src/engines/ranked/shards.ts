// How a tier is cut into shards, and what those take of memory and time.
import { BLOCK_ENTRIES } from '../../generated/ranked-layout.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Part, RulesSpace, RulesTier } from '../../spaces/tokens/space.ts';
import { oneWayFlags } from '../../spaces/tokens/resets.ts';
import { stepsOf } from '../../spaces/tokens/steps.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import type { Estimate } from '../engine.ts';
import { successorsPerRow, classBytes, pitchOf, scratchBytes, subsetBytes } from './tables.ts';

/** A dependency is read about this many bytes at a time, in whole rows. */
export const READ_BYTES = 2 ** 22;
/** The bits of a bitmap are numbered with 32-bit integers. */
const MAX_SHARD_BITS = 2 ** 32 - 1;
const BITMAPS = 4;
/** A quiet limit below this tends to run out within a tier, which then takes more iterations. */
const SHORT_LIMIT = 20;
const ITERATIONS = { short: 12, long: 3 };
/** Estimates allow for the scratch memory of this many threads. */
const THREADS = 8;
/** Times measured on one core. Each is for one index of the layer that it names, or else of the tier. */
const NANOSECONDS = {
  opening: 3,
  quietTarget: 9,
  captureTarget: 70,
  cycles: 25,
  cyclesWithoutMills: 75,
  reading: 4,
  paging: 120,
};

/** A larger tier waits longer for memory, and as a rule has more positions that are decided. */
const CACHED_SIZE = 2 ** 28;
const LARGE_TIER_FACTOR = 2;

export interface Shard {
  readonly part: Part;
  readonly firstRow: number;
  readonly rows: number;
}

export interface RankedExit {
  readonly target: Part;
  /** Under a quiet limit, the steps that cannot be taken back are `resets`, and not `quiet`. */
  readonly kind: 'quiet' | 'captures' | 'resets';
}

export function isCyclic({ space, parts: [{ layer, tier }] }: RulesTier): boolean {
  return layer.quiet !== undefined && space.partOf(layer.quiet).tier === tier;
}

/** Under a quiet limit: whether `all` the steps of a tier with cycles reset the clock, `some`, or `none`. */
export function resetsWithin(tier: RulesTier): 'all' | 'some' | 'none' {
  const flags = isCyclic(tier) ? tier.parts.flatMap(({ layer }) => oneWayFlags(tier.space.rules, layer)) : [];
  return !flags.includes(true) ? 'none' : flags.includes(false) ? 'some' : 'all';
}

export function exitsOf(tier: RulesTier, layer: Layer, isLimited: boolean): RankedExit[] {
  const { quiet, capture } = layer;
  const hasResets =
    isLimited &&
    (isCyclic(tier) ? resetsWithin(tier) === 'some' : oneWayFlags(tier.space.rules, layer).includes(true));
  const targets = [
    ['quiet', !isCyclic(tier) && quiet],
    ['captures', capture],
    ['resets', hasResets && quiet],
  ] as const;
  return targets.flatMap(([kind, next]) => (next ? [{ target: tier.space.partOf(next), kind }] : []));
}

/** No position of a tier with cycles has more moves. */
export function mostMoves({ space: { rules }, parts }: RulesTier): number {
  const bounds = parts.map(({ layer: { side, mover, opponent } }) => {
    const leaving = rules.neighbours.map(() => 0);
    for (const { from } of stepsOf(rules, side, mover)) leaving[from]++;
    const busiest = leaving.sort((a, b) => b - a).slice(0, mover);
    return busiest.reduce((sum, steps) => sum + Math.min(steps, leaving.length - mover - opponent), 0);
  });
  return Math.max(1, ...bounds);
}

/** Without `shardSize`, each part is one shard. */
export function shardsOf({ parts }: RulesTier, shardSize = Infinity): Shard[] {
  return parts.flatMap((part) => {
    const { outer, inner } = part.arrangements;
    const count = Math.max(1, Math.ceil(outer.count / Math.max(1, Math.floor(shardSize / inner.size))));
    const firstRow = (number: number): number => Math.floor((number * outer.count) / count);
    return Array.from({ length: count }, (_, number) => ({
      part,
      firstRow: firstRow(number),
      rows: firstRow(number + 1) - firstRow(number),
    }));
  });
}

/** The bytes that a row needs beside its symbols: for its successors and, in a tier with cycles, for bitmaps and reset values. */
function workingBytes(tier: RulesTier, { layer, arrangements }: Part, isLimited: boolean): number {
  const exits = exitsOf(tier, layer, isLimited);
  const successors = successorsPerRow(tier.space, layer);
  if (!isCyclic(tier)) return exits.length * successors;
  const bitmaps = pitchOf(arrangements.inner.size) * (BITMAPS / 8 + 1 / BLOCK_ENTRIES) + BITMAPS;
  return bitmaps + (exits.some(({ kind }) => kind === 'resets') ? 2 * successors : 0);
}

function tableBytes(space: RulesSpace, layer: Layer): number {
  const { mover, opponent, quiet } = layer;
  const points = space.rules.neighbours.length;
  const left = quiet?.opponent ?? mover;
  const classes = [opponent, left].map(
    (tokens) => classBytes(space.classes(tokens)) + space.classes(tokens).bytes,
  );
  const subsets = [mover, left].map((tokens) => subsetBytes(points - opponent, tokens));
  const sum = [...classes, ...subsets].reduce((a, b) => a + b);
  return (
    sum + 2 * subsetBytes(points - left, opponent) + THREADS * scratchBytes(space, layer) + 2 * READ_BYTES
  );
}

/** The share of a layer's rows that hold a mill, or somewhat more. */
function millShare({ rules: { mills, neighbours } }: RulesSpace, tokens: number): number {
  const chances = mills.map((mill) =>
    mill.reduce((chance, _, i) => (chance * Math.max(0, tokens - i)) / (neighbours.length - i), 1),
  );
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}

function secondsFor(tier: RulesTier, shardSize: number | undefined, isLimited: boolean): number {
  const { space, parts, size } = tier;
  // Where the goal is to capture, most positions stay drawn and cost nothing after the opening.
  const cycles =
    NANOSECONDS[space.rules.mills.length > 0 ? 'cycles' : 'cyclesWithoutMills'] +
    (shardSize ? NANOSECONDS.paging : 0);
  let nanoseconds = size * (NANOSECONDS.opening + (isCyclic(tier) ? cycles : 0));
  for (const { layer, arrangements } of parts) {
    const successors = arrangements.outer.count * successorsPerRow(space, layer);
    for (const { target, kind } of exitsOf(tier, layer, isLimited)) {
      nanoseconds +=
        successors *
        (kind === 'captures'
          ? NANOSECONDS.captureTarget * millShare(space, target.layer.opponent)
          : NANOSECONDS.quietTarget);
      if (shardSize)
        nanoseconds +=
          NANOSECONDS.reading * target.arrangements.size * Math.floor(arrangements.size / shardSize);
    }
  }
  return 1e-3 + (nanoseconds / 1e9) * (size > CACHED_SIZE ? LARGE_TIER_FACTOR : 1);
}

/** With the whole tier in memory, or else with one shard of at most so many indexes. Undefined if a kernel cannot hold that. */
export function estimateOf(tier: RulesTier, shardSize?: number, quietLimit = 0): Estimate | undefined {
  const isLimited = quietLimit > 0;
  const tables = tier.parts.reduce((sum, { layer }) => sum + tableBytes(tier.space, layer), 0);
  const rowsOf = ({ arrangements: { outer, inner } }: Part): number =>
    Math.min(outer.count, Math.max(1, Math.floor((shardSize ?? Infinity) / inner.size)));
  const held = tier.parts.map(
    (part) => rowsOf(part) * (part.arrangements.inner.size + workingBytes(tier, part, isLimited)),
  );
  const bytes = tables + (shardSize ? Math.max(...held) : held.reduce((a, b) => a + b));
  const isTooLarge = tier.parts.some(
    (part) => rowsOf(part) * pitchOf(part.arrangements.inner.size) > MAX_SHARD_BITS,
  );
  if (isTooLarge || bytes > MAX_ARENA_BYTES - 2 ** 26) return undefined;
  const iterates = isLimited && resetsWithin(tier) === 'some';
  const scratch = shardSize ? (iterates ? 2.7 : isCyclic(tier) ? 1.7 : 1) * tier.size + Math.max(...held) : 0;
  const iterations = !iterates ? 1 : ITERATIONS[quietLimit < SHORT_LIMIT ? 'short' : 'long'];
  const seconds = iterations * secondsFor(tier, shardSize, isLimited);
  return { seconds, bytes, shardSize, scratchBytes: scratch };
}
