import type { Witnesses } from '../../studies/penults/witnesses/search.ts';
import type { Game } from '../../core/game.ts';
import { counted } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { galleryLines, type Exhibit } from './gallery.ts';
import { sizesText } from './sizes.ts';

const ENDINGS: Record<Witnesses['ended'], string> = {
  'found-all': 'Every size asked for was found.',
  stalled: 'The search ended after long finding nothing new. A size that it did not find may still exist.',
  'time-limit': 'The search ended at the time limit. A size that it did not find may still exist.',
};

export function witnessExhibits<P>({ witnesses }: Witnesses<P>): Exhibit<P>[] {
  return witnesses.map(({ tokens, position }) => ({ position, caption: [counted(tokens, 'token')] }));
}

export function witnessesJson<P>(
  { notation }: Game<P>,
  { witnesses, notFound, ended }: Witnesses<P>,
): object {
  return {
    found: witnesses.map(({ tokens }) => tokens),
    notFound,
    ended,
    witnesses: witnesses.map(({ tokens, position }) => ({ tokens, position: notation.format(position) })),
  };
}

export function witnessesLines<P>(game: Game<P>, found: Witnesses<P>): string[] {
  const { witnesses, notFound, ended } = found;
  const extremes = witnessExhibits(found).filter((_, i) => i === 0 || i === witnesses.length - 1);
  const rows = witnesses.map(({ tokens, position }) => [String(tokens), game.notation.format(position)]);
  const sizes = sizesText(witnesses.map(({ tokens }) => tokens));
  return [
    '',
    ...(witnesses.length === 0
      ? ['No penult was found.']
      : [
          ...alignColumns(rows, 'r'),
          '',
          ...galleryLines(game, extremes),
          `Found, and checked by the definition: ${sizes}.`,
        ]),
    ...(notFound.length > 0 ? [`Not found: ${sizesText(notFound)}.`] : []),
    ENDINGS[ended],
  ];
}
