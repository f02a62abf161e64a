// Finds the keys of a game whose graph does not fit in memory. Each level is searched breadth first, a subgraph at a time, and
// repeats are struck out afterwards by merging. After each subgraph the state is noted, so that a later run can go on.
import type { Coverage } from '../../core/space.ts';
import type { KeySource, KeyTable, Scratch } from '../../core/store.ts';
import type { Tick } from '../../core/supervision.ts';
import { Ledger } from '../ledger.ts';
import { Explorer, exploringText, type ExplorerTask } from './explorer.ts';
import type { GraphMemory } from './graph-memory.ts';
import { KeySets } from './key-sets.ts';
import { firstPlayersKeys } from '../../spaces/keys/key-tier.ts';
import { Subgraphs } from './subgraphs.ts';
import { PositionGraph } from './position-graph.ts';
import { ScratchLists, type WordList } from './scratch-lists.ts';

interface LevelSearch {
  readonly level: number;
  reached: number[];
  /** The keys that moves have led to, some of which may be known. */
  found: WordList[];
  /** The keys that have been expanded. */
  known: WordList[];
  /** The keys that are being expanded, and how many of them are done. */
  frontier?: { readonly run: WordList; expanded: number };
}

export class DiskExplorer {
  readonly #memory: GraphMemory;
  readonly #scratch: Scratch;
  readonly #task: ExplorerTask;
  readonly #ledger: Ledger;
  readonly #lists: ScratchLists;
  readonly #sets: KeySets;
  /** The levels, in ascending order. */
  #levels: LevelSearch[] = [];
  #fraction = 0;

  constructor(memory: GraphMemory, scratch: Scratch, bytes: number, coverage: Coverage, tick: Tick) {
    const report = (): Promise<void> => tick(`${exploringText(this.count)}, on disk`, this.#fraction);
    this.#memory = memory;
    this.#scratch = scratch;
    this.#task = { bytes, coverage, tick: report, keeps: 'no move' };
    this.#ledger = new Ledger(scratch, 'list of positions');
    this.#lists = new ScratchLists(this.#ledger);
    this.#sets = new KeySets(this.#lists, memory.rules.width, report);
  }

  /** A lower bound on the number of positions found so far. */
  get count(): number {
    const words = this.#levels.map(({ found, known, frontier }) =>
      Math.max(
        found.at(0)?.length ?? 0,
        known.reduce((sum, { length }) => sum + length, frontier?.run.length ?? 0),
      ),
    );
    return words.reduce((sum, length) => sum + length, 0) / this.#memory.rules.width;
  }

  /** Takes up what an earlier run has left. False if there is nothing. */
  async resume(): Promise<boolean> {
    const entry = await this.#ledger.find(this.#task.coverage, 2);
    if (!entry) return false;
    const [id, length] = entry;
    const text = await this.#lists.read({ id, length }, 0, new Uint32Array(length));
    this.#levels = JSON.parse(new TextDecoder().decode(Uint8Array.from(text))) as LevelSearch[];
    return true;
  }

  async #note(): Promise<void> {
    const state = await this.#lists.write(
      Uint32Array.from(new TextEncoder().encode(JSON.stringify(this.#levels))),
    );
    await this.#ledger.enter(this.#task.coverage, [state.id, state.length]);
    for (const list of this.#sets.spent.splice(0, Infinity, state)) await this.#lists.remove(list);
  }

  async #add(keys: Uint32Array, level: number): Promise<void> {
    if (!this.#levels.some((one) => one.level === level))
      this.#levels = [...this.#levels, { level, reached: [], found: [], known: [] }].sort(
        (a, b) => a.level - b.level,
      );
    await this.#sets.add(
      this.#levels.find((one) => one.level === level)!.found,
      await this.#lists.write(keys),
    );
  }

  /** Lists every arrangement, with no need to expand any. As in memory, each level is taken to lead to every later one. */
  async #addArrangements(): Promise<void> {
    for (let skipped = 0, isDone = false; !isDone; skipped += this.#memory.get('count')) {
      const some = new Explorer(this.#memory, this.#task).addArrangements(skipped);
      const levels = some.levels.map((level) => ({ level, reached: [], runs: [0, 0] as const }));
      const graph = await PositionGraph.sort(this.#memory, levels, this.#task.tick);
      for (const level of graph.levels) await this.#add(graph.keysOf(level), level.level);
      isDone = some.areAll;
    }
    this.#levels.forEach((search, i) => {
      search.known = search.found;
      search.found = [];
      search.reached = this.#levels.slice(i + 1).map(({ level }) => level);
    });
  }

  /** Expands one subgraph of a level. */
  async #advance(search: LevelSearch, subgraphs: Subgraphs): Promise<void> {
    const sets = this.#sets;
    search.frontier ??= { run: await sets.difference(search.found.splice(0), search.known), expanded: 0 };
    const { level, frontier } = search;
    const keys = sets.sourceOf(frontier.run);
    if (keys.size > 0) {
      const { graph, size, reached } = await subgraphs.from(keys, frontier.expanded, keys.size, level);
      for (const one of graph.levels)
        if (reached.includes(one.level)) await this.#add(graph.keysOf(one), one.level);
      search.reached = [...new Set([...search.reached, ...reached])].filter((other) => other > level);
      frontier.expanded += size;
      this.#fraction = 1 - (keys.size - frontier.expanded + 1) / (this.count + 1);
    }
    if (frontier.expanded < keys.size) return;
    search.frontier = undefined;
    await sets.add(search.known, frontier.run);
  }

  /** Undefined if there are more than `maxCount` keys. The keys can be read until the scratch files are removed. */
  async explore(root: Uint32Array, maxCount: number): Promise<KeyTable<KeySource> | undefined> {
    const { rules } = this.#memory;
    const { coverage } = this.#task;
    if (this.#levels.length === 0) {
      await this.#scratch.remove();
      await (coverage === 'all' ? this.#addArrangements() : this.#add(root, rules.levelOf(root)));
    }
    const subgraphs = new Subgraphs(this.#memory, this.#task);
    for (let search; (search = this.#levels.find(({ found, frontier }) => frontier ?? found.length > 0));) {
      await this.#advance(search, subgraphs);
      await this.#note();
      if (this.count > maxCount) return undefined;
    }
    const lists: KeyTable<KeySource>['lists'][number][] = [];
    for (const { level, reached, known } of this.#levels) {
      const keys = this.#sets.sourceOf(await this.#sets.difference(known));
      await this.#note();
      let split = 0;
      for (let block = 0; split === block * keys.blockSize && split < keys.size; block++)
        split += firstPlayersKeys(rules, await keys.block(block));
      lists.push({ level, reached: reached.toSorted((a, b) => a - b), split, keys });
    }
    return { coverage, width: rules.width, lists };
  }
}
