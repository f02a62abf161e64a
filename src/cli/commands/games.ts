import { splitGameName, variantOf, type GameDefinition } from '../../core/definition.ts';
import type { Game } from '../../core/game.ts';
import { describeSettings, type Option } from '../../core/options.ts';
import { builtInNames } from '../../games/catalogue.ts';
import { loadDefinition } from '../../node/load-game.ts';
import { withFullStop, wrapped } from '../../text/words.ts';
import { keyedBoardLines } from '../board-text.ts';
import { glossary } from '../columns.ts';
import type { CommandSpec, FlagsOf } from '../command.ts';
import { print, printJson, styled, terminalWidth } from '../output.ts';
import { variantTitle } from '../report.ts';

/** Longer lines are hard to read. */
const MAX_COLUMNS = 100;

function entryOf({ name, title, summary, options }: GameDefinition): object {
  return { name, title, summary, options };
}

async function listGames({ json }: FlagsOf<{}>): Promise<void> {
  const definitions = await Promise.all(builtInNames().map(loadDefinition));
  if (json) return printJson({ games: definitions.map(entryOf) });
  const entries = definitions.map(({ name, summary }) => [styled('bold', name), summary]);
  print(...glossary(entries, terminalWidth()));
  print('', '"retrosolve games GAME" shows the rules and options of one.');
}

function optionEntry(option: Option): string[] {
  const about = option.about ? [withFullStop(option.about[0].toUpperCase() + option.about.slice(1))] : [];
  const setting = `  ${styled('bold', option.name)}=${option.default}`;
  return option.kind === 'text' && option.about
    ? [setting, ...about]
    : [setting, ...about, `Takes ${describeSettings(option)}.`];
}

function notationOf<P>(game: Game<P>): string[] {
  const { start, notation } = game;
  const moves = game.moves(start).slice(0, 1);
  return [
    `The start is written "${notation.format(start)}".`,
    ...moves.map((to) => `A first move is written "${notation.formatMove(start, to)}".`),
  ];
}

async function showGame(text: string, { json }: FlagsOf<{}>): Promise<void> {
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
  const width = Math.min(MAX_COLUMNS, terminalWidth());
  print(
    variantTitle(game),
    ...(definition.summary ? wrapped(definition.summary, width) : []),
    '',
    ...keyedBoardLines(game, game.start),
    '',
  );
  print(...[...rules, ...notationOf(game)].flatMap((sentence) => wrapped(sentence, width)));
  if (definition.options.length > 0)
    print('', 'Options, with their defaults:', ...glossary(definition.options.map(optionEntry), width));
}

export const command: CommandSpec = {
  usage: 'games [game]',
  description: "List the built-in games, or show one game's rules and options.",
  examples: ['games', 'games teeko'],
  flags: {},
  run: (game: string | undefined, flags: FlagsOf<{}>) =>
    game === undefined ? listGames(flags) : showGame(game, flags),
};
