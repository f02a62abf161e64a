// The moves out of a tier, valued from the tiers that are already solved.
import type { TierValues } from '../../core/space.ts';
import type { Part } from '../../rules/space/space.ts';
import type { ExitScale } from '../exit-scale.ts';
import type { Frame } from './frame.ts';
import { BLOCK, heightOf, linesOf, type MatrixCrew } from './layout.ts';
import type { Links } from './links.ts';
import type { Workshop } from './workshop.ts';

const ARRIVAL_JOBS = 32;

/** One kind of move out of a layer. */
export interface Exit {
  readonly destination: Part;
  readonly values: TierValues;
  readonly moves: Links;
  readonly captures: boolean;
}

/** Raises the frame's matrix of exits by one kind of exit. Its working memory is given back. */
export function raiseExits(
  crew: MatrixCrew,
  workshop: Workshop,
  frame: Frame,
  exit: Exit,
  scale: ExitScale,
): void {
  const { layer, offset, arrangements } = exit.destination;
  const [left, replying] = [workshop.sets(layer.opponent), workshop.sets(layer.mover)];
  const arrivals = crew.allocate(linesOf(left.classes, frame.columns.classes) * BLOCK);
  const destination = crew.uploadRecord({
    left: left.upload(crew),
    replying: replying.upload(crew, true),
    symbols: crew.upload(exit.values.symbols.subarray(offset, offset + arrangements.size)),
    stride: arrangements.inner.size,
    translation: crew.upload(scale.translation(exit.values)),
    captures: exit.captures ? crew.upload(workshop.captures(frame.columns.tokens)) : 0,
  });
  const tables = crew.allocate(ARRIVAL_JOBS * heightOf(replying.classes));
  crew.share('readArrivals', 0, ARRIVAL_JOBS, frame.address, destination, arrivals, ARRIVAL_JOBS, tables);
  crew.share(
    'raiseExits',
    0,
    frame.lines,
    frame.address,
    crew.upload(exit.moves),
    arrivals,
    heightOf(left.classes),
  );
  crew.release(arrivals);
}
