// What `penults` prints, as text and as JSON: counts, the check of one position, and witnesses.
import { InvalidArgumentError } from 'commander';
import { penultKinds, type PenultCheck } from '../../../analysis/kinds.ts';
import type { Game } from '../../../core/game.ts';
import type { PenultCensus } from '../../../studies/penults/census.ts';
import { tokensOn } from '../../../studies/penults/threats.ts';
import type { Witnesses } from '../../../studies/penults/witnesses.ts';
import { counted, formatCount, listed } from '../../../text/words.ts';
import { notationLines } from '../../board-text.ts';
import { alignColumns, sideBySide, tableLines } from '../../columns.ts';
import { galleryLines, type CaptionedBoard } from '../../gallery.ts';
import { exact } from '../../output.ts';

const LARGEST_SIZE = 10_000;

/** A parser for "7", "5..9", "5-9" and lists of them joined by "+" or ",". */
export function readSizes(text: string): number[] {
  const sizes = text.split(/[+,]/).flatMap((part) => {
    const [, first, last = first] = /^(\d+)(?: *(?:\.\.|[-–]) *(\d+))?$/.exec(part.trim()) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (from <= to && to <= LARGEST_SIZE) return Array.from({ length: to - from + 1 }, (_, i) => from + i);
    throw new InvalidArgumentError(`It takes sizes up to ${LARGEST_SIZE}, such as 7, 5..9 or 4+6..8.`);
  });
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/** Rising sizes as "4, 6 to 8 and 11". */
export function sizesText(sizes: readonly number[], conjunction: 'and' | 'or' = 'and'): string {
  const runs: number[][] = [];
  for (const size of sizes) {
    if (runs.at(-1)?.at(-1) === size - 1) runs.at(-1)!.push(size);
    else runs.push([size]);
  }
  return listed(
    runs.flatMap((run): (string | number)[] => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run)),
    conjunction,
  );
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
    ...tableLines([['tokens', 'penults', 'classes'], ...rows], 'rrr'),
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
      : `${counted(total, 'penult')}, in ${counted(classes, 'class')} up to symmetry.`,
    ...partizanLines(game, census),
    ...sizeLines(census),
  ];
}

export function penultExhibit<P>(game: Game<P>, position: P, index: number): CaptionedBoard<P> {
  const [tokens, side] = [tokensOn(game, position), game.turn?.(position)];
  const facts = [
    tokens !== undefined && counted(tokens, 'token'),
    side !== undefined && `${game.players[side]} to move`,
  ];
  const heading = [`No. ${index + 1}`, ...facts.filter(Boolean)].join(', ');
  return { position, caption: [heading, ...notationLines(game, position)] };
}

const CAUSES = {
  wins: 'wins at once',
  draws: 'draws at once',
  safe: 'leaves the opponent no immediate win',
};

export function checkJson<P>(game: Game<P>, position: P, check: PenultCheck<P>): object {
  const head = {
    position: game.notation.format(position),
    tokens: tokensOn(game, position),
    penult: check.isPenult,
  };
  if (check.isPenult) return { ...head, kinds: penultKinds(game, position), answers: check.answers };
  if (check.cause === 'over') return { ...head, cause: check.cause, move: null };
  return { ...head, cause: check.cause, move: check.move, after: game.notation.format(check.position) };
}

export function checkExhibits<P>(game: Game<P>, position: P, check: PenultCheck<P>): CaptionedBoard<P>[] {
  const tokens = tokensOn(game, position);
  const given = { position, caption: [tokens === undefined ? 'The position' : counted(tokens, 'token')] };
  if (!('move' in check)) return [given];
  return [given, { position: check.position, before: position, caption: [`After ${check.move}`] }];
}

function verdictLines<P>(game: Game<P>, position: P, check: PenultCheck<P>): string[] {
  if (check.isPenult) {
    const answers = check.answers.map(({ move, reply }) => [
      reply ? `${move} loses to ${reply}` : `${move} loses at once`,
    ]);
    const rows = sideBySide(answers, 100).filter((line) => line !== '');
    return [`This is a ${penultKinds(game, position)[0]}: every move loses.`, ...rows];
  }
  if (check.cause === 'over')
    return [`This is not a penult: the game is over, as ${game.ending(position).reason}.`];
  const { to } = game.diagram?.gesture(position, check.position) ?? {};
  const name = to === undefined ? check.move : game.diagram!.layout.points[to].name;
  const place = check.move.includes(name) ? '' : ` (${name})`;
  return [`This is not a penult: the move ${check.move}${place} ${CAUSES[check.cause]}.`];
}

export function checkLines<P>(game: Game<P>, position: P, check: PenultCheck<P>): string[] {
  return [
    '',
    ...galleryLines(game, checkExhibits(game, position, check)),
    ...verdictLines(game, position, check),
  ];
}

const ENDINGS: Record<Witnesses['ended'], string> = {
  'found-all': 'Every size asked for was found.',
  stalled: 'The search ended after long finding nothing new. A size that it did not find may still exist.',
  'time-limit': 'The search ended at the time limit. A size that it did not find may still exist.',
};

export function witnessExhibits<P>({ witnesses }: Witnesses<P>): CaptionedBoard<P>[] {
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
