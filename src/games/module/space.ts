// The space of a game whose author gave a dense index. Where positions say whose turn it is, a tier holds
// the author's numbers twice: first with the first player to move, then with the second.
import { InputError } from '../../core/errors.ts';
import { inSolvingOrder, type Section, type Space, type Tier } from '../../core/space.ts';
import type { Player } from '../../core/value.ts';
import { didYouMean } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import type { GameDescription, TierDescription } from './description.ts';

const ONLY_TIER = 'all';

function cycleAmong<P>(tiers: readonly Tier<P>[]): string | undefined {
  const solved = new Set<Tier<P>>();
  for (const tier of inSolvingOrder(tiers)) {
    const later = tier.dependencies().find((dependency) => !solved.has(dependency));
    if (later)
      return `tiers ${quoted(tier.name)} and ${quoted(later.name)} lead to each other, so they must be one tier.`;
    solved.add(tier);
  }
  return undefined;
}

export function describedSpace<P>(
  description: GameDescription<P>,
  name: string,
  identity: string | undefined,
): Space<P> | undefined {
  const { index: whole, turn, tierOf } = description;
  const parts: readonly TierDescription<P>[] | undefined = whole
    ? [{ ...whole, name: ONLY_TIER }]
    : description.tiers;
  if (!parts) return undefined;

  function tierNamed(tierName: string): Tier<P> {
    const tier = tiers.get(tierName)?.tier;
    if (tier) return tier;
    const hint = didYouMean(tierName, [...tiers.keys()]);
    throw new InputError('bad-module', `there is no tier ${quoted(tierName)}.${hint}`, {
      file: name,
    });
  }

  function makeTier(part: TierDescription<P>): Tier<P> {
    return {
      name: part.name,
      size: turn ? 2 * part.size : part.size,
      definition: () => identity && `indexed 1\n${part.name}\n${identity}`,
      dependencies: () => (part.leadsTo ?? []).filter((next) => next !== part.name).map(tierNamed),
      indexOf: (position) => part.indexOf(position) + (turn?.(position) ? part.size : 0),
      positionAt(index) {
        const side = index < part.size ? 0 : 1;
        const position = part.positionAt(index - side * part.size, side);
        return position === undefined || (turn && turn(position) !== side) ? undefined : position;
      },
    };
  }

  function makeSection(part: TierDescription<P>, side: Player | undefined): Section<P> {
    const tier = tierNamed(part.name);
    const begin = side ? part.size : 0;
    const positionAt = (index: number): P => tier.positionAt(index)!;
    const classSize = (index: number): number => (tier.indexOf(positionAt(index)) === index ? 1 : 0);
    return { tier, begin, end: begin + part.size, side, phase: part.phase ?? 'move', positionAt, classSize };
  }

  const tiers = new Map(parts.map((part) => [part.name, { part, tier: makeTier(part) }]));
  const sides = turn ? ([0, 1] as const) : [undefined];
  const sections = parts.flatMap((part) => sides.map((side) => makeSection(part, side)));
  const fault =
    tiers.size < parts.length ? 'two tiers have one name.' : cycleAmong(sections.map(({ tier }) => tier));
  if (fault) throw new InputError('bad-module', fault, { file: name });
  const only = whole && tiers.get(ONLY_TIER);
  return {
    bySymmetry: false,
    sections: () => sections,
    tierOf(position) {
      const home = only ?? tiers.get(tierOf!(position));
      const index = home?.part.indexOf(position) ?? -1;
      return Number.isInteger(index) && index >= 0 && index < home!.part.size ? home!.tier : undefined;
    },
  };
}
