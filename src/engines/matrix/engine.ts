import type { Game } from '../../core/game.ts';
import { binaries } from '../../generated/matrix-kernel.ts';
import type { Position } from '../../spaces/tokens/position.ts';
import { asRulesTier, type Part, type RulesSpace, type RulesTier } from '../../spaces/tokens/space.ts';
import { MAX_ARENA_BYTES } from '../../wasm/arena.ts';
import { Kernel } from '../../wasm/kernel.ts';
import type { Engine, Estimate } from '../engine.ts';
import { BLOCK, LINE, linesOf, type MatrixKernel } from './layout.ts';
import { MoveTables } from './move-tables.ts';
import { solveByMatrices } from './tier-solver.ts';

/** Helper threads are started for a tier that is expected to take longer than this. */
const SECONDS_WORTH_THREADS = 0.3;
/** The bit matrices of a layer: open, safe, successors, and up to four frontiers. */
const BIT_MATRICES = 7;

function estimatePart({ space }: RulesTier, { layer, tier, arrangements }: Part): Estimate {
  const { side, mover, opponent, moverHand, quiet, capture } = layer;
  const { sides, neighbours } = space.rules;
  const rows = space.classes(mover);
  const columns = space.classes(opponent);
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
  const successorLines = destinations.length === 0 ? 0 : linesOf(space.classes(quiet!.opponent), columns);
  const findingExits =
    successorLines * BLOCK + Math.max(0, ...destinations.map((part) => part.arrangements.size));
  const solving = lines * BLOCK + Math.max(lines * BIT_MATRICES * LINE, arrangements.size);
  const lists =
    (rows.family.size + columns.family.size + successorLines / (lines / rows.family.size)) *
      (24 + 4 * (mover + opponent)) +
    24 * rows.family.size * linksPerRow;
  return {
    seconds:
      1e-4 +
      lines * (isCyclic ? 4e-6 : 4e-7) +
      successorLines * (capture ? 2.5e-6 : 7e-7) +
      rows.family.size * linksPerRow * 3e-8,
    bytes: lists + (destinations.length > 0 ? lines * BLOCK : 0) + Math.max(findingExits, solving),
  };
}

/** The kernel's share of the work, without the result. */
function estimateKernel(tier: RulesTier): Estimate {
  const estimates = tier.parts.map((part) => estimatePart(tier, part));
  return estimates.reduce((a, b) => ({ seconds: a.seconds + b.seconds, bytes: a.bytes + b.bytes }));
}

/** Solves rules-file games in which each side has tokens that move or are captured, as bit matrices. */
export const matrixEngine: Engine = {
  name: 'matrix',
  keepsValues: true,
  estimate(_, tier) {
    const { seconds, bytes } = estimateKernel(asRulesTier(tier));
    return bytes < MAX_ARENA_BYTES ? { seconds, bytes: bytes + tier.size } : undefined;
  },
  async open(threads) {
    // The memory is shared even for one thread, because only then can results stay in it while it grows.
    const kernel: MatrixKernel = await Kernel.open(binaries, threads, undefined, threads.spawn !== undefined);
    let moveTables: MoveTables | undefined;
    return {
      solve(task) {
        const tier = asRulesTier(task.tier);
        if (moveTables?.space !== tier.space) moveTables = new MoveTables(kernel, tier.space);
        if (estimateKernel(tier).seconds > SECONDS_WORTH_THREADS) kernel.pool.startWorkers();
        return solveByMatrices(kernel, moveTables, task);
      },
      close: () => kernel.pool.close(),
    };
  },
  async reach({ space, start }: Game, tick) {
    const { reach } = await import('./reach.ts');
    return reach(await Kernel.open(binaries, { count: 1 }), space as RulesSpace, start as Position, tick);
  },
  async markStuck({ tier, begin, end }) {
    const { LayerSearch } = await import('./reach.ts');
    const { space, parts } = asRulesTier(tier);
    const kernel: MatrixKernel = await Kernel.open(binaries, { count: 1 });
    const marks = new Uint8Array(end - begin);
    new LayerSearch(kernel, new MoveTables(kernel, space), parts[begin === 0 ? 0 : 1].layer).deliverStuck(
      marks,
    );
    return marks;
  },
};
