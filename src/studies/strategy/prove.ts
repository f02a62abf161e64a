// Tries a strategy against every reply, nearest positions first. The game is not solved.
import { checkArguments } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { makeTick } from '../../core/supervision.ts';
import { shortestLoop } from '../../graph/digraph.ts';
import { KeySet } from '../../graph/key-set.ts';
import { withRoom } from '../../graph/list.ts';
import { counted } from '../../text/words.ts';
import {
  setupOf,
  follow,
  PROOF_DOMAINS,
  replay,
  type StrategySetup,
  type Proof,
  type ProofOptions,
  type StrategyFunction,
  type Stretch,
} from './strategy.ts';

const DEFAULT_MAX_POSITIONS = 4_000_000;

export interface StrategyOptions extends ProofOptions {
  /** The search is refused once it has met more. By default 4,000,000. */
  readonly maxPositions?: number;
}

/** A game that ends badly after the opponent's move number `choice` at `node`. */
interface Failure {
  readonly node: number;
  readonly choice: number;
  readonly plies: number;
}

class ReplySearch<P> {
  readonly graph = new ReplyGraph();
  /** The shortest of each kind so far. */
  readonly failures: { loss?: Failure; draw?: Failure; endless?: Failure } = {};
  /** By plies from the start. Extra turns make stretches of different lengths, so a node may wait twice. */
  readonly waiting: { node: number; position: P }[][] = [];
  readonly #keys = new KeySet();
  readonly #setup: StrategySetup<P>;

  constructor(setup: StrategySetup<P>) {
    this.#setup = setup;
    this.#arrive(follow(setup, undefined, setup.game.start), -1, 0, 0);
  }

  expand(node: number, position: P, plies: number): void {
    this.graph.open(node);
    this.#setup.game
      .moves(position)
      .forEach((to, choice) => this.#arrive(follow(this.#setup, position, to), node, choice, plies + 1));
  }

  #arrive({ positions, end }: Stretch<P>, node: number, choice: number, before: number): void {
    const plies = before + positions.length - 1;
    if (end?.result === 'win') return;
    if (end) {
      const kind = end.result === 'forfeit' ? 'loss' : end.result;
      if (plies < (this.failures[kind]?.plies ?? Infinity)) this.failures[kind] = { node, choice, plies };
      return;
    }
    const position = positions[positions.length - 1];
    const reached = this.#keys.add(this.#setup.game.key(position));
    if (this.graph.link(node, choice, reached, plies))
      (this.waiting[plies] ??= []).push({ node: reached, position });
  }
}

/** The opponent's choices in the game that refutes the strategy, if one does. */
function refutation<P>({ failures, graph }: ReplySearch<P>, drawSuffices: boolean): number[] | undefined {
  const failure = failures.loss ?? (drawSuffices ? undefined : (failures.draw ?? failures.endless));
  if (failure) return failure.node < 0 ? [] : [...graph.choicesTo(failure.node), failure.choice];
  return drawSuffices ? undefined : graph.choicesIntoLoop();
}

/** Proves that a strategy wins against every reply, or refutes it. By default it plays for the first player. */
export async function proveStrategy<P>(
  game: Game<P>,
  strategy: StrategyFunction<P>,
  options: StrategyOptions = {},
): Promise<Proof<P>> {
  checkArguments(options, PROOF_DOMAINS);
  const {
    side = 0,
    drawSuffices = false,
    exhaustive = false,
    maxPositions = DEFAULT_MAX_POSITIONS,
  } = options;
  const setup = setupOf(game, strategy, side);
  const [search, tick] = [new ReplySearch(setup), makeTick(options)];
  const { graph, failures, waiting } = search;
  const isSettled = (plies: number): boolean =>
    !exhaustive && (failures.loss?.plies ?? Infinity) <= plies + 1;
  let positions = 0;
  for (let plies = 0; plies < waiting.length; waiting[plies++] = []) {
    for (const { node, position } of waiting[plies] ?? []) {
      if (isSettled(plies) || graph.pliesTo(node) < plies) continue;
      search.expand(node, position, plies);
      await tick(`ply ${plies + 1}`, ++positions / graph.size);
      if (graph.size > maxPositions) {
        const reason = `the strategy is undecided after ${counted(maxPositions, 'position')}. Raise --max-positions.`;
        throw new InputError('too-large', reason);
      }
    }
  }
  const choices = refutation(search, drawSuffices)?.map((choice) => (from: P) => game.moves(from)[choice]);
  return { holds: !choices, side, positions, counterexample: choices ? replay(setup, choices) : null };
}

/** The words of a node's record: its best way in, and where its links lie. */
const [PLIES, PARENT, CHOICE, FIRST_LINK, END_LINK, RECORD] = [0, 1, 2, 3, 4, 5];

/** The positions in which the opponent chooses, numbered from 0 at the first, and the choices that join them. */
class ReplyGraph {
  size = 0;
  #nodes: Uint32Array = new Uint32Array(RECORD);
  /** Pairs of a choice and the node that it leads to. */
  #links: Uint32Array = new Uint32Array(2);
  #linkWords = 0;

  pliesTo(node: number): number {
    return this.#nodes[RECORD * node + PLIES];
  }

  /** Begins the links of a node, which must all be added before another is opened. */
  open(node: number): void {
    this.#nodes.fill(this.#linkWords, RECORD * node + FIRST_LINK, RECORD * node + END_LINK + 1);
  }

  /** `from` is -1 for the first node. Returns whether this is the shortest way to `to` so far. */
  link(from: number, choice: number, to: number, plies: number): boolean {
    if (from >= 0) {
      this.#links = withRoom(this.#links, this.#linkWords + 2);
      this.#links[this.#linkWords++] = choice;
      this.#links[this.#linkWords++] = to;
      this.#nodes[RECORD * from + END_LINK] = this.#linkWords;
    }
    if (to < this.size && plies >= this.pliesTo(to)) return false;
    this.size = Math.max(this.size, to + 1);
    this.#nodes = withRoom(this.#nodes, RECORD * this.size);
    this.#nodes.set([plies, from, choice], RECORD * to + PLIES);
    return true;
  }

  /** The choices of a shortest way to a node. */
  choicesTo(node: number): number[] {
    const choices = [];
    for (let at = node; at !== 0; at = this.#nodes[RECORD * at + PARENT])
      choices.push(this.#nodes[RECORD * at + CHOICE]);
    return choices.reverse();
  }

  /** Choices that reach some node twice, if there is a loop. A search depth first finds one on its stack. */
  choicesIntoLoop(): number[] | undefined {
    const [UNSEEN, ON_STACK, DONE] = [0, 1, 2];
    const states = new Uint8Array(this.size);
    const frameOf = (node: number): { node: number; next: number } => {
      states[node] = ON_STACK;
      return { node, next: this.#nodes[RECORD * node + FIRST_LINK] };
    };
    const stack = this.size > 0 ? [frameOf(0)] : [];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (top.next === this.#nodes[RECORD * top.node + END_LINK]) {
        states[stack.pop()!.node] = DONE;
        continue;
      }
      const to = this.#links[top.next + 1];
      top.next += 2;
      if (states[to] === UNSEEN) stack.push(frameOf(to));
      else if (states[to] === ON_STACK) return [...this.choicesTo(to), ...this.#shortestLoop(to)];
    }
    return undefined;
  }

  /** The fewest choices that lead from a node on a loop back to it. */
  #shortestLoop(home: number): number[] {
    const loop = shortestLoop(
      { node: home, choice: -1 },
      ({ node }) => node,
      ({ node }) => {
        const links = this.#links.subarray(
          this.#nodes[RECORD * node + FIRST_LINK],
          this.#nodes[RECORD * node + END_LINK],
        );
        return Array.from({ length: links.length / 2 }, (_, link) => ({
          choice: links[2 * link],
          node: links[2 * link + 1],
        }));
      },
    );
    return loop.slice(1).map(({ choice }) => choice);
  }
}
