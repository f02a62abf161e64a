// Which permutations of the points preserve the rules.
import type { Permutation } from '../../core/diagram.ts';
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
