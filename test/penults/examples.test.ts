import { describe, expect, it } from 'vitest';
import { assertPenult, snakeTokens } from '../../examples/grids.js';
import quarto from '../../examples/quarto.js';
import { checkPenult } from '../../src/index.ts';

// docs/papers/penults.md runs the programs themselves.
describe('the examples', () => {
  it('reject a board that is no penult, or has another size', async () => {
    await expect(assertPenult('impartial-tak', '#../.../..#', 2)).rejects.toThrow('is not a penult');
    await expect(assertPenult('impartial-tak', '#../.#./..#', 4)).rejects.toThrow('has 3 tokens');
  });

  it('have the six counts of Proposition 3.2', () => {
    expect([13, 14, 15, 16, 17, 18].map(snakeTokens)).toEqual([
      2 * 13 + 15 * 3,
      2 * 12 + 14 * 4,
      13 + 14 + 16 * 4,
      2 * 16 + 18 * 4,
      2 * 17 + 15 + 19 * 4,
      3 * 16 + 18 * 5,
    ]);
  });

  it('win Quarto by four pieces that share a set or a clear bit, and by no others', () => {
    const causeAt = (text) => checkPenult(quarto, quarto.notation.parse(text)).cause;
    expect(causeAt('135./..../..../.... 7')).toBe('wins');
    expect(causeAt('...0/..2./.4../.... e')).toBe('wins');
    expect(causeAt('012./..../..../.... f')).toBe('safe');
  });
});
