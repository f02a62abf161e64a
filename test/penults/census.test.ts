import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkPenult, countFound, findPenults, loadGame, openTable } from '../../src/index.ts';
import { gameOf } from '../random-rules.ts';
import { monotoneRules, penultsByDefinition, placementRules, textsOf } from './placement-games.ts';

const censusOf = async (name) => (await findPenults(await loadGame(name))).census;
const sizesOf = async (name) => (await censusOf(name)).sizes.map(({ tokens }) => tokens);

function take(positions, count) {
  const taken = [];
  for (const position of positions) if (taken.push(position) === count) break;
  return taken;
}

describe('the decision diagrams', () => {
  async function expectAgreement(text) {
    const game = gameOf(text);
    const [diagrams, table] = [await findPenults(game), await findPenults(game, { useTable: true })];
    expect(diagrams.census).toEqual({ ...table.census, method: 'diagrams' });
    expect(table.census.method).toBe('table');
    expect(textsOf(game, diagrams.list())).toEqual(textsOf(game, table.list()));
    expect([...diagrams.list({ classes: true })]).toHaveLength(Number(diagrams.census.classes));
  }

  it('agree with full tables on random games with every feature of the language', () =>
    fc.assert(fc.asyncProperty(placementRules, expectAgreement), { seed: 8, numRuns: 100 }));

  it('agree with full tables on random games of lines, squares and roads', () =>
    fc.assert(fc.asyncProperty(monotoneRules, expectAgreement), { seed: 8, numRuns: 25 }));

  it('agree with the definition, tried on every arrangement', () =>
    fc.assert(
      fc.asyncProperty(placementRules, async (text) => {
        const game = gameOf(text);
        expect(textsOf(game, (await findPenults(game)).list())).toEqual(penultsByDefinition(game));
      }),
      { seed: 9, numRuns: 30 },
    ));

  it('count a board and its transpose alike', async () => {
    expect(await censusOf('impartial-tak:size=4+9')).toEqual(await censusOf('impartial-tak:size=9+4'));
  });

  it('stay exact beyond 2^53', async () => {
    // The goals are 20 separate columns, and a penult leaves any two of the seven squares of each empty.
    const columns = Array.from({ length: 20 }, (_, x) => ({
      own: [...Array(7).keys()].map((y) => 20 * y + x + 1),
    }));
    const game = gameOf(
      JSON.stringify({
        shared: true,
        board: { grid: [20, 7] },
        drop: 'unlimited',
        goals: { pattern: columns },
      }),
    );
    const penults = await findPenults(game);
    expect(penults.census.total).toBe(21n ** 20n);
    for (const position of take(penults.list({ seed: 1 }), 3))
      expect(checkPenult(game, position).isPenult).toBe(true);
  });

  it.each([
    ['impartial-tak:size=10', 2 ** 33],
    ['impartial-tak:size=18', 2 ** 36],
    ['impartial-tic:size=10', 2 ** 34],
    ['notakto:size=14', 2 ** 34],
    ['first-box:size=8', 2 ** 22],
  ])('refuse %s where it would outgrow memory', async (name, maxMemory) => {
    await expect(findPenults(await loadGame(name), { maxMemory })).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('--witnesses'),
    });
  });

  it('stop when they are told to', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
    await expect(findPenults(await loadGame('impartial-tak:size=8'), options)).rejects.toThrow('enough');
  });
});

describe('The Penults of Tak', () => {
  it.each([
    [2, 1n],
    [3, 2n],
    [4, 59n],
    [5, 3688n],
    [6, 412_013n],
  ])('has the classes of Impartial Tak at size %i', async (size, classes) => {
    expect((await censusOf(`impartial-tak:size=${size}`)).classes).toBe(classes);
  });

  it('has one least class on 5×5, of 10 tokens', async () => {
    expect((await censusOf('impartial-tak:size=5')).sizes[0]).toEqual({ tokens: 10, total: 8n, classes: 1n });
  });

  it('gives dual tic every size from 2n to 4(n − 2)', async () => {
    expect((await sizesOf('impartial-tic:size=6')).map((tokens) => 36 - tokens)).toEqual([
      16, 15, 14, 13, 12,
    ]);
  });

  it('gives the first box 8 to 14 lines on 4×4 dots', async () => {
    expect(await sizesOf('first-box:size=4')).toEqual([8, 9, 10, 11, 12, 13, 14]);
  });

  it('asks for a gap, which tic with diagonals has', async () => {
    expect((await censusOf('impartial-tic:size=3,diagonals=true')).gaps).toEqual([2]);
    expect((await censusOf('impartial-tic:size=4,diagonals=true')).gaps).toEqual([5]);
  });

  it('asks for misère penults, of which Notakto has 23', async () => {
    expect(await censusOf('notakto')).toMatchObject({ total: 23n, classes: 6n });
  });
});

describe('a list of penults', () => {
  it('has each penult of the sizes asked for once, in any order', async () => {
    const game = await loadGame('impartial-tak:size=4');
    const penults = await findPenults(game);
    const texts = textsOf(game, penults.list({ tokens: [7, 8] }));
    expect(new Set(texts).size).toBe(172 + 18);
    expect(textsOf(game, penults.list({ tokens: [7, 8], seed: 5 }))).toEqual(texts);
    expect([...penults.list({ tokens: [9] })]).toEqual([]);
  });

  it('is drawn uniformly, and alike for the same seed', async () => {
    const game = await loadGame('impartial-tak:size=4');
    const penults = await findPenults(game);
    const firstOf = (seed) => game.notation.format(penults.list({ seed }).next().value);
    const smallest = [...Array(1000).keys()].map(firstOf).filter((text) => text.match(/#/g).length === 6);
    // 188 of the 378 have six tokens, and the standard deviation is 16.
    expect(Math.abs(smallest.length - 497)).toBeLessThan(60);
    expect(firstOf(3)).toBe(firstOf(3));
  });

  it('comes from the table where tokens have owners', async () => {
    const game = await loadGame('tic-tac-toe');
    const penults = await findPenults(game);
    const all = [...penults.list()];
    expect(penults.census).toMatchObject({ method: 'table', total: BigInt(all.length) });
    expect(all.filter((position) => !checkPenult(game, position).isPenult)).toEqual([]);
    expect(penults.census.partizan.left).toBe(
      BigInt(all.filter((position) => game.turn(position) === 1).length),
    );
  });
});

describe('the classes of all the endings of chess', async () => {
  const endings = ['KQvK', 'KRvK', 'KBvK', 'KNvK', 'KPvK', 'KvKQ', 'KvKR', 'KvKB', 'KvKN', 'KvKP'];
  const game = await loadGame('chess');

  it('are those of each ending, among penults', async () => {
    const penults = await findPenults(game);
    // The queen has 169, the rook 78 and the pawn 9, for either colour.
    expect(penults.census).toMatchObject({ total: 3988n, classes: 512n });
    expect([...penults.list({ classes: true })]).toHaveLength(512);
  });

  it('are those of each ending, among the positions that fit a pattern', async () => {
    const query = {
      classes: true,
      kind: 'mate-in-0',
      pattern: ['*******k', ...Array(7).fill('********')].join('/'),
    };
    const countIn = async (one) => countFound(await openTable(one), query);
    let sum = 0;
    for (const name of endings) sum += await countIn(await loadGame(`chess:${name}`));
    expect(sum).toBeGreaterThan(0);
    expect(await countIn(game)).toBe(sum);
  });
});
