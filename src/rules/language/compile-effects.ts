// The items of `capture` and `convert`, as one player's effects.
import { MAX_POINTS } from '../../program/limits.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import type { Effect, Scope } from '../ruleset.ts';
import { boundsAt, contentBound, isContentExpression, isExpression } from './bounds.ts';
import { RulesFault, itemsAt, type Path } from './fault.ts';
import { enemyTypes, ownTypes, typesWhere } from './kinds.ts';
import { TARGETS, type EffectField, type LongEffectField, type MoveField } from './schema.ts';
import { directionsAt } from './views.ts';

/** The ways that each target needs, where it is not for all. */
const NEEDS: Partial<Record<Effect['target'], readonly (keyof MoveField)[]>> = {
  jumped: ['hop'],
  approach: ['step', 'slide', 'hop', 'leap', 'push'],
  withdrawal: ['step', 'slide', 'hop', 'leap', 'push'],
};

function targetAt(scope: Scope, text: string, path: Path): Effect['target'] | 'landed' {
  const target = findSpelling(text, TARGETS);
  if (target || isExpression(scope, text)) return target ?? 'expression';
  const hint =
    didYouMean(text, [...TARGETS, ...scope.names.declared.keys()]) ||
    ` It is ${listed([...TARGETS, 'a set of points'], 'or')}.`;
  throw new RulesFault(path, `unknown target ${quoted(text)}.${hint}`);
}

function effectAt(
  scope: Scope,
  move: MoveField,
  does: Effect['does'],
  item: EffectField,
  path: Path,
): Effect[] {
  const field: LongEffectField = typeof item === 'string' ? { target: item } : item;
  const { along, only, by, length, late, required = false } = field;
  const target = targetAt(scope, field.target, [...path, 'target']);
  if (target === 'landed') {
    const lands = (['step', 'slide', 'hop', 'leap', 'fly', 'path', 'drop'] as const).some(
      (way) => move[way] !== undefined,
    );
    if (does === 'capture' && typeof item === 'string' && lands) return [];
    throw new RulesFault(
      path,
      'a piece that is landed on is always captured. Say with onto which pieces those can be.',
    );
  }
  if (NEEDS[target]?.every((way) => move[way] === undefined))
    throw new RulesFault(
      path,
      target === 'jumped' ? 'only a hop jumps a piece.' : `${target} needs a move in a direction.`,
    );
  if (move.shape && target === 'enclosed')
    throw new RulesFault(path, `a dropped shape cannot ${does} enclosed pieces.`);
  if (target !== 'enclosed' && (by ?? length) !== undefined)
    throw new RulesFault([...path, by ? 'by' : 'length'], 'only enclosed takes by and length.', true);
  if (late && does !== 'capture')
    throw new RulesFault([...path, 'late'], 'only a capture can be late.', true);
  const closers =
    target !== 'enclosed'
      ? []
      : by === undefined
        ? ownTypes(scope)
        : contentBound(scope, by, [...path, 'by']);
  const takesAny = target === 'expression' || (target === 'jumped' && does === 'capture');
  const usual = takesAny ? typesWhere(scope, () => true) : enemyTypes(scope);
  const victims = (only === undefined ? usual : contentBound(scope, only, [...path, 'only'])).filter(
    (type) =>
      (!closers.includes(type) || isContentExpression(scope, by)) &&
      (does === 'capture' || scope.types[type].owner !== undefined),
  );
  const ways = along ?? (scope.board.layout.style === 'cells' ? 'king' : 'edges');
  const looks = target === 'enclosed' || target === 'adjacent';
  const directions = looks ? directionsAt(scope.board, scope.inPlay, ways, [...path, 'along']) : [];
  return [
    {
      field,
      path,
      does,
      target,
      directions,
      victims,
      closers,
      length: boundsAt(length, [1, MAX_POINTS], [...path, 'length']),
      required,
    },
  ];
}

/** The captures in their order, and then the conversions. */
export function effectsAt(scope: Scope, move: MoveField, path: Path): Effect[] {
  return (['capture', 'convert'] as const).flatMap((does) =>
    itemsAt<EffectField>(move[does], [...path, does]).flatMap(([item, at]) =>
      effectAt(scope, move, does, item, at),
    ),
  );
}
