import type { Layer } from '../../rules/layers.ts';
import type { Position } from '../../rules/position.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import type { MatrixKernel } from './layout.ts';
import { LayerSearch } from './layer-search.ts';
import { MoveTables } from './move-tables.ts';

/** Each layer, or pair of layers between which play goes back and forth, before those to which it leads. */
function inPlayingOrder(layers: readonly Layer[]): Layer[][] {
  const inHand = (layer: Layer): number => layer.moverHand + layer.opponentHand;
  const onBoard = (layer: Layer): number => layer.mover + layer.opponent;
  const steps = (layer: Layer): number => Number(layer.quiet !== undefined && layer.moverHand === 0);
  return layers
    .toSorted((a, b) => inHand(b) - inHand(a) || onBoard(b) - onBoard(a) || steps(b) - steps(a))
    .flatMap((layer) => {
      if (layer.quiet?.quiet !== layer) return [[layer]];
      return layer.side === 0 ? [[layer, layer.quiet]] : [];
    });
}

/** As `Engine.reach`. */
export async function reach(
  kernel: MatrixKernel,
  space: RulesSpace,
  start: Position,
  tick: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const moveTables = new MoveTables(kernel, space);
  const reached = space.layers.map((layer) => new Uint8Array(space.partOf(layer).arrangements.size));
  /** By layer number, the frontiers that earlier layers have left for it. */
  const waiting = space.layers.map((): { frontier: Uint8Array; captures: boolean }[] => []);
  const stages = inPlayingOrder(space.layers);
  for (const [done, layers] of stages.entries()) {
    if (layers.every(({ number }) => number > 0 && waiting[number].length === 0)) continue;
    kernel.release();
    const searchs = layers.map((layer) => new LayerSearch(kernel, moveTables, layer));
    for (const search of searchs) {
      if (search.layer.number === 0) search.begin(start);
      for (const { frontier, captures } of waiting[search.layer.number].splice(0)) {
        const address = kernel.upload(frontier);
        search.arrive(address, captures);
        kernel.release(address);
      }
    }
    do await tick(done / stages.length);
    while (searchs.map((search, i) => search.play(searchs[1 - i])).includes(true));
    for (const search of searchs) {
      for (const { destination, captures, left } of search.moveKinds)
        if (!layers.includes(destination))
          waiting[destination.number].push({ frontier: left.bytes.slice(), captures });
      search.deliverReached(reached[search.layer.number]);
    }
  }
  return reached;
}
