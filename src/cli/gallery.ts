// Captioned boards, in text and in SVG.
import type { Found } from '../analysis/find/find.ts';
import { describeValue, type Game } from '../core/game.ts';
import { titleWithSettings } from '../core/options.ts';
import { movesByNumber, positionPicture, type Decoration } from '../pictures/board.ts';
import { sheetPicture, type Heading } from '../pictures/sheet.ts';
import type { Picture } from '../pictures/svg.ts';
import { counted } from '../text/words.ts';
import { boardLines, notationLines } from './board-text.ts';
import { sideBySide } from './columns.ts';
import { savePicture } from './output-file.ts';
import { printWarning, styled, terminalWidth } from './output.ts';
import { valueText } from './report.ts';

const MAX_IN_PICTURE = 400;

export interface CaptionedBoard<P> {
  readonly position: P;
  /** The first line is a heading. */
  readonly caption: readonly string[];
  /** The position before, if the move from there is to be marked. */
  readonly before?: P;
}

export function galleryLines<P>(game: Game<P>, exhibits: readonly CaptionedBoard<P>[]): string[] {
  const panels = exhibits.map(({ position, caption: [heading, ...rest] }) => [
    styled('bold', heading),
    ...boardLines(game, position),
    ...rest.map((line) => styled('dim', line)),
  ]);
  return sideBySide(panels, terminalWidth());
}

function decorationOf<P>({ diagram }: Game<P>, { position, before }: CaptionedBoard<P>): Decoration {
  if (before === undefined || !diagram) return { coordinates: false };
  const { from, to } = diagram.gesture(before, position);
  return { coordinates: false, highlights: [from, to].filter((point) => point !== undefined) };
}

export async function saveGallery<P>(
  path: string,
  game: Game<P>,
  exhibits: readonly CaptionedBoard<P>[],
  title: string,
): Promise<void> {
  if (exhibits.length > MAX_IN_PICTURE) printWarning(`${path} shows the first ${MAX_IN_PICTURE}.`);
  const panels = exhibits.slice(0, MAX_IN_PICTURE).map((exhibit) => ({
    picture: positionPicture(game, exhibit.position, decorationOf(game, exhibit)),
    caption: [exhibit.caption[0], game.diagram?.caption?.(exhibit.position)].filter(
      (line) => line !== undefined,
    ),
  }));
  const sample =
    exhibits.length > panels.length
      ? `. The first ${panels.length} of ${counted(exhibits.length, 'board')}`
      : '';
  const columns = panels.length > 16 ? Math.min(8, Math.ceil(Math.sqrt(panels.length))) : undefined;
  await savePicture(
    path,
    sheetPicture(panels, { title, subtitle: titleWithSettings(game.title, game.options) + sample, columns }),
    title,
  );
}

// Found positions for people: diagrams side by side, in text or in SVG.

function turnLine<P>(game: Game<P>, { position }: Found<P>, number: number): string {
  const side = game.turn?.(position);
  if (side === undefined) return `No. ${number}`;
  return `No. ${number}: ${game.players[side]} to move${game.dictated?.(position) ? ', dictated' : ''}`;
}

/** Why the game is over, if it is. */
function endingLines<P>(game: Game<P>, { position, plies }: Found<P>): string[] {
  return !plies && game.moves(position).length === 0 ? [`(${game.ending(position).reason})`] : [];
}

function panelLines<P>(game: Game<P>, found: Found<P>, number: number): string[] {
  const { position } = found;
  return [
    styled('bold', turnLine(game, found, number)),
    ...boardLines(game, position),
    valueText(game, found, game.turn?.(position)),
    ...endingLines(game, found),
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
      ...endingLines(game, found),
      game.diagram?.caption?.(found.position) ?? '',
    ].filter(Boolean),
  }));
  return sheetPicture(panels, heading);
}
