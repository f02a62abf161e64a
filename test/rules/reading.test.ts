import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { InputError, readRules, solve, stats, variantOf } from '../../src/index.ts';
import { rulesOf } from '../../src/rules/tokens/game.ts';
import { dataOf } from '../../src/rules/language/document.ts';
import { readDocument } from '../../src/rules/language/yaml.ts';

const FIXTURE = readFileSync(new URL('fixtures/format-1.yaml', import.meta.url), 'utf8');
const BASE = 'board: { grid: 3 }\ndrop: 3\n';

const gameOf = (contents, options = {}) => variantOf(readRules(contents, 'g.yaml'), options);
const meaningOf = (contents) => rulesOf(gameOf(contents));

function complaintAbout(contents) {
  try {
    gameOf(contents);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return 'none';
}

describe('a file of format 1', () => {
  it('keeps its meaning', async () => {
    const game = gameOf(FIXTURE);
    const table = await solve(game);
    expect(game.notation.format(game.start)).toBe('N.../..../...S N 2+1');
    expect(await table.value(game.start)).toEqual({ value: 'loss', plies: 3 });
    expect(await stats(table)).toMatchObject({ win: 19_769, loss: 13_861, draw: 70, longestLoss: 12 });
  });
});

describe('an anchor that is defined twice', () => {
  it.each([
    ['[&x 1, &list [*x], &x 2, *list, *x]', [1, [1], 2, [1], 2]],
    ['[&list [&x 1], &x 2, *list, *x]', [[1], 2, [1], 2]],
  ])('is the last one before the alias, in %s', (text, data) => {
    expect(dataOf(readDocument(text, 'g.yaml').tree)).toEqual(data);
  });
});

describe('a rules file as people save it', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  it.each([
    ['a byte order mark', Buffer.from(`\uFEFF${FIXTURE}`)],
    ['CRLF', FIXTURE.replaceAll('\n', '\r\n')],
    ['CR alone', FIXTURE.replaceAll('\n', '\r')],
    ['UTF-16', utf16(`\uFEFF${FIXTURE}`)],
    ['big-endian UTF-16', utf16(`\uFEFF${FIXTURE}`).swap16()],
    ['Windows-1252', Buffer.from(`# café\n${FIXTURE}`, 'latin1')],
    ['a Markdown fence', `\`\`\`yaml\n${FIXTURE}\`\`\`\n`],
    ['full-width letters', FIXTURE.replace('step: edges', 'step: ｅｄｇｅｓ')],
    ['capitals', FIXTURE.toUpperCase()],
    ['American spelling', FIXTURE.replaceAll('centre', 'center')],
    ['no-break spaces', FIXTURE.replaceAll(' ', '\u00a0')],
    ['curly quotes', FIXTURE.replace('a column', '“a column”')],
    ['quoted numbers', FIXTURE.replace('line: 2', 'line: "2"')],
    ['yes for true', FIXTURE.replace('farthest: true', 'farthest: yes')],
    ['a size with an x', FIXTURE.replace('[$width, 3]', '4x3')],
  ])('means the same with %s', (_, contents) => {
    const text = (rules) => JSON.stringify(rules).toLowerCase();
    expect(text(meaningOf(contents))).toBe(text(meaningOf(FIXTURE)));
  });

  it('may be JSON, indented with tabs', () => {
    const json = JSON.stringify({ board: { grid: 3 }, drop: 3, goals: [{ line: 3 }] }, null, '\t');
    expect(meaningOf(json)).toEqual(meaningOf(`${BASE}goals: { line: 3 }`));
  });

  it('keeps the order of keys that are numbers', () => {
    const game = gameOf(
      'options: { n: { choices: { 9: a, 1: b } } }\nboard: { points: { hub: [0, 0], 2: [1, 0], 1: [2, 0] } }\ndrop: 1',
    );
    expect(game.options).toEqual({ n: '9' });
    expect(game.diagram!.layout.points.map(({ name }) => name)).toEqual(['hub', '2', '1']);
  });
});

describe('a mistake in a rules file', () => {
  it.each([
    ['gaols: []', '3:1: unknown key "gaols". Did you mean "goals"?'],
    ['goals:\n\t- line: 3', '4:1: a tab is used for indentation'],
    ['goals:\n  - line: three', '4:11: line takes a number or full, not "three".'],
    ['goals:\n  - line:3', '4:5: goals takes keys with values, not "line:3". Put a space after the colon.'],
    ['goals: { line: 3, result:loss }', '3:19: "result:loss" has no value. Put a space after the colon.'],
    ['goals:\n  line: 3\n  square: any', '5:3: a goal has line or square, not both.'],
    [
      'goals: { square: smalest }',
      '3:18: square takes smallest, upright or any, not "smalest". Did you mean "smallest"?',
    ],
    ['goals: [{ line: 3 }', '3:20: a closing ] is missing'],
    [
      'goals: { shape: [XY] }',
      '3:18: a shape is drawn with X (own), O (enemy), . (empty) and ? (anything), not "Y".',
    ],
    ['move: king', '3:7: move takes keys with values or a list, not "king". Its keys are step, slide'],
    ['move: { step: knigt }', '3:15: unknown direction "knigt". Did you mean "knight"?'],
    [
      'move: { step: $mvoes }\noptions: { moves: { choices: [king] } }',
      '3:15: unknown option "mvoes". Did you mean "moves"?',
    ],
    ['move: { step: king, farthest: true }', '3:21: only slide and hop take farthest.'],
    ['Drop: 2', '3:1: "Drop" is given twice.'],
    ['setup: { Black: d1 }', '3:17: unknown point "d1". The points are 1 to 9, or a1 to c3.'],
    ['setup: { Black: a1, White: a1 }', '3:28: two pieces start on point 7: Black and White.'],
    ['setup: { Black: [1, 2, 3] }\ngoals: { line: 3 }', '3:8: Black starts with 3 in a line'],
    ['format: 2\nnovelty: 1', '3:9: the file is in format 2'],
    ['---\nname: Other', '3:1: a second document begins here.'],
    ['__proto__: 1', '3:1: unknown key "__proto__".'],
  ])('such as %j is named with its place', (lines, complaint) => {
    expect(complaintAbout(BASE + lines)).toContain(`g.yaml:${complaint}`);
  });

  it('is met by a stated limit where the file is absurd', () => {
    const bomb = Array.from({ length: 20 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]`);
    expect(complaintAbout(`k0: &k0 x\n${bomb.join('\n')}`)).toContain('more than 100,000 values');
    expect(complaintAbout('k: &k [*k]')).toContain('more than 24 levels deep');
    expect(complaintAbout(`k: ${'['.repeat(100_000)}`)).toContain('more than 24 levels deep');
    expect(complaintAbout(`k:\n  ${'- '.repeat(100_000)}`)).toContain('more than 24 levels deep');
    expect(complaintAbout(`# ${'x'.repeat(300_000)}`)).toContain('at most 256');
    expect(complaintAbout('board: { grid: 100 }\ndrop: 1')).toContain('from 1 to 400 points');
    expect(
      complaintAbout(`board: { grid: 20 }\ndrop: 1\ngoals: [${'{ square: any }, '.repeat(20)}]`),
    ).toContain('more than 200,000');
  });
});

describe('options', () => {
  it('reach any value, by reference, arithmetic or cases', () => {
    const game = gameOf(FIXTURE, { width: 5, flying: 'off', squares: 'LARGE', dictated: 'none' });
    expect(game.options).toEqual({ width: '5', squares: '1', dictated: 'none', flying: 'false' });
    expect(game.notation.format(game.start)).toBe('N..../...../....S N 2+1');
    expect(rulesOf(game)!.sides[1].movements).toHaveLength(3);
    expect(game.rules).toContain('A player who has the corners of a square, upright or tilted wins.');
  });
});

describe('the words about a rules file', () => {
  it('list only the keys that belong where the mistake is', () => {
    expect(complaintAbout(`${BASE}goals: { line: three }`)).toMatch(/a number or full, not "three"\.$/);
  });

  it('say where a token is enclosed, and which letter is whose', () => {
    const rules = gameOf(`${BASE}players: [White, Wine]\ngoals: { enclosed: corners }`).rules!.join(' ');
    expect(rules).toContain('enclosed by enemies on the corners wins');
    expect(rules).toContain('White (X) moves first, then Wine (O).');
  });
});

it('takes hyphens in the name of an option, and still subtracts from it', () => {
  const definition = readRules(
    'options: { board-size: { from: 3, to: 5 } }\nboard: { grid: $board-size-1 }\ndrop: 1',
  );
  expect(variantOf(definition, 'board-size=5').diagram!.layout.points).toHaveLength(16);
});
