// Local search for a stable set: relax until nearly every vertex is settled, let the SAT solver mend what is
// left, and relax again so that the changes spread.
import type { Random } from '../../../analysis/random.ts';
import { unstableVertices, type Digraph, type VertexSet } from '../../../graph/digraph.ts';
import type { Budget } from './budget.ts';
import { Relaxation, SWEEPS_PER_FULL_SWEEP } from './relaxation.ts';
import { Repair } from './repair.ts';
import { SatSolver } from './sat.ts';

export interface Finding {
  readonly settledBy: 'sat' | 'local-search';
  /** Undefined if there is none. */
  readonly set: VertexSet | undefined;
}

const MAX_REPAIRS = 12;

/** Relaxing ends after this many sweeps in which the wavering vertices have not grown fewer by a tenth. */
const PATIENCE = 6 * SWEEPS_PER_FULL_SWEEP;

async function settle(relaxation: Relaxation, budget: Budget): Promise<void> {
  let fewest = Infinity;
  for (let idle = 0; idle < PATIENCE && fewest > 0 && (await budget.goesOn('local search')); idle++) {
    relaxation.sweep();
    budget.effort.sweeps++;
    if (relaxation.wavering < 0.9 * fewest) [fewest, idle] = [relaxation.wavering, 0];
  }
}

/** One attempt, from a random beginning. Undefined if it fails. */
export async function searchLocally(
  graph: Digraph,
  random: Random,
  budget: Budget,
): Promise<Finding | undefined> {
  const { effort } = budget;
  const relaxation = new Relaxation(graph, random);
  let repair: Repair | undefined;
  for (let repairs = 0; !budget.isOver; repairs++) {
    await settle(relaxation, budget);
    const set = relaxation.rounded();
    const faults = [...unstableVertices(graph, set)];
    effort.fewestFaults = Math.min(effort.fewestFaults ?? Infinity, faults.length);
    if (faults.length === 0) return { settledBy: 'local-search', set };
    if (repairs === MAX_REPAIRS || budget.isOver) break;
    repair ??= new Repair(graph, await SatSolver.open(graph, budget), budget);
    const result = await repair.mend(set, faults, (vertex) => relaxation.wavers(vertex));
    if (result === 'impossible') return { settledBy: 'sat', set: undefined };
    if (result === 'given-up') break;
    relaxation.adopt(set);
  }
  return undefined;
}
