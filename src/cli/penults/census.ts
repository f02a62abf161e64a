// Counts of penults, and lists of them.
import type { PenultCensus } from '../../studies/penults/census.ts';
import { tokensOn } from '../../studies/penults/placement.ts';
import type { Game } from '../../core/game.ts';
import { counted, formatCount } from '../../text/words.ts';
import { notationLines } from '../board-text.ts';
import { alignColumns } from '../columns.ts';
import { styled } from '../output.ts';
import type { Exhibit } from './gallery.ts';
import { sizesText } from './sizes.ts';

/** Most readers of JSON round a number beyond 2^53, so such a count is a string of digits. */
function exact(count: bigint): number | string {
  return count <= Number.MAX_SAFE_INTEGER ? Number(count) : String(count);
}

export function censusJson({
  method,
  whyTable,
  total,
  classes,
  sizes,
  gaps,
  partizan,
}: PenultCensus): object {
  return {
    method,
    whyTable,
    total: exact(total),
    classes: exact(classes),
    byTokens: Object.fromEntries(sizes.map((size) => [size.tokens, exact(size.total)])),
    classesByTokens: Object.fromEntries(sizes.map((size) => [size.tokens, exact(size.classes)])),
    least: sizes.at(0)?.tokens ?? null,
    greatest: sizes.at(-1)?.tokens ?? null,
    interval: sizes.length === 0 ? null : gaps.length === 0,
    gaps,
    ...(partizan && { left: exact(partizan.left), right: exact(partizan.right), both: exact(partizan.both) }),
  };
}

function sizeLines({ sizes, gaps }: PenultCensus): string[] {
  if (sizes.length === 0) return [];
  const rows = sizes.map(({ tokens, total, classes }) => [tokens, total, classes].map(formatCount));
  const [least, greatest] = [sizes[0].tokens, sizes.at(-1)!.tokens];
  const extremes = `The least size is ${least} and the greatest ${greatest}.`;
  const shape =
    gaps.length === 0
      ? 'The sizes form an interval.'
      : `The sizes do not form an interval: no penult has size ${sizesText(gaps, 'or')}.`;
  return [
    '',
    ...alignColumns([['tokens', 'penults', 'classes'].map((word) => styled('dim', word)), ...rows], 'rrr'),
    '',
    least === greatest ? `The only size is ${least}.` : `${extremes} ${shape}`,
  ];
}

function partizanLines<P>({ players: [first, second] }: Game<P>, { partizan }: PenultCensus): string[] {
  if (!partizan) return [];
  const rows = [
    [formatCount(partizan.left), `left-penults: wherever ${second} goes, ${first} wins`],
    [formatCount(partizan.right), `right-penults: wherever ${first} goes, ${second} wins`],
    [formatCount(partizan.both), 'boards that are both'],
  ];
  return ['', ...alignColumns(rows, 'r')];
}

export function censusLines<P>(game: Game<P>, census: PenultCensus): string[] {
  const { total, classes, whyTable } = census;
  return [
    ...(whyTable ? [`This is not an impartial placement game (${whyTable}), so the table was read.`] : []),
    total === 0n
      ? 'There are no penults.'
      : `${counted(total, 'penult')}, in ${counted(classes, 'class', 'classes')} up to symmetry.`,
    ...partizanLines(game, census),
    ...sizeLines(census),
  ];
}

export function penultExhibit<P>(game: Game<P>, position: P, index: number): Exhibit<P> {
  const [tokens, side] = [tokensOn(game, position), game.turn?.(position)];
  const facts = [
    tokens !== undefined && counted(tokens, 'token'),
    side !== undefined && `${game.players[side]} to move`,
  ];
  const heading = [`No. ${index + 1}`, ...facts.filter(Boolean)].join(', ');
  return { position, caption: [heading, ...notationLines(game, position)] };
}
