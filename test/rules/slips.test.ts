import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readRules, variantOf } from '../../src/index.ts';

const BASE = 'board: { grid: 4 }\nsetup: { both: home-row }\n';
const gameOf = (text) => variantOf(readRules(text, 'g.yaml'));

describe('a slip that would change the game', () => {
  it.each([
    ['{ step: king, if: ! in-check }', '3:25: a value cannot begin with "!"'],
    ['{ step: king, if: !enemy can-move }', '3:25: a value cannot begin with "!"'],
    ['{ step: king, to: !rim }', '3:25: a value cannot begin with "!"'],
    ['{ step: king, to: ! [a2, b2] }', '3:25: a value cannot begin with "!"'],
    ['{ step: king, to: 9-12 }', 'For a range, write { from: 9, to: 12 }'],
    ['{ step: king, to: not rim }', '"not" is ~'],
    ['{ betza: pW }', '"pW" has no single meaning'],
    ['{ betza: jR }', '"jR" has no single meaning'],
    ['{ betza: Wf }', '3:17: the modifier "f" stands before no piece'],
  ])('is refused in %s', (move, message) => {
    expect(() => gameOf(`${BASE}move: ${move}`)).toThrow(message);
  });

  it("is not seen in YAML's own tags", () => {
    expect(gameOf(`name: !!str 44\n${BASE}move: { step: king }`).title).toContain('44');
  });
});

it.each(['columns(1, 2)', '{ not: [c1, d1] }', 'own & columns(1, 2)'])(
  "keeps Betza's i beside from: %s",
  (from) => {
    const game = gameOf(`${BASE}move: { betza: ifW, from: ${from} }`);
    expect(game.moves(game.start)).toHaveLength(2);
    expect(game.moves(game.notation.parse('WWWW/..../B.../.BBB B'))).toHaveLength(1);
  },
);

it('reads numbers of empty points in a setup', () => {
  const game = gameOf('board: { grid: [11, 2] }\nsetup: W10/2B8\nmove: { step: king }');
  expect(game.notation.format(game.start)).toBe('W........../..B........ B');
});

it('reads the castling rights of a king that is not royal', () => {
  const chess = readFileSync(new URL('../../examples/chess.yaml', import.meta.url), 'utf8');
  const { notation } = gameOf(chess.replace('royal: true', 'letter: K'));
  expect(notation.format(notation.parse('4k3/8/8/8/8/8/8/R3K2R w K - 0 1'))).toMatch(/unmoved=e1\+h1$/);
});

it('counts an explosion as an attack', () => {
  const movesWith = (effects) => {
    const game = gameOf(`
      board: { grid: 4 }
      pieces: { king: { royal: true }, rook: { move: { betza: R } }, pawn: { move: { betza: fW } } }
      setup: kr../..../.P../K..P
      effects: ${effects}`);
    return game.moves(game.start).length;
  };
  expect(movesWith('[]')).toBe(2);
  expect(movesWith('{ if: captured, capture: near(to, king) }')).toBe(1);
});
