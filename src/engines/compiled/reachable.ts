// Which members of each class play can reach. A class is closed under every symmetry and under the exchange of colours,
// and what play reaches only under the symmetries that fix the start. So the game is searched again with just those, and
// what that finds is stored for the next question.
import type { Position } from '../../program/program.ts';
import { InputError } from '../../core/errors.ts';
import { symmetriesFixingStart, type Game } from '../../core/game.ts';
import type { Section, Space, Symbols, Reachable } from '../../core/space.ts';
import { StoreError, type KeyTable, type StoredKeyList } from '../../core/store.ts';
import { DEFAULT_MEMORY } from '../../core/memory.ts';
import { makeTick, type Tick } from '../../core/supervision.ts';
import { CompiledRules } from '../../compile/compiled-rules.ts';
import { discover, type DiscoveryOptions, type Request } from './discover.ts';
import { KeyTier } from '../../spaces/keys/key-tier.ts';

/** A batch of keys takes about a sixteenth of the memory, up to this many. */
const MAX_BATCH = 2 ** 24;
const MEMORY_PER_KEY = 256;
/** The counts of all sections are held together if they take at most this share of the memory. */
const MEMBERS_SHARE = 1 / 16;
const KEYS_PER_TICK = 2 ** 15;

/** Adds the members of some narrow classes to the counts of the wide ones. It takes the wide tier's blocks in order. */
async function addMembers(
  narrow: KeyTier,
  [begin, end]: [number, number],
  { tier, begin: first }: Section<Position>,
  counts: Symbols,
  tick: () => Promise<void>,
): Promise<void> {
  const wide = tier as KeyTier;
  const { rules } = narrow.context;
  const { width } = wide.context.rules;
  const keys = new Uint32Array(width * (end - begin));
  const sizes = new Uint8Array(end - begin);
  /** For each block, a chain of its keys' numbers, from 1. */
  const heads = new Uint32Array(wide.keys.firstKeys.length / width);
  const links = new Uint32Array(end - begin);
  for (let i = 0; i < end - begin; i++) {
    if (i % KEYS_PER_TICK === 0) await tick();
    const state = narrow.stateAt(begin + i);
    const key = wide.context.rules.keyOfState(state);
    const block = wide.blockOf(key);
    for (let word = 0; word < width; word++) keys[i * width + word] = key[word];
    sizes[i] = rules.classSize(state);
    links[i] = heads[block];
    heads[block] = i + 1;
  }
  const key = new Uint32Array(width);
  for (const head of heads) {
    for (let i = head - 1; i >= 0; i = links[i] - 1) {
      for (let word = 0; word < width; word++) key[word] = keys[i * width + word];
      counts[wide.find(key) - first] += sizes[i];
    }
    await tick();
  }
}

/** What is stored here only saves time, so a store that cannot give or take it changes nothing. */
function unlessStoreFails(error: unknown): undefined {
  if (error instanceof StoreError) return undefined;
  throw error;
}

async function narrowKeys(
  narrow: CompiledRules,
  request: Request,
  options: DiscoveryOptions,
  tick: Tick,
): Promise<KeyTable<StoredKeyList>> {
  const { storage } = request;
  const stored = await storage?.table.findKeys?.(storage.definition).catch(unlessStoreFails);
  if (stored) return stored;
  const { keys, discovery } = (await discover(narrow, request, options))!;
  if (discovery)
    await storage?.table
      .saveKeys?.(storage.definition, keys, (done) => tick('saving the keys', done))
      .catch(unlessStoreFails);
  return keys;
}

export async function exactlyReachable(
  game: Game<Position>,
  space: Space<Position> & { readonly rules: CompiledRules },
  options: DiscoveryOptions,
  storage: Request['storage'],
): Promise<Reachable<Position>> {
  if (space.coverage === 'undecided')
    throw new InputError(
      'too-large',
      `the table of ${game.title} leaves out the positions that are decided at once, so those that play reaches cannot be counted.`,
    );
  const symmetries = symmetriesFixingStart(game).map(({ points }) => points!);
  const narrow = new CompiledRules(space.rules.source, symmetries);
  const request = {
    title: game.title,
    root: narrow.keyOf(game.start).slice(),
    coverage: 'reachable',
    storage,
  } as const;
  const tick = makeTick(options);
  const { lists } = await narrowKeys(narrow, request, options, tick);
  const context = { ...(space.sections()[0].tier as KeyTier).context, rules: narrow };
  const tiers = new Map(
    lists.map(({ level, keys, split }) => [level, { tier: new KeyTier(context, '', level, keys), split }]),
  );
  const { maxMemory = DEFAULT_MEMORY } = options;
  const batch = Math.min(MAX_BATCH, Math.floor(maxMemory / MEMORY_PER_KEY));
  const sections = space.sections();
  const size = sections.reduce((sum, { begin, end }) => sum + end - begin, 0);
  const held = new Map<Section<Position>, Uint8Array>();
  async function count(section: Section<Position>, members: Uint8Array): Promise<void> {
    const { tier, split = 0 } = tiers.get((section.tier as KeyTier).level) ?? {};
    if (!tier) return;
    await tier.fetch();
    const [first, end] = section.side === 1 ? [split, tier.size] : [0, split];
    for (let begin = first; begin < end; begin += batch)
      await addMembers(tier, [begin, Math.min(end, begin + batch)], section, members, () =>
        tick(`sorting ${section.tier.name} into classes`, (begin - first) / (end - first)),
      );
  }
  function includes(position: Position): boolean {
    const key = narrow.keyOf(position);
    return (tiers.get(narrow.levelOf(key))?.tier.find(key) ?? -1) >= 0;
  }
  const reachable = { classesOf: (section: Section<Position>) => held.get(section)!, includes };
  if (size > MEMBERS_SHARE * maxMemory) {
    async function prepare(section: Section<Position>): Promise<void> {
      held.clear();
      held.set(section, new Uint8Array(section.end - section.begin));
      await count(section, held.get(section)!);
    }
    return { ...reachable, prepare };
  }
  const definition = `members 1 of the ${space.coverage} classes
${storage?.definition}`;
  const stored = await storage?.table.findProofs?.(definition).catch(unlessStoreFails);
  const all = stored?.length === size ? stored : new Uint8Array(size);
  let at = 0;
  for (const section of sections) {
    held.set(section, all.subarray(at, (at += section.end - section.begin)));
    if (all !== stored) await count(section, held.get(section)!);
  }
  if (all === stored) for (const { tier } of tiers.values()) await tier.fetch();
  else await storage?.table.saveProofs?.(definition, () => all).catch(unlessStoreFails);
  return reachable;
}
