import { InputError, RetrosolveError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { makeCheckpoint } from '../core/progress.ts';
import { inSolvingOrder, tiersOf, type Space, type Tier, type TierValues } from '../core/space.ts';
import type { LoadedTable, Table } from '../core/table.ts';
import type { Value } from '../core/value.ts';
import { formatBytes } from '../core/words.ts';
import { candidatesFor } from './choose.ts';
import type { Threads } from './crew.ts';
import type { Engine, Solver } from './engine.ts';
import { explore, type ExploreOptions } from './general/explore.ts';

export interface SolveOptions extends ExploreOptions {
  /** The engine to prefer wherever it applies. By default, the cheapest for each tier. */
  readonly engine?: string;
  readonly threads?: Threads;
  /** In bytes. A solve that would need more is refused before it begins. */
  readonly maxMemory?: number;
}

function valueIn<P>(tier: Tier<P>, { palette, symbols }: TierValues, position: P): Value {
  return palette[symbols[tier.indexOf(position)]]!;
}

class SolvingTable<P> implements Table<P> {
  readonly game: Game<P>;
  readonly space: Space<P>;
  readonly #options: SolveOptions;
  readonly #solved = new Map<Tier<P>, TierValues>();

  constructor(game: Game<P>, space: Space<P>, options: SolveOptions) {
    this.game = game;
    this.space = space;
    this.#options = options;
  }

  async value(position: P): Promise<Value> {
    const tier = this.space.tierOf(position) ?? (await this.space.extend?.(position))!;
    return valueIn(tier, await this.tierValues(tier), position);
  }

  async tierValues(tier: Tier<P>): Promise<TierValues> {
    if (!this.#solved.has(tier)) await this.#solveMissing([tier]);
    return this.#solved.get(tier)!;
  }

  async load(tiers: readonly Tier<P>[] = tiersOf(this.space)): Promise<LoadedTable<P>> {
    await this.#solveMissing(tiers);
    const { game, space } = this;
    const tierValues = (tier: Tier<P>): TierValues => this.#solved.get(tier)!;
    const value = (position: P): Value => {
      const tier = space.tierOf(position)!;
      return valueIn(tier, tierValues(tier), position);
    };
    return { game, space, tierValues, value };
  }

  async #solveMissing(tiers: readonly Tier<P>[]): Promise<void> {
    const { game, space } = this;
    const { engine: only, threads = { count: 1 }, maxMemory = 2 ** 32 } = this.#options;
    const plan = [];
    for (const tier of inSolvingOrder(tiers, (done) => this.#solved.has(done))) {
      const candidates = (await candidatesFor(game, tier, only)).filter(
        ({ estimate }) => estimate.bytes <= maxMemory,
      );
      if (candidates.length === 0) {
        throw new InputError(
          'too-large',
          `${game.title} is too large for ${formatBytes(maxMemory)} of memory.`,
        );
      }
      plan.push({ tier, candidates });
    }
    const report = makeCheckpoint(this.#options);
    const solvers = new Map<Engine, Solver>();
    try {
      for (const [done, { tier, candidates }] of plan.entries()) {
        const checkpoint = (fraction: number): Promise<void> =>
          report(tier.name, (done + fraction) / plan.length);
        const task = {
          game,
          space,
          tier,
          checkpoint,
          valuesOf: (other: Tier<P>) => this.#solved.get(other)!,
        };
        let values: TierValues | undefined;
        for (const { engine } of candidates) {
          if (!solvers.has(engine)) solvers.set(engine, await engine.open(threads));
          if ((values = await solvers.get(engine)!.solve(task))) break;
        }
        if (!values) throw new RetrosolveError('no-engine', `no engine can hold tier ${tier.name}.`);
        this.#solved.set(tier, values);
      }
    } finally {
      for (const solver of solvers.values()) solver.close();
    }
  }
}

/** A table that solves each tier when it is first needed. */
export async function openTable<P>(game: Game<P>, options: SolveOptions = {}): Promise<Table<P>> {
  return new SolvingTable(game, game.space ?? (await explore(game, options)), options);
}

/** Solves every position of a game. */
export async function solve<P>(game: Game<P>, options: SolveOptions = {}): Promise<Table<P>> {
  const table = await openTable(game, options);
  await table.load();
  return table;
}
