// What docs/reference/compatibility.md promises. A line may be added to these lists, with `npm run surface`.
// A line that goes, or changes, is a break.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildProgram } from '../../src/cli/main.ts';
import { builtInNames, loadDefinition } from '../../src/node/index.ts';
import { retrosolve, scratchFolder } from '../command-line.ts';
import { declarationsBehind, ENTRIES, exportsOf } from './declarations.ts';

const lines = (items) => `${items.join('\n')}\n`;

function commandsBelow(command, path = []) {
  return command.commands.flatMap((below) => {
    const here = [...path, below.name()];
    return [{ name: here.join(' '), command: below }, ...commandsBelow(below, here)];
  });
}

/** Keys that are data, such as numbers of plies and the names of a game's options, are written as a star. */
function keysOf(value, path = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const here = `${path}.${/^\d+$/.test(key) || /\.(options|tags)$/.test(path) ? '*' : key}`;
    return [here, ...keysOf(item, here)];
  });
}

const commands = commandsBelow(await buildProgram());

describe('the public surface', () => {
  it('has the exports of each entry', async () => {
    await expect(
      lines(
        ENTRIES.flatMap(([entry, file]) =>
          [...exportsOf(file).keys()].sort().map((name) => `${entry} ${name}`),
        ),
      ),
    ).toMatchFileSnapshot('exports.txt');
  });

  it('has their declarations, and those of every type that they mention', async () => {
    await expect(lines(declarationsBehind(ENTRIES.map(([, file]) => file)))).toMatchFileSnapshot(
      'declarations.txt',
    );
  });

  it.each(ENTRIES)('declares all that %s exports at run time', async (_, file) => {
    expect([...exportsOf(file).keys()]).toEqual(
      expect.arrayContaining(Object.keys(await import(file.replace(/d\.ts$/, 'js')))),
    );
  });

  it('has the commands and their flags', async () => {
    const flags = commands.flatMap(({ name, command }) => [
      `${name} ${command.usage()}`,
      ...command.options.map(({ flags: text, argChoices }) =>
        `${name} ${text} ${argChoices?.join('|') ?? ''}`.trim(),
      ),
    ]);
    await expect(lines(flags)).toMatchFileSnapshot('commands.txt');
  });

  it('has the built-in games and their options', async () => {
    const definitions = await Promise.all(builtInNames().map((name) => loadDefinition(name)));
    const options = definitions.flatMap(({ name, options: list }) => [
      name,
      ...list.map(
        (option) =>
          `${name}:${option.name} ${JSON.stringify({ ...option, name: undefined, about: undefined })}`,
      ),
    ]);
    await expect(lines(options)).toMatchFileSnapshot('games.txt');
  });

  it('has the keys of the JSON', async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'record.txt'), '1 2 5 3 9\n');
    const keys = [
      'games',
      'games teeko',
      'solve tapatan',
      'solve tapatan:ban=centre --dry-run',
      'probe tic-tac-toe --line',
      'probe impartial-tak:size=3',
      'probe chess:KQK 8/8/8/4k3/8/8/8/KQ6 w - - 99 1',
      'estimate hex --games 4 --level 1',
      'stats nim',
      'check tapatan',
      'verify tapatan',
      'tables tapatan --tiers',
      'find tapatan --longest',
      'annotate tic-tac-toe record.txt --line 2',
      'sweep tapatan --over ban --error-rate 0.1 --games 10',
      'penults impartial-tak:size=3 --list',
      'penults impartial-tak:size=3 --check #../.#./..#',
      'penults impartial-tak:size=3 --witnesses --time-limit 1',
      'strategy impartial-tak:size=4 --mirror origin',
      'stable-sets mu-torere',
      'stable-sets mu-torere --symmetry board --colour-blind --list --play --games 5',
      'progress freedom tapatan',
      'progress stay-won tapatan',
      'progress playouts tapatan --games 5',
      'progress playouts tapatan --exact',
      'progress classes tapatan --time-limit 0 --out classes.tsv',
      'progress classes tapatan --check classes.tsv',
      'tables --remove tapatan',
    ].flatMap((line) => {
      const { status, stdout, stderr } = retrosolve([...line.split(' '), '--json'], { cwd });
      expect(status, `${line}: ${stderr}`).toBe(0);
      return keysOf(JSON.parse(stdout)).map((key) => `${/^(progress )?\S+/.exec(line)![0]} ${key}`);
    });
    await expect(lines([...new Set(keys)].sort())).toMatchFileSnapshot('json-keys.txt');
  });
});

describe('the help of a command', () => {
  it.each(commands.map(({ name, command }) => [name, command]))('%s has an example', (name, command) => {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples?:\\n.*retrosolve ${name}\\b`));
  });
});
