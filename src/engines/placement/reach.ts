import type { Position } from '../../rules/position.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import { reachColoured } from './coloured.ts';
import { uploadDestination, type PlacementCrew } from './layout.ts';
import { SharedSolver } from './shared.ts';

/** As `Engine.reach`. The layers are a chain, in which each drop leads to the next. */
export async function reach(
  crew: PlacementCrew,
  space: RulesSpace,
  start: Position,
  checkpoint: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const { layers, rules } = space;
  const sharedSolver = new SharedSolver(crew);
  const reached = layers.map((layer) => new Uint8Array(space.partOf(layer).tier.size));
  reached[0][space.tierOf(start)!.indexOf(start)] = 1;
  for (const layer of layers) {
    if (!layer.quiet || !reached[layer.number].includes(1)) break;
    const next = reached[layer.quiet.number];
    crew.release();
    const marks = crew.upload(next);
    const advance = {
      reached: reached[layer.number],
      destination: uploadDestination(crew, space, layer, marks),
      checkpoint: () => checkpoint(layer.number / layers.length),
    };
    await (rules.shared
      ? sharedSolver.reach(space, layer, advance)
      : reachColoured(crew, space, layer, advance));
    next.set(new Uint8Array(crew.buffer, marks, next.length));
  }
  return reached;
}
