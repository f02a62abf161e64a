// The endings of a game with pieces, in the space by material.
import { attempt, InputError, NoTableFits } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import type { Position } from '../../program/program.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { domainsOf } from '../../spaces/material/domains.ts';
import { materialName, type Material } from '../../spaces/material/material.ts';
import { MaterialSpace } from '../../spaces/material/space.ts';
import { MaterialTiers } from '../../spaces/material/tiers.ts';
import { endingGame, parseMaterial, refuseMaterial } from '../endings.ts';
import { varies } from '../language/bounds.ts';
import type { LoweredRules } from '../lowered.ts';
import { allActions, OPENING_PLIES, type Action, type Ruleset } from '../ruleset.ts';
import { checkMaterial } from './legal-positions.ts';
import { hasPiles } from './piles.ts';

const SINGLE_WAYS: readonly Action['way'][] = [
  'slide',
  'hop',
  'fly',
  'path',
  'drop',
  'remove',
  'give',
  'pass',
];

/** By type, the points on which a move always promotes it. A piece that is moved along with others is never promoted. */
function promotionPoints(rules: Ruleset): number[][] {
  const movesSingly =
    !rules.file.stacks &&
    allActions(rules).every(
      ({ way, placements, field }) =>
        SINGLE_WAYS.includes(way) && !placements && field.together === undefined,
    );
  return rules.types.map(({ promotion, owner = 0 }, type) => {
    if (!movesSingly || !promotion || promotion.optional || promotion.to.includes(type)) return [];
    const { on } = promotion.field;
    return on !== undefined && varies(rules.armies[owner].scope, on) ? [] : [...promotion.on];
  });
}

/** Undefined for a game with a score, and where too many different things can stand on a point. */
export function materialTiersOf(lowered: LoweredRules): MaterialTiers | undefined {
  if (lowered.program.scoring ?? hasPiles(lowered)) return undefined;
  const { program, rules } = lowered;
  return program.scoring
    ? undefined
    : contentsOf(program) &&
        new MaterialTiers(lowered, rules.layout, rules.types, domainsOf(lowered, promotionPoints(rules)));
}

/** The hands are empty, no point is marked, and the counters are as in a position that is typed without them. */
export function pieceEnding(
  game: Game<Position>,
  lowered: LoweredRules,
  tiers: MaterialTiers | undefined,
  text: string,
): Game<Position> {
  const { program, rules, state } = lowered;
  const counts = parseMaterial(rules.types, text);
  if (program.scoring) return refuseMaterial(text, 'has no index, since the game is played for points');
  if (!tiers)
    return refuseMaterial(text, 'has no index, since too many different stacks can stand on a point');
  const materials = program.sides.map((_, side): Material => ({
    side: side as Player,
    onBoard: program.types.map((_, type) => counts[type] ?? 0),
    hands: program.types.map(() => 0),
    marks: program.marks.map(() => 0),
    counters: program.start.counters.map((value, counter) => (counter === state.ply ? OPENING_PLIES : value)),
  }));
  const [{ onBoard, hands }] = materials;
  const excess = attempt(() => checkMaterial(lowered, onBoard, hands));
  if (excess instanceof InputError) refuseMaterial(text, `cannot arise: ${excess.reason.replace(/\.$/, '')}`);
  if (materials.some((one) => tiers.transitions.isOver(one)))
    refuseMaterial(text, 'is that of a finished game');
  if (materials.some((one) => !tiers.place(one)))
    throw new NoTableFits(`the material ${text} of ${game.title} is too large to index.`);
  return endingGame(game, materialName(rules.types, counts), new MaterialSpace(tiers, materials));
}
