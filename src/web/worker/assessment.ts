// What a table or a search says of a position.
import type { MoveEstimate } from '../../analysis/estimate/opponent.ts';
import { probeTurn, slippingPlayer } from '../../analysis/players.ts';
import { bestLine, probe } from '../../analysis/probe.ts';
import { Random } from '../../analysis/random.ts';
import { describeValue, type Game } from '../../core/game.ts';
import { inSolvingOrder, type Tier } from '../../core/space.ts';
import type { Table } from '../../core/table.ts';
import { opposite, type Value } from '../../core/value.ts';
import type { Verdict } from '../../search/proof.ts';
import type { WorkerContext } from './context.ts';
import { answerBy } from './oracle.ts';
import type { SlicedSearch } from './search.ts';
import { replay, situationAt, type BoardState, type PlayedLine } from './situation.ts';

/** How long a search may take for a whole best line. */
const LINE_SECONDS = 6;
const MAX_DRAWN_PLIES = 40;
/** Only so many positions are read to see whether anybody can still win. */
const MAX_DEAD_POSITIONS = 2 ** 21;

/** How far the search of a position has come. */
export interface SearchState {
  readonly seconds: number;
  readonly nodes: number;
  readonly isFinished: boolean;
  /** What it has ruled out, while the value is unknown. */
  readonly excluded?: string;
  /** Why no table fits. Undefined where the visitor has preferred a search. */
  readonly refusal?: string;
}

/** A situation whose moves are ranked, and have values as far as those are known. */
export interface Assessment extends BoardState {
  /** For the player who chooses the move. Undefined while a search has not found it. */
  readonly value?: Value;
  readonly verdict: string;
  readonly notes: readonly string[];
  /** Given where there is no table. */
  readonly search?: SearchState;
}

type Valued = Verdict & Omit<Value, 'value'>;

function ranked(
  situation: BoardState,
  own: Valued,
  moves: readonly (Valued & { move: string; estimate?: MoveEstimate })[],
): BoardState & Pick<Assessment, 'value'> {
  const forChooser = ({
    value,
    plies,
    margin,
    grundy,
    zeroing,
    cursed,
    stalls,
  }: Valued): Value | undefined =>
    value === null
      ? undefined
      : {
          value: situation.chooser === situation.side ? value : opposite(value),
          plies,
          margin,
          grundy,
          zeroing,
          cursed,
          stalls,
        };
  const byName = new Map(situation.moves.map((move) => [move.move, move]));
  return {
    ...situation,
    value: forChooser(own),
    moves: moves.map((move) => ({
      ...byName.get(move.move)!,
      value: forChooser(move),
      estimate: move.estimate,
    })),
  };
}

const deadTiers = new WeakMap<Tier, boolean>();

/** Whether no position of a tier, or of any that play goes on to, is won. Bare kings are such a tier. */
async function isDead<P>(table: Table<P>, tier: Tier<P>): Promise<boolean> {
  const tiers = inSolvingOrder([tier]);
  if (tiers.reduce((sum, { size }) => sum + size, 0) > MAX_DEAD_POSITIONS) return false;
  for (const one of tiers) {
    if (!deadTiers.has(one)) {
      const { palette, symbols } = await table.tierValues(one);
      const isDecided = palette.map((value) => value && (value.unlimited ?? value.value) !== 'draw');
      deadTiers.set(one, !symbols.some((symbol) => isDecided[symbol]));
    }
    if (!deadTiers.get(one)) return false;
  }
  return true;
}

async function tableAssessment<P>(table: Table<P>, position: P, situation: BoardState): Promise<Assessment> {
  const { game, space } = table;
  const { moves, ...value } = await probe(table, position);
  // A table of only the undecided positions does not show the wins that it leaves out.
  const isLevel = !game.score && moves.length > 0 && moves.every((move) => move.value === 'draw');
  const tier = isLevel && space.coverage !== 'undecided' ? space.tierOf(position) : undefined;
  return {
    ...ranked(situation, value, moves),
    ...(tier && (await isDead(table, tier)) && { deadlock: 'neither player can win any more' }),
    verdict: describeValue(game, value, situation.side),
    notes: game.caveats?.(position, value).notes ?? [],
  };
}

/** A search goes on for a moment each time that this is asked. */
export async function assess(
  line: PlayedLine & { isEstimated?: boolean },
  context: WorkerContext,
): Promise<Assessment> {
  const { game } = await context.variant(line);
  const [positions, ply] = replay(game, line);
  const situation = situationAt(game, positions, ply);
  return answerBy(line, positions[ply], context, {
    byTable: (table) => tableAssessment(table, positions[ply], situation),
    async bySearch(search, _, refusal) {
      const { describeExcluded, describeVerdict } = await import('./search.ts');
      const findings = await search.advance(positions[ply]);
      const { probe: proved, ...state } = findings;
      const found =
        line.isEstimated && proved.moves.some(({ value }) => value === null)
          ? await (await import('./estimates.ts')).withEstimates(line, positions[ply], findings, context)
          : proved;
      const [verdict, excluded] =
        found.value === null
          ? ['Unknown', describeExcluded(game, found.established, situation.side)]
          : [describeVerdict(game, found, situation.side)];
      return {
        ...ranked(situation, found, found.moves),
        verdict,
        notes: [],
        search: { ...state, excluded, refusal },
      };
    },
  });
}

/** Best play, as far as it is proved in time. */
async function searchedLine<P>(search: SlicedSearch<P>, game: Game<P>, from: P): Promise<string[]> {
  const line: string[] = [];
  const end = performance.now() + 1000 * LINE_SECONDS;
  for (let position = from; game.moves(position).length > 0 && performance.now() < end;) {
    const { value, moves } = await search.settle(position, (end - performance.now()) / 1000);
    if (value === null || (value === 'draw' && line.length >= MAX_DRAWN_PLIES)) break;
    line.push(moves[0].move);
    position = moves[0].position;
  }
  return line;
}

export async function bestMoves(line: PlayedLine, context: WorkerContext): Promise<string[]> {
  const [positions, ply] = replay((await context.variant(line)).game, line);
  return answerBy(line, positions[ply], context, {
    byTable: async (table) =>
      (await bestLine(table, positions[ply], MAX_DRAWN_PLIES)).map(({ move }) => move),
    bySearch: (search, game) => searchedLine(search, game, positions[ply]),
  });
}

/** The opponent's move. `slips` is in per cent. */
export async function reply(
  line: PlayedLine & { slips: number; level: number; seed: number },
  context: WorkerContext,
): Promise<string> {
  const [positions, ply] = replay((await context.variant(line)).game, line);
  const [slip, random] = [line.slips / 100, new Random(line.seed)];
  return answerBy(line, positions[ply], context, {
    byTable: async (table) => slippingPlayer(slip)(await probeTurn(table, positions[ply]), random).move,
    bySearch: async (_, game) =>
      random.chance(slip)
        ? game.notation.formatMove(positions[ply], random.pick(game.moves(positions[ply])))
        : (await (await import('./estimates.ts')).strongMove(line, positions[ply], context)).move,
  });
}
