// The space of a game whose author gave a dense index. Where positions say whose turn it is, a tier holds
// the author's numbers twice: first with the first player to move, then with the second.
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/game.ts';
import type { Section, Space, Tier } from '../../core/space.ts';
import { didYouMean } from '../../core/spelling.ts';
import { quoted } from '../../core/words.ts';
import type { GameDescription, TierDescription } from './description.ts';

const ONLY_TIER = 'all';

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
    const tier = tiers.get(tierName);
    if (tier) return tier;
    const hint = didYouMean(String(tierName), [...tiers.keys()]);
    throw new InputError('bad-module', `there is no tier ${quoted(String(tierName))}.${hint}`, {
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

  const tiers = new Map(parts.map((part) => [part.name, makeTier(part)]));
  const sides = turn ? ([0, 1] as const) : [undefined];
  const sections = parts.flatMap((part) => sides.map((side) => makeSection(part, side)));
  return {
    bySymmetry: false,
    tierOf: whole ? () => sections[0].tier : (position) => tierNamed(tierOf!(position)),
    sections: () => sections,
  };
}
