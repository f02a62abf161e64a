// A slow start for small penults of no regular shape. It walks among all quiet boards, not only penults, and
// charges for each token and for each safe drop. The boards with no safe drop that it passes are penults.
import type { Random } from '../../../analysis/random.ts';
import type { Threats } from '../threats.ts';

const STEPS_PER_POINT = 5000;
const STEPS_PER_SPELL = 256;
const [HOTTEST, COLDEST] = [0.42, 0.18];

/** Marks the safe drops, and returns their number. */
function markSafe(threats: Threats, safe: Uint8Array): number {
  let count = 0;
  for (let point = 0; point < safe.length; point++) count += safe[point] = threats.isSafe(point) ? 1 : 0;
  return count;
}

/** Yields after each spell of work. Returns the points of the smallest penult met, or none. */
export function* cooling(threats: Threats, random: Random): Generator<undefined, number[]> {
  const { board } = threats;
  const steps = STEPS_PER_POINT * board.length;
  const flip = (point: number): number => 2 * (board[point] ^= 1) - 1;
  let [safe, nextSafe] = [new Uint8Array(board.length), new Uint8Array(board.length)];
  let smallest: number[] | undefined;
  board.fill(0);
  threats.reset();
  let [tokens, cost] = [0, markSafe(threats, safe)];
  for (let step = 0; step < steps; step++) {
    if (step % STEPS_PER_SPELL === 0) yield undefined;
    const first = random.below(board.length);
    const second = random.chance(0.5) ? threats.companionOf(first, random) : first;
    if (board[first] + board[second] === 0 && safe[first] + safe[second] < 2) continue;
    const nextTokens = tokens + flip(first) + (second === first ? 0 : flip(second));
    const nextCost = threats.reset() ? nextTokens + markSafe(threats, nextSafe) : Infinity;
    const temperature = HOTTEST + ((COLDEST - HOTTEST) * step) / steps;
    if (nextCost > cost && !random.chance(Math.exp((cost - nextCost) / temperature))) {
      flip(first);
      if (second !== first) flip(second);
      continue;
    }
    [tokens, cost, safe, nextSafe] = [nextTokens, nextCost, nextSafe, safe];
    if (cost === tokens && tokens < (smallest?.length ?? Infinity))
      smallest = [...board.keys()].filter((point) => board[point] === 1);
  }
  return smallest ?? [];
}
