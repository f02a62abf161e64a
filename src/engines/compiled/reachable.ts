// Which members of each class play can reach. A class is closed under every symmetry and under the exchange of colours,
// and what play reaches only under the symmetries that fix the start. So the game is searched again with just those.
import { InputError } from '../../core/errors.ts';
import { symmetriesFixingStart, type Game } from '../../core/game.ts';
import { allocateSymbols, type Section, type Space, type Symbols } from '../../core/space.ts';
import { makeTick } from '../../core/supervision.ts';
import type { Reachable } from '../../core/table.ts';
import type { PiecePosition } from '../../rules/pieces/ruleset.ts';
import { CompiledRules } from './compiled-rules.ts';
import { Discovery, type DiscoveryOptions } from './discovery.ts';
import { KeyTier, firstPlayersKeys } from './key-tier.ts';

const KEYS_PER_TICK = 2 ** 15;

export async function exactlyReachable(
  game: Game<PiecePosition>,
  space: Space<PiecePosition> & { readonly rules: CompiledRules },
  options: DiscoveryOptions,
): Promise<Reachable<PiecePosition>> {
  if (space.coverage === 'undecided')
    throw new InputError(
      'too-large',
      `the table of ${game.title} leaves out the positions that are decided at once, so those that play reaches cannot be counted.`,
    );
  const wide = space.rules;
  const symmetries = symmetriesFixingStart(game).map(({ points }) => points!);
  const narrow = new CompiledRules({ ...wide.program.rules, symmetries }, false);
  const discovery = (await Discovery.run(
    narrow,
    { title: game.title, root: narrow.keyOf(game.start).slice(), coverage: 'reachable' },
    options,
  ))!;
  const tiers = discovery.levels.map(
    (level) => new KeyTier(narrow, '', level.level, discovery.keysOf(level)),
  );
  const sections = space.sections();
  const members = new Map<Section<PiecePosition>, Symbols>(
    sections.map((section) => [
      section,
      allocateSymbols(game.symmetries.length + 1, section.end - section.begin),
    ]),
  );
  const tick = makeTick(options);
  for (const [done, { keys, level, size }] of tiers.entries()) {
    const ofLevel = sections.filter(({ tier }) => (tier as KeyTier).level === level);
    const sides = [0, 1].map((player) => ofLevel.find(({ side = 0 }) => side === player)!);
    const [counts, split] = [sides.map((section) => members.get(section)!), firstPlayersKeys(narrow, keys)];
    for (let index = 0; index < size; index++) {
      if (index % KEYS_PER_TICK === 0)
        await tick('sorting them into classes', (done + index / size) / tiers.length);
      const side = index < split ? 0 : 1;
      const { tier, begin } = sides[side];
      counts[side][(tier as KeyTier).find(wide.keyOfState(narrow.stateAt(keys, index))) - begin] +=
        narrow.classSize(keys, index);
    }
  }
  function includes(position: PiecePosition): boolean {
    const key = narrow.keyOf(position);
    const level = narrow.levelOf(key);
    return tiers.some((tier) => tier.level === level && tier.find(key) >= 0);
  }
  return { classesOf: (section) => members.get(section)!, includes };
}
