import { readFileSync, readdirSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { randomRules } from '../random-rules.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const isValid = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read('rules.schema.json')));
const builtIn = readdirSync(new URL('../../games', import.meta.url)).map((name) => `games/${name}`);

describe('the JSON Schema', () => {
  it.each([...builtIn, 'examples/krk.yaml', 'examples/kbnk.yaml', 'test/rules/fixtures/format-1.yaml'])(
    'accepts %s',
    (path) => {
      expect(isValid(parse(read(path))), JSON.stringify(isValid.errors)).toBe(true);
    },
  );

  it('accepts random rules', () => {
    const files = fc.sample(randomRules({ moves: true }), { seed: 7, numRuns: 40 });
    expect(files.filter((text) => !isValid(JSON.parse(text)))).toEqual([]);
  });

  it.each([
    'drop: 3',
    'board: { gird: 3 }',
    'board: { grid: 3 }\nstuck: sometimes',
    'board: { grid: 3 }\ngoals: [{ square: { by: size, 4: huge } }]',
  ])('refuses %j', (text) => {
    expect(isValid(parse(text))).toBe(false);
  });
});
