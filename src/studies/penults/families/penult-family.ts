// The penults of an impartial placement game as one family.
//
// Call a position quiet if it is not over and no move wins at once. From a quiet position, a move leads to
// another quiet one, to a draw, or to a position that the opponent has won or wins at once. So the penults are
// the quiet positions that have no quiet or drawn successor. Nothing here needs the goals to be monotone.
import type { Goal, Pattern, PlacementRules } from '../../../core/placement.ts';
import { GROWTH } from './budget.ts';
import { connectionFamily } from './connections.ts';
import { ALL, NONE, type Family, type Forest } from './forest.ts';
import { widthsOfLongPatterns, type PointOrder } from './order.ts';

interface Building {
  readonly forest: Forest;
  readonly rules: PlacementRules;
  readonly order: PointOrder;
}

/** The finished positions, by their value for the player to move. Parts are cheaper to handle than their union. */
interface Endings {
  readonly loss: Family[];
  readonly win: Family[];
  readonly draw: Family[];
}

function patternFamily({ forest, order }: Building, { own, enemy, empty }: Pattern): Family {
  return order.pointAt.reduceRight(
    (below, point, level) =>
      forest.layers[level].node(own.includes(point) ? NONE : below, empty.includes(point) ? NONE : below),
    enemy.length === 0 ? ALL : NONE,
  );
}

/** The sets of fewer than `than` tokens. */
function fewerFamily({ forest }: Building, than: number): Family {
  if (than > forest.layers.length) return ALL;
  // Item k is the family of the sets of fewer than k tokens on the levels below.
  let below = Array.from({ length: than + 1 }, (_, k): Family => (k === 0 ? NONE : ALL));
  for (const layer of forest.layers.toReversed())
    below = below.map((without, k) => layer.node(without, below[k - 1] ?? NONE));
  return below[than];
}

/** Joins neighbours in pairs, which keeps the intermediate families small. */
async function unionOf(forest: Forest, parts: readonly Family[], isGoal = false): Promise<Family> {
  if (parts.length <= 1) return parts[0] ?? NONE;
  const half = parts.length >> 1;
  const first = await unionOf(forest, parts.slice(0, half), isGoal);
  const second = await unionOf(forest, parts.slice(half), isGoal);
  await forest.tick('joining goals', 0);
  const union = forest.union(first, second);
  if (isGoal)
    forest.budget.forecast(
      forest.nodesOf(union).map(({ length }) => length),
      GROWTH.single,
    );
  return union;
}

async function goalParts(building: Building, goal: Goal): Promise<Family[]> {
  const { forest, rules, order } = building;
  // Tokens in hand count too, and none is ever captured.
  if (goal.kind === 'fewer') return [rules.setup.length + rules.hand < goal.than ? ALL : NONE];
  if (goal.kind === 'patterns') {
    const parts = goal.patterns.map((pattern) => patternFamily(building, pattern));
    return [await unionOf(forest, parts, true)];
  }
  const parts = [];
  for (const connection of goal.connections)
    parts.push(await connectionFamily(forest, connection, rules, order));
  return parts;
}

/** Under gravity, the sets in which some token has nothing under it. */
function floatingFamily(building: Building): Promise<Family> {
  const { gravity, layout } = building.rules;
  const width = layout.grid?.width ?? 0;
  const upper = gravity ? [...layout.points.keys()].slice(0, -width) : [];
  const parts = upper.map((point) =>
    patternFamily(building, { own: [point], enemy: [], empty: [point + width] }),
  );
  return unionOf(building.forest, parts);
}

async function endingsOf(building: Building, full: Family): Promise<Endings> {
  const { forest, rules } = building;
  const endings: Endings = { loss: [], win: [], draw: [] };
  const without = (family: Family, parts: readonly Family[]): Family =>
    parts.reduce((rest, part) => forest.difference(rest, part), family);
  for (const goal of rules.goals) {
    // The holder of a goal is the player who has just moved, and an earlier goal overrules a later one.
    const [same, other] = goal.result === 'win' ? [endings.loss, endings.win] : [endings.win, endings.loss];
    for (const part of await goalParts(building, goal)) same.push(without(part, other));
  }
  const stuck = without(full, [...endings.loss, ...endings.win]);
  if (stuck !== NONE) endings[rules.stuck].push(stuck);
  return endings;
}

/** The penults among the positions before the first drop, from which banned points cannot be played. */
async function openingPenults(
  building: Building,
  opening: Family,
  legal: Family,
  quiet: Family,
  { loss, win, draw }: Endings,
): Promise<Family> {
  const { forest, rules, order } = building;
  const banned = rules.firstDropBan.map((point) => order.levelOf[point]);
  const second = forest.intersection(legal, fewerFamily(building, rules.setup.length + 2));
  const leadingTo = (family: Family): Promise<Family> =>
    forest.oneShort(forest.intersection(second, family), 'opening', banned);
  const escapes = await leadingTo(await unionOf(forest, [quiet, ...loss, ...draw]));
  const others = await unionOf(forest, [escapes, ...loss, ...win, ...draw]);
  return forest.difference(forest.intersection(opening, await leadingTo(ALL)), others);
}

export async function penultFamily(
  forest: Forest,
  rules: PlacementRules,
  order: PointOrder,
): Promise<Family> {
  forest.budget.forecast(widthsOfLongPatterns(rules, order), 1);
  const building = { forest, rules, order };
  const { setup, hand } = rules;
  const [least, most] = [setup.length, setup.length + hand];
  const withinStock = forest.difference(fewerFamily(building, most + 1), fewerFamily(building, least));
  const legal = forest.difference(withinStock, await floatingFamily(building));
  const endings = await endingsOf(building, forest.difference(legal, fewerFamily(building, most)));

  const noisy = [...endings.win, ...endings.draw];
  for (const part of endings.loss)
    noisy.push(
      forest.union(part, await forest.oneShort(forest.intersection(legal, part), 'finding threats')),
    );
  const quiet = forest.difference(legal, await unionOf(forest, noisy));
  const drawing = await forest.oneShort(await unionOf(forest, endings.draw), 'finding draws');
  const penults = forest.difference(await forest.maximal(quiet, 'finding penults'), drawing);
  if (rules.firstDropBan.length === 0) return penults;

  const opening = forest.intersection(legal, fewerFamily(building, least + 1));
  return forest.union(
    forest.difference(penults, opening),
    await openingPenults(building, opening, legal, quiet, endings),
  );
}
