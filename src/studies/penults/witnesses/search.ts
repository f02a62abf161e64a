// One penult of each size, on boards too large to count. What is not found may still exist.
import { isPenult } from '../../../analysis/penult-check.ts';
import { Random } from '../../../analysis/random.ts';
import { between, checkArguments, listOf, whole } from '../../../core/arguments.ts';
import { InputError } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { Timer, type Deadline, type Supervision } from '../../../core/supervision.ts';
import { sizesMissing } from '../census.ts';
import { threatsOf } from '../threats.ts';
import { annealing } from './annealing.ts';
import type { Sighting } from './sighting.ts';
import { wandering } from './wandering.ts';

const DEFAULT_SECONDS = 60;

export interface WitnessOptions extends Supervision, Deadline {
  /** The sizes to look for. The search ends once it has them all. By default, as many as it can find. */
  readonly tokens?: readonly number[];
  /** In seconds. By default 60. */
  readonly timeLimit?: number;
  /** The same seed finds the same witnesses in the same order. By default 1. */
  readonly seed?: number;
  /** Hears after each new witness what the result would be if time ended now. */
  readonly onWitness?: (soFar: Witnesses) => void;
}

export interface Witnesses<P = unknown> {
  /** Smallest first. Each has been checked by the definition, with the game's own moves. */
  readonly witnesses: readonly Sighting<P>[];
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
  // Counted in spells of work, so that where a search stalls does not depend on the machine.
  const points = game.diagram.layout.points.length;
  const patience = points * Math.max(1, points / 25) * Math.max(100, 2 * timeLimit);
  const timer = new Timer(timeLimit, options);
  const witnesses: Sighting<P>[] = [];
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
    const sighting = ended ? undefined : search.next().value;
    if (!sighting) continue;
    idle = 0;
    if (wanted?.includes(sighting.tokens) === false || !isPenult(game, sighting.position)) continue;
    witnesses.push(sighting);
    options.onWitness?.(result('time-limit'));
  }
  return result(ended);
}
