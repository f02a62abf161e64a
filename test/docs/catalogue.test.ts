// The tables of the manual that list games and commands.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { buildProgram } from '../../src/cli/main.ts';
import { formatCount } from '../../src/text/words.ts';
import { builtInNames, describeValue, loadGame, openTable, stats } from '../../src/index.ts';

/** The cells of each table row that begins with a name in backticks, without the backticks. */
function rowsOf(page: string) {
  const text = readFileSync(new URL(`../../docs/reference/${page}`, import.meta.url), 'utf8');
  return text.match(/^\| `[a-z][a-z-]*` .*/gm).map((row) =>
    row
      .replaceAll('`', '')
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

describe('docs/reference/games.md', () => {
  const rows = rowsOf('games.md');
  // The games that take minutes to solve have no column of positions.
  const quick = rows.filter((cells) => cells.length === 5);

  it('lists every built-in game', () => {
    expect([...rows.map(([name]) => name), 'chess'].sort()).toEqual(builtInNames());
  });

  it.each(quick)('is right about %s', async (name, _, options, positions, start) => {
    const game = await loadGame(name);
    const table = await openTable(game);
    expect(Object.keys(game.options).join(' ')).toBe(options);
    expect(describeValue(game, await table.value(game.start), 0)).toBe(start);
    const counts = await stats(table);
    expect(formatCount(counts.positions) + (counts.coverage ? ' †' : '')).toBe(positions);
  });
});

describe('docs/reference/commands.md', () => {
  it('lists every command', async () => {
    const names = (await buildProgram()).commands.map((command) => command.name());
    expect(
      rowsOf('commands.md')
        .map(([name]) => name)
        .sort(),
    ).toEqual(names.sort());
  });
});
