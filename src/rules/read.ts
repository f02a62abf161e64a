// The text of a rules file as a game definition.
import type { GameDefinition } from '../core/definition.ts';
import type { Game } from '../core/game.ts';
import type { Option, Settings } from '../core/options.ts';
import { plainSpelling } from '../text/spelling.ts';
import { clause } from '../text/words.ts';
import { tokensAsPieces, withRuleset } from './compilable.ts';
import { makeGame } from './game.ts';
import { compileRuleset, needsPieces } from './language/compile-ruleset.ts';
import { describePieceRules } from './language/piece-prose.ts';
import { makePieceGame } from './pieces/game.ts';
import { canRepeat } from './pieces/material.ts';
import { compileRules, dropOf } from './language/compile.ts';
import {
  dataOf,
  keysInOrder,
  offsetOf,
  readDocument,
  type RulesDocument,
  type Tree,
} from './language/document.ts';
import { RulesFault, type KeyOrder } from './language/fault.ts';
import { compileOptions } from './language/options.ts';
import { describeRules } from './language/prose.ts';
import { FORMAT, headSchema, rulesSchema, type RulesFile } from './language/schema.ts';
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
    throw error instanceof RulesFault ? document.errorAt(offsetOf(tree, error), error.message) : error;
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

type Head = Pick<Game, 'name' | 'title' | 'options'>;

function tokenGame(file: RulesFile, keysAt: KeyOrder, head: Head): Game {
  const compiled = compileRules(file, keysAt);
  const { rules, players } = compiled;
  const held = file.setup && new GoalChecker(rules).impossibleGoal(startOf(rules));
  if (held)
    throw new RulesFault(
      ['setup'],
      `${clause(players[0], 'starts')} with ${held.phrase}, so the game is over before it begins.`,
    );
  const game = makeGame(rules, { ...head, players, rules: describeRules(file, compiled) });
  // The goal `fewer` counts the tokens in hand, so it needs their number even where it is not given.
  const hands = rules.sides.map(({ hand }) => hand);
  const isCounted = rules.sides[0].goals.concat(rules.sides[1].goals).some(({ kind }) => kind === 'fewer');
  const counted = isCounted
    ? { ...file, drop: { ...dropOf(file), tokens: rules.shared ? hands[0] : hands } }
    : file;
  return withRuleset(game, () => tokensAsPieces(rules, compileRuleset(counted, keysAt).rules));
}

function pieceGame(file: RulesFile, keysAt: KeyOrder, head: Head): Game {
  const compiled = compileRuleset(file, keysAt);
  const { rules, players } = compiled;
  const game = makePieceGame(rules, {
    ...head,
    players,
    rules: describePieceRules(file, compiled, canRepeat(rules)),
  });
  return withRuleset(game, () => ({ rules, translate: (position) => position }));
}

/**
 * The game of a rules file, in YAML or JSON. `name` is what errors call the file. Mistakes are
 * `InputError`s with a line and a column; those below the options show when a variant is made.
 */
export function readRules(contents: string | Uint8Array, name = 'rules'): GameDefinition {
  const document = readDocument(contents, name);
  const { options, about = '', ...head } = readHead(document);
  const title = String(head.title ?? name.replace(/^.*[\\/]|\.\w+$/g, ''));
  const create = (settings: Settings): Game =>
    withPlaces(document, substitute(document, document.tree, options, settings), (data, keysAt) => {
      const file = validate(rulesSchema, data);
      return (needsPieces(file) ? pieceGame : tokenGame)(file, keysAt, { name, title, options: settings });
    });
  return { name, title, summary: about, options, create };
}
