// Mistakes in a file that speaks only of identical tokens. Where a file has other words, the same keys can make sense.
import { plainSpelling } from '../../text/spelling.ts';
import { fullHands } from '../language/compile-ruleset.ts';
import { RulesFault, type Path } from '../language/fault.ts';
import { dropOf, playersOf } from '../language/players.ts';
import { PIECE_KEYS, isRegion, type RulesFile } from '../language/schema.ts';
import { hasRelativeWord } from '../language/views.ts';
import type { Ruleset } from '../ruleset.ts';

export function saysOnlyTokens(file: RulesFile): boolean {
  const { board, setup, drop, move, goals, mills } = file;
  const uses = (field: object | undefined, keys: readonly string[]): boolean =>
    [field ?? []]
      .flat()
      .some((item) =>
        Object.entries(item).some(
          ([key, value]) => keys.includes(key) && (value !== false || key === 'opening'),
        ),
      );
  const players = playersOf(file).map(plainSpelling);
  const placings = typeof setup === 'object' && !Array.isArray(setup) ? Object.entries(setup) : [];
  return !(
    uses(file, PIECE_KEYS.file) ||
    uses(board, PIECE_KEYS.board) ||
    uses(move, PIECE_KEYS.move) ||
    uses(goals, PIECE_KEYS.goal) ||
    [move ?? []]
      .flat()
      .some(
        ({ leap = [], touching = 'own' }) => !Array.isArray(leap) || !/^(own|enemy)$/i.test(String(touching)),
      ) ||
    typeof setup === 'string' ||
    placings.some(
      ([key, placing]) =>
        !isRegion(placing) || (['both', 'empty', 'token'].includes(key) && !players.includes(key)),
    ) ||
    ((board.points ?? board.star ?? board.dots) === undefined &&
      hasRelativeWord([placings.map(([, placing]) => placing), drop, move, goals, mills]))
  );
}

export function checkTokens(rules: Ruleset): void {
  const {
    file,
    layout: { grid },
    start: { stacks, hands },
  } = rules;
  const { tokens, gravity, dictated = [] } = dropOf(file);
  const changesTokens = [file.move ?? [], file.mills ?? []].flat().length > 0;
  const refuse = (path: Path, reason: string): never => {
    throw new RulesFault(path, reason, true);
  };
  if (tokens === 'unlimited' && changesTokens)
    refuse(['drop'], 'with moves or mills, the tokens to drop must be limited. Give their number.');
  if (gravity && changesTokens)
    refuse(
      ['drop', 'gravity'],
      'under gravity tokens stay where they fall, so there can be no moves or mills.',
    );
  if (
    gravity &&
    grid &&
    stacks.some(({ length }, point) => length > 0 && stacks[point + grid.width]?.length === 0)
  )
    refuse(['setup'], 'under gravity no token can start above an empty cell.');
  if (file.shared && file.mills) refuse(['mills'], 'with shared tokens there is no enemy token to remove.');
  if (file.shared && [dictated].flat().length > 0)
    refuse(['drop', 'dictated'], 'drops of shared tokens cannot be dictated.');
  const [held, room] = [hands, fullHands(stacks, rules)].map((counts) => counts.reduce((a, b) => a + b));
  if (held > room && !file.mills)
    throw new RulesFault(['drop', 'tokens'], `${held} tokens cannot be dropped on ${room} empty points.`);
}
