import { basename } from 'node:path';
import { InvalidArgumentError } from 'commander';
import {
  annotateRecord,
  annotationIfRefused,
  replay,
  type AnnotateOptions,
} from '../../analysis/annotate/annotate.ts';
import type { Annotation, Plies } from '../../analysis/annotate/annotation.ts';
import { figuresOf, summarise, type GameFigures } from '../../analysis/annotate/summary.ts';
import { gameTitle } from '../../analysis/annotate/words.ts';
import type { Opponent } from '../../analysis/estimate/opponent.ts';
import type { Game } from '../../core/game.ts';
import { titleWithSettings } from '../../core/options.ts';
import type { Table } from '../../core/table.ts';
import { readInput } from '../../node/files.ts';
import { loadGame } from '../../node/load-game.ts';
import { openProver, type NodeSearchOptions } from '../../node/search.ts';
import { tableChooser } from '../../node/solve.ts';
import { outlookChart } from '../../pictures/estimate-charts.ts';
import { valueChart } from '../../pictures/result-charts.ts';
import { sheetPicture, type Panel } from '../../pictures/sheet.ts';
import { readRecords } from '../../records/read.ts';
import { MAX_RECORD_BYTES, type GameRecord } from '../../records/record.ts';
import type { Prover } from '../../search/prover.ts';
import { counted } from '../../text/words.ts';
import { choice, parsed, textual, type CommandSpec, type FlagsOf } from '../command.ts';
import {
  LIMIT_FLAGS,
  limitedName,
  SEARCH_FLAG,
  searchInstead,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { checkOutputs, deliver, formatFlags, formatOf, protectInput, savePicture } from '../output-file.ts';
import { EXIT, printError, printWarning } from '../output.ts';
import { htmlReport } from './annotate/html.ts';
import { fileReport, jsonReport, type MakeReport } from './annotate/report.ts';
import { plainReport, tableReport } from './annotate/text.ts';

const REPORTS = {
  table: tableReport,
  plain: plainReport,
  json: jsonReport,
  html: htmlReport,
  pgn: fileReport('pgn'),
  pdn: fileReport('pdn'),
  sgf: fileReport('sgf'),
} satisfies Record<string, MakeReport>;
type ReportFormat = keyof typeof REPORTS;
const FORMATS = Object.keys(REPORTS) as ReportFormat[];
const MAX_CHARTS = 24;
const BEST_LINE_PLIES = 9;
const PLAYOUTS_A_PLY = 50_000;

function plies(text: string, earlier: Plies = []): Plies {
  const named = text.split(/[,+]/).map((typed) => {
    const item = typed.trim().toLowerCase();
    if (/^\d+$/.test(item)) return Number(item);
    if (item === 'all' || item === 'mistakes' || item === 'end') return item;
    throw new InvalidArgumentError('It takes plies such as 19,22, or all, mistakes or end.');
  });
  return [...earlier, ...named];
}

function reportFaults<P>({ record, error }: Annotation<P>): void {
  if (error) {
    printError(error.message);
    process.exitCode = EXIT.badInput;
  }
  for (const { line, message } of record.warnings ?? []) printWarning(`${record.file}:${line}: ${message}`);
}

const FLAGS = {
  ...formatFlags(FORMATS),
  marks: choice('<style>', "as in Steele's legend (the default), or in his printed games", [
    'legend',
    'printed',
  ]),
  diagram: parsed('<plies>', 'draw the board after these plies: 19,22, all, mistakes or end', plies),
  line: parsed('<plies>', 'give best play after these plies, for as long as it is unique', plies),
  svg: textual('<file>', 'draw the value by ply'),
  ...SEARCH_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

type AnnotateFlags = FlagsOf<typeof FLAGS>;

/** Annotates from the table, and once that is found not to fit, by search. */
class Annotator<P> {
  readonly #game: Game<P>;
  readonly #flags: AnnotateFlags;
  readonly #tableFor: (position: P) => Promise<Table<P>>;
  #prover: Prover<P> | undefined;
  #search: NodeSearchOptions = {};
  #opponent: Opponent<P> | undefined;

  constructor(game: Game<P>, flags: AnnotateFlags) {
    [this.#game, this.#flags] = [game, flags];
    this.#tableFor = tableChooser(game, solveOptionsOf(flags));
  }

  async annotate(record: GameRecord, options: AnnotateOptions<P>, number: number): Promise<Annotation<P>> {
    const refused = annotationIfRefused(this.#game, record, number);
    if (refused) return refused;
    try {
      if (!this.#prover)
        return await annotateRecord(
          await this.#tableFor(replay(this.#game, record, number).start),
          record,
          options,
          number,
        );
    } catch (error) {
      this.#search = searchInstead(error, this.#game, this.#flags);
      this.#prover = await openProver(this.#game, this.#search);
    }
    const { searchingTable } = await import('../../analysis/searched.ts');
    return this.#withEstimates(await annotateRecord(searchingTable(this.#prover), record, options, number));
  }

  /** The estimates of a game take at most half as long again as its search. */
  async #withEstimates(annotation: Annotation<P>): Promise<Annotation<P>> {
    const { opening, moves, end } = annotation;
    if (opening.length === 0) return annotation;
    const [{ estimateOpening }, { estimator }] = await Promise.all([
      import('../../analysis/estimate/turning-points.ts'),
      import('../estimating.ts'),
    ]);
    const opponent = (this.#opponent ??= estimator(this.#game, this.#search));
    const effort = { playouts: PLAYOUTS_A_PLY, seconds: this.#search.timeLimit! / 2 / (opening.length + 1) };
    const last = moves.at(0)?.before ?? end.after;
    opponent.restart(1);
    return { ...annotation, estimates: await estimateOpening(opponent, opening, effort, last?.value) };
  }

  async close(): Promise<void> {
    await this.#prover?.close();
  }
}

/** The estimates of a game, if it has any, and its values, unless it has only estimates. */
function panelsOf<P>(game: Game<P>, annotation: Annotation<P>): Panel[] {
  const { estimates, moves } = annotation;
  const look = { title: gameTitle(game, annotation) };
  return [
    ...(estimates ? [{ picture: outlookChart(game, estimates, look) }] : []),
    ...(estimates && moves.length === 0 ? [] : [{ picture: valueChart(game, annotation, look) }]),
  ];
}

async function run(name: string, file: string, flags: AnnotateFlags): Promise<void> {
  const format = formatOf(flags, FORMATS);
  const isWrittenBack = format === 'pgn' || format === 'pdn' || format === 'sgf';
  if (flags.diagram && (format === 'json' || isWrittenBack))
    printWarning(`--diagram has no effect with --format ${format}.`);
  protectInput(file, flags.out, flags.svg);
  checkOutputs(name, flags.out, flags.svg);
  const game = await loadGame(limitedName(name, flags));
  const input = await readInput(file, MAX_RECORD_BYTES);
  const records = readRecords(game, input.text, input.file);
  const annotator = new Annotator(game, flags);
  const report = REPORTS[format](game, { file: basename(file), diagrams: flags.diagram });
  const options: AnnotateOptions = {
    marks: flags.marks,
    linesAt: flags.line,
    ...(format === 'plain' && { refutationPlies: 0 }),
    ...(isWrittenBack && { bestLinePlies: BEST_LINE_PLIES }),
  };
  const figures: GameFigures[] = [];
  const charts: Panel[] = [];
  await deliver(flags.out, async (write) => {
    for (const record of records) {
      const annotation = await annotator.annotate(record, options, figures.length + 1);
      write((figures.length === 0 ? report.opening : '') + report.game(annotation));
      reportFaults(annotation);
      figures.push(figuresOf(annotation));
      if (flags.svg && figures.length <= MAX_CHARTS) charts.push(...panelsOf(game, annotation));
    }
    write(report.closing(summarise(figures)));
  }).finally(() => annotator.close());
  if (!flags.svg) return;
  if (figures.length > MAX_CHARTS) printWarning(`${flags.svg} shows the first ${MAX_CHARTS} games.`);
  const sheet = sheetPicture(charts, {
    title: titleWithSettings(game.title, game.options),
    subtitle:
      figures.length > MAX_CHARTS
        ? `The first ${MAX_CHARTS} of ${counted(figures.length, 'game')}`
        : undefined,
    columns: charts.length > 3 ? 2 : 1,
    panelWidth: charts[0].picture.width,
  });
  await savePicture(flags.svg, sheet, 'The value of each game by ply');
}

export const command: CommandSpec = {
  usage: 'annotate <game> <file>',
  description:
    'Mark every move of the games in a record file ("-" for standard input), and check its commentary.',
  examples: [
    'annotate teeko games.txt',
    'annotate teeko:goals=58 games.txt --format plain --diagram 19,22 --line 19',
    'annotate teeko games.txt --out report.html',
    'annotate chess games.pgn --format pgn',
    'annotate hex:size=4 game.sgf --out marked.sgf',
  ],
  flags: FLAGS,
  run,
};
