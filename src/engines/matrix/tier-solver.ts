// Solves one tier: values its exits, decides its finished positions, and then works backward ply by ply.
import type { TierValues } from '../../core/space.ts';
import { ExitTarget } from '../../generated/matrix-layout.ts';
import { asRulesTier, type Part } from '../../spaces/tokens/space.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { deliver, LayerMatrices } from './matrices.ts';
import { BLOCK, hasLinks, heightOf, linesOf, type Links, type MatrixKernel } from './layout.ts';
import type { MoveTables } from './move-tables.ts';
import { PlySolver } from './plies.ts';
import type { TokenSets } from './sets.ts';

function exitsOf<P>(
  { part: { layer }, rowMoves, isCyclic }: LayerMatrices,
  moveTables: MoveTables,
  task: Task<P>,
): LayerExit[] {
  const kinds = [
    { next: isCyclic ? undefined : layer.quiet, moves: rowMoves?.quiet, captures: false },
    { next: layer.capture, moves: rowMoves?.capturing, captures: true },
  ];
  return kinds.flatMap(({ next, moves, captures }) => {
    if (!next || !moves || !hasLinks(moves)) return [];
    const destination = moveTables.space.partOf(next);
    return [{ destination, values: task.valuesOf(destination.tier as Task<P>['tier']), moves, captures }];
  });
}

/** Undefined if the tier, or one that it depends on, has more distinct values than a byte can tell apart. */
export async function solveByMatrices<P>(
  kernel: MatrixKernel,
  moveTables: MoveTables,
  task: Task<P>,
): Promise<TierValues | undefined> {
  const tier = asRulesTier(task.tier);
  kernel.release();
  const kept = task.mayStay && kernel.isShared ? kernel.keep(task.tier.size) : undefined;
  const layers = tier.parts.map((part) => new LayerMatrices(kernel, moveTables, part));
  const exits = layers.map((matrices) => exitsOf(matrices, moveTables, task));
  const destinations = exits.flat().map(({ values }) => values);
  const scale = ExitScale.of(tier, destinations);
  if (!scale.fitsInBytes) return undefined;
  await task.tick(0);
  for (const [i, matrices] of layers.entries()) {
    for (const exit of exits[i]) {
      raiseExits(kernel, moveTables, matrices, exit, scale);
      await task.tick(0);
    }
  }

  const planes = layers.map(({ lines }) => kernel.allocate(lines * BLOCK));
  const afterPlanes = kernel.allocate(0);
  layers.forEach((matrices, i) => matrices.open(planes[i]));
  await task.tick(0);
  const plies = new PlySolver(kernel, layers, scale);
  plies.decideEndings(tier.space.rules.stuck);
  await task.tick(0);
  const { isCyclic, hasExits } = layers[0];
  if (isCyclic && !(await plies.propagate(task.tick))) return undefined;

  for (const { lines, address } of layers)
    kernel.pool.run('planesToBytes', 0, lines, address, Number(hasExits && !isCyclic));
  kernel.release(afterPlanes);
  await task.tick(1);
  const address = kept?.byteOffset ?? kernel.allocate(task.tier.size);
  for (const matrices of layers) deliver(kernel, matrices, address + matrices.part.offset);
  const symbols = kept ?? new Uint8Array(kernel.buffer, address, task.tier.size).slice();
  return { palette: (isCyclic ? plies.palette : scale.palette).slice(1), symbols };
}

// The moves out of a tier, valued from the tiers that are already solved.

const SUCCESSOR_JOBS = 32;

/** One kind of move out of a layer. */
export interface LayerExit {
  readonly destination: Part;
  readonly values: TierValues;
  readonly moves: Links;
  readonly captures: boolean;
}

/** How a table of one class of the destination is laid out: in rank order if captures are to be looked up in it. */
function tableLayout(
  kernel: MatrixKernel,
  matrices: LayerMatrices,
  replying: TokenSets,
  captures: boolean,
): Record<'places' | 'tableBytes' | 'copies' | 'copiesEnd', number> {
  const { size } = replying.family;
  if (captures) {
    const places = kernel.upload(new Uint32Array(size).map((_, rank) => rank));
    return { places, tableBytes: heightOf(replying.classes), copies: 0, copiesEnd: 0 };
  }
  const { group, count } = replying.classes;
  const places = kernel.allocate(4 * size);
  const copies = kernel.allocate(8 * (group.order * count - size));
  const copiesEnd = kernel.exports.placeAsRows(matrices.address, places, copies);
  return { places, tableBytes: group.order * matrices.strips * BLOCK, copies, copiesEnd };
}

/** Improves the layer's matrix of best exits by one kind of exit, and then frees the memory that this took. */
function raiseExits(
  kernel: MatrixKernel,
  moveTables: MoveTables,
  matrices: LayerMatrices,
  exit: LayerExit,
  scale: ExitScale,
): void {
  const { layer, offset, arrangements } = exit.destination;
  const left = moveTables.sets(layer.opponent);
  const replying = moveTables.sets(layer.mover);
  const successors = kernel.allocate(linesOf(left.classes, matrices.columns.classes) * BLOCK);
  const layout = tableLayout(kernel, matrices, replying, exit.captures);
  const destination = kernel.uploadStruct(ExitTarget, {
    left: left.upload(),
    replying: replying.upload(true),
    symbols: kernel.upload(exit.values.symbols.subarray(offset, offset + arrangements.size)),
    stride: arrangements.inner.size,
    translation: kernel.upload(scale.translation(exit.values)),
    captures: exit.captures ? kernel.upload(moveTables.captures(matrices.columns.tokens)) : 0,
    ...layout,
  });
  const tables = kernel.allocate(SUCCESSOR_JOBS * layout.tableBytes);
  kernel.pool.run(
    'readSuccessors',
    0,
    SUCCESSOR_JOBS,
    matrices.address,
    destination,
    successors,
    SUCCESSOR_JOBS,
    tables,
  );
  kernel.pool.run(
    'raiseExits',
    0,
    matrices.lines,
    matrices.address,
    kernel.upload(exit.moves),
    successors,
    heightOf(left.classes),
  );
  kernel.release(successors);
}
