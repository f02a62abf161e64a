import type { Game } from '../../core/game.ts';
import { positionPicture, writtenPicture } from '../../pictures/board.ts';
import type { Panel } from '../../pictures/sheet.ts';

/** A small diagram that links to its position. */
export interface Exhibit extends Panel {
  readonly position: string;
}

/** A board that is longer than this for its height, as long heaps are, cannot be read at a small size. */
const MAX_ASPECT = 4;

export function exhibitOf<P>(game: Game<P>, shown: P, ...caption: string[]): Exhibit {
  const position = game.notation.format(shown);
  const picture = positionPicture(game, shown, { coordinates: false });
  return {
    position,
    picture: picture.width > MAX_ASPECT * picture.height ? writtenPicture(position) : picture,
    caption,
  };
}

/** Whose turn it is, where positions say. */
export function sideCaption<P>(game: Game<P>, position: P): string[] {
  return game.turn ? [`${game.players[game.turn(position)]} to move`] : [];
}
