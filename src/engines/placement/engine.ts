import type { Game } from '../../core/game.ts';
import { kernel } from '../../generated/placement-kernel.ts';
import type { Position } from '../../rules/position.ts';
import type { RulesSpace, RulesStructure } from '../../rules/space/space.ts';
import { bannedPoints } from '../../rules/steps.ts';
import { Crew, MOST_KERNEL_BYTES } from '../crew.ts';
import type { Engine, Estimate } from '../engine.ts';
import { INDEXES_PER_BATCH, solveColoured } from './coloured.ts';
import { MOST_POINTS, type PlacementCrew } from './layout.ts';
import { reach } from './reach.ts';
import { SharedSolver } from './shared.ts';

/** Helper threads are started for a tier that is expected to take longer than this. */
const SECONDS_WORTH_THREADS = 0.1;
/** The lists and tables of a batch. */
const SPARE_BYTES = 2 ** 24;

function applies({ space: { rules } }: RulesStructure): boolean {
  const staysPut = rules.sides.every(({ movements }) => movements.length === 0);
  return staysPut && rules.neighbours.length <= MOST_POINTS && !(rules.shared && rules.gravity);
}

/** The kernel's share of the work, without the result. */
function estimateKernel({ space, parts: [{ layer, arrangements }] }: RulesStructure): Estimate {
  const { shared, gravity, layout } = space.rules;
  const { size, outer, inner } = arrangements;
  const next = layer.quiet && space.partOf(layer.quiet).arrangements;
  const drops = !next ? 0 : gravity ? layout.grid!.width : layout.points.length - outer.family.tokens;
  const working = shared
    ? 6 * size + (outer.family.size + (next?.outer.family.size ?? 0)) / 2
    : 8 * inner.size + Math.min(size, INDEXES_PER_BATCH);
  return {
    seconds:
      1e-6 + size * (1e-8 + drops * 2e-9) + (shared ? outer.family.size * 4e-9 : outer.count * drops * 1e-7),
    bytes: SPARE_BYTES + (next?.size ?? 0) + working,
  };
}

/** Solves rules-file games in which tokens stay where they are dropped. Such a tier takes one pass. */
export const placementEngine: Engine = {
  name: 'placement',
  estimate(_, tier) {
    const structure = tier.structure as RulesStructure;
    if (!applies(structure)) return undefined;
    const { seconds, bytes } = estimateKernel(structure);
    const indexBytes = structure.space.rules.shared ? 0 : 2 * tier.indexBytes!;
    return bytes < MOST_KERNEL_BYTES ? { seconds, bytes: bytes + indexBytes + tier.size } : undefined;
  },
  async open(threads) {
    const crew: PlacementCrew = await Crew.open(kernel, threads);
    const sharedSolver = new SharedSolver(crew);
    return {
      solve(task) {
        const structure = task.tier.structure as RulesStructure;
        if (estimateKernel(structure).seconds > SECONDS_WORTH_THREADS) crew.enlist();
        crew.release();
        return structure.space.rules.shared ? sharedSolver.solve(task) : solveColoured(crew, task);
      },
      close: () => crew.close(),
    };
  },
  async reach({ space, start }: Game, checkpoint) {
    return reach(await Crew.open(kernel, { count: 1 }), space as RulesSpace, start as Position, checkpoint);
  },
  async markStuck({ tier }) {
    const { space, parts } = tier.structure as RulesStructure;
    const { quiet, side, moverHand } = parts[0].layer;
    const canAlwaysDrop = quiet && bannedPoints(space.rules, side, moverHand).length === 0;
    return new Uint8Array(tier.size).fill(canAlwaysDrop ? 0 : 1);
  },
};
