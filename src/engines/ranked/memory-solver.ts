// The solve of a tier that is wholly in memory.
import { readerOf, type TierReader } from '../../core/space.ts';
import type { Task } from '../engine.ts';
import type { Round } from './codes.ts';
import { isCyclic, shardsOf } from './shards.ts';
import type { Resident, Stage, TierSolver } from './tier-solver.ts';

/** The values stay in the kernel's memory, and last until its next task. Undefined if the codes run out. */
export async function solveInMemory(
  solver: TierSolver,
  tick: Task<unknown>['tick'],
): Promise<TierReader | undefined> {
  const { tier, codes } = solver;
  const whole = solver.allocate(tier.size);
  const worths = new Uint8Array(solver.hasPasses ? tier.size : 0);
  const chains = isCyclic(tier)
    ? [0, 1].map(() => shardsOf(tier).map((shard) => solver.fill(solver.allocateBitmap(shard))))
    : [];
  const base = solver.kernel.allocate(0);
  let shards: Resident[] = [];

  async function open({ pass, progress }: Stage): Promise<number> {
    solver.kernel.release(base);
    shards = shardsOf(tier).map((shard) => solver.place(shard, pass, whole.address + shard.part.offset));
    const reader = solver.worths && readerOf({ palette: solver.worths.palette, symbols: worths });
    for (const [number, shard] of shards.entries())
      await solver.open(shard, reader, (fraction) => tick(progress((number + fraction) / shards.length)));
    return 0;
  }

  async function decide(round: Round, pause: () => Promise<void>): Promise<number> {
    const frontiers = chains[round.chain];
    for (const [number, source] of round.source ? shards.entries() : []) {
      const receiver = shards.find((shard) => solver.leadsInto(shard, source))!;
      await solver.receive(receiver, source, source.address, frontiers[number], pause);
    }
    let count = 0;
    for (const [number, shard] of shards.entries())
      count += await solver.decide(shard, round, frontiers[number], pause);
    return count;
  }

  const stages = solver.stages();
  let next = stages.next();
  while (!next.done) {
    const stage = next.value;
    next = stages.next(
      stage.kind === 'decide'
        ? await decide(stage.round, () => tick(stage.progress(0)))
        : stage.kind === 'open'
          ? await open(stage)
          : solver.worths!.update(worths, solver.view(whole), codes.palette, stage.pass),
    );
  }
  if (!next.value) return undefined;
  if (isCyclic(tier))
    solver.kernel.pool.run('settleLines', 0, Math.ceil(tier.size / 64), whole.address, codes.lastCounter);
  return {
    palette: solver.palette,
    size: tier.size,
    read: async (begin, end) => solver.view(whole).subarray(begin, end),
  };
}
