import type { Layer } from '../../rules/layers.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import { bannedPoints } from '../../rules/steps.ts';
import type { MatrixKernel } from './layout.ts';
import { reversed, selfLinks, type Links } from './links.ts';
import { listCaptures, listRowMoves, type RowMoves } from './row-moves.ts';
import { Sets } from './sets.ts';

/** The lists that the tiers of one game have in common, each made once. */
export class MoveTables {
  readonly space: RulesSpace;
  readonly #kernel: MatrixKernel;
  readonly #sets: Sets[] = [];
  readonly #captures: Links[] = [];
  readonly #moves = new Map<string, RowMoves>();
  readonly #selfLinks: Links[] = [];
  readonly #reversed = new Map<Links, Links>();

  constructor(kernel: MatrixKernel, space: RulesSpace) {
    this.#kernel = kernel;
    this.space = space;
  }

  sets(tokens: number): Sets {
    return (this.#sets[tokens] ??= new Sets(
      this.#kernel,
      this.space.classes(tokens),
      this.space.rules.neighbours.length,
    ));
  }

  captures(tokens: number): Links {
    return (this.#captures[tokens] ??= listCaptures(
      this.space.rules,
      this.sets(tokens),
      this.sets(tokens - 1),
    ));
  }

  selfLinks({ tokens, family }: Sets): Links {
    return (this.#selfLinks[tokens] ??= selfLinks(family.size));
  }

  /** Links that lead to `targets`, followed backwards. */
  reversed(links: Links, targets: Sets): Links {
    if (!this.#reversed.has(links)) this.#reversed.set(links, reversed(links, targets.family.size));
    return this.#reversed.get(links)!;
  }

  /** Only for a layer that has moves. */
  moves(layer: Layer): RowMoves {
    const { rules } = this.space;
    const { side, mover, moverHand, quiet, capture } = layer;
    const way =
      moverHand > 0
        ? `drop ${bannedPoints(rules, side, moverHand).length}`
        : `step ${this.space.isAlike ? 0 : side}`;
    const key = `${mover} ${way} ${capture !== undefined}`;
    if (!this.#moves.has(key))
      this.#moves.set(key, listRowMoves(rules, layer, this.sets(mover), this.sets(quiet!.opponent)));
    return this.#moves.get(key)!;
  }
}
