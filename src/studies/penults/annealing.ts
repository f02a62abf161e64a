// Many short runs of annealing, each toward a size that is still missing.
import type { Random } from '../../analysis/random.ts';
import type { Layout } from '../../core/diagram.ts';
import type { Game } from '../../core/game.ts';
import { sizesMissing } from './census.ts';
import { positionWith, type Threats } from './threats.ts';

/** A position that a search believes to be a penult. It is checked against the rules before it is reported. */
export interface Witness<P> {
  readonly tokens: number;
  readonly position: P;
}

/** An endless search. It yields each new size that it meets, and undefined after each short burst of work. */
export type PenultSearch<P> = Generator<Witness<P> | undefined, never>;

const STEPS_PER_POINT = 10;
const STEPS_PER_YIELD = 64;
/** A step that leads one token further from the target is kept about one time in fifty. */
const TEMPERATURE = 0.25;
/**
 * `cooling` is tried only once in this many runs, since it costs as much as a hundred or more of them and often fails
 * on a large board.
 */
const RUNS_PER_COOLING = 150;
const MAX_POINTS_TO_COOL = 150;

interface AnnealingRun {
  readonly start: readonly number[];
  readonly target: number;
}

/** `met` has the latest penult of each size. */
function chooseRun<P>(
  { diagram }: Game<P>,
  met: ReadonlyMap<number, readonly number[]>,
  wanted: readonly number[] | undefined,
  random: Random,
): AnnealingRun {
  const { layout } = diagram!;
  const sizes = [...met.keys()].sort((a, b) => a - b);
  const [least, greatest] = [sizes[0], sizes[sizes.length - 1]];
  // Small penults are much the hardest to find.
  const beyond = random.chance(0.8) ? least - 1 : greatest + 1;
  const missing = wanted?.filter((size) => !met.has(size)) ?? [beyond, ...sizesMissing(sizes)];
  const target = random.pick(missing);
  const nearest = sizes.reduce((a, b) => (Math.abs(b - target) < Math.abs(a - target) ? b : a));
  const isInside = target > least && target < greatest;
  if (random.chance(isInside ? 0.8 : 0.2)) return { start: met.get(nearest)!, target };
  const aim = 2 * target < least + greatest ? 'small' : 'large';
  return { start: startFor(aim, layout, random), target };
}

export function* annealing<P>(
  game: Game<P>,
  threats: Threats,
  wanted: readonly number[] | undefined,
  random: Random,
): PenultSearch<P> {
  const annealer = new Annealer(threats, random);
  const met = new Map<number, readonly number[]>();
  function* sight(tokens: number) {
    const points = annealer.points();
    met.set(tokens, points);
    yield { tokens, position: positionWith(game, points) };
  }
  yield* sight(annealer.start([]));
  for (let run = 1; ; run++) {
    const { start, target } = chooseRun(game, met, wanted, random);
    const cools = run % RUNS_PER_COOLING === 0 && threats.board.length <= MAX_POINTS_TO_COOL;
    let size = annealer.start(cools ? yield* cooling(threats, random) : start);
    if (!met.has(size)) yield* sight(size);
    for (let step = 0; step < STEPS_PER_POINT * threats.board.length && !met.has(target); step++) {
      if (step % STEPS_PER_YIELD === 0) yield undefined;
      const next = annealer.step();
      if (!met.has(next)) yield* sight(next);
      const loss = Math.abs(next - target) - Math.abs(size - target);
      if (loss <= 0 || random.chance(Math.exp(-loss / TEMPERATURE))) size = next;
      else annealer.undo(size);
    }
    met.set(size, annealer.points());
  }
}

const MAX_COMPANIONS = 6;

/** A walk from penult to penult: lift a few tokens that lie together, then drop safe ones until none is left. */
class Annealer {
  #size = 0;
  readonly #threats: Threats;
  readonly #random: Random;
  readonly #before: Uint8Array;

  constructor(threats: Threats, random: Random) {
    this.#threats = threats;
    this.#random = random;
    this.#before = new Uint8Array(threats.board.length);
  }

  /** The tokens of the present penult. */
  points(): number[] {
    const { board } = this.#threats;
    return [...board.keys()].filter((point) => board[point] === 1);
  }

  /** Moves to a penult that has as many of these points as taking them in order allows. Returns its size. */
  start(points: readonly number[]): number {
    this.#threats.board.fill(0);
    this.#threats.reset();
    this.#size = this.#offer(points);
    return (this.#size += this.#fill([]));
  }

  /** Moves to a neighbouring penult, and returns its size. */
  step(): number {
    const threats = this.#threats;
    this.#before.set(threats.board);
    const lifted = this.#lift();
    threats.reset();
    const added = this.#fill(lifted);
    return (this.#size += added - lifted.length);
  }

  /** Takes back the last step. */
  undo(size: number): void {
    this.#threats.board.set(this.#before);
    this.#size = size;
  }

  #lift(): number[] {
    const [threats, random] = [this.#threats, this.#random];
    const lifted: number[] = [];
    let point = random.below(threats.board.length);
    for (
      let left = 1 + random.below(MAX_COMPANIONS);
      left > 0 || (lifted.length === 0 && this.#size > 0);
      left--
    ) {
      if (threats.board[point] === 1) lifted.push(point);
      threats.board[point] = 0;
      point =
        left > -MAX_COMPANIONS ? threats.companionOf(point, random) : random.below(threats.board.length);
    }
    return lifted;
  }

  /**
   * Drops safe tokens until none is left. The points that were just emptied are tried last, or most steps would only
   * undo themselves.
   */
  #fill(lifted: number[]): number {
    const threats = this.#threats;
    const fresh: number[] = [];
    for (let point = 0; point < threats.board.length; point++)
      if (threats.isSafe(point) && !lifted.includes(point)) fresh.push(point);
    return this.#offer(this.#random.shuffle(fresh)) + this.#offer(this.#random.shuffle(lifted));
  }

  #offer(points: readonly number[]): number {
    let taken = 0;
    for (const point of points) {
      if (!this.#threats.isSafe(point)) continue;
      this.#threats.add(point);
      taken++;
    }
    return taken;
  }
}

// A slow start for small penults of no regular shape. It walks among all quiet boards, not only penults, and
// charges for each token and for each safe drop. The boards with no safe drop that it passes are penults.

const COOLING_STEPS_PER_POINT = 5000;
const COOLING_STEPS_PER_YIELD = 256;
const [HOTTEST, COLDEST] = [0.42, 0.18];

/** Marks the safe drops, and returns their number. */
function markSafe(threats: Threats, safe: Uint8Array): number {
  let count = 0;
  for (let point = 0; point < safe.length; point++) count += safe[point] = threats.isSafe(point) ? 1 : 0;
  return count;
}

/** Yields after each burst of work. Returns the points of the smallest penult met, or none. */
function* cooling(threats: Threats, random: Random): Generator<undefined, number[]> {
  const { board } = threats;
  const steps = COOLING_STEPS_PER_POINT * board.length;
  const flip = (point: number): number => 2 * (board[point] ^= 1) - 1;
  let [safe, nextSafe] = [new Uint8Array(board.length), new Uint8Array(board.length)];
  let smallest: number[] | undefined;
  board.fill(0);
  threats.reset();
  let [tokens, cost] = [0, markSafe(threats, safe)];
  for (let step = 0; step < steps; step++) {
    if (step % COOLING_STEPS_PER_YIELD === 0) yield undefined;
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

// Where annealing starts. Each start is an order in which to offer the points; those that are safe are taken.
// Random orders give penults of middling size, and local changes do not find the regular shapes at the extremes.

type GridSize = NonNullable<Layout['grid']>;

/** Mostly 3, which leaves two empty points between teeth. */
function pitch(random: Random): number {
  return random.chance(0.9) ? 3 : random.pick([2, 4]);
}

/**
 * Two combs whose teeth interlock, which guard many points with few tokens. The spine of each is an edge of
 * the board, or a line of tokens along it.
 *
 *     # # # # # # . .
 *     . . . . . # . .
 *     . . # . . # . .
 *     . . # . . . . .
 *     . . # # # # # #
 */
function combs({ width, height }: GridSize, random: Random): number[] {
  const isUpright = random.chance(0.5);
  const [across, along] = isUpright ? [width, height] : [height, width];
  const points: number[] = [];
  const offer = (x: number, y: number, isTurned: boolean): void => {
    const [column, row] = [x, isTurned ? along - 1 - y : y];
    points.push(isUpright ? row * width + column : column * width + row);
  };
  for (const isTurned of [false, true].filter(() => random.chance(0.5)))
    for (let x = 0; x < across - 2; x++) offer(isTurned ? across - 1 - x : x, 0, isTurned);
  const length = along - 2 - random.below(2);
  let isTurned = random.chance(0.5);
  for (let x = random.below(3); x < across; x += pitch(random), isTurned = !isTurned)
    for (let y = 0; y < length; y++) offer(x, y, isTurned);
  return points;
}

/** All points, with those near the two diagonals last. Empty points there serve two directions at once. */
function wedges({ width, height }: GridSize, random: Random): number[] {
  const roughness = random.fraction() / Math.max(width, height);
  const clearances = Array.from({ length: width * height }, (_, point) => {
    const [x, y] = [((point % width) + 0.5) / width, (Math.floor(point / width) + 0.5) / height];
    return Math.min(Math.abs(x - y), Math.abs(x + y - 1)) + 2 * roughness * random.fraction();
  });
  return [...clearances.keys()].sort((a, b) => clearances[b] - clearances[a]);
}

/** A solid block in a corner, nearly as large as the board. It uses up every line that crosses it. */
function block({ width, height }: GridSize, random: Random): number[] {
  const [columns, rows] = [width - 1 - random.below(4), height - 1 - random.below(4)];
  return Array.from({ length: width * height }, (_, point) => point).filter(
    (point) => point % width < columns && point < rows * width,
  );
}

/** The points to offer first, in search of a small penult or a large one. */
function startFor(aim: 'small' | 'large', { grid }: Layout, random: Random): number[] {
  if (!grid || random.chance(0.1)) return [];
  if (random.chance(0.15)) return block(grid, random);
  return (aim === 'small' ? combs : wedges)(grid, random);
}
