// Many short runs of annealing, each toward a size that is still missing.
import type { Game } from '../../../core/game.ts';
import type { Random } from '../../../analysis/random.ts';
import { sizesMissing } from '../census.ts';
import { positionWith } from '../placement.ts';
import type { Threats } from '../threats.ts';
import { Annealer } from './annealer.ts';
import { cooling } from './cooling.ts';
import type { Search } from './sighting.ts';
import { startFor } from './starts.ts';

const STEPS_PER_POINT = 10;
const STEPS_PER_SPELL = 64;
/** A step that leads one token further from the target is kept about one time in fifty. */
const TEMPERATURE = 0.25;
/** Cooling takes as long as some hundred runs, and on a larger board it does not settle. */
const RUNS_PER_COOLING = 150;
const MAX_POINTS_TO_COOL = 150;

interface Run {
  readonly start: readonly number[];
  readonly target: number;
}

/** `met` has the latest penult of each size. */
function chooseRun<P>(
  { diagram }: Game<P>,
  met: ReadonlyMap<number, readonly number[]>,
  wanted: readonly number[] | undefined,
  random: Random,
): Run {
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
): Search<P> {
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
      if (step % STEPS_PER_SPELL === 0) yield undefined;
      const next = annealer.step();
      if (!met.has(next)) yield* sight(next);
      const loss = Math.abs(next - target) - Math.abs(size - target);
      if (loss <= 0 || random.chance(Math.exp(-loss / TEMPERATURE))) size = next;
      else annealer.undo(size);
    }
    met.set(size, annealer.points());
  }
}
