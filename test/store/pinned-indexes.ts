// What a stored table relies on, in a few short hashes: the names, sizes and fingerprints of a game's tiers, and which
// position has which index.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { withQuietLimit } from '../../src/core/quiet-limit.ts';
import { allTiers, openTable } from '../../src/solve/solve.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';

const SAMPLED_TIERS = 24;
const SAMPLED_INDEXES = 24;
const PLAYED_PLIES = 30;
/** An index that first builds larger tables than this is too slow to sample. */
const MAX_INDEX_BYTES = 2 ** 23;

export const linesOf = (name) =>
  readFileSync(`test/store/fixtures/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const hashOf = (lines) => createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, 12);

/** Up to `count` numbers below `size`, spread by the golden ratio so that they follow no stride of an index. */
function spread(size, count) {
  if (size <= count) return Array.from({ length: size }, (_, at) => at);
  const inside = Array.from({ length: count - 1 }, (_, at) => Math.floor(((at * 0.6180339887) % 1) * size));
  return [...inside, size - 1];
}

const canSample = (tier) => Number.isSafeInteger(tier.size) && (tier.indexBytes ?? 0) <= MAX_INDEX_BYTES;

/** From index to position and back. */
function* sampledIndexes(game, tiers) {
  const small = tiers.filter(canSample);
  for (const tier of spread(small.length, SAMPLED_TIERS).map((at) => small[at]))
    for (const index of spread(tier.size, SAMPLED_INDEXES)) {
      const position = tier.positionAt(index);
      yield position === undefined
        ? `${tier.name} ${index} is a hole`
        : `${tier.name} ${index} ${game.notation.format(position)} ${tier.indexOf(position)}`;
    }
}

/** From position to index, along one game. Its positions need not be the canonical ones of their classes. */
function* playedPositions(game, space) {
  let position = game.start;
  for (let ply = 0; ply < PLAYED_PLIES && position !== undefined; ply++) {
    const tier = space.tierOf(position);
    yield `${game.notation.format(position)} ${tier?.name} ${tier && canSample(tier) && tier.indexOf(position)}`;
    // The order in which moves are generated is free, so they are sorted by their text.
    const moves = new Map(game.moves(position).map((next) => [game.notation.format(next), next]));
    position = moves.get(
      [...moves.keys()].sort((a: string, b: string) => (a < b ? -1 : Number(a > b)))[
        (7 * ply + 3) % moves.size
      ],
    );
  }
}

export async function pinsOf(game) {
  const space = game.space ?? (await openTable(game)).space;
  const tiers = allTiers(game, space);
  const limited = withQuietLimit(game, 10);
  return {
    tiers: tiers.length,
    names: hashOf(tiers.map(({ name }) => name)),
    sizes: hashOf(tiers.map(({ size }) => size)),
    fingerprints: hashOf(tiers.map(fingerprintOf)),
    underQuietLimit: hashOf(allTiers(limited, limited.quietLimit.spaceOver(space)).map(fingerprintOf)),
    indexes: hashOf([...sampledIndexes(game, tiers), ...playedPositions(game, space)]),
  };
}
