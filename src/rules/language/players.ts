// The players of a rules file, and the tokens that they drop.
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { RulesFault, type Path } from './fault.ts';
import type { DropField, RulesFile } from './schema.ts';

export type Players = readonly [string, string];

export function playersOf({ players, shared }: RulesFile): Players {
  const [first, second] = players ?? (shared ? ['First', 'Second'] : ['Black', 'White']);
  if (findSpelling(first, [second]) !== undefined)
    throw new RulesFault(['players'], 'the players need different names.');
  return [first, second];
}

export function playerAt(players: Players, name: string, path: Path, inKey = false): number {
  const index = [...players, 'first', 'second'].findIndex(
    (known) => findSpelling(name, [known]) !== undefined,
  );
  if (index >= 0) return index % 2;
  throw new RulesFault(
    path,
    `unknown player ${quoted(name)}.${didYouMean(name, players) || ` The players are ${listed(players)}.`}`,
    inKey,
  );
}

export function dropOf({ drop }: RulesFile): DropField {
  if (typeof drop === 'object' && !Array.isArray(drop))
    return { ...drop, tokens: drop.tokens ?? 'unlimited' };
  return { tokens: drop ?? 0 };
}
