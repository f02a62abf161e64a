import type { TierValues } from '../../core/space.ts';
import type { RulesStructure } from '../../rules/space/space.ts';
import { isDictated } from '../../rules/steps.ts';
import type { Task } from '../engine.ts';
import { ExitScale } from '../exit-scale.ts';
import { deliver } from './deliver.ts';
import { raiseExits, type Exit } from './exits.ts';
import { Frame } from './frame.ts';
import { BLOCK, type MatrixCrew } from './layout.ts';
import { hasLinks } from './links.ts';
import { Waves } from './waves.ts';
import type { Workshop } from './workshop.ts';

function exitsOf<P>(
  { part: { layer }, rowMoves, isCyclic }: Frame,
  workshop: Workshop,
  task: Task<P>,
): Exit[] {
  const kinds = [
    { next: isCyclic ? undefined : layer.quiet, moves: rowMoves?.quiet, captures: false },
    { next: layer.capture, moves: rowMoves?.capturing, captures: true },
  ];
  return kinds.flatMap(({ next, moves, captures }) => {
    if (!next || !moves || !hasLinks(moves)) return [];
    const destination = workshop.space.partOf(next);
    return [{ destination, values: task.valuesOf(destination.tier as Task<P>['tier']), moves, captures }];
  });
}

/** Undefined if the tier, or one that it depends on, has more distinct values than a byte can tell apart. */
export async function solveTier<P>(
  crew: MatrixCrew,
  workshop: Workshop,
  task: Task<P>,
): Promise<TierValues | undefined> {
  const { parts } = task.tier.structure as RulesStructure;
  const { rules } = workshop.space;
  crew.release();
  const frames = parts.map((part) => new Frame(crew, workshop, part));
  const exits = frames.map((frame) => exitsOf(frame, workshop, task));
  const destinations = exits.flat().map(({ values }) => values);
  const { side, moverHand } = parts[0].layer;
  const scale = new ExitScale(destinations, isDictated(rules, side, moverHand));
  if (!scale.fitsInBytes) return undefined;
  await task.checkpoint(0);
  for (const [i, frame] of frames.entries()) {
    for (const exit of exits[i]) {
      raiseExits(crew, workshop, frame, exit, scale);
      await task.checkpoint(0);
    }
  }

  const planes = frames.map(({ lines }) => crew.allocate(lines * BLOCK));
  const afterPlanes = crew.allocate(0);
  frames.forEach((frame, i) => frame.open(planes[i]));
  await task.checkpoint(0);
  const waves = new Waves(crew, frames, scale);
  waves.decideEndings(rules.stuck);
  await task.checkpoint(0);
  const { isCyclic, hasExits } = frames[0];
  if (isCyclic && !(await waves.propagate(task.checkpoint))) return undefined;

  for (const { lines, address } of frames)
    crew.share('planesToBytes', 0, lines, address, Number(hasExits && !isCyclic));
  crew.release(afterPlanes);
  await task.checkpoint(1);
  const symbols = new Uint8Array(task.tier.size);
  for (const frame of frames) deliver(crew, frame, symbols);
  return { palette: (isCyclic ? waves.palette : scale.palette).slice(1), symbols };
}
