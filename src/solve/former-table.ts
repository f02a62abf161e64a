// The table that an earlier release stored for a game in another kind of index. It is only read: it answers for the positions
// that it has, and whatever else is asked for is solved in the game's own index.
import { NoTableFits } from '../core/errors.ts';
import type { FormerGame, Game } from '../core/game.ts';
import { tiersOf, type Space } from '../core/space.ts';
import { isStoredAsExplored } from '../core/store.ts';
import type { Value } from '../core/value.ts';
import { generalFinder } from '../engines/general/explore.ts';
import { storedKeySpace } from '../engines/stored-index.ts';
import { TierCache } from './tier-cache.ts';
import type { SolveOptions } from './tier-supply.ts';

export class FormerTable<P> {
  readonly #former: FormerGame<P>;
  readonly #space: Space;
  readonly #cache: TierCache<unknown>;

  private constructor(former: FormerGame<P>, space: Space, { store, onWarning }: SolveOptions) {
    this.#former = former;
    this.#space = space;
    this.#cache = new TierCache(store?.open(former.game), onWarning);
  }

  /** Undefined if nothing is stored. */
  static async open<P>(game: Game<P>, options: SolveOptions): Promise<FormerTable<P> | undefined> {
    const former = game.former?.();
    if (!former) return undefined;
    const { quietLimit } = former.game;
    const space = (await isStoredAsExplored(former.game, options.store))
      ? await generalFinder.find(quietLimit?.base ?? former.game, options).catch((error: unknown) => {
          if (error instanceof NoTableFits) return undefined;
          throw error;
        })
      : await storedKeySpace(former.game, options);
    return space && new FormerTable(former, quietLimit?.spaceOver(space) ?? space, options);
  }

  /** Whether every tier is stored, with sound checksums. */
  async isComplete(): Promise<boolean> {
    for (const tier of tiersOf(this.#space))
      if (!(await this.#cache.read(tier, (stored) => stored.check().then(() => true)))) return false;
    return true;
  }

  /** Undefined for a position that it does not have. */
  async value(given: P): Promise<Value | undefined> {
    const [space, position] = [this.#space, this.#former.translate(given)];
    const evident = space.evident?.(position);
    if (evident) return evident;
    await space.prepare?.(position);
    const tier = space.tierOf(position);
    return tier && this.#cache.read(tier, (stored) => stored.value(tier.indexOf(position)));
  }
}
