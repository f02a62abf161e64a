import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { definitionFrom } from '../../src/games/catalogue.ts';
import {
  annotate,
  countFound,
  loadGame,
  memoryStore,
  openTable,
  perft,
  probe,
  prove,
  readRules,
  solve,
  stats,
  sweep,
  variantOf,
  verify,
} from '../../src/index.ts';
import { checkCertificate } from '../../src/search/certificate.ts';
import { certify } from '../../src/search/certify.ts';
import { Prover } from '../../src/search/prover.ts';

const gameOf = (text, options = '') => variantOf(readRules(text), options);
const after = ({ notation }, text, move) => notation.format(notation.parseMove(notation.parse(text), move));

describe('sowing', () => {
  const oware = gameOf(readFileSync('examples/oware.yaml'), 'pits=6,seeds=4');

  it('captures back along the track in Oware, but never every seed', () => {
    expect(after(oware, '1,0,4,2,1,3/0,0,0,0,0,3 S', '12')).toBe('1,0,4,0,0,4/0,0,0,0,0,0 N score=5,0');
    expect(after(oware, '0,0,0,0,1,2/1,0,0,0,0,2 S', '12')).toBe('0,0,0,0,2,3/1,0,0,0,0,0 N score=0,0');
  });

  it('passes over the origin, and must feed an empty side', () => {
    expect(after(oware, '0,0,0,0,0,0/12,0,0,0,0,0 S', '7')).toBe('1,1,1,1,1,1/0,2,1,1,1,1 N score=0,0');
    expect(oware.moves(oware.notation.parse('0,0,0,0,0,0/1,0,0,0,1,1 S'))).toHaveLength(1);
  });

  it('goes on in relays, round a listed track with both stores', () => {
    const game = gameOf(`{ board: { grid: [2, 2] }, piles: 2,
      move: { sow: [3, 4, store, 2, 1, enemy store], relay: 'seeds(to) > 1' } }`);
    expect(after(game, '0,1/3,0 B', '3')).toBe('1,0/0,1 W score=1,1');
  });

  it('has the published values of Kalah', async () => {
    expect((await perft(await loadGame('kalah:pits=6,seeds=4'), 6)).nodes).toBe(23_233);
    expect(await prove(await loadGame('kalah:pits=6,seeds=3,empty-capture=true'))).toMatchObject({
      margin: 2,
    });
  });

  it.each([
    ['{ board: { grid: 2 }, move: { sow: clockwise } }', 'sow needs piles'],
    ['{ board: { grid: 9 }, piles: 1, move: { sow: clockwise } }', 'at most 64 points'],
    ['{ board: { grid: 2 }, piles: [1, 2], move: { sow: clockwise } }', 'the list has 2'],
    ['{ board: { grid: 2 }, piles: 1, move: { sow: [1, 2, 1] } }', 'each place once'],
    ['{ board: { grid: 2 }, piles: 1, move: { sow: [1, stor] } }', 'Did you mean "store"'],
    ['{ board: { grid: 2 }, move: { drop: stock, extra-turn: true } }', 'only a game for points'],
    ['{ board: { grid: 2 }, move: { drop: stock, score: 1 }, goals: { line: 2 } }', 'takes no goals'],
  ])('refuses %s', (text, message) => expect(() => gameOf(text)).toThrow(message));
});

describe('a game for points', async () => {
  const game = await loadGame('kalah:pits=3,seeds=2');
  const table = await openTable(game);

  it('adds what is banked to what its table holds', async () => {
    const { margin } = await table.value(game.start);
    expect(await table.value(game.notation.parse('2,2,2/2,2,2 S score=1,8'))).toMatchObject({
      margin: margin - 7,
    });
  });

  it('says how many points each move lost', async () => {
    const { margin, moves } = await probe(table);
    const { games } = await annotate(table, moves.at(-1).move);
    expect(games[0].moves[0].lost).toBe(margin - moves.at(-1).margin);
    expect(games[0].summary.players[0].pointsLost).toBeGreaterThan(0);
  });

  it('is counted and searched by margin, and not by distance', async () => {
    const { byMargin, win } = await stats(table);
    expect(await countFound(table, { margin: 4 })).toBe(byMargin[4]);
    expect(await countFound(table, { margin: { from: 1 } })).toBe(win);
    await expect(countFound(table, { longest: true })).rejects.toThrow('played for points');
    await expect(loadGame('kalah:quiet-limit=9')).rejects.toThrow('played for points');
    await expect(loadGame('dots-and-boxes:material=#v')).rejects.toThrow('played for points');
  });

  it('has a fair handicap, which makes it a draw', async () => {
    const { rows } = await sweep(await definitionFrom({ kind: 'built-in', name: 'go' }), {
      over: ['komi=0,9'],
    });
    expect(rows).toMatchObject([
      { margin: 9, fairHandicap: 9 },
      { value: 'draw', fairHandicap: 9 },
    ]);
  });

  it('has no margin if a cycle scores', async () => {
    const endless = gameOf(
      '{ board: { grid: 2 }, setup: B./.W, move: { step: king, score: count(to & top) } }',
    );
    await expect(solve(endless)).rejects.toThrow('need never settle');
    await expect(prove(endless, endless.start, { useTables: false })).rejects.toThrow('need never settle');
  });

  it('fails verification with a wrong margin, in a table or a certificate', async () => {
    const store = memoryStore();
    const solved = await solve(game, { store });
    const tier = solved.space.tierOf(game.start);
    const { palette, symbols } = await solved.tierValues(tier);
    await store
      .open(game)
      .save(tier, { symbols, palette: palette.map((one) => one && { ...one, margin: one.margin + 2 }) });
    expect((await verify(game, { store })).faults).toContainEqual(
      expect.objectContaining({ code: 'wrong-value' }),
    );
    const { value, margin } = await table.value(game.start);
    const text = (await certify(await Prover.open(game), game.start, value)).join('\n');
    const greater = text.replace(`margin\t${margin}`, `margin\t${margin + Math.sign(margin)}`);
    expect(await checkCertificate(game, greater)).toMatchObject({ sound: false });
  });
});
