import fc from 'fast-check';
import { variantOf } from '../../src/core/definition.ts';
import { legalPosition, parseFen } from '../../src/games/chess/fen.ts';
import { chess } from '../../src/games/chess/game.ts';

export const ending = (options = '') => variantOf(chess, options);

const { notation } = ending();
export const format = (position) => notation.format(position);
export const parse = (text: string) => notation.parse(text);
export const formatMove = (from, to) => notation.formatMove(from, to);
export const parseMove = (from, text: string) => notation.parseMove(from, text);

/** Any legal position, however many men it has. */
export const setUp = (fen: string) => legalPosition(parseFen(fen));

/** The same positions of a material on every run, from all over its index. */
export function samplePositions(material: string, count: number) {
  const game = ending(material);
  const tier = game.space.tierOf(game.start);
  const seeds = fc.sample(fc.noBias(fc.nat(tier.size - 1)), { seed: 1, numRuns: 4 * count });
  const positions = seeds.map((index) => tier.positionAt(index)).filter((position) => position !== undefined);
  return { game, tier, positions: positions.slice(0, count) };
}

/** Every `stride`th position of a material that has an en-passant right. */
export function enPassantPositions(material: string, stride: number) {
  const game = ending(material);
  const tier = game.space.tierOf(game.start);
  const [white, black] = game.space.sections();
  const positions = [];
  for (const [begin, end] of [
    [white.end, black.begin],
    [black.end, tier.size],
  ]) {
    for (let index = begin; index < end; index += stride) positions.push(tier.positionAt(index));
  }
  return positions.filter((position) => position !== undefined && position.enPassant >= 0);
}
