import type { TierValues } from '../../core/space.ts';
import { asRulesTier } from '../../rules/space/space.ts';
import { isDictated } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { deliver } from './deliver.ts';
import { raiseExits, type Exit } from './exits.ts';
import { Frame } from './frame.ts';
import { BLOCK, type MatrixKernel } from './layout.ts';
import { hasLinks } from './links.ts';
import type { MoveTables } from './move-tables.ts';
import { Plies } from './plies.ts';

function exitsOf<P>(
  { part: { layer }, rowMoves, isCyclic }: Frame,
  moveTables: MoveTables,
  task: Task<P>,
): Exit[] {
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
  const { parts } = asRulesTier(task.tier);
  const { rules } = moveTables.space;
  kernel.release();
  const frames = parts.map((part) => new Frame(kernel, moveTables, part));
  const exits = frames.map((frame) => exitsOf(frame, moveTables, task));
  const destinations = exits.flat().map(({ values }) => values);
  const { side, moverHand } = parts[0].layer;
  const scale = new ExitScale(destinations, isDictated(rules, side, moverHand));
  if (!scale.fitsInBytes) return undefined;
  await task.tick(0);
  for (const [i, frame] of frames.entries()) {
    for (const exit of exits[i]) {
      raiseExits(kernel, moveTables, frame, exit, scale);
      await task.tick(0);
    }
  }

  const planes = frames.map(({ lines }) => kernel.allocate(lines * BLOCK));
  const afterPlanes = kernel.allocate(0);
  frames.forEach((frame, i) => frame.open(planes[i]));
  await task.tick(0);
  const plies = new Plies(kernel, frames, scale);
  plies.decideEndings(rules.stuck);
  await task.tick(0);
  const { isCyclic, hasExits } = frames[0];
  if (isCyclic && !(await plies.propagate(task.tick))) return undefined;

  for (const { lines, address } of frames)
    kernel.pool.run('planesToBytes', 0, lines, address, Number(hasExits && !isCyclic));
  kernel.release(afterPlanes);
  await task.tick(1);
  const symbols = new Uint8Array(task.tier.size);
  for (const frame of frames) deliver(kernel, frame, symbols);
  return { palette: (isCyclic ? plies.palette : scale.palette).slice(1), symbols };
}
