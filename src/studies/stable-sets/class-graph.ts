// The graph whose vertices are classes of positions, and whose arcs are moves.
import { checkArguments, oneOf } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { movesAgain, quotedPosition, type Game } from '../../core/game.ts';
import type { Section, Tier } from '../../core/space.ts';
import { makeTick, type Supervision, type Tick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { countSelfArcs, DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { KeySet } from '../../graph/key-set.ts';
import { withRoom } from '../../graph/list.ts';
import { formatCount } from '../../text/words.ts';
import {
  boardSymmetries,
  coveredPositions,
  describeGroup,
  findCoverage,
  hasNoColours,
  imagesUnder,
  MAX_ARCS,
  MAX_CLASSES,
  MAX_LIFTED_POSITIONS,
  POSITIONS_PER_TICK,
  SYMMETRY_NAMES,
  type GraphCoverage,
  type SymmetryChoice,
  type Scope,
} from './coverage.ts';
import { isBipartite, shortestOddCycle, type OddCycle } from './odd-cycles.ts';

/** By default: the drawn positions, under the board's symmetries, with the colours told apart. */
export type ClassGraphOptions = Partial<SymmetryChoice> & Scope & Supervision;

/** Classes of positions, with an arc wherever a member of one has a move to a member of another. */
export interface ClassGraph<P = unknown> extends Digraph, SymmetryChoice, Required<Scope> {
  readonly game: Game<P>;
  /** The phase that the positions belong to. */
  readonly phase: 'drop' | 'move';
  /** The positions in all the classes. */
  readonly positions: number;
  readonly selfArcs: number;
  /** The direction of arcs is ignored. */
  readonly bipartite: boolean;
  /**
   * A directed cycle of odd length. Even a graph that is not bipartite may have none, since that test ignores
   * directions.
   */
  readonly oddCycle: OddCycle | undefined;
  /** The vertex of a position, or -1. */
  readonly classOf: (position: P) => number;
  /** The position that stands for a class. In a colour-blind graph, the first player is to move in it. */
  readonly shapeOf: (vertex: number) => P;
}

/** Why the colours cannot be exchanged, if they cannot. */
export function whyColoursDiffer<P>(
  game: Game<P>,
  { sections }: Pick<GraphCoverage<P>, 'sections'>,
): string | undefined {
  if (hasNoColours(game)) return undefined;
  if (!game.swapColours)
    return "exchanging them does not turn one player's pieces, moves and goals into the other's";
  for (const { section, indexes } of sections) {
    const position = indexes.length > 0 ? section.positionAt(indexes[0]) : undefined;
    if (position !== undefined && game.swapColours(position) === undefined)
      return `exchanging them in ${quotedPosition(game, position)} gives no legal position`;
  }
  return undefined;
}

/** Refuses a game whose colours cannot be exchanged. Without `coverage`, it makes only the tests that need no table. */
export function checkColoursAlike<P>(game: Game<P>, coverage?: GraphCoverage<P>): void {
  const cause = whyColoursDiffer(game, coverage ?? { sections: [] });
  if (!cause) return;
  const reason = `${game.title} can have no colour-blind rule. The colours are not alike: ${cause}.`;
  throw new InputError('not-applicable', reason);
}

function refuseTurnOrder<P>(game: Game<P>, position: P, cause: string): never {
  const reason = `a stable set is a rule for players who choose in turn, and in ${game.title} ${cause}`;
  throw new InputError('not-applicable', `${reason} at ${quotedPosition(game, position)}.`);
}

async function findArcs<P>(
  game: Game<P>,
  { count, classOf, memberOf }: Classes<P>,
  tick: Tick,
): Promise<Digraph> {
  const builder = new DigraphBuilder(count, 4 * count);
  function addArcsOf(vertex: number): void {
    const position = memberOf(vertex);
    if (game.dictated?.(position)) refuseTurnOrder(game, position, 'the opponent chooses the move');
    for (const next of game.moves(position)) {
      const target = classOf(next);
      if (target < 0) continue;
      if (movesAgain(game, position, next))
        refuseTurnOrder(game, position, 'a player can move twice running');
      builder.addOnce(target);
    }
    builder.endVertex();
  }
  for (let first = 0; first < count; first += POSITIONS_PER_TICK) {
    await tick('arcs', first / count);
    for (let vertex = first; vertex < Math.min(count, first + POSITIONS_PER_TICK); vertex++)
      addArcsOf(vertex);
    if (builder.arcs > MAX_ARCS)
      throw new InputError(
        'too-large',
        `the graph of ${game.title} has over ${formatCount(MAX_ARCS)} arcs, which is the limit.`,
      );
  }
  return builder.finish();
}

/** As `buildClassGraph`, for positions that have been found already. */
export async function graphOver<P>(
  table: Table<P>,
  coverage: GraphCoverage<P>,
  options: ClassGraphOptions,
): Promise<ClassGraph<P>> {
  const { game } = table;
  const { symmetry = 'board', colourBlind = false, wholeGraph = false, reachable = false } = options;
  checkArguments(options, { symmetry: oneOf(SYMMETRY_NAMES) });
  if (colourBlind) checkColoursAlike(game, coverage);
  const tick = makeTick(options);
  const classes = await findClasses(table, coverage, { symmetry, colourBlind }, tick);
  const digraph = await findArcs(game, classes, tick);
  const selfArcs = countSelfArcs(digraph);
  const bipartite = selfArcs === 0 && isBipartite(digraph);
  return {
    ...digraph,
    game,
    symmetry,
    colourBlind,
    wholeGraph,
    reachable,
    selfArcs,
    bipartite,
    phase: coverage.phase,
    positions: classes.positions,
    oddCycle: bipartite ? undefined : await shortestOddCycle(digraph, tick),
    classOf: classes.classOf,
    shapeOf(vertex) {
      const member = classes.memberOf(vertex);
      return colourBlind && game.turn?.(member) === 1 ? (game.swapColours?.(member) ?? member) : member;
    },
  };
}

/** The graph of a game's drawn positions under a group of symmetries. */
export async function buildClassGraph<P>(
  table: Table<P>,
  options: ClassGraphOptions = {},
): Promise<ClassGraph<P>> {
  if (options.colourBlind) checkColoursAlike(table.game);
  return graphOver(table, await findCoverage(table, options), options);
}

// Numbering the classes of the covered positions under a group.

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
function isIndexed<P>(
  { game, space }: Table<P>,
  { sections }: GraphCoverage<P>,
  group: SymmetryChoice,
): boolean {
  if (boardSymmetries(game, group).length !== (space.bySymmetry ? game.symmetries.length : 1)) return false;
  const hasTwin = (a: Section<P>): boolean => sections.some(({ section: b }) => a !== b && isSameRange(a, b));
  return !group.colourBlind || !game.swapColours || sections.every(({ section }) => hasTwin(section));
}

function classesByIndex<P>(
  { game, space }: Table<P>,
  { sections }: GraphCoverage<P>,
  { colourBlind }: SymmetryChoice,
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
  coverage: GraphCoverage<P>,
  group: SymmetryChoice,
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

/** A lower bound on the number of classes. */
export function fewestClasses<P>(
  { game }: Table<P>,
  { positions }: GraphCoverage<P>,
  group: SymmetryChoice,
): number {
  return positions / boardSymmetries(game, group).length / (group.colourBlind ? 2 : 1);
}

export async function findClasses<P>(
  table: Table<P>,
  coverage: GraphCoverage<P>,
  group: SymmetryChoice,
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
