// A whole game in the index by material: every arrangement of each material that its start can lead to.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { CompiledRules } from '../../compile/compiled-rules.ts';
import type { Game } from '../../core/game.ts';
import { valueOfUtility16 } from '../../core/ordering.ts';
import { inSolvingOrder, type Space, type SpaceCoverage, type Tier } from '../../core/space.ts';
import type { Value } from '../../core/value.ts';
import { lazily } from '../../program/geometry.ts';
import { hasGoals, type Position } from '../../program/program.ts';
import { materialOf, twinOf, type Material } from './material.ts';
import { RankedIndex } from './ranked-index.ts';
import { MaterialSpace } from './space.ts';
import { MaterialTier, type Place } from './tier.ts';
import type { MaterialTiers } from './tiers.ts';

/** So many arrangements of each class of the lead are looked at. Stored tables rest on what they show. */
const SAMPLES = 160;

/** It lacks the materials with which the game is always over, so it has all arrangements only if play leads to none. */
class WholeSpace extends MaterialSpace {
  readonly #coverage: () => SpaceCoverage;

  constructor(tiers: MaterialTiers, listed: readonly Material[]) {
    super(tiers, listed);
    const { transitions } = tiers;
    const canEnd = (material: Material): boolean =>
      transitions.after(material, Infinity)!.materials.some((next) => transitions.isOver(next));
    this.#coverage = lazily(() => (listed.some(canEnd) ? 'contested' : 'all'));
  }

  get coverage(): SpaceCoverage {
    return this.#coverage();
  }
}

/**
 * A game of one tier, without the placings of its lead that play only reaches once somebody has won or can win at once.
 * They are found by sampling, and the engine tests each move against them.
 */
class NarrowedSpace extends MaterialSpace {
  readonly coverage = 'contested';
  readonly #tier: MaterialTier;
  readonly #rules: CompiledRules;

  constructor(tiers: MaterialTiers, listed: readonly Material[], tier: MaterialTier, rules: CompiledRules) {
    super(tiers, listed);
    this.#tier = tier;
    this.#rules = rules;
  }

  protected override place(material: Material): Place | undefined {
    const place = super.place(material);
    return place?.tier.name === this.#tier.name ? { ...place, tier: this.#tier } : place;
  }

  override tierOf(position: Position): MaterialTier | undefined {
    const tier = super.tierOf(position);
    if (tier !== this.#tier) return tier;
    const index = tier.index as RankedIndex;
    return index.numbers[index.leadClassOf(tier.asKept(position))] >= 0 ? tier : undefined;
  }

  override evident(position: Position): Value | undefined {
    const utility = this.tierOf(position) ? 0 : this.#rules.evidentUtility(position);
    return utility === 0 ? undefined : valueOfUtility16(utility);
  }
}

/** The classes of the lead that a sample of moves leads to from the start's, without ending the game or allowing a win in one. */
function contestedClasses(
  game: Game<Position>,
  tier: MaterialTier,
  index: RankedIndex,
  rules: CompiledRules,
): number[] {
  const generator = xoroshiro128plus(1);
  const below = (count: number): number => (generator.next() >>> 0) % count;
  const found = new Set([index.leadClassOf(tier.asKept(game.start))]);
  const parts = index.parts.filter(({ row }) => row.size > 0);
  for (const number of found) {
    for (let sample = 0; sample < SAMPLES; sample++) {
      const { offset, row } = parts[below(parts.length)];
      const position = index.positionAt(offset + number * row.size + below(row.size));
      for (const next of position ? game.moves(position) : [])
        if (rules.evidentUtility(next) === 0) found.add(index.leadClassOf(tier.asKept(next)));
    }
  }
  return [...found].sort((a, b) => a - b);
}

/** Undefined if it is too large to index. Where that has fewer than `leastSize` indexes, none are left out. */
export function wholeSpaceOf(game: Game<Position>, leastSize: number): Space<Position> | undefined {
  const tiers = (game.endings?.() as MaterialSpace | undefined)?.tiers;
  const first = tiers?.place(materialOf(tiers.source.program, game.start))?.tier;
  if (!tiers || !first) return undefined;
  const { source } = tiers;
  const all = inSolvingOrder([first as Tier<Position>]) as MaterialTier[];
  const listed = all.flatMap(({ plan: { materials } }) =>
    source.facts.index().colourSwap
      ? [...materials, ...materials.map((one) => twinOf(source.program, one))]
      : materials,
  );
  const { index, name, plan } = first;
  if (
    all.length > 1 ||
    first.size < leastSize ||
    !hasGoals(source.program) ||
    !(index instanceof RankedIndex)
  )
    return new WholeSpace(tiers, listed);
  const rules = new CompiledRules(source);
  const leadClasses = contestedClasses(game, first, index, rules);
  if (leadClasses.length === index.classes.length) return new WholeSpace(tiers, listed);
  return new NarrowedSpace(tiers, listed, new MaterialTier(tiers, name, { ...plan, leadClasses }, []), rules);
}
