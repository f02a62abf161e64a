import type { Command } from 'commander';
import { splitGameName, variantOf, type GameDefinition } from '../../core/definition.ts';
import { describeSettings } from '../../core/options.ts';
import { builtInNames } from '../../games/catalogue.ts';
import { loadDefinition } from '../../node/load-game.ts';
import { boardLines } from '../board-text.ts';
import { alignColumns } from '../columns.ts';
import { addCommand, type JsonFlag } from '../flags.ts';
import { print, printJson, styled } from '../output.ts';
import { variantTitle } from '../value-text.ts';

function entryOf({ name, title, summary, options }: GameDefinition): object {
  return { name, title, summary, options };
}

async function listGames({ json }: JsonFlag): Promise<void> {
  const definitions = await Promise.all(builtInNames().map(loadDefinition));
  if (json) return printJson({ games: definitions.map(entryOf) });
  print(...alignColumns(definitions.map(({ name, summary }) => [styled('bold', name), summary])));
  print('', '"retrosolve games GAME" shows the rules and options of one.');
}

async function showGame(text: string, { json }: JsonFlag): Promise<void> {
  const { name, options } = splitGameName(text);
  const definition = await loadDefinition(name);
  const game = variantOf(definition, options);
  const [start, rules] = [game.notation.format(game.start), game.rules ?? []];
  if (json) {
    const { players, options: settings, symmetries } = game;
    return printJson({
      ...entryOf(definition),
      settings,
      players,
      rules,
      start,
      symmetries: symmetries.length,
    });
  }
  print(variantTitle(game), definition.summary, '', ...boardLines(game, game.start), '');
  print(...rules, `The start is written "${start}".`);
  if (definition.options.length === 0) return;
  const rows = definition.options.map((option) => [
    `  ${styled('bold', option.name)}`,
    `${option.about ? `${option.about}: ` : ''}${describeSettings(option)}`,
    styled('dim', `[${option.default}]`),
  ]);
  print('', 'Options, with their defaults:', ...alignColumns(rows));
}

export function register(program: Command): void {
  addCommand(
    program,
    'games [game]',
    "List the built-in games, or show one game's rules and options.",
    'games',
    'games teeko',
  ).action((game: string | undefined, flags: JsonFlag) =>
    game === undefined ? listGames(flags) : showGame(game, flags),
  );
}
