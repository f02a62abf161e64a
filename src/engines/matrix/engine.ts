import type { Game } from '../../core/game.ts';
import { kernel } from '../../generated/matrix-kernel.ts';
import type { Position } from '../../rules/position.ts';
import type { Part, RulesSpace, RulesStructure } from '../../rules/space/space.ts';
import { Crew, MOST_KERNEL_BYTES } from '../crew.ts';
import type { Engine, Estimate } from '../engine.ts';
import { BLOCK, LINE, linesOf, type MatrixCrew } from './layout.ts';
import { solveTier } from './tier-solver.ts';
import { Workshop } from './workshop.ts';

/** Helper threads are started for a tier that is expected to take longer than this. */
const SECONDS_WORTH_THREADS = 0.3;
/** Open, safe, arrivals, and up to four waves. */
const BIT_MATRICES = 7;

function estimatePart({ space }: RulesStructure, { layer, tier, arrangements }: Part): Estimate {
  const { side, mover, opponent, moverHand, quiet, capture } = layer;
  const { sides, neighbours } = space.rules;
  const [rows, columns] = [space.classes(mover), space.classes(opponent)];
  const lines = linesOf(rows, columns);
  const isCyclic = quiet !== undefined && space.partOf(quiet).tier === tier;
  const steps = sides[side].movements.reduce(
    (sum, movement) => sum + (mover <= movement.mostTokens ? movement.steps.length : 0),
    0,
  );
  const linksPerRow = !quiet ? 0 : moverHand > 0 ? neighbours.length : (mover * steps) / neighbours.length;
  const destinations = [isCyclic ? undefined : quiet, capture].flatMap((next) =>
    next ? [space.partOf(next)] : [],
  );
  const arrivalLines = destinations.length === 0 ? 0 : linesOf(space.classes(quiet!.opponent), columns);
  const findingExits =
    arrivalLines * BLOCK + Math.max(0, ...destinations.map((part) => part.arrangements.size));
  const solving = lines * BLOCK + Math.max(lines * BIT_MATRICES * LINE, arrangements.size);
  const lists =
    (rows.family.size + columns.family.size + arrivalLines / (lines / rows.family.size)) *
      (24 + 4 * (mover + opponent)) +
    24 * rows.family.size * linksPerRow;
  return {
    seconds:
      1e-4 + lines * (isCyclic ? 2e-6 : 3e-7) + arrivalLines * 5e-7 + rows.family.size * linksPerRow * 3e-8,
    bytes: lists + (destinations.length > 0 ? lines * BLOCK : 0) + Math.max(findingExits, solving),
  };
}

/** The kernel's share of the work, without the result. */
function estimateKernel(structure: RulesStructure): Estimate {
  const estimates = structure.parts.map((part) => estimatePart(structure, part));
  return estimates.reduce((a, b) => ({ seconds: a.seconds + b.seconds, bytes: a.bytes + b.bytes }));
}

/** Solves rules-file games in which each side has tokens that move or are captured, as bit matrices. */
export const matrixEngine: Engine = {
  name: 'matrix',
  estimate(_, { structure, size }) {
    const { seconds, bytes } = estimateKernel(structure as RulesStructure);
    return bytes < MOST_KERNEL_BYTES ? { seconds, bytes: bytes + size } : undefined;
  },
  async open(threads) {
    const crew: MatrixCrew = await Crew.open(kernel, threads);
    let workshop: Workshop | undefined;
    return {
      solve(task) {
        const structure = task.tier.structure as RulesStructure;
        if (workshop?.space !== structure.space) workshop = new Workshop(crew, structure.space);
        if (estimateKernel(structure).seconds > SECONDS_WORTH_THREADS) crew.enlist();
        return solveTier(crew, workshop, task);
      },
      close: () => crew.close(),
    };
  },
  async reach({ space, start }: Game, checkpoint) {
    const { reach } = await import('./reach.ts');
    return reach(await Crew.open(kernel, { count: 1 }), space as RulesSpace, start as Position, checkpoint);
  },
  async markStuck({ tier, begin, end }) {
    const { Station } = await import('./station.ts');
    const { space, parts } = tier.structure as RulesStructure;
    const crew: MatrixCrew = await Crew.open(kernel, { count: 1 });
    const marks = new Uint8Array(end - begin);
    new Station(crew, new Workshop(crew, space), parts[begin === 0 ? 0 : 1].layer).deliverStuck(marks);
    return marks;
  },
};
