import { resolve } from 'node:path';
import { splitGameName } from '../../core/definition.ts';
import { InputError } from '../../core/errors.ts';
import { settingsText } from '../../core/options.ts';
import { loadGame } from '../../node/load-game.ts';
import { listTables, removeTables } from '../../node/tables.ts';
import type { ListedTable } from '../../store/inventory.ts';
import { didYouMean, plainSpelling } from '../../text/spelling.ts';
import { counted, formatBytes, formatCount, quoted } from '../../text/words.ts';
import { printable, tableLines } from '../columns.ts';
import { toggle, type CommandSpec, type FlagsOf } from '../command.ts';
import { TABLES_FLAG, warningPrinter } from '../flags.ts';
import { print, printJson, styled } from '../output.ts';

const DIGEST_SHOWN = 16;

function remark({ missing, manifest }: ListedTable): string {
  if (missing.length > 0) return styled('red', `${counted(missing.length, 'tier')} missing`);
  return manifest === null ? styled('dim', 'unfinished') : '';
}

function variantLines(tables: readonly ListedTable[]): string[] {
  const rows = tables.map((table) => [
    printable(table.game),
    printable(settingsText(table.options, ',')),
    formatCount(table.tiers.length),
    formatBytes(table.bytes),
    table.digest.slice(0, DIGEST_SHOWN),
    remark(table),
  ]);
  return tableLines([['Game', 'Options', 'Tiers', 'Size', 'Digest'], ...rows], 'llrr', 'bold');
}

function tierLines(tables: readonly ListedTable[]): string[] {
  return tables.flatMap((table, place) => {
    const rows = table.tiers.map((tier) =>
      [tier.name, formatCount(tier.positions), formatBytes(tier.bytes), tier.digest].map(printable),
    );
    const missing = table.missing.map((name) => [printable(name), '', '', styled('red', 'missing')]);
    const whole = ['all', '', formatBytes(table.bytes), table.digest];
    return [
      ...(place > 0 ? [''] : []),
      `${styled('bold', printable(table.game))} ${printable(settingsText(table.options, ','))}`.trimEnd(),
      ...tableLines([['Tier', 'Positions', 'Size', 'Digest'], ...rows, ...missing, whole], 'lrr', 'bold'),
    ];
  });
}

const SHORTEST_DIGEST = 8;

/**
 * A test for the tables that a user's text names. A game's name without options matches all its variants, even if its
 * file is gone. A prefix of a digest matches one table.
 */
async function chooserOf(text: string): Promise<(table: ListedTable) => boolean> {
  const { name, options } = splitGameName(text);
  const isNamed = ({ game }: ListedTable): boolean =>
    resolve(game) === resolve(name) || (!/[./\\]/.test(game) && game === plainSpelling(name));
  if (options === '')
    return (table) => isNamed(table) || (name.length >= SHORTEST_DIGEST && table.digest.startsWith(name));
  const settings = JSON.stringify((await loadGame(text)).options);
  return (table) => isNamed(table) && JSON.stringify(table.options) === settings;
}

const FLAGS = {
  ...TABLES_FLAG,
  tiers: toggle('list each tier, with its full digest'),
  remove: toggle("remove the game's tables, but for the tiers that others share"),
  all: toggle('with --remove: remove every table'),
};

type TablesFlags = FlagsOf<typeof FLAGS>;

async function list(game: string | undefined, flags: TablesFlags): Promise<void> {
  const inventory = await listTables(flags);
  const tables = game === undefined ? inventory.tables : inventory.tables.filter(await chooserOf(game));
  const warn = warningPrinter();
  for (const { message } of inventory.faults) warn(message);
  if (flags.json) return printJson({ ...inventory, tables });
  const { directory, bytes } = inventory;
  if (tables.length === 0) return print(`Nothing is stored ${game ? `for ${game} ` : ''}in ${directory}.`);
  print(...(flags.tiers ? tierLines(tables) : variantLines(tables)), '');
  print(
    `${counted(inventory.tables.length, 'table')} in ${directory}: ${formatBytes(bytes)}, shared tiers counted once.`,
  );
}

async function remove(game: string | undefined, flags: TablesFlags): Promise<void> {
  if ((game === undefined) !== (flags.all === true))
    throw new InputError('bad-argument', '--remove takes either a game or --all.');
  const isChosen = game === undefined ? () => true : await chooserOf(game);
  const { tables, directory } = await listTables(flags);
  if (game !== undefined && !tables.some(isChosen)) {
    const hint = didYouMean(
      game,
      tables.map((table) => table.game).filter((name) => name !== splitGameName(game).name),
    );
    throw new InputError('bad-argument', `nothing is stored for ${quoted(game)} in ${directory}.${hint}`);
  }
  const removed = await removeTables(isChosen, flags);
  if (flags.json) printJson(removed);
  else
    print(
      `Removed ${counted(removed.tables.length, 'table')}: ${counted(removed.files, 'file')}, ${formatBytes(removed.bytes)}.`,
    );
}

export const command: CommandSpec = {
  usage: 'tables [game]',
  description:
    'List the stored tables, or remove some. A game without options stands for all its variants, and a digest for one.',
  examples: ['tables', 'tables teeko:goals=58 --tiers', 'tables --remove teeko'],
  flags: FLAGS,
  run: (game: string | undefined, flags: TablesFlags) => (flags.remove ? remove : list)(game, flags),
};
