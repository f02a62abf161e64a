// Monte Carlo tree search. A node has the number of its position in the simulator's list, and three kinds of knowledge:
//
//     bounds    what is proved of its utility, from finished games, from tables and from exact search
//     a mean    of the playouts that have passed through it
//     a guess   the learned evaluation of the leaves below it, backed up by minimax
//
// All three are for the first player. Where drops commute, a playout also counts for every drop that it made later (RAVE).
import { WIN } from '../../core/ordering.ts';
import { otherPlayer, type Player } from '../../core/value.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { lowestBit } from '../../program/point-set.ts';
import { later, sooner, type Bounds } from '../bounds.ts';
import { logistic, type Evaluation } from './evaluation.ts';
import { shareOf, type Dice, type Finish, type Simulator } from './simulator.ts';

/** How much a move's doubt adds to its worth, as in UCB1. Guesses and later drops each do some of the exploring. */
const EXPLORATION = { unaided: 0.5, guessing: 0.3, commuting: 0.1 };
/** The part of a move's worth that comes from its guess. */
const GUESS_WEIGHT = 0.5;
/** After so many playouts of its own, a drop's mean counts three times as much as that of the playouts which made it later. */
const RAVE_PLAYOUTS = 300;
/** Where a game may go on for ever, a playout stops after so many plies. */
const PLAYOUT_PLIES = { compiled: 100, plain: 60, finite: 2 ** 30 };
/** A node is first worth an exact search after so many playouts, and again whenever it has four times as many. */
const FIRST_RIPE = 256;
/** Breaks the ties between moves that have not been tried. */
const NOISE = 1e-3;
const NONE = -1;

export class Tree<P> {
  readonly simulator: Simulator<P>;
  root = 0;
  /** The plies of all playouts since the root was set. */
  plies = 0;
  /** Nodes that have become worth an exact search. Whoever can do one takes them from here. */
  readonly ripe: number[] = [];
  /** If given, only these moves of the root are looked at, and even once the root's outcome is proved. */
  surveyed: readonly number[] | undefined;
  readonly #evaluation: Evaluation | undefined;
  readonly #hasRave: boolean;
  readonly #exploration: number;
  readonly #cap: number;
  #room = 0;
  #parent = new Int32Array();
  #firstChild = new Int32Array();
  #childCount = new Int32Array();
  #lower = new Int32Array();
  #upper = new Int32Array();
  #playouts = new Int32Array();
  #total = new Float64Array();
  #guess = new Float32Array();
  /** For whoever chooses the move to the node. It is minus infinity if the move is proved to lose. */
  #worth = new Float32Array();
  #doubt = new Float32Array();
  /** The bit that the move to the node sets, and the playouts that ended with that bit set. */
  #drop = new Int32Array();
  #laterPlayouts = new Float32Array();
  #laterTotal = new Float32Array();
  #side = new Uint8Array();
  #chooser = new Uint8Array();

  constructor(simulator: Simulator<P>, evaluation?: Evaluation) {
    const { bits, isFinite } = simulator;
    this.simulator = simulator;
    this.#evaluation = evaluation;
    this.#hasRave = bits?.dropsCommute ?? false;
    this.#exploration = EXPLORATION[this.#hasRave ? 'commuting' : evaluation ? 'guessing' : 'unaided'];
    this.#cap = PLAYOUT_PLIES[isFinite ? 'finite' : bits ? 'compiled' : 'plain'];
  }

  /** Pages that are never touched cost nothing, so this is done once unless a position has very many moves. */
  #makeRoom(): void {
    const { size, capacity } = this.simulator;
    if (size <= this.#room) return;
    const room = (this.#room = Math.max(size, capacity) + MAX_TURNS);
    function grown<List extends Int32Array | Float32Array | Float64Array | Uint8Array>(list: List): List {
      const larger = new (list.constructor as new (length: number) => List)(room);
      larger.set(list);
      return larger;
    }
    this.#parent = grown(this.#parent);
    this.#firstChild = grown(this.#firstChild);
    this.#childCount = grown(this.#childCount);
    this.#lower = grown(this.#lower);
    this.#upper = grown(this.#upper);
    this.#playouts = grown(this.#playouts);
    this.#total = grown(this.#total);
    this.#guess = grown(this.#guess);
    this.#worth = grown(this.#worth);
    this.#doubt = grown(this.#doubt);
    this.#drop = grown(this.#drop);
    this.#laterPlayouts = grown(this.#laterPlayouts);
    this.#laterTotal = grown(this.#laterTotal);
    this.#side = grown(this.#side);
    this.#chooser = grown(this.#chooser);
  }

  #add(node: number, parent: number, usualSide: Player, guess: number): void {
    const side = this.simulator.sideAt(node, usualSide);
    this.#parent[node] = parent;
    this.#childCount[node] = this.#playouts[node] = this.#total[node] = 0;
    this.#lower[node] = -WIN;
    this.#upper[node] = WIN;
    this.#guess[node] = guess;
    this.#side[node] = side;
    this.#chooser[node] = this.simulator.isDictated(node) ? otherPlayer(side) : side;
    if (this.#hasRave) this.#laterPlayouts[node] = this.#laterTotal[node] = 0;
    const finish = this.simulator.finishAt(node, side);
    if (finish) this.#finish(node, finish);
  }

  #finish(node: number, finish: Finish): void {
    this.#guess[node] = shareOf(finish);
    this.#lower[node] = this.#upper[node] = WIN * (2 * shareOf(finish) - 1);
  }

  /** Begins a new tree, whose root has all its moves. Where positions do not say, the first player is to move. */
  reset(position: P, dice: Dice): void {
    this.simulator.reset(position);
    this.#makeRoom();
    this.root = this.plies = this.ripe.length = 0;
    this.surveyed = undefined;
    this.#add(0, NONE, 0, 0.5);
    this.expand(0, dice, true);
  }

  /** Keeps only what lies below a node. */
  moveRootTo(node: number): void {
    this.root = node;
    this.#parent[node] = NONE;
    this.plies = this.ripe.length = 0;
  }

  childrenOf(node: number): number[] {
    return Array.from({ length: this.#childCount[node] }, (_, i) => this.#firstChild[node] + i);
  }

  sideAt(node: number): Player {
    return this.#side[node] as Player;
  }

  chooserAt(node: number): Player {
    return this.#chooser[node] as Player;
  }

  playoutsAt(node: number): number {
    return this.#playouts[node];
  }

  /** How many of the node's playouts a player has won, with a half for each draw. */
  totalAt(node: number, player: Player): number {
    return player === 0 ? this.#total[node] : this.#playouts[node] - this.#total[node];
  }

  boundsAt(node: number, player: Player): Bounds {
    return player === 0
      ? { lower: this.#lower[node], upper: this.#upper[node] }
      : { lower: 0 - this.#upper[node], upper: 0 - this.#lower[node] };
  }

  /** Whether its outcome is proved. */
  isSettled(node: number): boolean {
    return this.#lower[node] > 0 || this.#upper[node] < 0 || this.#lower[node] === this.#upper[node];
  }

  /** Whether more playouts can teach nothing. */
  get isDone(): boolean {
    return this.surveyed?.every((child) => this.isSettled(child)) ?? this.isSettled(this.root);
  }

  /** Takes over a proof. The bounds are for the player to move at the node. */
  prove(node: number, { lower, upper }: Bounds): void {
    const isFirst = this.#side[node] === 0;
    this.#lower[node] = Math.max(this.#lower[node], isFirst ? lower : -upper);
    this.#upper[node] = Math.min(this.#upper[node], isFirst ? upper : -lower);
    if (this.isSettled(node)) this.#guess[node] = this.#provedShare(node);
    this.#backUpFrom(node);
  }

  /** Takes over a proof that a player's utility at a node's parent is at least `least`, if the move to the node is made. */
  #proveMove(node: number, player: Player, least: number): void {
    const lower = sooner(least);
    this.prove(node, this.#side[node] === player ? { lower, upper: WIN } : { lower: -WIN, upper: 0 - lower });
  }

  /** What is proved against the chooser at a node holds against each of the moves too. */
  passBoundsDown(node: number): void {
    const other = otherPlayer(this.chooserAt(node));
    const { lower } = this.boundsAt(node, other);
    if (lower >= 0) for (const child of this.childrenOf(node)) this.#proveMove(child, other, lower);
  }

  /** Takes over a proof that a move of the root achieves what is proved for its chooser. */
  proveAchieves(child: number): void {
    const chooser = this.chooserAt(this.root);
    this.#proveMove(child, chooser, this.boundsAt(this.root, chooser).lower);
  }

  /** Takes over a proof that a move of the root loses. */
  proveLoses(child: number): void {
    this.#proveMove(child, otherPlayer(this.chooserAt(this.root)), 1);
  }

  #provedShare(node: number): number {
    return this.#lower[node] > 0 ? 1 : this.#upper[node] < 0 ? 0 : 0.5;
  }

  #appraise(node: number, chooser: number): void {
    const playouts = this.#playouts[node];
    const guess = this.#guess[node];
    let share = (this.#total[node] + guess) / (playouts + 1);
    if (this.#hasRave) {
      const trust = RAVE_PLAYOUTS / (RAVE_PLAYOUTS + 3 * playouts);
      share += trust * ((this.#laterTotal[node] + guess) / (this.#laterPlayouts[node] + 1) - share);
    } else if (this.#evaluation) share += GUESS_WEIGHT * (guess - share);
    const isSettled = this.isSettled(node);
    if (isSettled) share = this.#provedShare(node);
    const worth = chooser === 0 ? share : 1 - share;
    this.#worth[node] = isSettled && worth === 0 ? -Infinity : worth;
    this.#doubt[node] = isSettled ? 0 : 1 / Math.sqrt(playouts + 1);
  }

  /** Works out a node's bounds and guess from those of its children. False if nothing has changed. */
  #gather(node: number): boolean {
    const sign = 1 - 2 * this.#chooser[node];
    let lower = -WIN;
    let upper = -WIN;
    let guess = -1;
    for (let child = this.#firstChild[node], end = child + this.#childCount[node]; child < end; child++) {
      lower = Math.max(lower, sign * this.#lower[child]);
      upper = Math.max(upper, sign * this.#upper[child]);
      guess = Math.max(guess, sign * this.#guess[child]);
    }
    lower = Math.max(this.#lower[node], later(sign * lower));
    upper = Math.min(this.#upper[node], later(sign * upper));
    const isChanged =
      lower !== this.#lower[node] || upper !== this.#upper[node] || sign * guess !== this.#guess[node];
    this.#lower[node] = lower;
    this.#upper[node] = upper;
    this.#guess[node] = this.isSettled(node) ? this.#provedShare(node) : sign * guess;
    return isChanged;
  }

  #backUpFrom(changed: number): void {
    for (let node = changed, parent; (parent = this.#parent[node]) !== NONE; node = parent) {
      this.#appraise(node, this.#chooser[parent]);
      if (!this.#gather(parent)) return;
    }
  }

  #dropOf(parent: number, child: number): number {
    const { words, length, setWords } = this.simulator.bits!;
    for (let word = 0; word < setWords; word++) {
      const gained = words[child * length + word] & ~words[parent * length + word];
      if (gained !== 0) return 32 * word + lowestBit(gained);
    }
    return NONE;
  }

  /** Gives a node its children, if it has none yet and there is room. Some is kept back for a node that `isUrgent`. */
  expand(node: number, dice: Dice, isUrgent = false): void {
    const { simulator } = this;
    if (this.#childCount[node] > 0 || simulator.size > simulator.capacity + (isUrgent ? MAX_TURNS : 0))
      return;
    const first = (this.#firstChild[node] = simulator.size);
    const count = (this.#childCount[node] = simulator.expand(node));
    this.#makeRoom();
    const evaluation = this.#evaluation;
    const words = simulator.bits?.words;
    const odds = evaluation ? evaluation.oddsOf(words!, node) : 0;
    for (let child = first; child < first + count; child++) {
      const guess = evaluation ? logistic(odds + evaluation.gain(words!, node, child)) : 0.5;
      this.#add(child, node, otherPlayer(this.sideAt(node)), guess);
      if (this.#hasRave) this.#drop[child] = this.#dropOf(node, child);
      this.#appraise(child, this.#chooser[node]);
      this.#doubt[child] *= 1 + NOISE * dice.fraction();
    }
    if (count === 0) this.#finish(node, simulator.playout(node, this.sideAt(node), dice, 0)!);
    else this.#gather(node);
    this.#backUpFrom(node);
  }

  #select(node: number): number {
    const weight = this.#exploration * Math.sqrt(Math.log(this.#playouts[node] + 2));
    const worth = this.#worth;
    const doubt = this.#doubt;
    let best = this.#firstChild[node];
    let highest = -Infinity;
    for (let child = best, end = child + this.#childCount[node]; child < end; child++) {
      const promise = worth[child] + weight * doubt[child];
      if (promise <= highest) continue;
      highest = promise;
      best = child;
    }
    return best;
  }

  /** A survey gives every move a sample, by exploring more than a player would. */
  #selectSurveyed(children: readonly number[]): number {
    const weight = 2 * this.#exploration * Math.sqrt(Math.log(this.#playouts[this.root] + 2));
    const promise = (child: number): number =>
      this.isSettled(child) ? -Infinity : this.#worth[child] + weight * this.#doubt[child];
    return children.reduce((best, child) => (promise(child) > promise(best) ? child : best));
  }

  /** A leaf gets its children once it has had a playout. Where moves are many it needs more, which saves time and memory. */
  #descend(dice: Dice): number {
    let node = this.surveyed ? this.#selectSurveyed(this.surveyed) : this.#select(this.root);
    while (!this.isSettled(node)) {
      if (this.#childCount[node] === 0) {
        if (this.#playouts[node] <= this.#childCount[this.#parent[node]] >> 4) break;
        this.expand(node, dice);
        if (this.#childCount[node] === 0 || this.isSettled(node)) break;
      }
      node = this.#select(node);
    }
    return node;
  }

  #playOut(leaf: number, dice: Dice): number {
    const { simulator } = this;
    const finish = simulator.playout(leaf, this.sideAt(leaf), dice, this.#cap);
    this.plies += simulator.plies;
    if (!finish) return this.#evaluation ? logistic(this.#evaluation.oddsOf(simulator.bits!.last, 0)) : 0.5;
    if (simulator.plies === 0) {
      this.#finish(leaf, finish);
      this.#backUpFrom(leaf);
    }
    return shareOf(finish);
  }

  #creditLaterDrops(node: number, share: number): void {
    const { last } = this.simulator.bits!;
    for (let child = this.#firstChild[node], end = child + this.#childCount[node]; child < end; child++) {
      const drop = this.#drop[child];
      if (drop === NONE || ((last[drop >> 5] >>> drop) & 1) === 0) continue;
      this.#laterPlayouts[child]++;
      this.#laterTotal[child] += share;
      this.#appraise(child, this.#chooser[node]);
    }
  }

  /** Makes so many more playouts, or fewer if it is done or a node has become ripe. Says how many it made. */
  grow(playouts: number, dice: Dice): number {
    let made = 0;
    for (; made < playouts && !this.isDone && this.ripe.length === 0; made++) {
      const leaf = this.#descend(dice);
      const isPlayed = !this.isSettled(leaf);
      const share = isPlayed ? this.#playOut(leaf, dice) : this.#provedShare(leaf);
      for (let node = leaf; node !== NONE; node = this.#parent[node]) {
        const count = ++this.#playouts[node];
        this.#total[node] += share;
        if (count >= FIRST_RIPE && (count & (count - 1)) === 0 && (count & 0x5555_5555) !== 0)
          this.ripe.push(node);
        if (this.#hasRave && isPlayed) this.#creditLaterDrops(node, share);
        if (node !== this.root) this.#appraise(node, this.#chooser[this.#parent[node]]);
      }
    }
    return made;
  }
}
