// The items of `move`, as one player's actions.
import { listed, quoted } from '../../text/words.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import {
  EMPTY,
  OPENING_PLIES,
  type Action,
  type CountRange,
  type Direction,
  type Effect,
  type Points,
} from '../pieces/ruleset.ts';
import { orientations, type Vector } from './board.ts';
import { pictured } from './compile-goals.ts';
import { RulesFault, itemsAt, soleKey, type Path } from './fault.ts';
import { contentAt, enemyTypes, ownTypes, piecesAt, typeAt, typesWhere, type KindScope } from './kinds.ts';
import { ascending, patternAt, regionAt } from './regions.ts';
import type { DirectionsField, EffectField, MoveField, RegionField } from './schema.ts';
import { directionAlong, directionsAt, distinctDirections, gravityAt, vectorFor } from './views.ts';

const WAYS = ['step', 'slide', 'hop', 'leap', 'fly', 'push', 'shift', 'drop', 'remove'] as const;
type Way = (typeof WAYS)[number];

const TRAVELS: Way[] = ['step', 'slide', 'hop', 'leap', 'fly'];
const MOVES: Way[] = [...TRAVELS, 'push', 'shift'];
const LANDS: Way[] = [...MOVES, 'drop'];

/** The keys that only some ways take. */
const TAKEN_BY: Partial<Record<keyof MoveField, readonly Way[]>> = {
  farthest: ['slide', 'hop'],
  distance: ['slide', 'push'],
  long: ['hop'],
  over: ['slide', 'hop', 'push'],
  onto: [...TRAVELS, 'drop'],
  off: ['step', 'slide', 'hop', 'leap', 'push'],
  shape: ['drop'],
  upright: ['drop'],
  gravity: ['drop'],
  from: [...MOVES, 'remove'],
  touching: [...MOVES, 'remove'],
  to: LANDS,
  'next-to': LANDS,
  'away-from': LANDS,
  capture: LANDS,
  convert: LANDS,
  copy: [...TRAVELS, 'push'],
  leave: [...TRAVELS, 'push'],
  shoot: TRAVELS,
  become: MOVES,
  again: MOVES,
  straight: ['step', 'slide', 'hop', 'leap', 'push'],
};

function checkKeys(field: MoveField, way: Way, path: Path, isSequel: boolean): void {
  const refuse = (key: string, reason: string): never => {
    throw new RulesFault([...path, key], reason, true);
  };
  for (const [key, ways] of Object.entries(TAKEN_BY))
    if (field[key as keyof MoveField] !== undefined && !ways.includes(way))
      refuse(
        key,
        `only ${ways.length === 1 ? 'a ' : ''}${listed(ways)} take${ways.length === 1 ? 's' : ''} ${key}.`,
      );
  const atOrigin = (['copy', 'leave', 'shoot'] as const).filter((key) => field[key]);
  if (atOrigin.length > 1) refuse(atOrigin[1], `a move has ${atOrigin[0]} or ${atOrigin[1]}, not both.`);
  for (const key of ['become', 'again', 'off'] as const)
    if (field.shoot && field[key]) refuse(key, `a shot takes no ${key}.`);
  if (field.straight && !field.again)
    refuse('straight', 'straight says how a piece goes on, so it needs again.');
  if (field.continue && !field.then)
    refuse('continue', 'continue says whether "then" is needed, and there is no then.');
  if (field.upright && !field.shape)
    refuse('upright', 'upright keeps a shape from turning, and there is no shape.');
  if (field.piece === 'same' && (!isSequel || way === 'drop'))
    refuse('piece', '"same" means the piece that has just moved, so it belongs to a move under then.');
}

export function pointsAt({ board, inPlay }: KindScope, field: RegionField | undefined, path: Path): Points {
  return new Set(regionAt(board, field ?? 'all', path).filter((point) => inPlay.has(point)));
}

function boundsAt(
  field: number | readonly number[] | undefined,
  otherwise: CountRange,
  path: Path,
): CountRange {
  const [least, most = least] = field === undefined ? otherwise : [field].flat();
  if (least > most)
    throw new RulesFault(path, `[${least}, ${most}] gives the least first, and then the most.`);
  return [least, most];
}

function leapsAt(
  { board, inPlay }: KindScope,
  leap: NonNullable<MoveField['leap']>,
  path: Path,
): Direction[] {
  if (!board.view || board.layout.style === 'hexagons') throw new RulesFault(path, 'a leap needs a grid.');
  let vectors: Vector[];
  if (Array.isArray(leap)) vectors = orientations([leap[0], leap[1]]);
  else {
    const { forward, backward, sideways = 0 } = leap;
    const aheads =
      forward === undefined && backward === undefined
        ? [0]
        : [forward, backward && -backward].filter((one) => one !== undefined);
    vectors = aheads.flatMap((ahead) =>
      [sideways, -sideways].map((right) => vectorFor(board.view!.forward, [ahead, right])),
    );
  }
  if (vectors.some(([across, down]) => across === 0 && down === 0))
    throw new RulesFault(path, 'a leap of [0, 0] goes nowhere.');
  return distinctDirections(vectors.map((vector) => directionAlong(board, inPlay, vector)));
}

function effectsAt(scope: KindScope, field: MoveField, does: Effect['does'], path: Path): Effect[] {
  const { board, inPlay } = scope;
  return itemsAt<EffectField>(field[does], [...path, does]).flatMap(([item, at]) => {
    const {
      target,
      along,
      only,
      by,
      length,
      required = false,
    } = typeof item === 'string' ? ({ target: item } as Exclude<EffectField, string>) : item;
    if (target === 'landed') {
      if (
        does === 'capture' &&
        typeof item === 'string' &&
        TAKEN_BY.onto!.some((way) => field[way] !== undefined)
      )
        return [];
      throw new RulesFault(
        at,
        'a piece that is landed on is always captured. Say with onto which pieces those can be.',
      );
    }
    if (target === 'jumped' && !field.hop) throw new RulesFault(at, 'only a hop jumps a piece.');
    if (field.shape) throw new RulesFault(at, `a dropped shape cannot ${does} ${target} pieces.`);
    if (target !== 'enclosed' && (by ?? length) !== undefined)
      throw new RulesFault([...at, by ? 'by' : 'length'], 'only enclosed takes by and length.', true);
    const closers =
      target !== 'enclosed' ? [] : by === undefined ? ownTypes(scope) : piecesAt(scope, by, [...at, 'by']);
    const usual =
      target === 'jumped' && does === 'capture' ? typesWhere(scope, () => true) : enemyTypes(scope);
    const victims = (only === undefined ? usual : piecesAt(scope, only, [...at, 'only'])).filter(
      (type) => !closers.includes(type) && (does === 'capture' || scope.types[type].owner !== undefined),
    );
    const ways = along ?? (board.layout.style === 'cells' ? 'king' : 'edges');
    const directions = target === 'jumped' ? [] : directionsAt(board, inPlay, ways, [...at, 'along']);
    return [
      {
        does,
        target,
        directions,
        victims,
        closers,
        length: boundsAt(length, [1, MAX_POINTS], [...at, 'length']),
        required,
      },
    ];
  });
}

function placementsAt(
  { board, inPlay }: KindScope,
  { shape, upright }: MoveField,
  path: Path,
): number[][] | undefined {
  if (!shape) return undefined;
  const stray = shape.join('').replace(/[\sX#.?]/gi, '');
  if (stray)
    throw new RulesFault(
      [...path, 'shape'],
      `a dropped shape is drawn with X for its cells and . for the others, not ${quoted(stray[0])}.`,
    );
  const patterns = pictured(
    board,
    shape.map((row) => row.replaceAll('.', '?')),
    [...path, 'shape'],
    upright,
  );
  const covers = patterns
    .map(({ own }) => ascending(own))
    .filter((points) => points.every((point) => inPlay.has(point)));
  return [...new Map(covers.map((points) => [points.join(), points])).values()];
}

function actorsAt(scope: KindScope, field: MoveField, way: Way, path: Path): Action['actors'] {
  const { piece } = field;
  const all = typesWhere(scope, () => true);
  if (way === 'remove') {
    if (piece !== undefined && piece !== 'same')
      throw new RulesFault([...path, 'piece'], 'remove itself says which pieces it takes.', true);
    return piecesAt(scope, field.remove!, [...path, way]);
  }
  if (piece === 'same') return all;
  if (piece !== undefined) {
    const actors = (way === 'shift' ? contentAt : piecesAt)(scope, piece, [...path, 'piece'], true);
    if (actors.includes(EMPTY) && ownTypes(scope).length === 0)
      throw new RulesFault(
        [...path, 'piece'],
        'an empty point is lifted as a piece of the player, and the players have none.',
      );
    return actors;
  }
  return ownTypes(scope).length > 0 ? ownTypes(scope) : all;
}

/** Whether an item that may name a player applies to this one. */
export type Applies = (name: string | undefined, path: Path) => boolean;

export function compileAction(
  scope: KindScope,
  field: MoveField,
  path: Path,
  applies: Applies,
  isSequel = false,
): Action {
  const { board, inPlay } = scope;
  const way = soleKey(field, WAYS, path, 'a move');
  checkKeys(field, way, path, isSequel);
  const optional = <Value, Result>(
    value: Value | undefined,
    key: string,
    read: (value: Value, at: Path) => Result,
  ): Result | undefined => (value === undefined ? undefined : read(value, [...path, key]));
  const content = (key: 'over' | 'onto' | 'touching' | 'next-to' | 'away-from'): Action['over'] | undefined =>
    optional(field[key], key, (value, at) =>
      (key === 'over' && way !== 'slide' ? piecesAt : contentAt)(scope, value, at),
    );
  const type = (key: 'leave' | 'shoot' | 'become'): number | undefined =>
    optional(field[key], key, (name, at) => typeAt(scope, name, at));
  const hasDirections = way !== 'fly' && way !== 'drop' && way !== 'remove' && way !== 'leap';
  const sequels = itemsAt(field.then, [...path, 'then']).filter(([{ player }, at]) => applies(player, at));
  const { opening, compulsory = false } = field;
  return {
    way: way === 'step' || way === 'leap' ? 'slide' : way,
    actors: actorsAt(scope, field, way, path),
    samePiece: field.piece === 'same',
    from: pointsAt(scope, field.from, [...path, 'from']),
    to: pointsAt(scope, field.to, [...path, 'to']),
    directions: hasDirections
      ? directionsAt(board, inPlay, field[way] as DirectionsField, [...path, way])
      : (optional(field.leap, 'leap', (leap, at) => leapsAt(scope, leap, at)) ?? []),
    distance: boundsAt(
      field.distance,
      [1, way === 'slide' || way === 'push' ? MAX_POINTS : 1],
      [...path, 'distance'],
    ),
    farthest: field.farthest ?? false,
    runUp: field.long === 'before' || field.long === 'both',
    runOn: field.long === 'after' || field.long === 'both',
    over: content('over') ?? (way === 'hop' || way === 'push' ? typesWhere(scope, () => true) : [EMPTY]),
    onto: content('onto') ?? [EMPTY, ...([field.capture].flat().includes('landed') ? enemyTypes(scope) : [])],
    off: field.off ?? false,
    fromHand: field.drop === 'hand',
    placements: placementsAt(scope, field, path),
    gravity: field.gravity ? gravityAt(scope, [...path, 'gravity']) : undefined,
    touching: content('touching'),
    nextTo: content('next-to'),
    awayFrom: content('away-from'),
    neighbours: directionsAt(board, inPlay, field.neighbours ?? 'edges', [...path, 'neighbours']),
    when:
      field.when && itemsAt(field.when, [...path, 'when']).map(([item, at]) => patternAt(board, item, at)),
    maxPieces: field.tokens,
    plies:
      opening === undefined
        ? [0, OPENING_PLIES]
        : opening
          ? [0, OPENING_PLIES - 1]
          : [OPENING_PLIES, OPENING_PLIES],
    leaves: field.copy || field.shoot ? 'itself' : type('leave'),
    lands: type('shoot') ?? type('become'),
    shoots: field.shoot !== undefined,
    effects: [...effectsAt(scope, field, 'capture', path), ...effectsAt(scope, field, 'convert', path)],
    again: field.again,
    straight: field.straight ?? false,
    sequel:
      sequels.length > 0
        ? {
            actions: sequels.map(([item, at]) => compileAction(scope, item, at, applies, true)),
            need: field.continue ?? 'must',
          }
        : undefined,
    priority: Number(compulsory),
  };
}
