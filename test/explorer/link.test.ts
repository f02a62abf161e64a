import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatLink, parseLink } from '../../src/web/link.ts';

const parse = (query) => parseLink(new URL(query, 'http://localhost/'));

describe('a link', () => {
  it('can be read by eye', () => {
    const link = { game: 'teeko:goals=58,dictated=2+3', position: '..B../..... B', moves: ['13', '14-9'] };
    expect(formatLink(link)).toBe('?game=teeko:goals=58,dictated=2+3&position=..B../.....%20B&moves=13,14-9');
  });

  it('reads back whatever text it carries', () => {
    const text = fc.string({ unit: 'grapheme', minLength: 1 });
    const links = fc.record({
      game: text,
      position: text,
      moves: fc.array(text, { minLength: 1 }),
      rules: text,
      record: text,
    });
    fc.assert(
      fc.property(links, (link) => {
        expect(parse(formatLink(link))).toEqual({ ...link });
      }),
      { seed: 1 },
    );
  });

  it('of the first release still opens', () => {
    expect(
      parse('?game=mine&view=play&moves=a%252Cb,c&side=second&slips=20#rules=Ym9hcmQ6IHsgZ3JpZDogMyB9'),
    ).toEqual({
      game: 'mine',
      view: 'play',
      moves: ['a,b', 'c'],
      side: 'second',
      slips: 20,
      rules: 'board: { grid: 3 }',
    });
  });

  it.each([[['goals', 'ban']], [[]]])('keeps a comparison over %j', (over) => {
    expect(parse(formatLink({ game: 'teeko', over }))).toEqual({ game: 'teeko', over });
  });

  it('survives being escaped again and given a tracker', () => {
    expect(parse('?utm_source=mail&game=nim%3Aheaps%3D3%2B5&moves=1%2B5%2C1%2B1&constructor=1')).toEqual({
      game: 'nim:heaps=3+5',
      moves: ['1+5', '1+1'],
    });
  });

  it.each([
    ['?view=desing', /"view" must be .* Did you mean "design"/],
    ['?ply=-1', /"ply" must be a whole number/],
    ['?game=%E0%A4', /"game" is damaged or cut short/],
    ['#rules=!!', /"rules" is damaged or cut short/],
  ])('%s is refused with its field named', (query, message) => {
    expect(() => parse(query)).toThrow(message);
  });
});
