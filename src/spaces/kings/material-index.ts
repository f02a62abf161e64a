// The index of two kings, for a tier of the space by material.
import { upTo } from '../../program/geometry.ts';
import type { Position } from '../../program/program.ts';
import type { MaterialIndex, TierPlan } from '../material/plan.ts';
import { KingEndings, MAX_OTHER_MEN } from './endings.ts';
import { ProgramKings } from './from-program.ts';
import { materialOf } from './material.ts';
import { sectionsOf } from './sections.ts';

/** The index has four bytes for each code. */
const MAX_CODES = 2 ** 24;

/** By the domains, which all the tiers of one space share. */
const known = new WeakMap<
  TierPlan['domains'],
  { game: ProgramKings; endings: KingEndings<Position> } | undefined
>();

/** Undefined unless each side has its king, and every piece can be shown to fit. What fits has only such tiers beneath it. */
export function kingsIndex(plan: TierPlan): MaterialIndex | undefined {
  const { source, materials, domains } = plan;
  if (!known.has(domains)) {
    const game = ProgramKings.of(source, plan);
    known.set(domains, game && { game, endings: new KingEndings(game) });
  }
  const { game, endings } = known.get(domains) ?? {};
  if (!game || !endings) return undefined;
  const [{ onBoard, hands }] = materials;
  if (hands.some((count) => count > 0) || game.kings.some((king) => onBoard[king] !== 1)) return undefined;
  const types = onBoard.flatMap((count, type) =>
    game.kings.includes(type) ? [] : upTo(count).map(() => type),
  );
  if (types.length > MAX_OTHER_MEN || game.board.size ** types.length > MAX_CODES) return undefined;
  if (
    materials.some((one) => one.onBoard.join() !== onBoard.join()) ||
    !types.every((type) => game.fits(type))
  )
    return undefined;
  const material = materialOf(game, types);
  const tier = endings.tierWith(material);
  if (tier.size === 0) return undefined;
  return {
    structure: tier.structure,
    size: tier.size,
    definition: tier.definition(),
    indexOf: (position) => tier.indexOf(position),
    positionAt: (index) => tier.positionAt(index),
    sectionsOf: ({ side }) =>
      sectionsOf(endings, material, game.symmetries).filter((one) => one.side === side),
  };
}
