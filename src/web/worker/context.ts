import { splitGameName, variantOf, type GameDefinition, type GameSource } from '../../core/definition.ts';
import { attempt, InputError, NoTableFits } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Space } from '../../core/space.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { isUnexplored } from '../../engines/space-finder.ts';
import { definitionFrom } from '../../games/catalogue.ts';
import { programOf } from '../../program/source.ts';
import type { SolveOptions } from '../../solve/solve.ts';
import type { SolvingTable } from '../../solve/solving-table.ts';
import { formatCount } from '../../text/words.ts';
import { FULL_SIZES } from '../examples.ts';
import { fetchSite, type Site } from '../site.ts';
import type { Platform } from './platform.ts';
import { parsePosition } from './position-text.ts';
import type { SlicedSearch } from './search.ts';

/** A guess at a game's size is likely to be too low, so exploring begins only if it leaves most of the memory free. */
const GUESSED_SHARE = 1 / 4;
/** A rules file that cannot be compiled is explored slowly, and its search should not wait for minutes. */
const MAX_PLAIN_POSITIONS = 500_000;

/** A variant, as a link names it. */
export interface Reference {
  readonly game: string;
  readonly rules?: string;
}

export interface Variant {
  readonly source: GameSource;
  readonly definition: GameDefinition;
  readonly game: Game;
}

/** Editing may remove an option or one of its choices. The link's other settings then still hold. */
function survivingOptions(definition: GameDefinition, options: string): string {
  function survives(setting: string): boolean {
    const variant = attempt(() => variantOf(definition, setting));
    return !(variant instanceof InputError && variant.code === 'bad-option');
  }
  return options.split(',').filter(survives).join(',');
}

/** Whether this is a built-in game at the size at which the gallery offers to play it. */
function isFullSize({ kind, name }: GameSource, { game }: Reference): boolean {
  return (
    kind === 'built-in' && Object.hasOwn(FULL_SIZES, name) && game === `${name}:${FULL_SIZES[name].options}`
  );
}

/** A game without an index is explored, unless it is known, or a sample shows, that this would only fill the memory. */
async function spaceInTab(game: Game, options: SolveOptions, isTooLarge = false): Promise<Space> {
  if (game.space) return game.space;
  if (game.quietLimit)
    return game.quietLimit.spaceOver(
      await spaceInTab(game.quietLimit.base, { ...options, engine: 'compiled' }),
    );
  const { compiledFinderFor } = await import('../../engines/compiled/finder.ts');
  const { BYTES_PER_POSITION } = await import('../../engines/compiled/discover.ts');
  const most = (GUESSED_SHARE * options.maxMemory!) / BYTES_PER_POSITION;
  const found = await compiledFinderFor(game)?.preview(game, options, isTooLarge ? 0 : most);
  if (found && !isUnexplored(found)) return found;
  const stored = await (await import('../../solve/by-material.ts')).spaceByMaterial(game, options, true);
  if (stored) return stored;
  if (isTooLarge) throw new NoTableFits(`${game.title} is too large to solve here.`);
  const least = found?.sampledBound ?? 0;
  if (least > most) {
    const positions = formatCount(Number(least.toPrecision(2)));
    throw new NoTableFits(
      `${game.title} is too large to solve here: by a sample, it has over ${positions} positions.`,
    );
  }
  const maxPositions = programOf(game) && MAX_PLAIN_POSITIONS;
  return (await import('../../solve/solve.ts')).spaceOf(game, {
    ...options,
    maxPositions,
    engine: 'compiled',
  });
}

/** What a worker keeps between questions: the site, the latest variant, and its table or its search. */
export class WorkerContext {
  site: Site;
  readonly supervision: Supervision;
  readonly #page: string;
  #latest: { key: string; variant: Variant; results: Map<string, Promise<unknown>> } | undefined;
  #platform: Platform | undefined;
  /** Whether a table that the site offers could not be fetched, since the results were last forgotten. */
  hasLostServer = false;

  private constructor(site: Site, page: string, supervision: Supervision) {
    this.site = site;
    this.#page = page;
    this.supervision = supervision;
  }

  static async open(page: string, supervision: Supervision): Promise<WorkerContext> {
    return new WorkerContext(await fetchSite(page), page, supervision);
  }

  sourceOf(name: string): GameSource {
    const { faulty } = this.site;
    if (faulty?.name === name)
      throw new InputError('bad-file', faulty.reason, { file: name, line: faulty.line });
    return this.site.source?.name === name ? this.site.source : { kind: 'built-in', name };
  }

  async definitionOf(source: GameSource): Promise<GameDefinition> {
    if (source.kind !== 'module') return definitionFrom(source);
    const { describedDefinition } = await import('../../games/module.ts');
    const exports = await import(/* @vite-ignore */ new URL(source.path, this.#page).href);
    return describedDefinition(exports.default ?? exports, { ...this.site.seal, name: source.name });
  }

  async variant({ game, rules }: Reference): Promise<Variant> {
    const key = JSON.stringify([game, rules]);
    if (this.#latest?.key === key) return this.#latest.variant;
    const { name, options } = splitGameName(game);
    const source: GameSource =
      rules === undefined ? this.sourceOf(name) : { kind: 'rules', name, text: rules };
    const definition = await this.definitionOf(source);
    const given = rules === undefined ? options : survivingOptions(definition, options);
    const variant = { source, definition, game: variantOf(definition, given) };
    await this.forgetResults();
    this.#latest = { key, variant, results: new Map() };
    return variant;
  }

  /** Drops a result that has threads, and stops them. */
  async release(name: 'search' | 'comparison'): Promise<void> {
    const result = this.#latest?.results.get(name) as Promise<{ close(): unknown }> | undefined;
    this.#latest?.results.delete(name);
    await result?.then(
      (open) => open.close(),
      () => {},
    );
  }

  /** Drops the table, the search and all else that `once` has worked out. */
  async forgetResults(): Promise<void> {
    await Promise.all([this.release('search'), this.release('comparison')]);
    this.#latest?.results.clear();
    this.hasLostServer = false;
  }

  /** Whether the site has gained tables. What was worked out without them is then forgotten. */
  async findsNewTables(): Promise<boolean> {
    const known = new Set(this.site.tables);
    const { tables } = await fetchSite(this.#page).catch(() => this.site);
    if (tables.every((name) => known.has(name))) return false;
    this.site = { ...this.site, tables };
    await this.forgetResults();
    return true;
  }

  /** Whether the tier of a line's first position is stored, as far as a table has been opened to tell. */
  async isTableStored({ position }: { position?: string }): Promise<boolean> {
    try {
      const table = (await this.#latest?.results.get('solving table')) as SolvingTable<unknown>;
      const tier = table.space.tierOf(
        position === undefined ? table.game.start : parsePosition(table.game, position),
      );
      return tier !== undefined && (await table.notStored(tier)).length === 0;
    } catch {
      return false;
    }
  }

  async solveOptions(): Promise<SolveOptions> {
    this.#platform ??= await (
      await import('./platform.ts')
    ).openPlatform(this.#page, {
      offers: (name) => this.site.tables.includes(name),
      onFailure: () => (this.hasLostServer = true),
    });
    return { ...this.#platform.options, ...this.supervision };
  }

  /** For when an answer has gone: keeps what was solved for it. */
  tidy(): void {
    void this.#platform?.flush();
  }

  /** Loads all that solving needs. */
  async prepare(reference: Reference): Promise<void> {
    await Promise.all([this.variant(reference), this.solveOptions(), import('../../solve/solve.ts')]);
  }

  /** Works something out once for a variant. A refusal is remembered too, since it can take a long search. */
  async once<Result>(
    reference: Reference,
    name: string,
    work: (game: Game) => Promise<Result>,
  ): Promise<Result> {
    await this.prepare(reference);
    const { results, variant } = this.#latest!;
    if (!results.has(name)) results.set(name, work(variant.game));
    return results.get(name) as Promise<Result>;
  }

  /** For plans. Its values take no account of a clock. */
  solvingTable(reference: Reference): Promise<SolvingTable<unknown>> {
    return this.once(reference, 'solving table', async (game) => {
      const { SolvingTable } = await import('../../solve/solving-table.ts');
      const options = await this.solveOptions();
      const isTooLarge = isFullSize((await this.variant(reference)).source, reference);
      return new SolvingTable(game, await spaceInTab(game, options, isTooLarge), options);
    });
  }

  table(reference: Reference): Promise<Table> {
    return this.once(reference, 'table', async () =>
      (await import('../../solve/limited-table.ts')).againstClock(await this.solvingTable(reference)),
    );
  }

  search(reference: Reference): Promise<SlicedSearch<unknown>> {
    return this.once(reference, 'search', async (game) =>
      (await import('./search.ts')).SlicedSearch.open(game, await this.solveOptions()),
    );
  }
}
