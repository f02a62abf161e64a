import { isatty } from 'node:tty';
import { InvalidArgumentError } from 'commander';
import { countFound, findInBatches, type Found } from '../../analysis/find/find.ts';
import type { Query } from '../../analysis/find/query.ts';
import { probe } from '../../analysis/probe.ts';
import { InputError } from '../../core/errors.ts';
import { titleWithSettings } from '../../core/options.ts';
import type { Table } from '../../core/table.ts';
import { loadGame } from '../../node/load-game.ts';
import { openTable } from '../../node/solve.ts';
import { counted } from '../../text/words.ts';
import {
  choice,
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import {
  coverageNote,
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  limitedName,
  SELECTION_FLAGS,
  selectionOf,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { diagramRows, foundPicture } from '../gallery.ts';
import type { Write } from '../destination.ts';
import { deliver, formatFlags, formatOf, savePicture } from '../output-file.ts';
import { printError, printWarning, terminalWidth, USUAL_WIDTH } from '../output.ts';
import * as rows from './find/rows.ts';

const WRITERS = {
  json: rows.writeJson,
  jsonl: rows.writeJsonLines,
  csv: rows.writeCsv,
  parquet: rows.writeParquet,
};
const FORMATS = ['diagrams', 'json', 'jsonl', 'csv', 'parquet'] as const;
/** How many diagrams are printed unless a number is asked for. */
const USUAL_DIAGRAMS = 24;
const MAX_IN_PICTURE = 240;
const MAX_SAMPLED = 1_000_000;

type Batches<P> = AsyncIterable<readonly Found<P>[]>;

function distances(text: string): Query['plies'] {
  const [whole, from, dash, to] = /^(\d*)(\.\.|[-–+])?(\d*)$/.exec(text.trim()) ?? [];
  const range = { from: Number(from), to: dash ? Number(to || Infinity) : Number(from) };
  if (whole && /\d/.test(whole) && range.from <= range.to) return range;
  throw new InvalidArgumentError('It takes a number of plies, or a range such as 5..9, 30.. or ..4.');
}

function margins(text: string): Query['margin'] {
  const [whole, from, dots, to] =
    /^([-+]?\d+)?(\.\.)?([-+]?\d+)?$/.exec(text.trim().replaceAll('−', '-')) ?? [];
  const range = { from: Number(from ?? -Infinity), to: dots ? Number(to ?? Infinity) : Number(from) };
  if (whole && /\d/.test(whole) && (dots || !to) && range.from <= range.to) return range;
  throw new InvalidArgumentError('It takes a number of points, or a range such as -2..2, 10.. or ..-4.');
}

async function bestMove<P>(table: Table<P>, { position }: Found<P>): Promise<string> {
  return (await probe(table, position)).moves[0].move;
}

const FLAGS = {
  value: choice('<value>', 'for the player to move', ['win', 'loss', 'draw']),
  plies: parsed('<range>', 'the distance to the end: 7, 5..9, 30.. or ..4', distances),
  margin: parsed('<range>', 'the points still to be gained: 6, -2..2 or 10..', margins),
  kind: textual('<name>', 'terminal, ult, penult, left-penult, right-penult or mate-in-K'),
  longest: toggle('those of the other matches that last longest'),
  onlyMove: toggle('just one of several moves keeps the win or the draw'),
  stuck: toggle('the player has no move, though no goal is reached'),
  cursed: toggle('only the quiet limit makes it a draw; --value then goes by the outcome without it'),
  pattern: textual('<rows>', 'a board with ? for anything; a smaller rectangle may lie anywhere'),
  ...SELECTION_FLAGS,
  limit: parsed('<n>', `stop after so many (diagrams: ${USUAL_DIAGRAMS} by default)`, wholeNumber(0)),
  sample: parsed('<n>', 'draw so many at random', wholeNumber(1, MAX_SAMPLED)),
  seed: parsed('<n>', 'for --sample (default: 1)', seedNumber, { needs: ['sample'] }),
  count: toggle('only count them', { conflicts: 'svg', ignores: ['limit', 'sample'] }),
  ...formatFlags(FORMATS),
  svg: textual('<file>', 'also draw them on a sheet'),
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

/** What a saved sheet says of the positions on it. Of those found, `kept` were kept for it. */
function sheetExtent(kept: number, most: number, isSample: boolean): string {
  const shown = counted(Math.min(kept, MAX_IN_PICTURE), 'position');
  if (isSample) return `A random sample of ${shown}`;
  return kept > MAX_IN_PICTURE || kept === most ? `The first ${shown} found` : `All ${shown} found`;
}

type FindFlags = FlagsOf<typeof FLAGS>;

async function* rowsOf<P>(
  table: Table<P>,
  batches: Batches<P>,
  { onlyMove }: FindFlags,
): AsyncGenerator<rows.FoundRow[]> {
  for await (const batch of batches) {
    const written: rows.FoundRow[] = batch.map(
      ({ position, value, plies, margin, grundy, zeroing, cursed, unlimited }) => ({
        position: table.game.notation.format(position),
        value,
        plies,
        margin,
        grundy,
        zeroing,
        cursed,
        unlimited,
      }),
    );
    if (onlyMove)
      for (const [i, found] of batch.entries())
        written[i] = { ...written[i], move: await bestMove(table, found) };
    yield written;
  }
}

function countText(count: number, { classes }: FindFlags): string {
  return classes ? counted(count, 'class') : counted(count, 'position');
}

/** `batches` may hold one position more than `most`, to show that there are more. */
async function writeDiagrams<P>(
  table: Table<P>,
  batches: Batches<P>,
  most: number,
  flags: FindFlags,
  write: Write,
): Promise<void> {
  const width = flags.out === undefined ? terminalWidth() : USUAL_WIDTH;
  const pending: Found<P>[] = [];
  const solutions: string[] = [];
  let [shown, hasMore] = [0, false];
  const flush = (count: number): void => {
    write(
      diagramRows(table.game, pending.splice(0, count), shown + 1, width)
        .map((line) => `${line}\n`)
        .join(''),
    );
    shown += count;
  };
  for await (const batch of batches) {
    for (const found of batch) {
      if ((hasMore = shown + pending.length === most)) break;
      pending.push(found);
      if (flags.onlyMove) solutions.push(`No. ${solutions.length + 1}: ${await bestMove(table, found)}\n`);
      if (pending.length === MAX_IN_PICTURE) flush(pending.length);
    }
  }
  flush(pending.length);
  if (solutions.length > 0) write(`The moves:\n${solutions.join('')}\n`);
  const more = 'There are more: --count counts them, and --limit, --sample or --format csv shows others.';
  write(`${countText(shown, flags)}${hasMore ? ` shown. ${more}` : '.'}\n`);
}

/** Passes batches on, and keeps the first positions in `kept`. */
async function* keeping<P>(batches: Batches<P>, kept: Found<P>[], most: number): Batches<P> {
  for await (const batch of batches) {
    kept.push(...batch.slice(0, most - kept.length));
    yield batch;
  }
}

async function run(name: string, flags: FindFlags): Promise<void> {
  const format = formatOf(flags, FORMATS);
  if (format === 'parquet' && flags.out === undefined && isatty(1))
    throw new InputError('bad-argument', 'Parquet is not text: name a file with --out.');
  const game = await loadGame(limitedName(nameWithMaterial(name, flags), flags));
  const { value, plies, margin, kind, longest, onlyMove, stuck, cursed, pattern, limit, sample, seed } =
    flags;
  const query: Query = {
    value,
    plies,
    margin,
    kind,
    longest,
    onlyMove,
    stuck,
    cursed,
    pattern,
    limit,
    sample,
    seed,
    ...selectionOf(game, flags),
  };
  const options = solveOptionsOf(flags);
  const table = await openTable(game, options);
  const note = coverageNote(table.space);
  if (note && !flags.reachable) printError(note);
  if (flags.count) {
    const count = await countFound(table, query, options);
    const text =
      format === 'diagrams'
        ? `${countText(count, flags)}.`
        : format === 'csv'
          ? `count\n${count}`
          : JSON.stringify({ count, coverage: note && table.space.coverage });
    return deliver(flags.out, (write) => write(`${text}\n`));
  }
  const most = flags.limit ?? flags.sample ?? (format === 'diagrams' ? USUAL_DIAGRAMS : Infinity);
  const drawn: Found[] = [];
  const found = findInBatches(table, { ...query, limit: format === 'diagrams' ? most + 1 : most }, options);
  const batches = keeping(found, drawn, Math.min(most, MAX_IN_PICTURE + 1));
  const columns: rows.Column[] = ['position', 'value', game.score ? 'margin' : 'plies'];
  if (game.normalPlay) columns.push('grundy');
  if (game.quietLimit) columns.push('unlimited');
  if (flags.onlyMove) columns.push('move');
  await deliver(flags.out, (write) =>
    format === 'diagrams'
      ? writeDiagrams(table, batches, most, flags, write)
      : WRITERS[format](rowsOf(table, batches, flags), write, columns),
  );
  if (!flags.svg) return;
  if (drawn.length > MAX_IN_PICTURE) printWarning(`${flags.svg} shows the first ${MAX_IN_PICTURE}.`);
  const sheet = foundPicture(game, drawn.slice(0, MAX_IN_PICTURE), {
    title: titleWithSettings(game.title, game.options),
    subtitle: sheetExtent(drawn.length, most, flags.sample !== undefined),
  });
  await savePicture(flags.svg, sheet, `Positions of ${game.title}`);
}

export const command: CommandSpec = {
  usage: 'find <game>',
  description: 'Search the table for positions.',
  examples: [
    'find teeko --longest --classes --side black',
    'find teeko --value win --plies 5 --only-move --sample 12 --svg puzzles.svg',
    'find tapatan --pattern "???/?W?/???" --value loss --out lost.csv',
  ],
  flags: FLAGS,
  run,
};
