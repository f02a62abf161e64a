import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { solveDimacs } from 'cadical-wasm';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

const BLIND = ['--symmetry', 'board', '--colour-blind'];
const folder = scratchFolder();
const at = (name: string) => join(folder, name);
const read = (name: string) => readFileSync(at(name), 'utf8');
const run = (...args: string[]) => retrosolve(['stable-sets', ...args]);
const json = (...args: string[]) => retrosolveJson('stable-sets', ...args);

describe('stable-sets', () => {
  it('saves a rule, reads it back, and refuses one that is not stable', () => {
    const { sets } = json('three-mens-morris', ...BLIND, '--list', '--set', '3', '--out', at('rule.json'));
    expect(sets).toHaveLength(3);
    const again = json('three-mens-morris', '--rule', at('rule.json'), '--list', '1');
    expect(again).toMatchObject({ settledBy: 'given', count: 3, sets: [sets[2]] });
    writeFileSync(
      at('rule.json'),
      JSON.stringify({ ...JSON.parse(read('rule.json')), shaded: sets[2].slice(1) }),
    );
    const { status, stderr } = run('three-mens-morris', '--rule', at('rule.json'));
    expect([status, stderr]).toEqual([2, expect.stringContaining('this is no stable set')]);
  });

  it("exports the question, and checks another solver's answer", async () => {
    const asked = json('mu-torere', ...BLIND, '--time-limit', '0', '--dimacs', at('question.cnf'));
    expect(asked).toMatchObject({ classes: 33, exists: null, count: null });
    const { model } = await solveDimacs(read('question.cnf'));
    const literals = Array.from({ length: 33 }, (_, i) => (model[i + 1] ? i + 1 : -i - 1));
    writeFileSync(at('model.txt'), `s SATISFIABLE\nv ${literals.join(' ')} 0\n`);
    const answered = json('mu-torere', ...BLIND, '--time-limit', '0', '--model', at('model.txt'));
    expect(answered).toMatchObject({ exists: true, shaded: 16, checkedPositions: 892 });
  });

  it('draws the sheet, and marks the odd cycle in DOT', () => {
    run('mu-torere', ...BLIND, '--sheet', at('rule.svg'), '--graph', at('graph.dot'));
    expect(read('rule.svg')).toContain('16 of 33 shapes');
    expect(read('graph.dot').match(/->/g)).toHaveLength(46);
    expect(read('graph.dot').match(/->.*penwidth/g)).toHaveLength(5);
  });

  it("keeps a graph's names as text, and never writes over the graph", () => {
    const graph = 'digraph { "<script>" -> "a&b" -> "<script>" }';
    writeFileSync(at('game.dot'), graph);
    run(at('game.dot'), '--graph', at('graph.svg'));
    expect(read('graph.svg')).toContain('a&#38;b');
    expect(read('graph.svg')).not.toContain('<script>');
    expect(run(at('game.dot'), '--graph', at('game.dot')).status).toBe(2);
    expect(read('game.dot')).toBe(graph);
  });

  it('warns, and writes nothing, where there is no rule', () => {
    const { status, stdout, stderr } = run('tapatan', ...BLIND, '--out', at('none.json'));
    expect(stdout).toContain('Stable sets: none.');
    expect([status, stderr, existsSync(at('none.json'))]).toEqual([
      0,
      expect.stringContaining('no rule'),
      false,
    ]);
  });

  it.each([
    [['hare-and-hounds', '--colour-blind'], 'colours are not alike'],
    [['tapatan', '--symmetry', 'bord'], 'Did you mean "board"'],
    [['tapatan', '--graph', 'graph.png'], 'must end in .svg'],
    [['tapatan', '--out', at('same'), '--dimacs', at('same')], 'two flags name this file'],
    [['pong-hau-ki', ...BLIND, '--set', '2'], 'the search found 1 set'],
  ])('refuses %j', (args, message) => {
    expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
