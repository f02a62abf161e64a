import { find } from '../../../analysis/find/find.ts';
import { longestPlayer, outcomePlayer, turnAt, type Strategy } from '../../../analysis/players.ts';
import { MemoryBudget, MIB } from '../../../core/memory.ts';
import { requirePlainValues } from '../../../core/quiet-limit.ts';
import { buildWinGraph } from '../../../studies/progress/build-graph.ts';
import { runPlayouts, type Playouts } from '../../../studies/progress/playouts.ts';
import { winnerChooses } from '../../../studies/progress/positions.ts';
import { Random } from '../../../analysis/random.ts';
import { InputError } from '../../../core/errors.ts';
import type { LoadedTable, Table } from '../../../core/table.ts';
import { describeValue } from '../../../core/game.ts';
import type { Value } from '../../../core/value.ts';
import type { Contents } from '../../board/taps.ts';
import type { Reference, WorkerContext } from '../context.ts';
import { replay, type PlayedLine } from '../situation.ts';

/** A game is followed for this many times its best length, within bounds. */
const PATIENCE = 5;
const [FEWEST_PLIES, MAX_PLIES] = [40, 1000];
/** Many games need the whole move graph. Beyond these, it would keep the visitor waiting. */
const MAX_GRAPH_INDEXES = 1_000_000;
const MAX_GRAPH_BYTES = 64 * MIB;

export interface CourseStep {
  readonly position: string;
  readonly contents: Contents;
  /** The distance to the end, with best play from here. */
  readonly plies: number;
}

export interface Course {
  /** The start, and the position after each move. */
  readonly steps: readonly CourseStep[];
  readonly moves: readonly string[];
}

/** A win, played out by each kind of winner against the longest defence. */
export interface Race {
  /** Whether it begins where the line has come to. Otherwise it is one of the longest wins. */
  readonly isOfLine: boolean;
  readonly verdict: string;
  readonly outcome: Course;
  readonly distance: Course;
}

function courseOf<P>(
  table: LoadedTable<P>,
  start: P,
  winner: Strategy<P>,
  most: number,
  random: Random,
): Course {
  const { game } = table;
  const positions = [start];
  for (let turn = turnAt(table, start); turn.moves.length > 0 && positions.length <= most;) {
    const player = winnerChooses(game, turn.position, turn.moves[0]) ? winner : longestPlayer;
    turn = turnAt(table, player(turn, random).position);
    positions.push(turn.position);
  }
  return {
    steps: positions.map((position) => ({
      position: game.notation.format(position),
      contents: game.diagram?.contents(position) ?? [],
      plies: table.value(position).plies!,
    })),
    moves: positions.slice(1).map((to, ply) => game.notation.formatMove(positions[ply], to)),
  };
}

/** Under a quiet limit, distances are not those to the end. */
async function tableWithoutLimit(reference: Reference, context: WorkerContext): Promise<Table> {
  requirePlainValues((await context.variant(reference)).game, 'a wandering winner');
  return context.table(reference);
}

export async function race(subject: PlayedLine & { seed: number }, context: WorkerContext): Promise<Race> {
  const { seed } = subject;
  const table = await tableWithoutLimit(subject, context);
  const { game } = table;

  function raceFrom(loaded: LoadedTable, position: unknown, value: Value, isOfLine: boolean): Race {
    const most = Math.min(MAX_PLIES, Math.max(FEWEST_PLIES, PATIENCE * value.plies!));
    const random = new Random(seed);
    return {
      isOfLine,
      verdict: describeValue(game, value, game.turn?.(position)),
      outcome: courseOf(loaded, position, outcomePlayer, most, random),
      distance: courseOf(loaded, position, longestPlayer, most, random),
    };
  }

  const [positions, ply] = replay(game, subject);
  if (ply > 0 || subject.position !== undefined) {
    const value = await table.value(positions[ply]);
    const tier = table.space.tierOf(positions[ply]);
    if (value.plies) return raceFrom(await table.load(tier && [tier]), positions[ply], value, true);
  }
  const loaded = await table.load();
  const query = { value: 'win', plies: { from: 1 }, longest: true, sample: 1, seed } as const;
  for await (const { position, ...value } of find(table, query, context.supervision))
    return raceFrom(loaded, position, value, false);
  throw new InputError('not-applicable', `${game.title} has no win to play out.`);
}

export interface Trial extends Playouts {
  readonly winner: 'outcome' | 'distance';
  readonly defender: 'longest' | 'random';
}

const PAIRINGS = [
  { winner: 'outcome', defender: 'longest' },
  { winner: 'outcome', defender: 'random' },
  { winner: 'distance', defender: 'longest' },
] as const;

/** Many such games. There are none where the game is too large for that. */
export async function trials(reference: Reference, context: WorkerContext): Promise<Trial[]> {
  const { supervision } = context;
  const table = await tableWithoutLimit(reference, context);
  const indexes = table.space.sections().reduce((sum, { begin, end }) => sum + end - begin, 0);
  if (indexes > MAX_GRAPH_INDEXES) return [];
  const graph = await buildWinGraph(table, {
    ...supervision,
    maxMemory: new MemoryBudget().needFor(MAX_GRAPH_BYTES),
  });
  const results = [];
  for (const pairing of PAIRINGS)
    results.push({ ...pairing, ...(await runPlayouts(graph, { ...pairing, ...supervision })) });
  return results;
}
