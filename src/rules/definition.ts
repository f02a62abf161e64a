// A parsed rules file as a game definition.
import type { GameDefinition } from '../core/definition.ts';
import type { Game } from '../core/game.ts';
import type { Option, Settings } from '../core/options.ts';
import { plainSpelling } from '../text/spelling.ts';
import { clause } from '../text/words.ts';
import { lazily } from '../program/geometry.ts';
import { compileRuleset } from './language/compile-ruleset.ts';
import { dropOf } from './language/players.ts';
import { programHalf } from './program-half.ts';
import { checkTokens, saysOnlyTokens } from './tokens/checks.ts';
import { makeTokenGame } from './tokens/game.ts';
import { tokenView } from './tokens/view.ts';
import type { Ruleset } from './ruleset.ts';
import { dataOf, keysInOrder, type RulesDocument, type Tree } from './language/document.ts';
import { RulesFault, type KeyOrder } from './language/fault.ts';
import { compileOptions } from './language/options.ts';
import { describeRules } from './language/prose.ts';
import { FORMAT, headSchema, rulesSchema } from './language/schema.ts';
import { substitute } from './language/substitute.ts';
import { validate } from './language/validate.ts';
import { startOf } from '../spaces/tokens/position.ts';
import { GoalChecker } from '../spaces/tokens/goals.ts';

/** Reads the data of a tree, and gives any fault in it a line and a column. */
function withPlaces<Result>(
  document: RulesDocument,
  tree: Tree,
  read: (data: unknown, keysAt: KeyOrder) => Result,
): Result {
  try {
    return read(dataOf(tree), (path) => keysInOrder(tree, path));
  } catch (error) {
    throw error instanceof RulesFault ? document.errorOf(tree, error) : error;
  }
}

function readHead(document: RulesDocument): { title?: string | number; about?: string; options: Option[] } {
  const { tree } = document;
  if (tree.kind !== 'map')
    throw document.errorAt(
      tree.offset,
      'a rules file is made of keys with values, such as "board: { grid: 3 }".',
    );
  const entries = tree.entries.filter(({ key }) => Object.hasOwn(headSchema.shape, plainSpelling(key)));
  return withPlaces(document, substitute(document, { ...tree, entries }, [], {}), (data, keysAt) => {
    const { format } = data as { format?: unknown };
    if (typeof format === 'number' && format > FORMAT) {
      throw new RulesFault(
        ['format'],
        `the file is in format ${format}, and this version of Retrosolve reads up to ${FORMAT}. Upgrade Retrosolve.`,
      );
    }
    const { name, about, options } = validate(headSchema, data);
    return { title: name, about, options: compileOptions(options ?? {}, keysAt) };
  });
}

function gameOf(rules: Ruleset, names: Pick<Game, 'name' | 'title' | 'options'>): Game {
  const { file, players } = rules;
  const view = tokenView(rules);
  const held = view && file.setup && new GoalChecker(view).impossibleGoal(startOf(view));
  if ((!view || held || file.shared) && saysOnlyTokens(file)) {
    checkTokens(rules);
    if (held)
      throw new RulesFault(
        ['setup'],
        `${clause(players[0], 'starts')} with ${held.phrase}, so the game is over before it begins.`,
      );
  }
  if (view && !held) {
    const hasMoves = view.sides.some(({ movements }) => movements.length > 0);
    return makeTokenGame(
      view,
      rules,
      lazily(() => programHalf().lowered(rules)),
      { ...names, players, rules: describeRules(rules, hasMoves) },
    );
  }
  if ([dropOf(file).dictated ?? []].flat().length > 0)
    throw new RulesFault(
      ['drop', 'dictated'],
      'drops can be dictated only in a game of identical tokens that capture by mills alone.',
      true,
    );
  const { lowered, makePieceGame } = programHalf();
  const whole = lowered(rules);
  return makePieceGame(whole, { ...names, players, rules: describeRules(rules, !whole.facts.mustEnd()) });
}

export function definitionOf(document: RulesDocument, name: string): GameDefinition {
  const { options, about = '', ...head } = readHead(document);
  const title = String(head.title ?? name.replace(/^.*[\\/]|\.\w+$/g, ''));
  const create = (settings: Settings): Game =>
    withPlaces(document, substitute(document, document.tree, options, settings), (data, keysAt) =>
      gameOf(compileRuleset(validate(rulesSchema, data), settings, keysAt), {
        name,
        title,
        options: settings,
      }),
    );
  return { name, title, summary: about, options, create };
}
