// A quick guess at how many positions play reaches. Two random games *meet* when they are at the same position after the
// same number of plies, and the fewer positions there are, the more often that happens.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { CompiledRules } from '../../compile/compiled-rules.ts';

const GAMES = 12_000;
/** The meetings of this many plies are added together. */
const WINDOW = 8;
const MAX_PLIES = 200;
/**
 * An early ply is left out if it has this many times the meetings of all later ones, since it would hide how fast the
 * game widens.
 */
const NARROW_PLY = 30;

/** Plays one move in each game that is not over, and keeps those games' keys at the front. */
function advance(
  rules: CompiledRules,
  keys: Uint32Array,
  games: number,
  random: () => number,
): { alive: number; moves: number } {
  const { width } = rules;
  let alive = 0;
  let moves = 0;
  for (let game = 0; game < games; game++) {
    const entries = rules.expand(keys, game);
    if (typeof entries === 'number') continue;
    const count = entries.length / (width + 2);
    moves += count;
    // A move that ends the game is made only if there is no other.
    let move = random() % count;
    for (let tries = 1; tries < count && entries[move * (width + 2) + width] !== 0; tries++)
      move = (move + 1) % count;
    for (let word = 0; word < width; word++) keys[alive * width + word] = entries[move * (width + 2) + word];
    alive++;
  }
  return { alive, moves };
}

/** Counts the pairs of games that are at the same position. Positions are compared by 52-bit hashes, which seldom collide. */
function meetings(keys: Uint32Array, games: number, width: number): number {
  const hashes = new Float64Array(games).map((_, game) => {
    let low = 0;
    let high = 0;
    for (let word = 0; word < width; word++) {
      low = Math.imul(low ^ keys[game * width + word], 0x9e37_79b1) ^ (high >>> 13);
      high = Math.imul(high ^ low ^ (low >>> 15), 0x85eb_ca6b);
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  });
  hashes.sort();
  let pairs = 0;
  let run = 0;
  for (let game = 1; game < games; game++) pairs += run = hashes[game] === hashes[game - 1] ? run + 1 : 0;
  return pairs;
}

interface Ply {
  readonly pairs: number;
  readonly met: number;
}

/** The pairs of games for each meeting, over the latest plies. */
function pairsPerMeeting(plies: readonly Ply[]): number {
  let pairs = 0;
  // One more than there were, so that a sample without meetings gives a finite figure.
  let met = 1;
  for (const ply of plies.slice(-WINDOW).reverse()) {
    if (pairs > 0 && ply.met > NARROW_PLY * met) break;
    pairs += ply.pairs;
    met += ply.met;
  }
  return pairs / met;
}

/**
 * Among n positions, two random games are at the same one with a chance of 1/n at least. So the result is almost
 * always too low, and often by far. It stops once it has passed `enough`, or has made `maxMoves` moves.
 */
export function guessLeastPositions(
  rules: CompiledRules,
  root: Uint32Array,
  enough: number,
  maxMoves = Infinity,
): number {
  const generator = xoroshiro128plus(1);
  const keys = new Uint32Array(GAMES * rules.width).map((_, word) => root[word % rules.width]);
  const plies: Ply[] = [];
  let guess = 1;
  let games = GAMES;
  let lastRise = 0;
  let movesMade = 0;
  while (
    guess <= enough &&
    movesMade < maxMoves &&
    games > GAMES / 4 &&
    plies.length < Math.min(MAX_PLIES, lastRise + WINDOW)
  ) {
    const { alive, moves } = advance(rules, keys, games, () => generator.next() >>> 0);
    games = alive;
    movesMade += moves;
    plies.push({ pairs: (games * (games - 1)) / 2, met: meetings(keys, games, rules.width) });
    const latest = pairsPerMeeting(plies);
    if (latest > 1.2 * guess || plies.length <= WINDOW) lastRise = plies.length;
    guess = Math.max(guess, latest);
  }
  return Math.round(guess);
}
