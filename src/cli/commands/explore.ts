import { basename } from 'node:path';
import { splitGameName } from '../../core/definition.ts';
import { loadGame } from '../../node/load-game.ts';
import { gameDirectory, tableDirectory } from '../../node/machine.ts';
import { counted } from '../../text/words.ts';
import { formatLink } from '../../web/link.ts';
import { parsed, textual, wholeNumber, type CommandSpec, type FlagsOf } from '../command.ts';
import { TABLES_FLAG } from '../flags.ts';
import { print, printJson, styled } from '../output.ts';

function queryFor(text: string | undefined): string {
  if (text === undefined) return '';
  const { name, options } = splitGameName(text);
  return formatLink({ game: basename(name) + (options && `:${options}`) });
}

const FLAGS = {
  export: textual('<dir>', "write a static site, with the game and the game's stored tiers"),
  port: parsed('<n>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65_535), {
    conflicts: 'export',
  }),
  games: textual(
    '<dir>',
    'where the games that you design are kept (default: RETROSOLVE_GAMES, or the data directory)',
    {
      conflicts: 'export',
    },
  ),
  ...TABLES_FLAG,
};

type ExploreFlags = FlagsOf<typeof FLAGS>;

async function run(text: string | undefined, flags: ExploreFlags): Promise<void> {
  const game = text === undefined ? undefined : await loadGame(text);
  const tables = tableDirectory(flags.tables);
  if (flags.export === undefined) {
    const { serve } = await import('./explore/server.ts');
    const games = gameDirectory(flags.games);
    const url = (await serve({ game: game?.name, tables, games }, flags.port)) + queryFor(text);
    if (flags.json) return printJson({ url });
    return print(
      `The explorer is at ${styled('bold', url)}`,
      `The games that you design are kept in ${games}`,
      'Ctrl-C stops it.',
    );
  }
  const { exportSite } = await import('./explore/export.ts');
  const tiers = await exportSite(flags.export, game, tables);
  const page = `index.html${queryFor(text)}`;
  if (flags.json) return printJson({ directory: flags.export, page, tiers });
  const extra = tiers === 0 ? '' : `, with ${counted(tiers, 'stored tier')}`;
  print(
    `Wrote the explorer to ${flags.export}${extra}.`,
    `Put that folder on any web server, and open ${page}`,
  );
}

export const command: CommandSpec = {
  usage: 'explore [game]',
  description:
    'Serve the explorer to a browser on this machine, with the stored tables; or write it out as a static site.',
  examples: ['explore', 'explore ./mine.yaml', 'explore --export site'],
  flags: FLAGS,
  run,
};
