import { beforeAll, describe, expect, it } from 'vitest';
import {
  buildWinGraph,
  checkLabelling,
  findClasses,
  labellingLines,
  loadGame,
  openTable,
  readGraph,
  variantOf,
} from '../../src/index.ts';

async function labelled(game) {
  const table = await openTable(game);
  const found = await findClasses(await buildWinGraph(table), { timeLimit: 0 });
  const text = [...labellingLines(game, found.labelling())].join('');
  return { text, check: (contents) => checkLabelling(table, contents, { file: 'labels.tsv' }) };
}

let text, check, lines;

beforeAll(async () => {
  ({ text, check } = await labelled(await loadGame('mu-torere')));
  lines = text.trimEnd().split('\n');
});

describe('a labelling file', () => {
  it.each([
    ['a byte order mark and Windows line ends', () => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', () => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['a heading, comments and blank lines', () => `# by hand\nPosition\tLabel\n\n${text}\n\n`],
    ['spaces for tabs', () => text.replaceAll('\t', '    ')],
    ['commas and quotes', () => text.replace(/^(.*)\t(.*)$/gm, '"$1","$2"')],
    ['labels in scientific notation', () => text.replace(/\t(\d+)/g, ' $1.000e+00')],
    ['semicolons', () => text.replaceAll('\t', ';')],
    ['empty columns at the end', () => text.replaceAll('\t', ',').replaceAll('\n', ',,\n')],
    ['repeated lines in another order', () => [...lines.toReversed(), lines[0]].join('\n')],
    ['gaps between its labels', () => text.replace(/\t(\d+)/g, '\t$100')],
  ])('means the same with %s', async (_, saved) => {
    expect(await check(saved())).toEqual({ ...(await check(text)), wins: true });
  });

  it.each([
    [
      'a label that is no number',
      (line) => line.replace(/\t.*/, '\tlow'),
      'the label "low" is not a whole number',
    ],
    ['a negative label', (line) => line.replace(/\t.*/, '\t-1'), 'the label "-1" is not'],
    ['no label', (line) => line.replace(/\t.*/, ''), 'expected a position, a tab and a label'],
    ['a third column', (line) => `${line}\t4`, 'expected a position, a tab and a label'],
    ['no position', () => 'what\t1', 'of the board'],
    [
      'a second label for a class',
      () => lines[0].replace(/\t.*/, '\t9'),
      'but line 1 gives its class the label 0',
    ],
    ['a line without end', () => 'B'.repeat(20_000), 'more than 10,000 characters'],
  ])('names the line that has %s', async (_, spoil, message) => {
    const refusal = check(lines.with(2, spoil(lines[2])).join('\n'));
    await expect(refusal).rejects.toThrow(/^labels\.tsv:3: /);
    await expect(refusal).rejects.toThrow(message);
  });

  it('may not label a draw', async () => {
    const { notation, start } = await loadGame('mu-torere');
    await expect(check(`${notation.format(start)}\t0`)).rejects.toThrow(/:1: .* is drawn/);
  });

  it('may not leave out a position that the winner can move to, nor be empty', async () => {
    await expect(check(lines.slice(1).join('\n'))).rejects.toThrow('has no label');
    await expect(check('\n')).rejects.toThrow('labels.tsv: the file holds no labels.');
  });

  it('keeps names that look like comments, headings, numbers or columns', async () => {
    const names = ['# one', 'a\tb', ' padded ', 'position', '7', 'x, 3', '\\"'];
    const arcs = names.map((name, i) => `v${i} -> "${name}";`).join('');
    const graph = await labelled(variantOf(readGraph(`digraph { ${arcs} }`)));
    expect(await graph.check(graph.text)).toMatchObject({ wins: true, labelled: names.length });
  });
});
