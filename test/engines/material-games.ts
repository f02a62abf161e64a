import { inSolvingOrder } from '../../src/core/space.ts';
import { programOf } from '../../src/program/source.ts';
import { materialOf } from '../../src/spaces/material/material.ts';
import { MaterialSpace } from '../../src/spaces/material/space.ts';
import { gameOf } from '../random-rules.ts';

/** The game with a space by material that lists the material of its start. Undefined if that is not small. */
export function byMaterial(game, mostIndexes) {
  const tiers = game.endings?.()?.tiers;
  const { program, facts } = programOf(game);
  if (!tiers || facts.index().material.most.reduce((ways, most) => ways * (most + 1)) > mostIndexes)
    return undefined;
  if (facts.index().material.hasEndlessHand) return undefined;
  const space = new MaterialSpace(tiers, [materialOf(program, game.start)]);
  const first = space.tierOf(game.start);
  const size = first ? inSolvingOrder([first]).reduce((sum, tier) => sum + tier.size, 0) : Infinity;
  return size <= mostIndexes ? { ...game, space } : undefined;
}

/** One piece walks a winding path of over 130 steps while the other can only wait. */
export function windingGame() {
  const rows = Array.from({ length: 11 }, (_, row) =>
    row % 2 === 0 ? '.'.repeat(22) : row % 4 === 1 ? `${'#'.repeat(21)}.` : `.${'#'.repeat(21)}`,
  );
  const blocked = rows
    .join('')
    .split('')
    .flatMap((cell, point) => (cell === '#' ? [point + 1] : []));
  return gameOf(
    JSON.stringify({
      board: { grid: [22, 11], blocked },
      pieces: { runner: { move: { step: 'orthogonal' } }, stone: {} },
      setup: { Black: { runner: [1] }, White: { stone: [221] } },
      pass: 'free',
      goals: [{ reach: [222], piece: 'runner' }],
    }),
  ).withMaterial('RvS');
}
