// What follows from the moves of a type: its routes, its promotions, whether it is a pawn, and its symmetries.
import { ONLY_EMPTY, type Contents } from '../../program/facts/cases.ts';
import { reachCounts } from '../../program/facts/one-way.ts';
import type { SingleMove } from '../../program/facts/single-moves.ts';
import { travelOf } from '../../program/facts/travel.ts';
import { ascending } from '../../program/geometry.ts';
import type { Program } from '../../program/program.ts';
import { compose, symmetriesIn, symmetrySetOf, type Board, type SymmetrySet } from './board.ts';
import { NO_POINT, type Holding, type ManType, type Route } from './rules.ts';

/** The engine has a bit for each of a route's hurdles, and a list with a place for each set of them. */
const MAX_HURDLES = 16;

type ByPoint<Item> = readonly (readonly Item[])[];

export function areSameMoves(moves: ByPoint<SingleMove>, others: ByPoint<SingleMove>): boolean {
  const isSame = (a: SingleMove, b: SingleMove): boolean =>
    a.to === b.to &&
    a.target === b.target &&
    a.onto === b.onto &&
    a.becomes === b.becomes &&
    a.needs.length === b.needs.length &&
    a.needs.every(({ point, holds }, i) => point === b.needs[i].point && holds === b.needs[i].holds);
  return moves.every(
    (some, from) =>
      some.length === others[from].length && some.every((move, i) => isSame(move, others[from][i])),
  );
}

/** Whether a symmetry carries one route to another. Equal holdings are the same object. */
function carries(board: Board, symmetry: number, route: Route, image: Route): boolean {
  return (
    image.to === board.imageOf(symmetry, route.to) &&
    image.target === board.imageOf(symmetry, route.target) &&
    image.onto === route.onto &&
    image.becomes === route.becomes &&
    image.clear.length === route.clear.length &&
    image.hurdles.length === route.hurdles.length &&
    route.clear.every((point) => image.clear.includes(board.imageOf(symmetry, point))) &&
    route.hurdles.every(({ point, holds }) =>
      image.hurdles.some((one) => one.point === board.imageOf(symmetry, point) && one.holds === holds),
    )
  );
}

function symmetriesOf(
  board: Board,
  points: readonly number[],
  routes: ByPoint<Route>,
  advance: ManType['advance'],
): SymmetrySet {
  const preserves = (symmetry: number): boolean =>
    points.every((from) => {
      const image = board.imageOf(symmetry, from);
      return (
        points.includes(image) &&
        advance?.[from] === advance?.[image] &&
        routes[from].every((route) => routes[image].some((other) => carries(board, symmetry, route, other)))
      );
    });
  const found = [0];
  for (const symmetry of symmetriesIn(board.symmetries).slice(1)) {
    const isProduct = found.some((first) => found.some((second) => compose(first, second) === symmetry));
    if (isProduct || preserves(symmetry)) found.push(symmetry);
  }
  return symmetrySetOf(found);
}

/** A quiet limit must agree on which moves cannot be taken back, so this rests on the same facts. */
function advanceOf(program: Program, type: number, steps: ByPoint<number>): number[] | undefined {
  if (steps.every((targets, from) => targets.every((to) => steps[to].includes(from)))) return undefined;
  const advance = reachCounts(travelOf(program)[type]).map((count) => program.size - count);
  return steps.some((targets, from) => targets.some((to) => advance[to] !== advance[from]))
    ? advance
    : undefined;
}

interface Description {
  readonly letter: string;
  /** By type. */
  readonly domains: ByPoint<number>;
  readonly moves: ByPoint<SingleMove>;
  readonly holdingOf: (contents: Contents) => Holding;
}

/** Undefined if a move leaves the domains, or has too many hurdles. */
export function manTypeOf(
  program: Program,
  board: Board,
  type: number,
  { letter, domains, moves, holdingOf }: Description,
): ManType | undefined {
  const points = domains[type];
  const routeOf = ({ to, target, onto, needs, becomes }: SingleMove): Route => ({
    to,
    target,
    onto: holdingOf(onto),
    clear: needs.filter(({ holds }) => holds === ONLY_EMPTY).map(({ point }) => point),
    hurdles: needs
      .filter(({ holds }) => holds !== ONLY_EMPTY)
      .map(({ point, holds }) => ({ point, holds: holdingOf(holds) })),
    becomes: becomes === type ? undefined : becomes,
    crosses: NO_POINT,
  });
  const routes = moves.map((some, from) => (points.includes(from) ? some.map(routeOf) : []));
  const all = routes.flat();
  if (
    all.some(
      ({ to, becomes, hurdles }) => !domains[becomes ?? type].includes(to) || hurdles.length > MAX_HURDLES,
    )
  )
    return undefined;
  const promoting = all.filter(({ becomes }) => becomes !== undefined);
  const steps = routes.map((some) =>
    some.filter(({ onto, becomes }) => onto[0] && becomes === undefined).map(({ to }) => to),
  );
  const advance = advanceOf(program, type, steps);
  const { owner, counterpart } = program.types[type];
  return {
    colour: owner!,
    letter: letter.toUpperCase(),
    counterpart,
    points,
    promotions: ascending(promoting.map(({ becomes }) => becomes!)),
    promotionTargets: ascending(promoting.map(({ target }) => target)),
    advance,
    wanders:
      advance !== undefined &&
      steps.some((targets, from) => targets.some((to) => advance[to] === advance[from])),
    symmetries: symmetriesOf(board, points, routes, advance),
    routes: () => routes,
  };
}
