import { checkPenult } from '../../analysis/kinds.ts';
import type { Game } from '../../core/game.ts';
import { requirePlainValues } from '../../core/quiet-limit.ts';
import { loadGame } from '../../node/load-game.ts';
import { portableOptions } from '../../node/solve.ts';
import { findPenults, type Penults } from '../../studies/penults/census.ts';
import { findWitnesses, type Witnesses } from '../../studies/penults/witnesses.ts';
import { counted } from '../../text/words.ts';
import {
  numberBetween,
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import { solveOptionsOf, SOLVING_FLAGS, supervision } from '../flags.ts';
import { galleryLines, saveGallery, type CaptionedBoard } from '../gallery.ts';
import { report, reportIfStopped } from '../report.ts';
import {
  censusJson,
  censusLines,
  checkExhibits,
  checkJson,
  checkLines,
  penultExhibit,
  readSizes,
  sizesText,
  witnessesJson,
  witnessesLines,
  witnessExhibits,
} from './penults/report.ts';

const USUAL_LIMIT = 1000;
const MAX_LISTED = 1_000_000;

interface PenultsResult {
  readonly title: string;
  readonly exhibits: readonly CaptionedBoard<unknown>[];
  readonly json: () => object;
  readonly lines: () => string[];
}

function check(game: Game, board: string): PenultsResult {
  const position = game.notation.parse(board);
  const result = checkPenult(game, position);
  return {
    title: `${result.isPenult ? 'A penult' : 'Not a penult'} of ${game.title}`,
    exhibits: checkExhibits(game, position, result),
    json: () => checkJson(game, position, result),
    lines: () => checkLines(game, position, result),
  };
}

const counting = ['list', 'limit', 'sample', 'classes', 'useTable'];

const FLAGS = {
  list: toggle('list them, smallest first'),
  tokens: parsed('<sizes>', 'list, sample or search for these sizes only: 7, 5..9 or 4+6..8', readSizes),
  classes: toggle('list or sample one of each symmetry class'),
  limit: parsed('<n>', `list at most so many (default: ${USUAL_LIMIT})`, wholeNumber(1, MAX_LISTED)),
  sample: parsed('<n>', 'draw so many at random', wholeNumber(1, MAX_LISTED), { conflicts: 'limit' }),
  useTable: toggle('count in the table even where decision diagrams would serve'),
  witnesses: toggle('do not count: search for one of each size', {
    conflicts: counting,
    ignores: ['engine', 'shardSize'],
  }),
  timeLimit: parsed(
    '<seconds>',
    'for --witnesses, which it implies (default: 60)',
    numberBetween(0.01, 1e6),
    { implies: { witnesses: true } },
  ),
  seed: parsed('<n>', 'for --sample and --witnesses (default: 1)', seedNumber, {
    needs: ['sample', 'witnesses'],
  }),
  check: textual('<board>', 'say whether this position is a penult, and prove it', {
    conflicts: [...counting, 'witnesses', 'tokens'],
  }),
  svg: textual('<file>', 'also draw the boards on a sheet'),
  ...SOLVING_FLAGS,
};

type PenultsFlags = FlagsOf<typeof FLAGS>;

async function search(game: Game, { tokens, timeLimit, seed, json }: PenultsFlags): Promise<PenultsResult> {
  const onWitness = (found: Witnesses): void =>
    reportIfStopped(game, { json }, witnessesJson(game, found), () => witnessesLines(game, found));
  onWitness({ witnesses: [], notFound: tokens ?? [], ended: 'time-limit' });
  const options = { tokens, timeLimit, seed, onWitness, deadline: timeLimit && 1000 * timeLimit };
  const found = await findWitnesses(game, { ...options, ...supervision() });
  return {
    title: `Penults of ${game.title}, one of each size found`,
    exhibits: witnessExhibits(found),
    json: () => witnessesJson(game, found),
    lines: () => witnessesLines(game, found),
  };
}

function take(penults: Penults, flags: PenultsFlags): { positions: unknown[]; hasMore: boolean } {
  const { tokens, classes, sample, seed = 1, limit = sample ?? USUAL_LIMIT } = flags;
  const positions = [];
  for (const position of penults.list({ tokens, classes, seed: sample === undefined ? undefined : seed })) {
    if (positions.length === limit) return { positions, hasMore: true };
    positions.push(position);
  }
  return { positions, hasMore: false };
}

function closingLine(length: number, hasMore: boolean, { tokens, classes, sample }: PenultsFlags): string {
  if (tokens && length === 0) return `No penult has size ${sizesText(tokens, 'or')}.`;
  const shown = classes ? counted(length, 'class') : counted(length, 'penult');
  if (sample) return `${shown} drawn at random.`;
  return `${shown} listed.${hasMore ? ' There are more: raise --limit.' : ''}`;
}

async function count(game: Game, flags: PenultsFlags): Promise<PenultsResult> {
  const penults = await findPenults(game, {
    ...(await portableOptions(solveOptionsOf(flags))),
    useTable: flags.useTable,
  });
  const { list, tokens, sample, limit, classes, svg } = flags;
  const title = `Penults of ${game.title}`;
  const [json, lines] = [censusJson(penults.census), censusLines(game, penults.census)];
  if (!(list || tokens || sample || limit || classes || svg))
    return { title, exhibits: [], json: () => json, lines: () => lines };

  const { positions, hasMore } = take(penults, flags);
  const exhibits = positions.map((position, index) => penultExhibit(game, position, index));
  const closing = closingLine(positions.length, hasMore, flags);
  return {
    title,
    exhibits,
    json: () => ({
      ...json,
      penults: positions.map((position) => game.notation.format(position)),
      more: hasMore,
    }),
    lines: () => [...lines, '', ...galleryLines(game, exhibits), closing],
  };
}

async function run(name: string, flags: PenultsFlags): Promise<void> {
  const game = await loadGame(name);
  requirePlainValues(game, 'penults');
  const result =
    flags.check === undefined
      ? await (flags.witnesses ? search : count)(game, flags)
      : check(game, flags.check);
  report(game, flags, result.json(), result.lines);
  if (flags.svg) await saveGallery(flags.svg, game, result.exhibits, result.title);
}

export const command: CommandSpec = {
  usage: 'penults <game>',
  description: 'Count, list, search for or check penults: the positions in which "wherever I go, you win".',
  examples: [
    'penults impartial-tak:size=6',
    'penults impartial-tak:size=5 --tokens 15 --classes --svg largest.svg',
    'penults impartial-tak:size=12 --witnesses --time-limit 30',
    'penults impartial-tak:size=3 --check "#../.#./..#"',
  ],
  flags: FLAGS,
  run,
};
