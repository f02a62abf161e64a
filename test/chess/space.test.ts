import { describe, expect, it } from 'vitest';
import { tiersOf } from '../../src/core/space.ts';
import { materialName, materialsUpTo, startOf } from '../../src/games/chess/material.ts';
import { ending, enPassantPositions, format, parse, samplePositions } from './positions.ts';

function countPositions(sections) {
  let count = 0;
  for (const section of sections) {
    for (let index = section.begin; index < section.end; index++)
      if (section.tier.positionAt(index)) count += section.classSize(index);
  }
  return count;
}

describe('the chess index', () => {
  it('has 35 endings of three and four men, and 110 of five', () => {
    expect(tiersOf(ending('men=4').space)).toHaveLength(35);
    expect(tiersOf(ending('men=5').space)).toHaveLength(145);
  });

  it.each([
    ['KRK', 0, 175_168],
    ['KvKR', 1, 175_168],
    ['KQK', 0, 144_508],
    ['KPK', 0, 163_328],
  ])('counts the arrangements of %s with side %i to move', (material, side, count) => {
    const sections = ending(material).space.sections();
    expect(countPositions(sections.filter((section) => section.side === side))).toBe(count);
  });

  it('lists each arrangement once among endings with less symmetry', () => {
    const game = ending('men=3');
    const sections = game.space.sections().filter(({ tier, side }) => tier.name === 'KRvK' && side === 0);
    const keys = new Set();
    for (const section of sections) {
      for (let index = section.begin; index < section.end; index++) {
        if (!section.tier.positionAt(index) || section.classSize(index) === 0) continue;
        for (const symmetry of game.symmetries) keys.add(game.key(symmetry.apply(section.positionAt(index))));
      }
    }
    expect([keys.size, countPositions(sections)]).toEqual([175_168 + 223_944, 175_168 + 223_944]);
  });

  it.each(['KRK', 'KNNK', 'KRvKR', 'KPPK', 'KBBvKN', 'KQQQK', 'KPPvKP', 'KRPvKP'])(
    'gives each class of %s one index',
    (material) => {
      const { game, tier, positions } = samplePositions(material, 300);
      for (const position of [...positions, ...enPassantPositions(material, 20_011)]) {
        const index = tier.indexOf(position);
        const images = game.symmetries.map((symmetry) => symmetry.apply(position));
        const keys = new Set(images.map((image) => game.key(image)));
        expect(new Set(images.map((image) => tier.indexOf(image)))).toEqual(new Set([index]));
        expect(keys).toContain(game.key(tier.positionAt(index)));
        expect(game.space.sections()[0].classSize(index)).toBe(keys.size);
        if (material !== 'KRvKR') expect(tier.indexOf(game.swapColours(position))).toBe(index);
      }
    },
  );

  it.each(['KRK', 'KPvKP'])('finds every repeat in the last cells of %s', (material) => {
    const { space, start } = ending(material);
    const tier = space.tierOf(start);
    let repeats = 0;
    for (let index = tier.size - 14 * 4096; index < tier.size; index++) {
      const position = tier.positionAt(index);
      if (!position || tier.indexOf(position) === index) continue;
      if (repeats++ % 50 === 0) expect(tier.everyIndexOf(position)).toContain(index);
    }
    expect(repeats).toBeGreaterThan(100);
  });

  it('keeps the stored numbering', () => {
    const { space, notation } = ending();
    const placeOf = (fen: string) => {
      const tier = space.tierOf(notation.parse(fen));
      return `${tier.name} ${tier.indexOf(notation.parse(fen))} of ${tier.size}`;
    };
    const fens = [
      '8/8/8/4k3/8/8/1R6/K7 w',
      '8/8/8/8/5Pp1/8/k7/4K3 b - f3',
      '3b4/8/5k2/8/7K/8/8/3b2N1 b',
      '1K6/1P1k4/8/8/8/8/r7/2R5 w',
    ];
    expect(fens.map(placeOf)).toMatchInlineSnapshot(`
      [
        "KRvK 16420 of 81920",
        "KPvKP 9310415 of 9355264",
        "KBBvKN 5077656 of 128794624",
        "KRPvKR 336518771 of 767950848",
      ]
    `);
  });

  it('depends on just the endings that one move reaches', () => {
    const { space, start } = ending('KRPvKR');
    const names = space
      .tierOf(start)
      .dependencies()
      .map(({ name }) => name);
    expect(names.sort().join(' ')).toBe(
      'KQRvK KQRvKR KRBvK KRBvKR KRNvK KRNvKR KRPvK KRRvK KRRvKR KRvKP KRvKR',
    );
  });

  it('starts every material from a legal position', () => {
    const game = ending();
    for (const material of materialsUpTo(5)) {
      const start = startOf(material);
      expect(game.key(parse(format(start))), materialName(material)).toBe(game.key(start));
      expect(game.moves(start).length).toBeGreaterThan(0);
    }
  });
});
