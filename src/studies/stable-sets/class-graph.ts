import { checkArguments, oneOf } from '../../core/arguments.ts';
import { InputError } from '../../core/errors.ts';
import { movesAgain, type Game } from '../../core/game.ts';
import { makeTick, type Supervision, type Tick } from '../../core/supervision.ts';
import type { Table } from '../../core/table.ts';
import { countSelfArcs, DigraphBuilder, type Digraph } from '../../graph/digraph.ts';
import { formatCount, quoted } from '../../text/words.ts';
import { findClasses, type Classes } from './classes.ts';
import { findCoverage, type Coverage, type Scope } from './coverage.ts';
import { hasNoColours, SYMMETRY_NAMES, type Group } from './groups.ts';
import { MAX_ARCS, POSITIONS_PER_TICK } from './limits.ts';
import { isBipartite, shortestOddCycle, type OddCycle } from './odd-cycles.ts';

/** By default: the drawn positions, under the board's symmetries, with the colours told apart. */
export type ClassGraphOptions = Partial<Group> & Scope & Supervision;

/** Classes of positions, with an arc wherever a member of one has a move to a member of another. */
export interface ClassGraph<P = unknown> extends Digraph, Group, Required<Scope> {
  readonly game: Game<P>;
  /** The phase that the positions belong to. */
  readonly phase: 'drop' | 'move';
  /** The positions in all the classes. */
  readonly positions: number;
  readonly selfArcs: number;
  /** The direction of arcs is ignored. */
  readonly bipartite: boolean;
  /** A graph that is not bipartite can still lack one, since a cycle follows the arcs. */
  readonly oddCycle: OddCycle | undefined;
  /** The vertex of a position, or -1. */
  readonly classOf: (position: P) => number;
  /** The position that stands for a class. In a colour-blind graph, the first player is to move in it. */
  readonly shapeOf: (vertex: number) => P;
}

/** Why the colours cannot be exchanged, if they cannot. */
export function whyColoursDiffer<P>(
  game: Game<P>,
  { sections }: Pick<Coverage<P>, 'sections'>,
): string | undefined {
  if (hasNoColours(game)) return undefined;
  if (!game.swapColours)
    return "exchanging them does not turn one player's pieces, moves and goals into the other's";
  for (const { section, indexes } of sections) {
    const position = indexes.length > 0 ? section.positionAt(indexes[0]) : undefined;
    if (position !== undefined && game.swapColours(position) === undefined)
      return `exchanging them in ${quoted(game.notation.format(position))} gives no legal position`;
  }
  return undefined;
}

/** Without a coverage it refuses only what shows before the game is solved. */
export function checkColoursAlike<P>(game: Game<P>, coverage?: Coverage<P>): void {
  const cause = whyColoursDiffer(game, coverage ?? { sections: [] });
  if (!cause) return;
  const reason = `${game.title} can have no colour-blind rule. The colours are not alike: ${cause}.`;
  throw new InputError('not-applicable', reason);
}

function refuseTurnOrder<P>(game: Game<P>, position: P, cause: string): never {
  const reason = `a stable set is a rule for players who choose in turn, and in ${game.title} ${cause}`;
  throw new InputError('not-applicable', `${reason} at ${quoted(game.notation.format(position))}.`);
}

async function findArcs<P>(
  game: Game<P>,
  { count, classOf, memberOf }: Classes<P>,
  tick: Tick,
): Promise<Digraph> {
  const builder = new DigraphBuilder(count);
  function addArcsOf(vertex: number): void {
    const position = memberOf(vertex);
    if (game.dictated?.(position)) refuseTurnOrder(game, position, 'the opponent chooses the move');
    for (const next of game.moves(position)) {
      const target = classOf(next);
      if (target < 0) continue;
      if (movesAgain(game, position, next))
        refuseTurnOrder(game, position, 'a player can move twice running');
      builder.addArc(target);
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
  coverage: Coverage<P>,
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
