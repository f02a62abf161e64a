import { kindsOf } from '../../analysis/kinds.ts';
import { bestLine, probe, type Probe, type RankedMove } from '../../analysis/probe.ts';
import { InputError, NoTableFits } from '../../core/errors.ts';
import { grundyText, type Game } from '../../core/game.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import type { Table } from '../../core/table.ts';
import { otherPlayer, type Value } from '../../core/value.ts';
import { loadGame } from '../../node/load-game.ts';
import { portableOptions, tableChooser } from '../../node/solve.ts';
import type { KnownValues } from '../../search/known.ts';
import { boardLines, keyedBoardLines } from '../board-text.ts';
import { alignColumns } from '../columns.ts';
import { numberBetween, parsed, textual, toggle, type CommandSpec, type FlagsOf } from '../command.ts';
import {
  LIMIT_FLAGS,
  limitedName,
  SEARCH_FLAG,
  searchInstead,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { print, printJson, printWarning, styled } from '../output.ts';
import { answerEachLine } from '../position-lines.ts';
import { markReported, reportIfStopped, valueText } from '../report.ts';
import { deadlineOf } from '../supervision.ts';
import type { SearchedAnswers } from './probe/searched.ts';

interface ProbeResult<P> {
  readonly position: P;
  readonly probed: Probe<P>;
  readonly line: RankedMove<P>[] | undefined;
  /** Of a position that a quiet limit spoils: its value without the limit, if that is at hand. */
  readonly unlimited: Value | undefined;
}

const FLAGS = {
  line: toggle('also play out best play'),
  svg: textual('<file>', 'draw the board, with its moves coloured by value'),
  timeLimit: parsed('<seconds>', 'give up after so long, and say what is established', numberBetween(0, 1e9)),
  ...SEARCH_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

type ProbeFlags = FlagsOf<typeof FLAGS>;

/**
 * To show that value, the game without the limit is solved, provided that this is expected to take at most this long.
 */
const SECONDS_FOR_UNLIMITED = 15;

type Unlimited = (position: unknown) => Promise<Value | undefined>;

function unlimitedValues({ quietLimit }: Game, flags: ProbeFlags): Unlimited {
  let known: Promise<KnownValues<unknown> | undefined> | undefined;
  async function open(): NonNullable<typeof known> {
    const options = await portableOptions(solveOptionsOf(flags));
    return (await import('../../search/known.ts')).KnownValues.open(
      quietLimit!.base,
      options,
      false,
      SECONDS_FOR_UNLIMITED,
    );
  }
  return async (clocked) => (await (known ??= open()))?.value((clocked as Clocked).position);
}

async function answer<P>(
  table: Table<P>,
  position: P,
  flags: ProbeFlags,
  unlimited: Unlimited,
): Promise<ProbeResult<P>> {
  const probed = await probe(table, position);
  return {
    position,
    probed,
    line: flags.line ? await bestLine(table, position) : undefined,
    unlimited: probed.cursed ? await unlimited(position) : undefined,
  };
}

function toJson<P>(game: Game<P>, { position, probed, line, unlimited }: ProbeResult<P>): object {
  const written = (move: RankedMove<P>): object => ({
    ...move,
    position: game.notation.format(move.position),
  });
  return {
    position: game.notation.format(position),
    ...probed,
    unlimitedPlies: unlimited?.plies,
    clock: game.quietLimit?.clockOf(position),
    kinds: kindsOf(game, position, probed),
    ...game.caveats?.(position, probed).keys,
    ...(game.dictated?.(position) && { dictated: true }),
    moves: probed.moves.map(written),
    line: line?.map(written),
  };
}

function lineRows<P>(game: Game<P>, from: P, line: readonly RankedMove<P>[]): string[] {
  const rows = line.map((move, ply) => {
    const before = ply === 0 ? from : line[ply - 1].position;
    const side = game.turn?.(before);
    const chooser =
      side !== undefined && game.dictated?.(before) ? `chosen by ${game.players[otherPlayer(side)]}` : '';
    const player = side === undefined ? [] : [game.players[side]];
    return [`  ${ply + 1}.`, ...player, styled('bold', move.move), chooser];
  });
  const end = line[line.length - 1].position;
  const isOver = game.moves(end).length === 0;
  const closing = isOver ? `The game is over: ${game.ending(end).reason}.` : 'Play goes on for ever.';
  return ['', 'Best play:', ...alignColumns(rows, 'r'), '', ...boardLines(game, end), '', closing];
}

function toLines<P>(game: Game<P>, { position, probed, line, unlimited }: ProbeResult<P>): string[] {
  const side = game.turn?.(position);
  const verdict = `${valueText(game, probed, side)}.`;
  const kinds = kindsOf(game, position, probed);
  const notes = [
    ...(unlimited ? [`Without the limit: ${valueText(game.quietLimit!.base, unlimited, side)}.`] : []),
    ...(kinds.length > 0 ? [`Kind of position: ${kinds.join(', ')}.`] : []),
    ...(game.caveats?.(position, probed).notes ?? []),
  ];
  const board = [...keyedBoardLines(game, position), ''];
  if (probed.moves.length === 0)
    return [...board, `The game is over: ${game.ending(position).reason}. ${verdict}`, ...notes];
  const chosen = game.dictated?.(position) ? ", at the opponent's choice" : '';
  const moves = probed.moves.map((move) => [
    `  ${styled('bold', move.move)}`,
    valueText(game, move, side),
    move.grundyAfter === undefined
      ? ''
      : styled('dim', `leaves Grundy value ${grundyText(move.grundyAfter)}`),
  ]);
  return [
    ...board,
    side === undefined ? verdict : `${game.players[side]} to move${chosen}. ${verdict}`,
    ...notes,
    '',
    ...alignColumns(moves),
    ...(line ? lineRows(game, position, line) : []),
  ];
}

async function draw<P>(path: string, game: Game<P>, { position, probed }: ProbeResult<P>): Promise<void> {
  const { probePicture } = await import('../../pictures/probe-picture.ts');
  const { savePicture } = await import('../output-file.ts');
  await savePicture(path, probePicture(game, position, probed), game.notation.format(position));
}

async function run(name: string, words: string[], flags: ProbeFlags): Promise<void> {
  const game = await loadGame(limitedName(name, flags));
  const text = words.join(' ');
  if (text === '-' && flags.svg)
    throw new InputError('bad-argument', '--svg draws one position, so it does not go with "-".');
  const unlimited = unlimitedValues(game, flags);
  const tableFor = tableChooser(game, solveOptionsOf(flags));
  let search: SearchedAnswers<unknown> | undefined;
  /**
   * Answers from the table, or by search if no table fits this position. The table is still tried for later positions.
   */
  async function answerTo(position: unknown): Promise<{ json: () => object; lines: () => string[] }> {
    try {
      const found = await answer(await tableFor(position), position, flags, unlimited);
      if (flags.svg) await draw(flags.svg, game, found);
      return { json: () => toJson(game, found), lines: () => toLines(game, found) };
    } catch (error) {
      if (!search || !(error instanceof NoTableFits)) {
        const { searchTime = flags.timeLimit } = flags;
        const options = {
          ...searchInstead(error, game, { ...flags, searchTime }),
          deadline: deadlineOf(flags.timeLimit || undefined),
        };
        search = await (await import('./probe/searched.ts')).searchedAnswers(game, options);
        if (flags.svg ?? flags.line) printWarning('--svg and --line need a table, and are left out.');
      }
      return search.answerTo(position);
    }
  }
  try {
    if (text === '-')
      return await answerEachLine(game, async (position) => (await answerTo(position)).json());
    const position = words.length === 0 ? game.start : game.notation.parse(text);
    const unknown = { position: game.notation.format(position), value: null, plies: null, moves: [] };
    reportIfStopped(game, flags, unknown, () => ['Unknown.']);
    const { json, lines } = await answerTo(position);
    if (flags.json) printJson(json());
    else print(lines().join('\n'));
    markReported();
  } finally {
    await search?.close();
  }
}

export const command: CommandSpec = {
  usage: 'probe <game> [position...]',
  description:
    'Draw a position (by default the start) and rank its moves. With "-", read positions from standard input and print JSON lines.',
  examples: ['probe teeko:goals=58 --line', 'probe teeko "..B../...../..R../...../..... B"'],
  flags: FLAGS,
  run,
};
