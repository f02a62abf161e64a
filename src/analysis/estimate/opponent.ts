// An opponent for any game: a tree search that takes over what tables and exact search prove, and never gives that up.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { MIB } from '../../core/memory.ts';
import { chooserSign, OUTCOME_SIGNS } from '../../core/ordering.ts';
import { Timer, type Deadline, type Supervision } from '../../core/supervision.ts';
import type { Outcome } from '../../core/value.ts';
import { later, withoutDistances } from '../../search/bounds.ts';
import { Evaluation } from '../../search/monte-carlo/evaluation.ts';
import { openSimulator } from '../../search/monte-carlo/open.ts';
import { Tree } from '../../search/monte-carlo/tree.ts';
import { verdictOf } from '../../search/proof.ts';
import type { Prover } from '../../search/prover.ts';
import { Random, wilsonInterval, type Interval } from '../random.ts';
import { checkEffort, MAX_PLAYOUTS, playoutsOf, type Effort } from './effort.ts';

export const USUAL_TREE_BYTES = 256 * MIB;
const USUAL_SECONDS = 1;
/** The evaluation learns from so many plies for each playout of a move, and from at most so many in all. */
const LEARNING_PLIES = { each: 300, most: 1_500_000 };
/** An exact search may look at this many positions for each ply that playouts have spent below its node. */
const PROOF_SHARE = { root: 1 / 8, other: 1 / 64 };
/** The clock is read about this often. */
const BATCH_MILLISECONDS = 5;
/** A promise is followed through at most so many positions at which the other player chooses. */
const MAX_FOLLOWED = 1000;

/** How the playouts through a move went for whoever chooses it, with a half for each draw. Where the search has seen
 * to the end of every line, it is 0, a half or 1, and its interval has no width. */
export interface MoveEstimate extends Interval {
  readonly share: number;
  readonly playouts: number;
}

export interface EstimatedMove<P = unknown> {
  readonly move: string;
  /** The position that it leads to. */
  readonly position: P;
  /** The outcome for whoever chooses it, where the search has proved that. Otherwise null. */
  readonly proved: Outcome | null;
  readonly estimate: MoveEstimate;
}

/** What a search on another thread found of one move. */
export interface MoveCount {
  readonly playouts: number;
  readonly total: number;
  readonly isLost: boolean;
}

/** Has another thread `count` for so many seconds. It gives no moves if it has failed or is late. */
export type Partner<P> = (position: P, seconds: number, seed: number) => Promise<readonly MoveCount[]>;

export interface OpponentOptions<P = unknown> extends Effort, Supervision, Deadline {
  /** By default 1. */
  readonly seed?: number;
  /** Its tables and its exact search are asked about the positions that get the most playouts. */
  readonly prover?: Prover<P>;
  /** The most memory for the tree. By default 256 MiB. A full tree stops growing, and its playouts go on. */
  readonly treeBytes?: number;
  /** `general` asks for the game's own moves, and no compiled playouts. */
  readonly engine?: string;
  /** They join in where the effort is only a time. */
  readonly partners?: readonly Partner<P>[];
}

export class Opponent<P> {
  readonly game: Game<P>;
  readonly #options: OpponentOptions<P>;
  readonly #tree: Tree<P>;
  readonly #evaluation: Evaluation | undefined;
  #random: Random;
  readonly #lessons = new Random(0);
  /** The node of the last move, if that was chosen for a proved win or draw. */
  #promise: number | undefined;
  /** By the root's moves: what the partners found. */
  #further: readonly (readonly MoveCount[])[] = [];

  /** With no effort given, it takes a second for each move. */
  constructor(game: Game<P>, options: OpponentOptions<P> = {}) {
    checkEffort(options);
    const simulator = openSimulator(game, {
      bytes: options.treeBytes ?? USUAL_TREE_BYTES,
      engine: options.engine,
    });
    const { bits, isFinite } = simulator;
    this.game = game;
    this.#options = options;
    this.#random = new Random(options.seed ?? 1);
    this.#evaluation = bits && !(bits.dropsCommute && isFinite) ? new Evaluation(bits) : undefined;
    this.#tree = new Tree(simulator, this.#evaluation);
  }

  /** Forgets the game so far, and goes on as a new opponent with this seed would. */
  restart(seed: number): void {
    this.#random = new Random(seed);
    this.#promise = undefined;
  }

  #timerFor(effort: Effort): Timer {
    return new Timer(effort.seconds ?? (playoutsOf(effort) ? Infinity : USUAL_SECONDS), this.#options);
  }

  /** What is learned depends only on the game and the playouts. If half the time of a move runs out, the next goes on. */
  async #learn(timer: Timer): Promise<void> {
    const [{ simulator }, evaluation] = [this.#tree, this.#evaluation];
    const plies = Math.min(
      LEARNING_PLIES.most,
      LEARNING_PLIES.each * (playoutsOf(this.#options) ?? Infinity),
    );
    // Learning clears the simulator's list, in which a promise has its proof.
    if (!evaluation || evaluation.plies >= plies || this.#promise !== undefined) return;
    const seconds = timer.secondsLeft / 2;
    simulator.reset(this.game.start);
    for (let games = 0; evaluation.plies < plies; games++) {
      if (games % 16 === 0 && (!(await timer.goesOn('learning')) || timer.secondsLeft < seconds)) break;
      evaluation.learn(simulator, this.#lessons);
    }
  }

  /** The node of a position, among those to which the other player can take the game from the promised one. */
  #followPromise(position: P): number | undefined {
    const [tree, key] = [this.#tree, this.game.key(position)];
    const player = tree.chooserAt(tree.root);
    const nodes = this.#promise === undefined ? [] : [this.#promise];
    let followed = 0;
    for (const node of nodes) {
      if (tree.chooserAt(node) === player) {
        if (this.game.key(tree.simulator.positionAt(node)) === key) return node;
      } else if (followed++ < MAX_FOLLOWED) {
        tree.expand(node, this.#random, true);
        tree.passBoundsDown(node);
        nodes.push(...tree.childrenOf(node));
      }
    }
    return undefined;
  }

  /** Makes the position the root, with what was promised for it. Says whether anything was. */
  #enter(position: P): boolean {
    const tree = this.#tree;
    const node = this.#followPromise(position);
    this.#promise = undefined;
    this.#further = [];
    if (node !== undefined && tree.childrenOf(node).length > 0) {
      tree.moveRootTo(node);
      return true;
    }
    const promised = node === undefined ? undefined : tree.boundsAt(node, tree.sideAt(node));
    tree.reset(position, this.#random);
    if (promised) tree.prove(tree.root, promised);
    return promised !== undefined;
  }

  async #tryToProve(prover: Prover<P>, node: number, timer: Timer, nodes: number): Promise<void> {
    const tree = this.#tree;
    if (tree.isSettled(node) || timer.isOver) return;
    const position = tree.simulator.positionAt(node);
    const bounds = await prover.boundsOf(position, timer);
    if (nodes > 0) await prover.refine(position, bounds, false, timer, nodes);
    const isLost = chooserSign(this.game, position) > 0 ? bounds.upper < 0 : bounds.lower > 0;
    // A root that is known to be lost would end the search, which has yet to find the hardest defence.
    if (node !== tree.root || !isLost) tree.prove(node, bounds.isMargin ? withoutDistances(bounds) : bounds);
  }

  async #takeProofs(timer: Timer, playouts: number): Promise<void> {
    const [tree, { prover }] = [this.#tree, this.#options];
    for (const node of tree.ripe.splice(0)) {
      // A clock's values, and a lead that may never be cashed, say nothing of which move makes progress.
      if (!prover || this.game.quietLimit || (this.game.score && !prover.isFinite)) return;
      const plies = (tree.playoutsAt(node) * tree.plies) / playouts;
      if (node === tree.root)
        for (const child of tree.childrenOf(node)) await this.#tryToProve(prover, child, timer, 0);
      await this.#tryToProve(
        prover,
        node,
        timer,
        Math.ceil(plies * PROOF_SHARE[node === tree.root ? 'root' : 'other']),
      );
    }
  }

  /** Proofs are taken as soon as a node is ripe, so the size of the batches, which follows the clock, changes nothing. */
  async #think(effort: Effort, timer: Timer): Promise<void> {
    const tree = this.#tree;
    const most = playoutsOf(effort) ?? MAX_PLAYOUTS;
    for (let made = 0, batch = 1; made < most && !tree.isDone;) {
      const began = performance.now();
      const grown = tree.grow(Math.min(batch, most - made), this.#random);
      made += grown;
      if (performance.now() - began > BATCH_MILLISECONDS) batch = Math.ceil(batch / 2);
      else if (grown === batch) batch *= 2;
      if (tree.ripe.length > 0) await this.#takeProofs(timer, made);
      if (!(await timer.goesOn('playing out'))) break;
    }
  }

  async #thinkWithPartners(position: P, effort: Effort, timer: Timer): Promise<void> {
    const tree = this.#tree;
    const partners = playoutsOf(effort) || tree.isDone ? [] : (this.#options.partners ?? []);
    const asked = partners.map((partner) => partner(position, timer.secondsLeft, this.#random.seed()));
    await this.#think(effort, timer);
    if (tree.isDone) return;
    const children = tree.childrenOf(tree.root);
    this.#further = (await Promise.all(asked)).filter(({ length }) => length === children.length);
    children.forEach((child, i) => {
      if (this.#further.some((counts) => counts[i].isLost)) tree.proveLoses(child);
    });
  }

  /** Some moves of the root, best first: proved wins, the quickest first; the others by their playouts; proved losses. */
  #ranked(children = this.#tree.childrenOf(this.#tree.root)): Ranked[] {
    const tree = this.#tree;
    const [chooser, [first]] = [tree.chooserAt(tree.root), tree.childrenOf(tree.root)];
    const ranked = children.map((node) => {
      const counts = this.#further.map((some) => some[node - first]);
      const { lower, upper } = tree.boundsAt(node, chooser);
      return {
        node,
        lower: later(lower),
        upper: later(upper),
        playouts: counts.reduce((sum, { playouts }) => sum + playouts, tree.playoutsAt(node)),
        total: counts.reduce((sum, { total }) => sum + total, tree.totalAt(node, chooser)),
      };
    });
    const decided = ({ lower, upper }: Ranked): number => (lower > 0 ? lower : upper < 0 ? upper : 0);
    return ranked.sort((a, b) => decided(b) - decided(a) || b.playouts - a.playouts || b.total - a.total);
  }

  #describe(from: P, ranked: Ranked): EstimatedMove<P> {
    const { node, playouts, total } = ranked;
    const position = this.#tree.simulator.positionAt(node);
    const proved = verdictOf(ranked, false).value;
    const share = proved ? (1 + OUTCOME_SIGNS[proved]) / 2 : playouts > 0 ? total / playouts : 0.5;
    const interval = proved ? { low: share, high: share } : wilsonInterval(total, playouts);
    const move = this.game.notation.formatMove(from, position);
    return { move, position, proved, estimate: { share, ...interval, playouts } };
  }

  /** The best of the moves that keep what is proved of the root. If the tree has none, the prover that proved it finds one. */
  async #keeping(position: P): Promise<Ranked> {
    const [tree, { prover }] = [this.#tree, this.#options];
    const { lower } = tree.boundsAt(tree.root, tree.chooserAt(tree.root));
    const ranked = this.#ranked();
    const kept = ranked.find((move) => move.lower >= lower);
    if (kept || !prover) return kept ?? ranked[0];
    const bounds = tree.boundsAt(tree.root, tree.sideAt(tree.root));
    const to = await prover.moveFor(
      position,
      this.game.score ? { ...withoutDistances(bounds), isMargin: true } : bounds,
      prover.timer(Infinity),
    );
    const key = to === undefined ? undefined : this.game.key(to);
    const found = ranked.find(({ node }) => this.game.key(tree.simulator.positionAt(node)) === key);
    if (!found) return ranked[0];
    tree.proveAchieves(found.node);
    return this.#ranked([found.node])[0];
  }

  /** The move that it plays. `effort` replaces its own for this move. */
  async choose(position: P, effort: Effort = this.#options): Promise<EstimatedMove<P>> {
    checkEffort(effort);
    const [tree, timer] = [this.#tree, this.#timerFor(effort)];
    await this.#learn(timer);
    const isPromised = this.#enter(position);
    const { length } = tree.childrenOf(tree.root);
    if (length === 0)
      throw new InputError('bad-position', 'the game is over, so there is no move to choose.');
    if (length > 1) await this.#thinkWithPartners(position, effort, timer);
    const { lower } = tree.boundsAt(tree.root, tree.chooserAt(tree.root));
    const isBound = lower >= 0 && (isPromised || tree.isSettled(tree.root));
    const chosen = isBound ? await this.#keeping(position) : this.#ranked()[0];
    if (isBound) this.#promise = chosen.node;
    return this.#describe(position, chosen);
  }

  async #study(position: P, effort: Effort, surveys?: (to: P) => boolean): Promise<readonly number[]> {
    checkEffort(effort);
    const [tree, timer] = [this.#tree, this.#timerFor(effort)];
    this.#promise = undefined;
    await this.#learn(timer);
    this.#enter(position);
    const children = tree.childrenOf(tree.root);
    tree.surveyed = surveys && children.filter((child) => surveys(tree.simulator.positionAt(child)));
    await this.#think(effort, timer);
    return tree.surveyed ?? children;
  }

  /** The moves best first, as it sees them when it has to choose. Poor moves get few playouts. */
  async rank(position: P, effort: Effort = this.#options): Promise<EstimatedMove<P>[]> {
    await this.#study(position, effort);
    return this.#ranked().map((move) => this.#describe(position, move));
  }

  /** As `rank`, for the moves that pass a test, with the playouts shared out more evenly. A proved win does not end it. */
  async survey(
    position: P,
    effort: Effort = this.#options,
    includes: (to: P) => boolean = () => true,
  ): Promise<EstimatedMove<P>[]> {
    const children = await this.#study(position, effort, includes);
    return this.#ranked([...children]).map((move) => this.#describe(position, move));
  }

  /** What a partner answers. */
  async count(position: P, seconds: number, seed: number): Promise<MoveCount[]> {
    this.restart(seed);
    await this.#study(position, { seconds });
    return this.#ranked()
      .sort((a, b) => a.node - b.node)
      .map(({ playouts, total, upper }) => ({ playouts, total, isLost: upper < 0 }));
  }

  /** How many moves the position had that it last looked at. */
  get choices(): number {
    return this.#tree.childrenOf(this.#tree.root).length;
  }
}

/** A move of the root, with its bounds and its playouts for whoever chooses. */
interface Ranked {
  readonly node: number;
  readonly lower: number;
  readonly upper: number;
  readonly playouts: number;
  readonly total: number;
}
