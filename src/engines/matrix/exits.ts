// The moves out of a tier, valued from the tiers that are already solved.
import type { TierValues } from '../../core/space.ts';
import type { Part } from '../../rules/space/space.ts';
import type { ExitScale } from '../exit-scale.ts';
import type { Frame } from './frame.ts';
import { BLOCK, heightOf, linesOf, type MatrixKernel } from './layout.ts';
import type { Links } from './links.ts';
import type { Sets } from './sets.ts';
import type { MoveTables } from './move-tables.ts';

const ARRIVAL_JOBS = 32;

/** One kind of move out of a layer. */
export interface Exit {
  readonly destination: Part;
  readonly values: TierValues;
  readonly moves: Links;
  readonly captures: boolean;
}

/** How a table of one class of the destination is laid out: in rank order if captures are to be looked up in it. */
function tableLayout(
  kernel: MatrixKernel,
  frame: Frame,
  replying: Sets,
  captures: boolean,
): Record<string, number> {
  const { size } = replying.family;
  if (captures) {
    const places = kernel.upload(new Uint32Array(size).map((_, rank) => rank));
    return { places, tableBytes: heightOf(replying.classes), copies: 0, copiesEnd: 0 };
  }
  const { group, count } = replying.classes;
  const [places, copies] = [kernel.allocate(4 * size), kernel.allocate(8 * (group.order * count - size))];
  const copiesEnd = kernel.exports.placeAsRows(frame.address, places, copies);
  return { places, tableBytes: group.order * frame.strips * BLOCK, copies, copiesEnd };
}

/** Raises the frame's matrix of exits by one kind of exit. Its working memory is given back. */
export function raiseExits(
  kernel: MatrixKernel,
  moveTables: MoveTables,
  frame: Frame,
  exit: Exit,
  scale: ExitScale,
): void {
  const { layer, offset, arrangements } = exit.destination;
  const [left, replying] = [moveTables.sets(layer.opponent), moveTables.sets(layer.mover)];
  const arrivals = kernel.allocate(linesOf(left.classes, frame.columns.classes) * BLOCK);
  const layout = tableLayout(kernel, frame, replying, exit.captures);
  const destination = kernel.uploadRecord({
    left: left.upload(),
    replying: replying.upload(true),
    symbols: kernel.upload(exit.values.symbols.subarray(offset, offset + arrangements.size)),
    stride: arrangements.inner.size,
    translation: kernel.upload(scale.translation(exit.values)),
    captures: exit.captures ? kernel.upload(moveTables.captures(frame.columns.tokens)) : 0,
    ...layout,
  });
  const tables = kernel.allocate(ARRIVAL_JOBS * layout.tableBytes);
  kernel.pool.run(
    'readArrivals',
    0,
    ARRIVAL_JOBS,
    frame.address,
    destination,
    arrivals,
    ARRIVAL_JOBS,
    tables,
  );
  kernel.pool.run(
    'raiseExits',
    0,
    frame.lines,
    frame.address,
    kernel.upload(exit.moves),
    arrivals,
    heightOf(left.classes),
  );
  kernel.release(arrivals);
}
