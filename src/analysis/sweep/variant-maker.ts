import { variantOf, type GameDefinition } from '../../core/definition.ts';
import type { Game } from '../../core/game.ts';
import type { Settings } from '../../core/options.ts';

const MAX_KEPT = 256;

/** Compiling a variant can cost more than solving its own tiers, so one that was made for planning waits for its turn. */
export class VariantMaker {
  readonly #definition: GameDefinition;
  readonly #kept = new Map<Settings, Game>();

  constructor(definition: GameDefinition) {
    this.#definition = definition;
  }

  preview(settings: Settings): Game {
    const game = this.take(settings);
    if (this.#kept.size < MAX_KEPT) this.#kept.set(settings, game);
    return game;
  }

  /** A solved game holds its index, so it is not kept any longer. */
  take(settings: Settings): Game {
    const game = this.#kept.get(settings) ?? variantOf(this.#definition, settings);
    this.#kept.delete(settings);
    return game;
  }
}
