import type { Layer } from '../../rules/layers.ts';
import type { Position } from '../../rules/position.ts';
import type { RulesSpace } from '../../rules/space/space.ts';
import type { MatrixCrew } from './layout.ts';
import { Station } from './station.ts';
import { Workshop } from './workshop.ts';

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
  crew: MatrixCrew,
  space: RulesSpace,
  start: Position,
  checkpoint: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const workshop = new Workshop(crew, space);
  const reached = space.layers.map((layer) => new Uint8Array(space.partOf(layer).arrangements.size));
  /** By layer number, the waves that earlier layers have left for it. */
  const waiting = space.layers.map((): { wave: Uint8Array; captures: boolean }[] => []);
  const stages = inPlayingOrder(space.layers);
  for (const [done, layers] of stages.entries()) {
    if (layers.every(({ number }) => number > 0 && waiting[number].length === 0)) continue;
    crew.release();
    const stations = layers.map((layer) => new Station(crew, workshop, layer));
    for (const station of stations) {
      if (station.layer.number === 0) station.begin(start);
      for (const { wave, captures } of waiting[station.layer.number].splice(0)) {
        const address = crew.upload(wave);
        station.arrive(address, captures);
        crew.release(address);
      }
    }
    do await checkpoint(done / stages.length);
    while (stations.map((station, i) => station.play(stations[1 - i])).includes(true));
    for (const station of stations) {
      for (const { destination, captures, left } of station.ways)
        if (!layers.includes(destination))
          waiting[destination.number].push({ wave: left.bytes.slice(), captures });
      station.deliverReached(reached[station.layer.number]);
    }
  }
  return reached;
}
