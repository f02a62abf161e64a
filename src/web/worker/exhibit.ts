import type { Game } from '../../core/game.ts';
import { positionPicture } from '../../pictures/board.ts';
import type { Panel } from '../../pictures/sheet.ts';

/** A small diagram that links to its position. */
export interface Exhibit extends Panel {
  readonly position: string;
}

export function exhibitOf<P>(game: Game<P>, position: P, ...caption: string[]): Exhibit {
  return {
    position: game.notation.format(position),
    picture: positionPicture(game, position, { coordinates: false }),
    caption,
  };
}

/** Whose turn it is, where positions say. */
export function sideCaption<P>(game: Game<P>, position: P): string[] {
  return game.turn ? [`${game.players[game.turn(position)]} to move`] : [];
}
