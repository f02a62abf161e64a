// A material is the types that White and Black have beside their kings.
import type { KingRules } from './rules.ts';

/** Each list is in ascending order. */
export type Material = readonly [readonly number[], readonly number[]];

export function materialOf(rules: KingRules, types: readonly number[]): Material {
  const ofColour = (colour: number): number[] =>
    types.filter((type) => rules.typeOf(type).colour === colour).sort((a, b) => a - b);
  return [ofColour(0), ofColour(1)];
}

export function swapMaterial(rules: KingRules, material: Material): Material {
  return materialOf(
    rules,
    material.flat().map((type) => rules.typeOf(type).counterpart),
  );
}

/** Such as "KRPvKR". */
export function nameOf(rules: KingRules, material: Material): string {
  const letterOf = (type: number): string => rules.typeOf(type).letter;
  return material.map((types, colour) => [rules.kings[colour], ...types].map(letterOf).join('')).join('v');
}

/** Whether the colours are alike, and Black has more men, or as many and the stronger one where they first differ. */
export function isBlackStronger(rules: KingRules, material: Material): boolean {
  if (rules.colourSwap === undefined) return false;
  const [white] = material;
  const [black] = swapMaterial(rules, material);
  if (white.length !== black.length) return black.length > white.length;
  const at = white.findIndex((type, i) => type !== black[i]);
  return at >= 0 && black[at] < white[at];
}

/** What one move can make of a material, by a capture, a promotion or both. Some come more than once. */
export function materialsAfter(rules: KingRules, material: Material): Material[] {
  return material.flatMap((own, colour) => {
    const other = material[1 - colour];
    const promoted = own.flatMap((type, i) => {
      const { promotions, promotionTargets: targets } = rules.typeOf(type);
      return promotions.map((promotion) => ({ types: own.with(i, promotion), targets }));
    });
    const after = promoted.map(({ types }) => [...types, ...other]);
    other.forEach((victim, i) => {
      const { points } = rules.typeOf(victim);
      const captors = promoted.filter(({ targets }) => targets.some((point) => points.includes(point)));
      for (const types of [own, ...captors.map((one) => one.types)])
        after.push([...types, ...other.toSpliced(i, 1)]);
    });
    return after.map((types) => materialOf(rules, types));
  });
}

/** The kings, these types, and all that they can become. */
export function typesReached(rules: KingRules, types: readonly number[]): number[] {
  const reached = new Set([...rules.kings, ...types]);
  for (const type of reached) for (const promotion of rules.typeOf(type).promotions) reached.add(promotion);
  return [...reached];
}
