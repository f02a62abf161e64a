// Under a quiet limit, a step that cannot be taken back resets the clock. It is then treated as an exit, which leads to the
// tier's own *reset values*: for each position just the outcome, and whether the limit makes it a cursed draw. Such a tier is
// solved in iterations, each of which reads the reset values that the last one found, until none changes. Play never returns to
// a position across such a step, so this settles on the true values from any guess.
//
// The first iteration makes the guess. It treats those steps like any others, and so finds every outcome, and which are cursed
// by what follows the tier. It is wrong only where the limit runs out within the tier.
import { utilityOf } from '../../core/ordering.ts';
import type { TierValues } from '../../core/space.ts';
import { DRAW, makeValue, type Value } from '../../core/value.ts';
import { LAST_SYMBOL } from '../exit-scale.ts';

type Palette = TierValues['palette'];

export class ResetValues {
  /** The distance that stands for a cursed value. It is more than the symbols of a tier can count to, so it is never confused. */
  readonly cursed: number;
  readonly palette: Palette;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
    this.cursed = Math.max(limit, LAST_SYMBOL + 1);
    const decided = [0, this.cursed].flatMap((plies) => [makeValue('win', plies), makeValue('loss', plies)]);
    this.palette = [undefined, DRAW, ...decided];
  }

  /** The reset values of some values, of which those beyond `longest` are cursed. */
  of(palette: Palette, longest = this.#limit): Palette {
    return palette.map(
      (value) => value && makeValue(value.value, (value.plies ?? 0) > longest ? this.cursed : 0),
    );
  }

  /** Replaces some reset values by those of an iteration's symbols, and counts the changes. */
  update(resetValues: Uint8Array, symbols: Uint8Array, palette: Palette, iteration: number): number {
    const utilities = this.palette.map((value) => value && utilityOf(value));
    const found = this.of(palette, iteration === 0 ? this.cursed : this.#limit);
    const resetSymbolOf = Uint8Array.from(found, (value) => utilities.indexOf(value && utilityOf(value)));
    let changes = 0;
    for (let index = 0; index < symbols.length; index++) {
      const symbol = resetSymbolOf[symbols[index]];
      if (resetValues[index] !== symbol) changes++;
      resetValues[index] = symbol;
    }
    return changes;
  }

  /** Where every step resets the clock, the first iteration is enough: a position that is neither over nor cursed is one ply from a reset. */
  atOnce(palette: Palette): Palette {
    return palette.map((value): Value | undefined =>
      value?.plies && value.plies <= this.cursed ? { ...value, plies: 1 } : value,
    );
  }
}
