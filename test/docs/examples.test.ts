import { describe, expect, it } from 'vitest';
import { blocksOf, commandsOf, missingLine, promisedLinesOf } from './examples.ts';

describe('the reader of examples', () => {
  it('finds blocks with their marks and lines, also inside a list', () => {
    const page = 'Text\n```yaml file=a.yaml\nx: 1\n```\n- item\n  ```console slow\n  $ go\n  ```\n';
    expect(blocksOf(page)).toEqual([
      { language: 'yaml', line: 2, text: 'x: 1\n', file: 'a.yaml', isSlow: false },
      { language: 'console', line: 6, text: '$ go\n', file: undefined, isSlow: true },
    ]);
  });

  it('pairs commands and scripts with what they must print', () => {
    expect(commandsOf('$ a \\\nb\none\n$ c')).toEqual([
      { command: 'a  b', expected: ['one'] },
      { command: 'c', expected: [] },
    ]);
    expect(promisedLinesOf('log(1); // → 1\n// plain\n// → two')).toEqual(['1', 'two']);
  });

  it('accepts skipped lines, skipped words and other spacing', () => {
    expect(missingLine(['a  (1)', '...', 'd ... f'], 'a (1)\nb\nd e e f')).toBeUndefined();
  });

  it('rejects a line that is absent, partial or out of order', () => {
    expect(missingLine(['wins in 3'], 'wins in 31')).toBe('wins in 3');
    expect(missingLine(['b', 'a'], 'a\nb')).toBe('a');
    expect(missingLine(['..B..'], 'RRBRR')).toBe('..B..');
  });
});
