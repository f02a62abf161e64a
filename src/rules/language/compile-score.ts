// Whether a rules file is played for points or with piles of seeds, and what does not go with those.
import { MAX_PILES, MAX_SEEDS } from '../../program/limits.ts';
import { allActions, type Ruleset, type Written } from '../ruleset.ts';
import { RulesFault, itemsAt, type Path } from './fault.ts';
import type { ConsequenceField } from './schema.ts';

type Unscored = Omit<Ruleset, 'score'>;

function refuse(path: Path, reason: string): never {
  throw new RulesFault(path, reason, true);
}

/** Every action and every item of `effects`. */
function changesIn(rules: Unscored): Written<ConsequenceField>[] {
  const actions = allActions(rules);
  const items = [
    ...actions.flatMap(({ field, path }) => itemsAt(field.effects, [...path, 'effects'])),
    ...itemsAt(rules.file.effects, ['effects']),
  ];
  return [...actions, ...items.map(([field, path]) => ({ field, path }))];
}

/** The seeds on each point at the start. */
export function startingPiles({ file: { piles = 0 }, layout, inPlay }: Unscored): number[] {
  return layout.points.map((_, point) =>
    !inPlay.has(point) ? 0 : Array.isArray(piles) ? piles[point] : piles,
  );
}

function checkPiles(rules: Unscored): void {
  const { file, layout, inPlay } = rules;
  const actions = allActions(rules);
  if (file.piles === undefined) {
    const needs = 'needs piles of seeds. Give the board some, as in "piles: 4".';
    for (const { way, path } of actions) if (way === 'sow') refuse([...path, 'sow'], `sow ${needs}`);
    for (const { field, path } of changesIn(rules))
      if (field.bank !== undefined) refuse([...path, 'bank'], `bank ${needs}`);
    return;
  }
  for (const key of ['pieces', 'setup', 'drop', 'mills', 'stacks'] as const)
    if (file[key] !== undefined) refuse([key], `a game with piles has no pieces, so it takes no ${key}.`);
  for (const { way, path } of actions)
    if (way !== 'sow' && way !== 'pass') refuse(path, 'in a game with piles, a move is sow or pass.');
  for (const { field, path } of changesIn(rules))
    for (const key of ['capture', 'convert', 'place'] as const)
      if (field[key] !== undefined)
        refuse([...path, key], `${key} is for pieces. Seeds are taken with bank.`);
  if (inPlay.size > MAX_PILES)
    refuse(['piles'], `at most ${MAX_PILES} points have piles, not ${inPlay.size}.`);
  if (Array.isArray(file.piles) && file.piles.length !== layout.points.length)
    refuse(['piles'], `the board has ${layout.points.length} points, and the list has ${file.piles.length}.`);
  const total = startingPiles(rules).reduce((sum, seeds) => sum + seeds);
  if (total < 1 || total > MAX_SEEDS)
    refuse(['piles'], `a game has from 1 to ${MAX_SEEDS} seeds, not ${total}.`);
}

function checkScored({ file, kinds }: Unscored): void {
  const reasons = {
    goals: 'it is won by the score. Say when it ends with "score: { until: … }"',
    stuck: 'a player who cannot move ends it, and the score decides',
    shared: 'each player has a score. For pieces that nobody owns, say "neutral: true"',
    swap: 'a handicap evens it',
  };
  for (const [key, reason] of Object.entries(reasons))
    if (file[key as keyof typeof reasons]) refuse([key], `a game for points takes no ${key}: ${reason}.`);
  for (const { field, path } of kinds)
    if (field.royal) refuse([...path, 'royal'], 'a game for points has no royal pieces.');
  if (file.state?.score) refuse(['state', 'score'], 'the name "score" is taken. Call this something else.');
}

/** A file is played for points if it has the key `score`, or some rule banks any. */
export function scoreOf(rules: Unscored): Ruleset['score'] {
  checkPiles(rules);
  const actions = allActions(rules);
  const banks =
    changesIn(rules).some(({ field }) => (field.score ?? field.bank) !== undefined) ||
    actions.some(
      ({ field: { store, sow } }) => store || (Array.isArray(sow) && /\bstore\b/i.test(sow.join())),
    );
  if (banks || rules.file.score) {
    checkScored(rules);
    return { isBanked: banks || Boolean(rules.file.score?.handicap) };
  }
  for (const { field, path } of actions)
    if (field['extra-turn'] !== undefined)
      refuse(
        [...path, 'extra-turn'],
        'only a game for points has extra turns. Here, say what follows with then.',
      );
  return undefined;
}
