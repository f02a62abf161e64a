// Found positions for people: diagrams side by side, in text or in SVG.
import type { Found } from '../../analysis/find/find.ts';
import type { Game } from '../../core/game.ts';
import { describeValue } from '../../core/verdict.ts';
import { movesByNumber, positionPicture } from '../../pictures/board.ts';
import { sheetPicture, type Heading } from '../../pictures/sheet.ts';
import type { Picture } from '../../pictures/svg.ts';
import { boardLines, notationLines } from '../board-text.ts';
import { sideBySide } from '../columns.ts';
import { styled } from '../output.ts';
import { valueText } from '../value-text.ts';

function turnLine<P>(game: Game<P>, { position }: Found<P>, number: number): string {
  const side = game.turn?.(position);
  if (side === undefined) return `No. ${number}`;
  return `No. ${number}: ${game.players[side]} to move${game.dictated?.(position) ? ', dictated' : ''}`;
}

/** Why the game is over, if it is. */
function endingLines<P>(game: Game<P>, position: P): string[] {
  return game.moves(position).length === 0 ? [`(${game.ending(position).reason})`] : [];
}

function panelLines<P>(game: Game<P>, found: Found<P>, number: number): string[] {
  const { position } = found;
  return [
    styled('bold', turnLine(game, found, number)),
    ...boardLines(game, position),
    valueText(game, found, game.turn?.(position)),
    ...endingLines(game, position),
    ...notationLines(game, position).map((line) => styled('dim', line)),
  ];
}

/** Rows of diagrams that fit in `width` characters. The first is numbered `first`. */
export function diagramRows<P>(
  game: Game<P>,
  positions: readonly Found<P>[],
  first: number,
  width: number,
): string[] {
  const panels = positions.map((found, i) => panelLines(game, found, first + i));
  return sideBySide(panels, width);
}

export function foundPicture<P>(game: Game<P>, positions: readonly Found<P>[], heading: Heading): Picture {
  const panels = positions.map((found, i) => ({
    picture: positionPicture(game, found.position, { numbered: movesByNumber(game) }),
    caption: [
      turnLine(game, found, i + 1),
      describeValue(game, found, game.turn?.(found.position)),
      ...endingLines(game, found.position),
      game.diagram?.caption?.(found.position) ?? '',
    ].filter(Boolean),
  }));
  return sheetPicture(panels, heading);
}
