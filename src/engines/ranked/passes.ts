// Under a quiet limit, a step that cannot be taken back resets the clock. It is then an exit into the tier's own values, of which
// only the *worth* counts: the outcome, and whether the limit spoils it. So such a tier is solved in *passes*, each of which reads
// the worths that the last one found, until none changes. No play returns to a position across such a step, so this settles on
// the true worths from any guess.
//
// The first pass makes the guess. It takes those steps like any others, and so finds every outcome, and what is spoiled beyond
// the tier. It is wrong only where the limit runs out within the tier.
import type { TierValues } from '../../core/space.ts';
import { DRAW, makeValue, merit, type Value } from '../../core/value.ts';
import { LAST_SYMBOL } from '../exit-scale.ts';

type Palette = TierValues['palette'];

export class Worths {
  /** What is spoiled takes so many plies. A tier has too few codes to count so far from a reset that is in time. */
  readonly spoiled: number;
  readonly palette: Palette;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
    this.spoiled = Math.max(limit, LAST_SYMBOL + 1);
    const decided = [0, this.spoiled].flatMap((plies) => [makeValue('win', plies), makeValue('loss', plies)]);
    this.palette = [undefined, DRAW, ...decided];
  }

  /** The worths of some values, of which those beyond `longest` are spoiled. */
  of(palette: Palette, longest = this.#limit): Palette {
    return palette.map(
      (value) => value && makeValue(value.value, (value.plies ?? 0) > longest ? this.spoiled : 0),
    );
  }

  /** Replaces some worths by those of a pass's codes, and counts the changes. */
  update(worths: Uint8Array, codes: Uint8Array, palette: Palette, pass: number): number {
    const merits = this.palette.map((value) => value && merit(value));
    const found = this.of(palette, pass === 0 ? this.spoiled : this.#limit);
    const worthOf = Uint8Array.from(found, (value) => merits.indexOf(value && merit(value)));
    let changes = 0;
    for (let index = 0; index < codes.length; index++) {
      const worth = worthOf[codes[index]];
      if (worths[index] !== worth) changes++;
      worths[index] = worth;
    }
    return changes;
  }

  /** Where every step resets the clock, the first pass is enough: what is neither over nor spoiled is one ply from a reset. */
  atOnce(palette: Palette): Palette {
    return palette.map((value): Value | undefined =>
      value?.plies && value.plies <= this.spoiled ? { ...value, plies: 1 } : value,
    );
  }
}
