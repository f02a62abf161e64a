// Which permutations of the points preserve the rules, and what each does to the drawing.
import type { Layout, Permutation } from '../../core/diagram.ts';
import type { Symmetry } from '../../core/game.ts';
import { dependsOnHolderAlone, type Goal } from '../../core/placement.ts';
import { searchAutomorphisms, type Fact } from '../../program/facts/automorphisms.ts';
import type { Rules, Side } from './model.ts';

/** Among neighbouring goals of one result that only the last mover can hold, order makes no difference. */
function goalFacts(goals: readonly Goal[], prefix: string): Fact[] {
  let rank = 0;
  return goals.flatMap((goal, i): Fact[] => {
    const previous = goals[i - 1];
    if (previous?.result !== goal.result || !dependsOnHolderAlone(previous) || !dependsOnHolderAlone(goal))
      rank++;
    const kind = `${prefix}${goal.kind}${rank}`;
    if (goal.kind === 'patterns')
      return goal.patterns.map(({ own, enemy, empty }) => ({ kind, roles: [own, enemy, empty] }));
    if (goal.kind === 'fewer') return [];
    return goal.connections.flatMap(({ from, to }) => [
      { kind, roles: [from, to] },
      { kind, roles: [to, from] },
    ]);
  });
}

function sideFacts({ movements, goals }: Side, player: number): Fact[] {
  const steps = movements.flatMap(({ steps: list, mostTokens }) =>
    list.flatMap(({ from, to, when }) =>
      when.map(({ own, enemy, empty }) => ({
        kind: `${player}step${mostTokens}`,
        roles: [[from], [to], own, enemy, empty],
      })),
    ),
  );
  return [...steps, ...goalFacts(goals, String(player))];
}

/** Whether the players have the same moves and goals. */
export function areColoursAlike({ sides: [first, second] }: Pick<Rules, 'sides'>): boolean {
  const areEqual = (a: readonly unknown[], b: readonly unknown[]): boolean =>
    a.length === b.length &&
    a.every((item, i) => item === b[i] || JSON.stringify(item) === JSON.stringify(b[i]));
  return areEqual(first.movements, second.movements) && areEqual(first.goals, second.goals);
}

function factsOf(rules: Omit<Rules, 'symmetries'>): Fact[] {
  const { neighbours, sides, mills, firstDropBan, gravity, layout } = rules;
  const floor = gravity ? layout.points.map((_, cell) => cell).slice(-layout.grid!.width) : [];
  return [
    { kind: 'ban', roles: [firstDropBan] },
    { kind: 'floor', roles: [floor] },
    ...neighbours.map((others, point) => ({ kind: 'neighbours', roles: [[point], others] })),
    ...mills.map((mill) => ({ kind: 'mill', roles: [mill] })),
    ...sides.slice(0, areColoursAlike(rules) ? 1 : 2).flatMap(sideFacts),
  ];
}

function factKey({ kind, roles }: Fact, permutation: Permutation): string {
  let key = kind;
  for (const role of roles) {
    const image = role.map((point) => permutation[point] + 1);
    key += `\0${String.fromCharCode(...(image.length > 1 ? image.sort((a, b) => a - b) : image))}`;
  }
  return key;
}

/** Those of the board's symmetries that preserve the rules. A board that lists none is searched. */
export function findSymmetries(
  rules: Omit<Rules, 'symmetries'>,
  candidates?: readonly Permutation[],
): Permutation[] {
  const facts = factsOf(rules);
  const identity = rules.layout.points.map((_, point) => point);
  const keys = new Set(facts.map((fact) => factKey(fact, identity)));
  const preserves = (permutation: Permutation): boolean =>
    facts.every((fact) => keys.has(factKey(fact, permutation)));
  if (candidates) return [identity, ...candidates.slice(1).filter(preserves)];
  const distinctFacts = new Map(facts.map((fact) => [factKey(fact, identity), fact]));
  return searchAutomorphisms(identity.length, [...distinctFacts.values()], preserves);
}

/** Drawings are typed with rounded coordinates. */
const TOLERANCE = 0.03;

export function kindOfSymmetry({ points }: Layout, permutation: Permutation): Symmetry<unknown>['kind'] {
  const middle = (axis: 'x' | 'y'): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [middleX, middleY] = [middle('x'), middle('y')];
  const vectors = points.map(({ x, y }) => ({ x: x - middleX, y: y - middleY }));
  const spread = vectors.reduce((sum, { x, y }) => sum + x * x + y * y, 0);
  // As complex numbers, a rotation is z ↦ uz and a reflection z ↦ u·conj(z). The sum below has the
  // length of `spread` exactly when one such u fits every point.
  const fits = (sense: number): boolean => {
    let [real, imaginary] = [0, 0];
    vectors.forEach(({ x, y }, point) => {
      const image = vectors[permutation[point]];
      real += image.x * x + sense * image.y * y;
      imaginary += image.y * x - sense * image.x * y;
    });
    return Math.hypot(real, imaginary) >= spread * (1 - TOLERANCE ** 2);
  };
  return fits(1) ? 'rotation' : fits(-1) ? 'reflection' : 'other';
}
