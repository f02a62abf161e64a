import { InputError } from '../../core/errors.ts';
import type { Section, Space } from '../../core/space.ts';
import { KingEndings } from '../../spaces/kings/endings.ts';
import { sectionsOf } from '../../spaces/kings/sections.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import { kingGame, typesOf } from './king-game.ts';
import { hasPawns, menIn, type Material } from './material.ts';
import { MAX_MEN, MAX_UNNAMED_MEN, type ChessPosition } from './position.ts';

/**
 * Holds every ending of up to five men, and lists those of the given materials. Unless one of them has six men, such a position
 * is covered only when its value is asked for, so that annotating a whole game does not set off hours of solving.
 */
export class ChessSpace implements Space<ChessPosition> {
  readonly bySymmetry = true;
  /** The symmetries that all the listed positions have are numbered below this. */
  readonly symmetryCount: number;
  readonly #endings = new KingEndings(kingGame);
  readonly #materials: readonly Material[];
  readonly #mostMen: number;
  #sections: Section<ChessPosition>[] | undefined;

  constructor(materials: readonly Material[]) {
    this.#materials = materials;
    this.#mostMen = Math.max(MAX_UNNAMED_MEN, ...materials.map(menIn));
    this.symmetryCount = materials.some(hasPawns) ? 2 : 8;
  }

  tierOf({ men, castling }: ChessPosition): KingsTier<ChessPosition> | undefined {
    return men.length > this.#mostMen || castling !== 0 ? undefined : this.#endings.viewOf(men).tier;
  }

  async extend({ men, castling }: ChessPosition): Promise<KingsTier<ChessPosition>> {
    if (men.length <= MAX_MEN && castling === 0) return this.#endings.viewOf(men).tier;
    throw new InputError(
      'bad-position',
      'the table of Chess does not cover a position with so many men, or with castling rights.',
    );
  }

  sections(): readonly Section<ChessPosition>[] {
    return (this.#sections ??= this.#materials.flatMap((material) =>
      sectionsOf(this.#endings, typesOf(material), 2 ** this.symmetryCount - 1),
    ));
  }
}
