// The groups under which positions are taken to be the same.
import type { Game, Symmetry } from '../../core/game.ts';

export const SYMMETRY_NAMES = ['none', 'rotations', 'board'] as const;

export interface Group {
  readonly symmetry: (typeof SYMMETRY_NAMES)[number];
  /** Whether it also exchanges the colours, together with the turn. */
  readonly colourBlind: boolean;
}

export function boardSymmetries<P>(
  { symmetries }: Game<P>,
  { symmetry }: Pick<Group, 'symmetry'>,
): readonly Symmetry<P>[] {
  if (symmetry === 'board') return symmetries;
  return symmetry === 'none' ? symmetries.slice(0, 1) : symmetries.filter(({ kind }) => kind === 'rotation');
}

/** The images of a position, itself first. Some may be equal. */
export function imagesUnder<P>(game: Game<P>, group: Group): (position: P) => P[] {
  const symmetries = boardSymmetries(game, group);
  return (position) => {
    const swapped = group.colourBlind ? game.swapColours?.(position) : undefined;
    const images = symmetries.map((symmetry) => symmetry.apply(position));
    return swapped === undefined
      ? images
      : [...images, ...symmetries.map((symmetry) => symmetry.apply(swapped))];
  };
}

/** Whether positions leave out the turn, so that every rule is colour-blind already. */
export function hasNoColours<P>(game: Game<P>): boolean {
  return game.turn === undefined && game.swapColours === undefined;
}

export function describeGroup({ symmetry, colourBlind }: Group): string {
  if (symmetry === 'none') return colourBlind ? 'the exchange of colours' : 'no symmetry';
  const board = symmetry === 'board' ? "the board's symmetries" : 'rotations';
  return colourBlind ? `${board} and the exchange of colours` : board;
}
