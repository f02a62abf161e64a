import { Chess } from 'chess.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ending,
  enPassantPositions,
  format,
  formatMove,
  parseMove,
  samplePositions,
  setUp,
} from './positions.ts';

const game = ending();

function perft(position, depth: number): number {
  const moves = game.moves(position);
  return depth === 1 ? moves.length : moves.reduce((sum, next) => sum + perft(next, depth - 1), 0);
}

function expectAgreement(position) {
  const theirs = new Chess(format(position)).moves({ verbose: true });
  const ours = game.moves(position).map((next) => `${formatMove(position, next)} ${format(next)}`);
  expect(ours.sort(), format(position)).toEqual(theirs.map(({ san, after }) => `${san} ${after}`).sort());
  for (const { san, lan, after } of theirs)
    expect([san, lan].map((text) => format(parseMove(position, text)))).toEqual([after, after]);
}

describe('the move generator', () => {
  it.each([
    ['rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -', 4, 197_281],
    ['r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -', 3, 97_862],
    ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -', 5, 674_624],
    ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -', 4, 422_333],
    ['rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -', 3, 62_379],
  ])('has the known perft count from %s', (fen, depth, leaves) => {
    expect(perft(setUp(fen), depth)).toBe(leaves);
  });

  it.each(['KQQQvK', 'KRPvKR', 'KNNvKP', 'KPPvKP', 'KBBvKN'])('agrees with chess.js in %s', (material) => {
    const { positions } = samplePositions(material, 15);
    expect(positions).toHaveLength(15);
    positions.forEach(expectAgreement);
  });

  it('agrees with chess.js on en passant', () => {
    const positions = enPassantPositions('KPPvKP', 100_003);
    expect(positions.length).toBeGreaterThan(10);
    positions.forEach(expectAgreement);
  });

  it('agrees with chess.js along a random game', () => {
    let position = setUp('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -');
    for (const choice of fc.sample(fc.nat(), { seed: 2, numRuns: 30 })) {
      expectAgreement(position);
      const moves = game.moves(position);
      position = moves[choice % moves.length];
    }
    expect(position.moveNumber).toBe(16);
  });
});

describe('un-moves', () => {
  const keys = (positions) => positions.map((position) => game.key(position));

  it.each(['KRPvKP', 'KPPvKP', 'KQvKN'])('are the moves backward in %s', (material) => {
    const { positions } = samplePositions(material, 200);
    for (const position of [...positions, ...enPassantPositions(material, 20_011)]) {
      for (const before of game.unmoves(position))
        expect(keys(game.moves(before)), format(before)).toContain(game.key(position));
      for (const next of game.moves(position)) {
        if (game.space.tierOf(next) === game.space.tierOf(position))
          expect(keys(game.unmoves(next)), format(next)).toContain(game.key(position));
      }
    }
  });
});
