import { find } from '../../analysis/find/find.ts';
import type { Query } from '../../analysis/find/query.ts';
import { bestLine, probe } from '../../analysis/probe.ts';
import { stats, type Stats } from '../../analysis/stats.ts';
import { InputError } from '../../core/errors.ts';
import { refuseScore } from '../../core/score.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { exhibitOf, sideCaption, type Exhibit } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';

const MAX_LONGEST_WINS = 8;

/** Only moves are counted in every position of a game that has at most `all`, and otherwise in a sample. */
const ONLY_MOVE_POSITIONS = { all: 6000, sample: 1500 };

/** The turns at which the player has several moves and a win or a draw to keep, and those at which only one keeps it. */
export interface ChoiceCounts {
  readonly choices: number;
  readonly only: number;
}

async function choicesIn<P>(table: Table<P>, positions: readonly P[]): Promise<ChoiceCounts> {
  let [choices, only] = [0, 0];
  for (const position of positions) {
    const { value, moves } = await probe(table, position);
    if (moves.length < 2 || value === (table.game.dictated?.(position) ? 'win' : 'loss')) continue;
    choices++;
    if (moves[1].value !== value) only++;
  }
  return { choices, only };
}

async function onlyMovesOf<P>(
  table: Table<P>,
  size: number,
  supervision: Supervision,
): Promise<Overview['onlyMoves']> {
  const isSample = size > ONLY_MOVE_POSITIONS.all;
  const positions: P[] = [];
  for await (const { position } of find(
    table,
    isSample ? { sample: ONLY_MOVE_POSITIONS.sample } : {},
    supervision,
  ))
    positions.push(position);
  return { ...(await choicesIn(table, positions)), isSample };
}

async function lineOf<P>(table: Table<P>): Promise<Overview['line']> {
  const { game } = table;
  const positions = [game.start, ...(await bestLine(table)).map(({ position }) => position)];
  const last = positions.pop()!;
  return {
    ...(await choicesIn(table, positions)),
    plies: positions.length,
    ends: game.moves(last).length === 0,
  };
}

export interface Overview {
  readonly stats: Stats;
  readonly onlyMoves: ChoiceCounts & { readonly isSample: boolean };
  /** One game of best play from the start. */
  readonly line: ChoiceCounts & { readonly plies: number; readonly ends: boolean };
  /** Some of the longest wins, one of each class. */
  readonly longest: readonly Exhibit[];
}

export async function overview(reference: Reference, context: WorkerContext): Promise<Overview> {
  const table = await context.table(reference);
  const { game } = table;
  const counts = await stats(table, {}, context.supervision);
  const longest: Exhibit[] = [];
  if (counts.longestWin !== null) {
    const query = {
      value: 'win',
      plies: counts.longestWin,
      classes: true,
      limit: MAX_LONGEST_WINS,
    } as const;
    for await (const { position } of find(table, query, context.supervision))
      longest.push(exhibitOf(game, position, ...sideCaption(game, position)));
  }
  const onlyMoves = await onlyMovesOf(table, counts.positions, context.supervision);
  return { stats: counts, onlyMoves, line: await lineOf(table), longest };
}

/** The best kind first: a win that is not seen at a glance, but that a person can work out. */
const KINDS: readonly Query[] = [{ value: 'win', plies: { from: 3, to: 9 } }, { value: 'draw' }, {}];

/** A position in which only one move keeps the win or the draw. */
export async function puzzle(subject: Reference & { seed: number }, context: WorkerContext): Promise<string> {
  const table = await context.table(subject);
  refuseScore(table.game, 'puzzles of winning and drawing');
  for (const kind of KINDS) {
    const query = { ...kind, onlyMove: true, sample: 1, seed: subject.seed };
    for await (const { position } of find(table, query, context.supervision))
      return table.game.notation.format(position);
  }
  throw new InputError(
    'not-applicable',
    `${table.game.title} has no position in which just one of several moves keeps the result.`,
  );
}
