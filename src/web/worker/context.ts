import { splitGameName, variantOf, type GameDefinition, type GameSource } from '../../core/definition.ts';
import { attempt, InputError, RetrosolveError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Supervision } from '../../core/supervision.ts';
import { definitionFrom } from '../../games/catalogue.ts';
import type { SolveOptions } from '../../solve/solve.ts';
import type { SolvingTable } from '../../solve/solving-table.ts';
import { SITE_FILE, type Site } from '../site.ts';
import type { Platform } from './platform.ts';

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

/** What a worker keeps between questions: the site, the latest variant and its table. */
export class WorkerContext {
  readonly site: Site;
  readonly supervision: Supervision;
  readonly #page: string;
  #latest: { key: string; variant: Variant; results: Map<string, Promise<unknown>> } | undefined;
  #platform: Platform | undefined;

  private constructor(site: Site, page: string, supervision: Supervision) {
    this.site = site;
    this.#page = page;
    this.supervision = supervision;
  }

  static async open(page: string, supervision: Supervision): Promise<WorkerContext> {
    const response = await fetch(new URL(SITE_FILE, page), { cache: 'no-cache' });
    if (!response.ok) throw new RetrosolveError('no-site', await response.text());
    return new WorkerContext((await response.json()) as Site, page, supervision);
  }

  sourceOf(name: string): GameSource {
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
    this.#latest = {
      key,
      variant: { source, definition, game: variantOf(definition, given) },
      results: new Map(),
    };
    return this.#latest.variant;
  }

  async solveOptions(): Promise<SolveOptions> {
    this.#platform ??= await (await import('./platform.ts')).openPlatform(this.site, this.#page);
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

  table(reference: Reference): Promise<SolvingTable<unknown>> {
    return this.once(reference, 'table', (game) => this.#openTable(game));
  }

  async #openTable(game: Game): Promise<SolvingTable<unknown>> {
    const { spaceOf } = await import('../../solve/solve.ts');
    const { SolvingTable } = await import('../../solve/solving-table.ts');
    const options = await this.solveOptions();
    return new SolvingTable(game, await spaceOf(game, options), options);
  }
}
