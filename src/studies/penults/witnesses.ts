// One penult of each size, on boards too large to count. What is not found may still exist.
import { isPenult, punishment } from '../../analysis/kinds.ts';
import { Random } from '../../analysis/random.ts';
import { between, checkArguments, listOf, whole } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { Timer, type Deadline, type Supervision } from '../../core/supervision.ts';
import { annealing, type PenultSearch, type Witness } from './annealing.ts';
import { sizesMissing } from './census.ts';
import { threatsOf, tokensOn } from './threats.ts';

const DEFAULT_SECONDS = 60;

export interface WitnessOptions extends Supervision, Deadline {
  /** The sizes to look for. The search ends once it has them all. By default, as many as it can find. */
  readonly tokens?: readonly number[];
  /** In seconds. By default 60. */
  readonly timeLimit?: number;
  /** The same seed finds the same witnesses in the same order. By default 1. */
  readonly seed?: number;
  /** Called after each new witness, with the result so far. */
  readonly onWitness?: (soFar: Witnesses) => void;
}

export interface Witnesses<P = unknown> {
  /** Smallest first. Each has been checked by the definition, with the game's own moves. */
  readonly witnesses: readonly Witness<P>[];
  /** Of the sizes asked for, or else of those between the least and the greatest found. They may yet exist. */
  readonly notFound: readonly number[];
  /** A search has stalled when it has long found nothing new. */
  readonly ended: 'found-all' | 'stalled' | 'time-limit';
}

/** Searches for one penult of each size, without a table. */
export async function findWitnesses<P>(game: Game<P>, options: WitnessOptions = {}): Promise<Witnesses<P>> {
  const { timeLimit = DEFAULT_SECONDS, seed = 1 } = options;
  if (!game.diagram)
    throw new InputError('not-applicable', `${game.title} has no board, so its positions have no size.`);
  checkArguments(options, { timeLimit: between(0.001), tokens: listOf(whole(0)) });
  const wanted = options.tokens && [...new Set(options.tokens)].sort((a, b) => a - b);
  const [rules, random] = [game.placement, new Random(seed)];
  const threats = rules && threatsOf(rules);
  const search = threats ? annealing(game, threats, wanted, random) : wandering(game, random);
  // Counted in bursts of work, so that where a search stalls does not depend on the machine.
  const points = game.diagram.layout.points.length;
  const patience = points * Math.max(1, points / 25) * Math.max(100, 2 * timeLimit);
  const timer = new Timer(timeLimit, options);
  const witnesses: Witness<P>[] = [];
  function result(ended: Witnesses['ended']): Witnesses<P> {
    const sizes = witnesses.sort((a, b) => a.tokens - b.tokens).map(({ tokens }) => tokens);
    return {
      witnesses,
      notFound: wanted?.filter((size) => !sizes.includes(size)) ?? sizesMissing(sizes),
      ended,
    };
  }
  let ended: Witnesses['ended'] | undefined;
  for (let idle = 0; !ended; idle++) {
    const hasTime = await timer.goesOn(`${witnesses.length} sizes found`);
    if (witnesses.length === wanted?.length) ended = 'found-all';
    else if (!hasTime) ended = 'time-limit';
    else if (idle > patience) ended = 'stalled';
    const candidate = ended ? undefined : search.next().value;
    if (!candidate) continue;
    idle = 0;
    if (wanted?.includes(candidate.tokens) === false || !isPenult(game, candidate.position)) continue;
    witnesses.push(candidate);
    options.onWitness?.(result('time-limit'));
  }
  return result(ended);
}

// The search for any game: play random moves that do not lose at once until there is none, then go back a little.

/** In a game with loops, a line may never meet a penult. */
const LONGEST_LINE = 1000;

function* wandering<P>(game: Game<P>, random: Random): PenultSearch<P> {
  const lines = new Map<number, P[]>();
  for (let line = [game.start]; ;) {
    const position = line[line.length - 1];
    const moves = random.shuffle([...game.moves(position)]);
    const safe = moves.find((to) => game.moves(to).length > 0 && !punishment(game, position, to));
    yield undefined;
    if (safe !== undefined && line.length < LONGEST_LINE) {
      line.push(safe);
      continue;
    }
    const tokens = tokensOn(game, position)!;
    if (moves.length > 0 && moves.every((to) => punishment(game, position, to))) {
      if (!lines.has(tokens)) yield { tokens, position };
      lines.set(tokens, line);
    }
    // Every size is as likely a place to go back to, so the rare ones get more than their share.
    const earlier = lines.size > 0 && random.chance(0.9) ? random.pick([...lines.values()]) : line;
    line = earlier.slice(0, Math.ceil(earlier.length * (1 - random.fraction() ** 2)));
  }
}
