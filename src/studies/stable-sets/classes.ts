// Numbering the classes of the covered positions under a group.
import { InputError } from '../../core/errors.ts';
import { KeySet } from '../../graph/key-set.ts';
import type { Tick } from '../../core/supervision.ts';
import type { Section, Tier } from '../../core/space.ts';
import type { Table } from '../../core/table.ts';
import { withRoom } from '../../graph/list.ts';
import { formatCount } from '../../text/words.ts';
import { coveredPositions, type Coverage } from './coverage.ts';
import { boardSymmetries, describeGroup, imagesUnder, type Group } from './groups.ts';
import { MAX_CLASSES, MAX_LIFTED_POSITIONS, POSITIONS_PER_TICK } from './limits.ts';

export interface Classes<P> {
  readonly count: number;
  /** The positions in all the classes. */
  readonly positions: number;
  /** -1 for a position in none. */
  readonly classOf: (position: P) => number;
  readonly memberOf: (vertex: number) => P;
}

/** A range of a tier, with the class of each index, or -1. */
interface Range<P> {
  readonly section: Section<P>;
  readonly classes: Int32Array;
}

function isSameRange<P>(a: Section<P>, b: Section<P>): boolean {
  return a.tier === b.tier && a.begin === b.begin && a.end === b.end;
}

/** Whether each index of the game's own space is exactly one class. */
function isIndexed<P>({ game, space }: Table<P>, { sections }: Coverage<P>, group: Group): boolean {
  if (boardSymmetries(game, group).length !== (space.bySymmetry ? game.symmetries.length : 1)) return false;
  const hasTwin = (a: Section<P>): boolean => sections.some(({ section: b }) => a !== b && isSameRange(a, b));
  return !group.colourBlind || !game.swapColours || sections.every(({ section }) => hasTwin(section));
}

function classesByIndex<P>(
  { game, space }: Table<P>,
  { sections }: Coverage<P>,
  { colourBlind }: Group,
): Classes<P> {
  const ranges: Range<P>[] = [];
  const rangesOfTier = new Map<Tier<P> | undefined, Range<P>[]>();
  const most = sections.reduce((sum, { indexes }) => sum + indexes.length, 0);
  const [rangeOfClass, indexOfClass] = [new Uint32Array(most), new Uint32Array(most)];
  let [count, positions] = [0, 0];
  for (const { section, indexes } of sections) {
    const twin = colourBlind ? ranges.find((range) => isSameRange(range.section, section)) : undefined;
    const classes = twin?.classes ?? new Int32Array(section.end - section.begin).fill(-1);
    const range = { section, classes };
    rangesOfTier.set(section.tier, [...(rangesOfTier.get(section.tier) ?? []), range]);
    for (const index of indexes) {
      if (classes[index - section.begin] >= 0) continue;
      rangeOfClass[count] = ranges.length;
      indexOfClass[count] = index;
      classes[index - section.begin] = count++;
      positions += section.classSize(index) * (colourBlind && game.swapColours ? 2 : 1);
    }
    ranges.push(range);
  }

  function classOf(position: P): number {
    const tier = space.tierOf(position);
    const candidates = rangesOfTier.get(tier);
    if (!candidates) return -1;
    const index = tier!.indexOf(position);
    const side = game.turn?.(position);
    for (const { section, classes } of candidates)
      if (section.side === side && index >= section.begin && index < section.end)
        return classes[index - section.begin];
    return -1;
  }
  const memberOf = (vertex: number): P =>
    ranges[rangeOfClass[vertex]].section.positionAt(indexOfClass[vertex]);
  return { count, positions, classOf, memberOf };
}

async function classesByKey<P>(
  { game }: Table<P>,
  coverage: Coverage<P>,
  group: Group,
  tick: Tick,
): Promise<Classes<P>> {
  const imagesOf = imagesUnder(game, group);
  const keys = new KeySet();
  const members: P[] = [];
  let classOfKey: Uint32Array = new Uint32Array(0);
  let done = 0;
  for (const position of coveredPositions(coverage)) {
    if (done++ % POSITIONS_PER_TICK === 0) await tick('classes', done / coverage.positions);
    const first = keys.size;
    if (keys.add(game.key(position)) < first) continue;
    for (const image of imagesOf(position).slice(1)) keys.add(game.key(image));
    classOfKey = withRoom(classOfKey, keys.size).fill(members.length, first, keys.size);
    members.push(position);
  }
  return {
    count: members.length,
    positions: keys.size,
    classOf: (position) => classOfKey[keys.find(game.key(position))] ?? -1,
    memberOf: (vertex) => members[vertex],
  };
}

/** No more than there are. */
export function fewestClasses<P>({ game }: Table<P>, { positions }: Coverage<P>, group: Group): number {
  return positions / boardSymmetries(game, group).length / (group.colourBlind ? 2 : 1);
}

export async function findClasses<P>(
  table: Table<P>,
  coverage: Coverage<P>,
  group: Group,
  tick: Tick,
): Promise<Classes<P>> {
  function refuse(limit: string): never {
    const size = `${table.game.title} has ${formatCount(coverage.positions)} positions to cover`;
    throw new InputError('too-large', `${size}. Under ${describeGroup(group)}, the limit is ${limit}.`);
  }
  if (fewestClasses(table, coverage, group) > MAX_CLASSES) refuse(`${formatCount(MAX_CLASSES)} classes`);
  if (isIndexed(table, coverage, group)) return classesByIndex(table, coverage, group);
  if (coverage.positions > MAX_LIFTED_POSITIONS) refuse(`${formatCount(MAX_LIFTED_POSITIONS)} positions`);
  return classesByKey(table, coverage, group, tick);
}
