// Which drops are safe in a monotone placement game, kept up to date as tokens are added.
//
// A board is quiet while every winning goal lacks at least two tokens and every losing goal at least one: that
// number is the goal's slack. A drop is safe if the board stays quiet. A penult is a quiet board with no safe drop.
import type { Random } from '../../analysis/random.ts';
import type { Game } from '../../core/game.ts';
import {
  dependsOnHolderAlone,
  type Connection,
  type Goal,
  type PlacementRules,
} from '../../core/placement.ts';

/** Follows one goal. It reads the board that it was made with. */
interface Watcher {
  /** Starts again from the board as it stands. Returns whether the goal has its slack. */
  reset(): boolean;
  /** After a token has been put on a point. */
  notice(point: number): void;
  /** Whether a token on this empty point would use up the slack. */
  forbids(point: number): boolean;
  /** A random point that matters to the goal together with this one. */
  companionOf(point: number, random: Random): number;
}

class PatternWatcher implements Watcher {
  readonly #board: Uint8Array;
  readonly #slack: number;
  readonly #patterns: readonly (readonly number[])[];
  readonly #through: number[][];
  readonly #missing: Int32Array;
  readonly #forbidden: Uint8Array;

  constructor(board: Uint8Array, slack: number, patterns: readonly (readonly number[])[]) {
    this.#board = board;
    this.#slack = slack;
    this.#patterns = patterns;
    this.#through = Array.from(board, () => []);
    patterns.forEach((points, pattern) => points.forEach((point) => this.#through[point].push(pattern)));
    this.#missing = new Int32Array(patterns.length);
    this.#forbidden = new Uint8Array(board.length);
  }

  reset(): boolean {
    let hasSlack = true;
    this.#forbidden.fill(0);
    for (let pattern = 0; pattern < this.#patterns.length; pattern++) {
      let missing = 0;
      for (const point of this.#patterns[pattern]) missing += 1 - this.#board[point];
      this.#setMissing(pattern, missing);
      if (missing < this.#slack) hasSlack = false;
    }
    return hasSlack;
  }

  notice(point: number): void {
    for (const pattern of this.#through[point]) this.#setMissing(pattern, this.#missing[pattern] - 1);
  }

  forbids(point: number): boolean {
    return this.#forbidden[point] === 1;
  }

  companionOf(point: number, random: Random): number {
    const through = this.#through[point];
    return through.length === 0 ? point : random.pick(this.#patterns[random.pick(through)]);
  }

  #setMissing(pattern: number, missing: number): void {
    this.#missing[pattern] = missing;
    if (missing <= this.#slack) for (const point of this.#patterns[pattern]) this.#forbidden[point] = 1;
  }
}

/** For each point, the fewest empty points on a way to it from one end, itself not counted, up to `limit`. */
class Gaps {
  readonly counts: Uint8Array;
  readonly #board: Uint8Array;
  readonly #limit: number;
  readonly #end: readonly number[];
  readonly #neighbours: PlacementRules['neighbours'];
  /** A point enters once at the start and once for each fall of its count. */
  readonly #queue: Int32Array;

  constructor(
    board: Uint8Array,
    limit: number,
    end: readonly number[],
    neighbours: PlacementRules['neighbours'],
  ) {
    this.counts = new Uint8Array(board.length);
    this.#board = board;
    this.#limit = limit;
    this.#end = end;
    this.#neighbours = neighbours;
    this.#queue = new Int32Array((limit + 1) * board.length);
  }

  reset(): void {
    this.counts.fill(this.#limit);
    const end = this.#end;
    for (let i = 0; i < end.length; i++) this.counts[(this.#queue[i] = end[i])] = 0;
    this.#spread(end.length);
  }

  notice(point: number): void {
    this.#queue[0] = point;
    this.#spread(1);
  }

  #spread(length: number): void {
    const { counts } = this;
    const queue = this.#queue;
    for (let next = 0; next < length; next++) {
      const point = queue[next];
      const beyond = counts[point] + 1 - this.#board[point];
      if (beyond >= this.#limit) continue;
      const neighbours = this.#neighbours[point];
      for (let i = 0; i < neighbours.length; i++)
        if (beyond < counts[neighbours[i]]) counts[(queue[length++] = neighbours[i])] = beyond;
    }
  }
}

class ConnectionWatcher implements Watcher {
  readonly #board: Uint8Array;
  readonly #slack: number;
  readonly #to: readonly number[];
  readonly #neighbours: PlacementRules['neighbours'];
  readonly #first: Gaps;
  readonly #second: Gaps;

  constructor(
    board: Uint8Array,
    slack: number,
    { from, to }: Connection,
    neighbours: PlacementRules['neighbours'],
  ) {
    this.#board = board;
    this.#slack = slack;
    this.#to = to;
    this.#neighbours = neighbours;
    this.#first = new Gaps(board, slack, from, neighbours);
    this.#second = new Gaps(board, slack, to, neighbours);
  }

  reset(): boolean {
    this.#first.reset();
    this.#second.reset();
    return this.#to.every((point) => this.#first.counts[point] + 1 - this.#board[point] >= this.#slack);
  }

  notice(point: number): void {
    this.#first.notice(point);
    this.#second.notice(point);
  }

  forbids(point: number): boolean {
    return this.#first.counts[point] + this.#second.counts[point] < this.#slack;
  }

  companionOf(point: number, random: Random): number {
    const step = (from: number): number => random.pick(this.#neighbours[from]) ?? from;
    return random.chance(0.5) ? step(point) : step(step(point));
  }
}

function watchersOf(goal: Goal, board: Uint8Array, { neighbours }: PlacementRules): Watcher[] {
  const slack = goal.result === 'win' ? 2 : 1;
  if (goal.kind === 'connections')
    return goal.connections.map((connection) => new ConnectionWatcher(board, slack, connection, neighbours));
  return goal.kind === 'patterns'
    ? [
        new PatternWatcher(
          board,
          slack,
          goal.patterns.map(({ own }) => own),
        ),
      ]
    : [];
}

export class Threats {
  /** 1 where there is a token. After changing it other than by `add`, call `reset`. */
  readonly board: Uint8Array;
  readonly #watchers: readonly Watcher[];

  constructor(rules: PlacementRules) {
    this.board = new Uint8Array(rules.neighbours.length);
    this.#watchers = rules.goals.flatMap((goal) => watchersOf(goal, this.board, rules));
  }

  /** Returns whether the board is quiet. The other methods are for a board that is. */
  reset(): boolean {
    for (const watcher of this.#watchers) if (!watcher.reset()) return false;
    return true;
  }

  isSafe(point: number): boolean {
    if (this.board[point] === 1) return false;
    const watchers = this.#watchers;
    for (let i = 0; i < watchers.length; i++) if (watchers[i].forbids(point)) return false;
    return true;
  }

  add(point: number): void {
    this.board[point] = 1;
    for (const watcher of this.#watchers) watcher.notice(point);
  }

  companionOf(point: number, random: Random): number {
    return random.pick(this.#watchers).companionOf(point, random);
  }
}

/**
 * The threats of an impartial placement game, if they tell its whole story: any point may be played at any
 * time, a further token never undoes a goal, no losing goal overrules a winning one, and some goal ends the game.
 */
export function threatsOf(rules: PlacementRules): Threats | undefined {
  const { hand, goals } = rules;
  const isFree = hand === rules.neighbours.length && !rules.gravity && rules.firstDropBan.length === 0;
  const isMonotone = goals.every(
    (goal, i) => dependsOnHolderAlone(goal) && (goal.result === 'loss' || goals[i - 1]?.result !== 'loss'),
  );
  if (!isFree || !isMonotone) return undefined;
  const threats = new Threats(rules);
  if (!threats.reset()) return undefined;
  threats.board.fill(1);
  return threats.reset() ? undefined : threats;
}

// Impartial placement games: shared tokens are dropped and never move, so a position is a set of points.

/** The position of an impartial placement game that has tokens on these points. */
export function positionWith<P>({ diagram }: Game<P>, points: Iterable<number>): P {
  const contents = new Array(diagram!.layout.points.length).fill(undefined);
  for (const point of points) contents[point] = diagram!.pieces[0];
  return diagram!.arrange!(contents, 0);
}

/** The size of a position: the pieces on its board. A game without a diagram has no sizes. */
export function tokensOn<P>({ diagram }: Game<P>, position: P): number | undefined {
  return diagram?.contents(position).filter(Boolean).length;
}
