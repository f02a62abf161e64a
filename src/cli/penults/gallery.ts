// Captioned boards, in text and in SVG.
import type { Game } from '../../core/game.ts';
import { settingsText } from '../../core/options.ts';
import { positionPicture, type Decoration } from '../../pictures/board.ts';
import { sheetPicture } from '../../pictures/sheet.ts';
import { boardLines } from '../board-text.ts';
import { sideBySide } from '../columns.ts';
import { savePicture } from '../output-file.ts';
import { printWarning, styled, terminalWidth } from '../output.ts';

const MAX_IN_PICTURE = 400;

export interface Exhibit<P> {
  readonly position: P;
  /** The first line is a heading. */
  readonly caption: readonly string[];
  /** The position before, if the move from there is to be marked. */
  readonly before?: P;
}

export function galleryLines<P>(game: Game<P>, exhibits: readonly Exhibit<P>[]): string[] {
  const panels = exhibits.map(({ position, caption: [heading, ...rest] }) => [
    styled('bold', heading),
    ...boardLines(game, position),
    ...rest.map((line) => styled('dim', line)),
  ]);
  return sideBySide(panels, terminalWidth());
}

function decorationOf<P>({ diagram }: Game<P>, { position, before }: Exhibit<P>): Decoration {
  if (before === undefined || !diagram) return { coordinates: false };
  const { from, to } = diagram.gesture(before, position);
  return { coordinates: false, highlights: [from, to].filter((point) => point !== undefined) };
}

export async function saveGallery<P>(
  path: string,
  game: Game<P>,
  exhibits: readonly Exhibit<P>[],
  title: string,
): Promise<void> {
  if (exhibits.length > MAX_IN_PICTURE) printWarning(`${path} shows the first ${MAX_IN_PICTURE}.`);
  const panels = exhibits.slice(0, MAX_IN_PICTURE).map((exhibit) => ({
    picture: positionPicture(game, exhibit.position, decorationOf(game, exhibit)),
    caption: [exhibit.caption[0], game.diagram?.caption?.(exhibit.position)].filter(
      (line) => line !== undefined,
    ),
  }));
  const columns = panels.length > 16 ? Math.min(8, Math.ceil(Math.sqrt(panels.length))) : undefined;
  await savePicture(
    path,
    sheetPicture(panels, { title, subtitle: settingsText(game.options), columns }),
    title,
  );
}
