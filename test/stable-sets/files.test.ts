import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { dimacsLines, readModel } from '../../src/studies/stable-sets/dimacs.ts';
import { formatStableRule, loadGame, parseStableRule } from '../../src/index.ts';
import { digraphOf } from './digraphs.ts';

describe('DIMACS', () => {
  it('has a clause for each arc and each vertex', () => {
    const text = [...dimacsLines(digraphOf([[1], [0, 1]]), ['two\nlines'])].join('');
    expect(text).toBe('c two lines\np cnf 2 5\n-1 -2 0\n1 2 0\n-2 -1 0\n-2 0\n2 1 0\n');
  });

  it.each([
    ['as in the competitions', 'c log 7\ns SATISFIABLE\nv 1 -2\nv 3 0\nc done\n'],
    ['among unmarked lines of log', 'solving 3 variables\ns SATISFIABLE\nv 1 -2 3 0\n0.01 seconds'],
    ["as MiniSat's result file", 'SAT\n1 -2 3 0\n'],
    ['as only the true variables', '1, 3'],
    ['saved on Windows', '\uFEFFs SATISFIABLE\r\nv 1 -2 3 0\r\n'],
  ])('reads a model %s', (_, text) => {
    expect([...readModel(text, 3, 'model')]).toEqual([1, 0, 1]);
  });

  it.each([
    ['s UNSATISFIABLE', /model:1: the solver says that there is no stable set/],
    ['s UNKNOWN', /did not finish/],
    ['p cnf 3 1\n1 2 0', /this is the problem/],
    ['v 1 -2 4 0', /model:1:8: this problem has 3 variables/],
    ['v 1 -1 0', /both true and false/],
    ['v 1 x 0', /model:1:5: "x" is not a literal/],
    ['v 1 0\nv 2 0', /model:2:3: .* Give one model/],
    ['', /there is no model here/],
  ])('refuses %j', (text, message) => {
    expect(() => readModel(text, 3, 'model')).toThrow(message);
  });
});

describe('a saved rule', async () => {
  const game = await loadGame('pong-hau-ki');
  const text = readFileSync(new URL('fixtures/format-1.json', import.meta.url), 'utf8');
  const fields = JSON.parse(text);

  it('of format 1 is read, and written back the same', () => {
    expect(JSON.parse(formatStableRule(parseStableRule(game, text)))).toEqual(fields);
  });

  it('may spell the title another way', () => {
    const respelled = JSON.stringify({ ...fields, title: 'games/pong hau k’i' });
    expect(parseStableRule(game, respelled).shaded).toHaveLength(7);
  });

  it.each([
    [{ format: 2 }, /has format 2/],
    [{ title: 'Dao' }, /is for "Dao"/],
    [{ options: { points: '6' } }, /points=6/],
    [{ symmetry: 'all' }, /"symmetry" must be/],
    [{ colourBlind: 'yes' }, /true or false/],
    [{ shadded: [] }, /Did you mean "shaded"/],
    [{ shaded: ['?'] }, /item 1 of "shaded"/],
    [{ unshaded: fields.shaded }, /both shaded and unshaded/],
  ])('is refused with %j', (change, message) => {
    expect(() => parseStableRule(game, JSON.stringify({ ...fields, ...change }))).toThrow(message);
  });

  it('is refused with the place where it stops being JSON', () => {
    expect(() => parseStableRule(game, '{\n  "format": 1,\n}', 'r.json')).toThrow(
      /^r.json:3:1: this is not JSON/,
    );
  });
});
