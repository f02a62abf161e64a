// Mirroring in a monotone placement game, where a position with the opponent to move is a set of pairs of points.
//
// A drop that is not safe loses for the opponent, at once or to the next move. A safe one is answered by its
// partner. So the strategy fails exactly when it reaches a board that is not quiet.
import type { Permutation } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import { DEFAULT_MEMORY, MemoryBudget } from '../../core/memory.ts';
import { makeTick } from '../../core/supervision.ts';
import { NumberList } from '../../graph/list.ts';
import { TupleSet } from '../../graph/tuple-set.ts';
import { counted, formatBytes } from '../../text/words.ts';
import type { Threats } from '../penults/threats.ts';
import type { ProofOptions } from './strategy.ts';

const BOARDS_PER_TICK = 4096;
/** Arrays double, and the old and the new exist together for a moment. */
const GROWTH_ALLOWANCE = 3;

interface Pairing {
  readonly threats: Threats;
  readonly partners: Permutation;
  /** The points that are taken before the opponent's first move. */
  readonly opening: readonly number[];
  /**
   * In misère play, a board that is not quiet is a finished game, so it does not count as a position in which the
   * opponent chooses.
   */
  readonly isMisere: boolean;
}

/** The boards after so many pairs, one bit to a pair. */
class PairRound {
  readonly boards: TupleSet;
  /** For each board, the board of the round before that first led to it, and the opponent's drop there. */
  readonly ways = new NumberList();

  constructor(words: number) {
    this.boards = new TupleSet(words);
  }

  add(bits: Int32Array, parent: number, drop: number): void {
    const known = this.boards.size;
    if (this.boards.add(bits) < known) return;
    this.ways.push(parent);
    this.ways.push(drop);
  }
}

/** Sets up a board, and adds what its safe drops lead to. Returns whether it is quiet. */
function expand(
  { threats, partners }: Pairing,
  leaders: readonly number[],
  bits: Int32Array,
  board: number,
  next: PairRound,
): boolean {
  for (let pair = 0; pair < leaders.length; pair++)
    threats.board[leaders[pair]] = threats.board[partners[leaders[pair]]] =
      (bits[pair >> 5] >> (pair & 31)) & 1;
  if (!threats.reset()) return false;
  for (let pair = 0; pair < leaders.length; pair++) {
    const drop = threats.isSafe(leaders[pair]) ? leaders[pair] : partners[leaders[pair]];
    if (drop !== leaders[pair] && !threats.isSafe(drop)) continue;
    bits[pair >> 5] ^= 1 << (pair & 31);
    next.add(bits, board, drop);
    bits[pair >> 5] ^= 1 << (pair & 31);
  }
  return true;
}

function lineTo(history: readonly Uint32Array[], last: number): number[] {
  const line = [];
  for (let round = history.length - 1, board = last; round > 0; board = history[round--][2 * board])
    line.push(history[round][2 * board + 1]);
  return line.reverse();
}

/** `line` has the opponent's drops on a shortest way to a board that is not quiet. */
export async function searchPairs(
  pairing: Pairing,
  options: ProofOptions,
): Promise<{ positions: number; line?: number[] }> {
  const { threats, partners, opening, isMisere } = pairing;
  const { exhaustive = false, maxMemory = DEFAULT_MEMORY } = options;
  const room = new MemoryBudget(maxMemory).roomFor('solving');
  const leaders = [...partners.keys()].filter((point) => point < partners[point]);
  const [bits, tick] = [new Int32Array(1 + (leaders.length >> 5)), makeTick(options)];
  const history: Uint32Array[] = [];
  let [round, positions] = [new PairRound(bits.length), 0];
  let line: number[] | undefined;
  threats.board.fill(0);
  for (const point of opening) threats.board[point] = 1;
  round.add(bits, 0, 0);
  while (round.boards.size > 0) {
    const next = new PairRound(bits.length);
    history.push(round.ways.items());
    const held = history.reduce((sum, ways) => sum + ways.byteLength, round.boards.bytes);
    for (let board = 0; board < round.boards.size; board++) {
      if (board % BOARDS_PER_TICK === 0) {
        await tick(`ply ${opening.length + 2 * history.length - 1}`, board / round.boards.size);
        if (held + GROWTH_ALLOWANCE * (next.boards.bytes + 4 * next.ways.length) > room) {
          const reason = `the strategy is undecided after ${counted(positions, 'position')}, and more would outgrow ${formatBytes(maxMemory)} of memory.`;
          throw new InputError('too-large', reason);
        }
      }
      round.boards.read(board, bits);
      const isQuiet = expand(pairing, leaders, bits, board, next);
      if (isQuiet || !isMisere) positions++;
      if (!isQuiet) line ??= lineTo(history, board);
      if (line && !exhaustive) return { positions, line };
    }
    round = next;
  }
  return { positions, line };
}
