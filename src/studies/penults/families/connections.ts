// The sets that hold a connection, by sweeping a frontier over the board. The frontier is the decided points
// that still have an undecided neighbour, and a state labels each with its chain:
//
//   1 1 . 3 .       0 or "."  empty                 2    joined to the second end
//   . ? ? ? ?       1         joined to the first   3 …  other chains, numbered as they are met
import type { Connection, PlacementRules } from '../../../core/placement.ts';
import { TupleSet } from '../../../graph/tuple-set.ts';
import { GROWTH } from './budget.ts';
import { ALL, NONE, type Family, type Forest } from './forest.ts';
import type { PointOrder } from './order.ts';

const [EMPTY, FIRST_END, SECOND_END, LOOSE] = [0, 1, 2, 3];
const STATES_PER_TICK = 4096;
/** A link to no state: the connection is complete. */
const COMPLETE = -1;

/** What deciding a point does. The point takes the place after the old frontier's last. */
interface Transition {
  readonly place: number;
  /** The places of its decided neighbours. */
  readonly touched: readonly number[];
  /** The ends on which it lies. */
  readonly ends: readonly number[];
  /** The places that make up the next frontier. */
  readonly kept: readonly number[];
}

function transitionsOf(
  { from, to }: Connection,
  { neighbours }: PlacementRules,
  { pointAt, levelOf }: PointOrder,
): Transition[] {
  let frontier: number[] = [];
  return pointAt.map((point, level) => {
    const places = [...frontier, point];
    frontier = places.filter((other) => neighbours[other].some((next) => levelOf[next] > level));
    return {
      place: places.length - 1,
      touched: neighbours[point].map((other) => places.indexOf(other)).filter((place) => place >= 0),
      ends: [...(from.includes(point) ? [FIRST_END] : []), ...(to.includes(point) ? [SECOND_END] : [])],
      kept: frontier.map((other) => places.indexOf(other)),
    };
  });
}

/** Puts a token on the new point and merges the chains that it touches. Returns whether that joins the ends. */
function join(labels: Int32Array, { place, touched, ends }: Transition): boolean {
  const joined = [...ends, ...touched.map((other) => labels[other]).filter((label) => label !== EMPTY)];
  const merged = (labels[place] = Math.min(LOOSE + place, ...joined));
  for (let other = 0; other < place; other++) if (joined.includes(labels[other])) labels[other] = merged;
  return joined.includes(FIRST_END) && joined.includes(SECOND_END);
}

/** Writes the next frontier, with its loose chains numbered afresh so that like states are equal. */
function advance(labels: Int32Array, { kept }: Transition, into: Int32Array): Int32Array {
  const loose: number[] = [];
  kept.forEach((place, i) => {
    const label = labels[place];
    if (label >= LOOSE && !loose.includes(label)) loose.push(label);
    into[i] = label < LOOSE ? label : LOOSE + loose.indexOf(label);
  });
  return into;
}

function reduce(forest: Forest, levels: readonly Int32Array[]): Family {
  let below = Int32Array.of(NONE);
  const familyOf = (link: number): Family => (link === COMPLETE ? ALL : below[link]);
  for (let level = levels.length - 1; level >= 0; level--) {
    const links = levels[level];
    below = new Int32Array(links.length / 2).map((_, state) =>
      forest.layers[level].node(familyOf(links[2 * state]), familyOf(links[2 * state + 1])),
    );
  }
  return below[0];
}

function growthOf({ goals }: PlacementRules): number {
  const results = goals.flatMap((goal) =>
    goal.kind === 'connections' ? goal.connections.map(() => goal.result) : [],
  );
  return results.length > 1 ? GROWTH.crossing[results.includes('loss') ? 'loss' : 'win'] : GROWTH.single;
}

export async function connectionFamily(
  forest: Forest,
  connection: Connection,
  rules: PlacementRules,
  order: PointOrder,
): Promise<Family> {
  const transitions = transitionsOf(connection, rules, order);
  const growth = growthOf(rules);
  const levels: Int32Array[] = [];
  const widths: number[] = [];
  let states = new TupleSet(0);
  states.add(Int32Array.of());
  for (const [level, transition] of transitions.entries()) {
    const next = new TupleSet(transition.kept.length);
    const [labels, scratch] = [new Int32Array(transition.place + 1), new Int32Array(next.width)];
    const links = new Int32Array(2 * states.size);
    for (let state = 0; state < states.size; state++) {
      if (state % STATES_PER_TICK === 0) await forest.tick('sweeping', level / transitions.length);
      states.read(state, labels);
      labels[transition.place] = EMPTY;
      links[2 * state] = next.add(advance(labels, transition, scratch));
      links[2 * state + 1] = join(labels, transition)
        ? COMPLETE
        : next.add(advance(labels, transition, scratch));
    }
    levels.push(links);
    widths.push(next.size);
    // For the forecast of memory, the frontier is assumed to keep this width until it is as far from the last level as
    // it now is from the first.
    const ahead = transitions.slice(level + 1, -level - 1).map(() => next.size);
    forest.budget.forecast([...widths, ...ahead], growth);
    states = next;
  }
  return reduce(forest, levels);
}
