import type { Position } from '../../rules/position.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import { reachColoured } from './coloured.ts';
import { uploadDestination, type PlacementKernel } from './layout.ts';
import { SharedSolver } from './shared.ts';

/** As `Engine.reach`. The layers are a chain, in which each drop leads to the next. */
export async function reach(
  kernel: PlacementKernel,
  space: RulesSpace,
  start: Position,
  tick: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const { layers, rules } = space;
  const sharedSolver = new SharedSolver(kernel);
  const reached = layers.map((layer) => new Uint8Array(space.partOf(layer).tier.size));
  reached[0][space.tierOf(start)!.indexOf(start)] = 1;
  for (const layer of layers) {
    if (!layer.quiet || !reached[layer.number].includes(1)) break;
    const next = reached[layer.quiet.number];
    kernel.release();
    const marks = kernel.upload(next);
    const advance = {
      reached: reached[layer.number],
      destination: uploadDestination(kernel, space, layer, marks),
      tick: () => tick(layer.number / layers.length),
    };
    await (rules.shared
      ? sharedSolver.reach(space, layer, advance)
      : reachColoured(kernel, space, layer, advance));
    next.set(new Uint8Array(kernel.buffer, marks, next.length));
  }
  return reached;
}
