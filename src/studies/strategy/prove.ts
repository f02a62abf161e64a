// Tries a strategy against every reply, nearest positions first. The game is not solved.
import { checkArguments } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { makeTick } from '../../core/supervision.ts';
import { KeySet } from '../../graph/key-set.ts';
import { counted } from '../../text/words.ts';
import { contestOf, follow, replay, type Contest, type Stretch } from './follow.ts';
import { ReplyGraph } from './reply-graph.ts';
import { PROOF_DOMAINS, type Proof, type ProofOptions, type StrategyFunction } from './strategy.ts';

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

class Search<P> {
  readonly graph = new ReplyGraph();
  /** The shortest of each kind so far. */
  readonly failures: { loss?: Failure; draw?: Failure; endless?: Failure } = {};
  /** By plies from the start. Extra turns make stretches of different lengths, so a node may wait twice. */
  readonly waiting: { node: number; position: P }[][] = [];
  readonly #keys = new KeySet();
  readonly #contest: Contest<P>;

  constructor(contest: Contest<P>) {
    this.#contest = contest;
    this.#arrive(follow(contest, undefined, contest.game.start), -1, 0, 0);
  }

  expand(node: number, position: P, plies: number): void {
    this.graph.open(node);
    this.#contest.game
      .moves(position)
      .forEach((to, choice) => this.#arrive(follow(this.#contest, position, to), node, choice, plies + 1));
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
    const reached = this.#keys.add(this.#contest.game.key(position));
    if (this.graph.link(node, choice, reached, plies))
      (this.waiting[plies] ??= []).push({ node: reached, position });
  }
}

/** The opponent's choices in the game that refutes the strategy, if one does. */
function refutation<P>({ failures, graph }: Search<P>, drawSuffices: boolean): number[] | undefined {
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
  const contest = contestOf(game, strategy, side);
  const [search, tick] = [new Search(contest), makeTick(options)];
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
  return { holds: !choices, side, positions, counterexample: choices ? replay(contest, choices) : null };
}
