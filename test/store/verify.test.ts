import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RUNTIME_BYTES } from '../../src/core/memory.ts';
import { allTiers } from '../../src/solve/solve.ts';
import { defineGame, readGraph, solve, variantOf, verify, withQuietLimit } from '../../src/index.ts';
import { loadGame, verify as verifyInNode } from '../../src/node/index.ts';
import { fileOf, filesOf, flipped, shelfOf, tierNamed } from './shelf.ts';

/** Stores a game with one value changed, as a faulty engine would: every checksum is right. */
async function withFault(game, tierName, isVictim, spoil) {
  const shelf = shelfOf();
  const table = await solve(game, shelf.options());
  const tier = allTiers(game, table.space).find(({ name }) => name === (tierName ?? name));
  const { palette, symbols } = await table.tierValues(tier);
  const index = symbols.findIndex((symbol, at) => isVictim(palette[symbol], at));
  expect(index).toBeGreaterThanOrEqual(0);
  const wrong = spoil(palette[symbols[index]]);
  const values = { palette: [...palette, wrong], symbols: symbols.with(index, wrong ? palette.length : 0) };
  await shelf.options().store.open(game).save(tier, values);
  return shelf;
}

const tapatan = await loadGame('tapatan');
const moving = tierNamed(tapatan, '3v3');
const isRepeat = (value, index) => value && moving.indexOf(moving.positionAt(index)) !== index;

describe('verify', () => {
  it.each([
    'tapatan',
    'teeko:size=4,dictated=1+2',
    'tic-tac-toe:misere=true',
    'wythoff:heaps=5+8',
    'hare-and-hounds',
  ])('finds %s sound, and changes nothing', async (name) => {
    const game = await loadGame(name);
    const files = await filesOf(game);
    const shelf = shelfOf(files);
    expect(await verify(game, shelf.options({ sample: 1500 }))).toMatchObject({
      sound: true,
      complete: true,
      faults: [],
    });
    expect(shelf.files).toEqual(files);
  });

  it.each([
    ['a win that is too quick', (value) => value?.plies === 5, () => ({ value: 'win', plies: 3 })],
    ['a loss that is too slow', (value) => value?.plies === 2, () => ({ value: 'loss', plies: 4 })],
    ['a win taken for a draw', (value) => value?.value === 'win', () => ({ value: 'draw', plies: null })],
    ['a draw taken for a win', (value) => value?.value === 'draw', () => ({ value: 'win', plies: 99 })],
    [
      'an ending given to the wrong player',
      (value) => value?.plies === 0,
      () => ({ value: 'win', plies: 0 }),
    ],
    ['a position without a value', (value) => value, () => undefined],
    ['a value without a position', (value) => !value, () => ({ value: 'draw', plies: null })],
    ['a repeat that differs from its class', isRepeat, () => ({ value: 'win', plies: 99 })],
  ])('finds %s behind sound checksums', async (_, isVictim, spoil) => {
    const { sound, faults } = await verify(
      tapatan,
      (await withFault(tapatan, '3v3', isVictim, spoil)).options(),
    );
    expect(sound).toBe(false);
    expect(faults[0]).toMatchObject({ tier: '3v3', code: 'wrong-value' });
  });

  it.each([
    ['nim:heaps=2+3', ({ grundy }) => grundy === 2, 3],
    ['test/store/fixtures/loops.dot', ({ grundy }) => grundy.infinite, 1],
    ['test/store/fixtures/loops.dot', ({ grundy }) => grundy === 1, { infinite: [0] }],
  ])('finds a wrong Grundy value in %s', async (name, isVictim, grundy) => {
    const game = await loadGame(name);
    const shelf = await withFault(
      game,
      undefined,
      (value) => value && isVictim(value),
      (value) => ({ ...value, grundy }),
    );
    expect((await verify(game, shelf.options())).faults[0].message).toContain('Grundy value');
  });

  it('tests every checksum even where it derives no value', async () => {
    const shelf = shelfOf(await filesOf(tapatan));
    expect(await verify(tapatan, shelf.options({ sample: 0 }))).toMatchObject({
      sound: true,
      sampled: true,
      checked: 0,
    });
    const name = fileOf(tapatan, '3v3');
    shelf.files.set(name, flipped(shelf.files.get(name), 8 * shelf.files.get(name).length - 1));
    const { sound, tiers } = await verify(tapatan, shelf.options({ sample: 0 }));
    expect(sound).toBe(false);
    expect(tiers.slice(0, 3).map(({ state }) => state)).toEqual(['faulty', 'unchecked', 'sound']);
  });

  it('keeps to the limit on memory', async () => {
    const options = shelfOf(await filesOf(tapatan)).options({ maxMemory: 2 ** 20 });
    await expect(verify(tapatan, options)).rejects.toMatchObject({ code: 'too-large' });
  });

  it('does not call an empty directory sound', async () => {
    expect(await verify(tapatan, shelfOf().options())).toMatchObject({ sound: false, complete: false });
  });
});

/** A store that holds these values for the one tier of a game, whatever is true. */
async function storing(game, valueAt) {
  const shelf = shelfOf();
  const [tier] = allTiers(game, game.space);
  const values = Array.from({ length: tier.size }, (_, index) => valueAt(index));
  const symbols = Uint16Array.from(values, (_, index) => index + 1);
  await shelf
    .options()
    .store.open(game)
    .save(tier, { palette: [undefined, ...values], symbols });
  return shelf;
}

const [win, loss] = ['win', 'loss'].map((value) => (plies: number) => ({ value, plies }));

/** A game on the vertices of a graph. */
function gameOn(arcs: number[][], more = {}) {
  const itself = (vertex: number) => vertex;
  const index = { size: arcs.length, indexOf: itself, positionAt: itself };
  const identity = JSON.stringify(arcs);
  return defineGame({ start: 0, moves: (vertex) => arcs[vertex], key: itself, identity, index, ...more });
}

describe('a value that agrees with its moves', () => {
  const ring = [[1], [0]];
  /** Too little to hold a tier, so that values are read from their files and no move is kept. */
  const TIGHT = { maxMemory: RUNTIME_BYTES + 2 ** 20 };

  it.each([{}, TIGHT])('is wrong if it is cursed on a cycle, with %j', async (options) => {
    const game = withQuietLimit(gameOn(ring), 5);
    const shelf = await storing(game, (index) => [win(6), loss(6)][index]);
    const { sound, faults } = await verify(game, shelf.options(options));
    expect([sound, faults[0].message]).toEqual([false, expect.stringContaining('rests on a cycle')]);
  });

  it.each([{}, TIGHT])('is wrong if it is decided through resets that go round, with %j', async (options) => {
    const game = withQuietLimit(gameOn(ring, { resets: () => true }), 5);
    const shelf = await storing(game, (index) => [win(1), loss(1)][index]);
    expect((await verify(game, shelf.options(options))).sound).toBe(false);
  });

  it('is wrong on such a cycle, whatever the game claims of its advancement', async () => {
    const limited = withQuietLimit(
      { ...gameOn(ring, { resets: () => true }), advancement: (vertex) => vertex },
      5,
    );
    const shelf = await storing(limited, (index) => [win(1), loss(1)][index]);
    expect((await verify(limited, shelf.options())).sound).toBe(false);
  });

  it('is wrong if the only win in time goes round, and the real one is too slow', async () => {
    const arcs = [[1, 2], [0], [3], [4], [5], [6], []];
    const game = withQuietLimit(gameOn(arcs, { resets: (from, to) => from + to === 1 }), 4);
    const values = [win(1), loss(1), loss(4), win(3), loss(2), win(1), loss(0)];
    const shelf = await storing(game, (index) => values[index]);
    expect((await verify(game, shelf.options())).faults[0].message).toContain('2 wrong values');
  });

  it('is wrong if it is a finite Grundy value on a loop', async () => {
    const game = variantOf(readGraph('digraph { a -> b -> a; a -> z; b -> z }'));
    const values = [
      { ...win(1), grundy: 1 },
      { ...win(1), grundy: 2 },
      { ...loss(0), grundy: 0 },
    ];
    const shelf = await storing(game, (index) => values[index]);
    expect((await verify(game, shelf.options())).faults[0].message).toContain('no loop');
  });

  it('is sound in the tables of random graphs under a limit, and in normal play', async () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(graphs, fc.nat(4), fc.nat(5), fc.boolean(), async (arcs, limit, salt, isTight) => {
        const game =
          limit === 0
            ? gameOn(arcs, { impartial: true })
            : withQuietLimit(
                gameOn(arcs, {
                  resets: (from, to) => (from * 3 + to) % 7 < salt,
                  dictated: (vertex) => vertex === salt,
                }),
                limit,
              );
        const shelf = shelfOf(await filesOf(game));
        expect((await verify(game, shelf.options(isTight ? TIGHT : {}))).faults).toEqual([]);
      }),
      { seed: 24, numRuns: 200 },
    );
  });
});

describe('a table that gives a position the value of another', () => {
  // Vertex 4 is taken for vertex 3, although it has a move to the end.
  const arcs = [[1], [], [], [], [1]];
  const index = { size: 4, indexOf: (vertex) => Math.min(vertex, 3), positionAt: (number) => number };
  const faultsOf = async (game) => (await verify(game, shelfOf(await filesOf(game)).options())).faults;

  it('is not sound under a false symmetry, even where play does not reach it', async () => {
    const symmetries = [(vertex) => (vertex < 3 ? vertex : 7 - vertex)];
    const [{ message }] = await faultsOf(gameOn(arcs, { index, symmetries }));
    expect(message).toContain('"4" is taken for an image of "3" and is stored as a loss in 0 plies');
  });

  it.each([4, 0])('is not sound if play reaches it from %i, whatever the symmetries', async (start) => {
    const [{ message }] = await faultsOf(gameOn(arcs.with(0, [4]), { index, start }));
    expect(message).toContain('"4" is stored as a loss in 0 plies, but its moves make it a win in 1 ply');
  });

  it('is not sound if it takes a value to be evident that is not', async () => {
    const game = gameOn([[1], [2], [3], []]);
    const evident = (vertex) => (vertex === 1 ? win(1) : undefined);
    const claiming = { ...game, space: { ...game.space, coverage: 'undecided', evident } };
    const shelf = await storing(claiming, (number) => [loss(2), loss(2), win(1), loss(0)][number]);
    expect((await verify(claiming, shelf.options())).faults[0].message).toContain('"1" is taken to be a win');
  });
});

describe('a game with a plain interpreter', () => {
  const fast = gameOn([[1], [2], []]);
  const game = { ...fast, plain: () => gameOn([[1, 2], [], []]) };

  it.each([
    ['as it is', game],
    ['under a quiet limit', withQuietLimit(game, 5)],
  ])('is verified by that interpreter, %s', async (_, subject) => {
    const { faults } = await verify(subject, shelfOf(await filesOf(subject)).options());
    expect(faults).toMatchObject([{ code: 'wrong-value' }]);
  });
});

describe('a table without its list of positions', () => {
  it('is not sound until it is solved again', async () => {
    const game = await loadGame('hexapawn');
    const shelf = shelfOf([...(await filesOf(game))].filter(([name]) => !name.endsWith('.keys')));
    expect((await verify(game, shelf.options())).faults).toMatchObject([{ code: 'missing-table' }]);
    await solve(game, shelf.options());
    expect((await verify(game, shelf.options())).sound).toBe(true);
  });
});

describe.each(['hexapawn', 'kalah:pits=2,seeds=2'])('verifying %s with a number of threads', (name) => {
  it.each([
    ['missing-table', () => []],
    ['damaged-table', (file, bytes) => [[file, flipped(bytes, 8 * bytes.length - 20)]]],
  ])('finds a %s in the list of positions', async (code, spoil) => {
    const files = [...(await filesOf(await loadGame(name)))].flatMap(([file, bytes]) =>
      file.endsWith('.keys') ? spoil(file, bytes) : [[file, bytes]],
    );
    const { faults } = await verifyInNode(name, { store: shelfOf(files).options().store, threads: 1 });
    expect(faults).toMatchObject([{ code }]);
  });
});
