// What the table says of a position.
import { probeTurn, slippingPlayer } from '../../analysis/players.ts';
import { bestLine, probe } from '../../analysis/probe.ts';
import { Random } from '../../analysis/random.ts';
import type { Table } from '../../core/table.ts';
import { opposite, type Value } from '../../core/value.ts';
import { describeValue } from '../../core/verdict.ts';
import { legalMove, type LegalMove } from './legal-move.ts';
import { replay, situationAt, type Line, type Situation } from './situation.ts';
import type { WorkerContext } from './context.ts';

/** A situation whose moves have values and are ranked. */
export interface Assessment extends Situation {
  /** For the player who chooses the move. */
  readonly value: Value;
  readonly verdict: string;
  readonly notes: readonly string[];
  readonly moves: readonly (LegalMove & { readonly value: Value })[];
}

export async function assessmentAt<P>(
  table: Table<P>,
  positions: readonly P[],
  ply: number,
): Promise<Assessment> {
  const { game } = table;
  const situation = situationAt(game, positions, ply);
  const { moves, ...value } = await probe(table, positions[ply]);
  const forChooser = ({ value: outcome, plies, grundy }: Value): Value => ({
    value: situation.chooser === situation.side ? outcome : opposite(outcome),
    plies,
    grundy,
  });
  return {
    ...situation,
    value: forChooser(value),
    verdict: describeValue(game, value, situation.side),
    notes: game.caveats?.(positions[ply], value).notes ?? [],
    moves: moves.map((move) => ({
      ...legalMove(game, positions[ply], move.position),
      value: forChooser(move),
    })),
  };
}

export async function assess(line: Line, context: WorkerContext): Promise<Assessment> {
  const table = await context.table(line);
  return assessmentAt(table, ...replay(table.game, line));
}

export async function bestMoves(line: Line, context: WorkerContext): Promise<string[]> {
  const table = await context.table(line);
  const [positions, ply] = replay(table.game, line);
  return (await bestLine(table, positions[ply])).map(({ move }) => move);
}

/** The opponent's move. `slips` is in per cent. */
export async function reply(
  line: Line & { slips: number; seed: number },
  context: WorkerContext,
): Promise<string> {
  const table = await context.table(line);
  const [positions, ply] = replay(table.game, line);
  const turn = await probeTurn(table, positions[ply]);
  return slippingPlayer(line.slips / 100)(turn, new Random(line.seed)).move;
}
