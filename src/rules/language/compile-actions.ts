// The items of `move`, as one player's actions.
import { listed, quoted } from '../../text/words.ts';
import { MAX_POINTS } from '../../program/limits.ts';
import { ascending, relationOf, type Direction } from '../../program/geometry.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import { OPENING_PLIES, withSequels, type Action, type Scope } from '../ruleset.ts';
import { betzaMoves } from './betza.ts';
import { orientations, type Vector } from './board.ts';
import { boundsAt, contentBound, pointsBound } from './bounds.ts';
import { effectsAt } from './compile-effects.ts';
import { RulesFault, itemsAt, soleKey, type Path } from './fault.ts';
import { pictured } from './formations.ts';
import { enemyTypes, ownTypes, piecesAt, typeAt, typesWhere } from './kinds.ts';
import { patternAt, patternsInPlay } from './regions.ts';
import type { DirectionsField, MoveField } from './schema.ts';
import { directionAlong, directionsAt, distinctDirections, gravityAt, vectorFor } from './views.ts';

// prettier-ignore
const WAYS = [
  'step', 'slide', 'hop', 'leap', 'fly', 'path', 'betza', 'push', 'shift', 'drop', 'remove', 'rotate', 'roll', 'give', 'sow', 'pick', 'pass',
] as const;
type Way = (typeof WAYS)[number];

const DIRECTED: Way[] = ['step', 'slide', 'hop', 'leap'];
const TRAVELS: Way[] = [...DIRECTED, 'fly', 'path'];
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
  shape: ['drop', 'fly'],
  upright: ['drop', 'fly'],
  gravity: ['drop'],
  piece: [...LANDS, 'remove'],
  from: [...MOVES, 'remove', 'rotate', 'roll', 'sow'],
  touching: [...MOVES, 'remove'],
  to: LANDS,
  'next-to': LANDS,
  'away-from': LANDS,
  copy: [...TRAVELS, 'push'],
  leave: [...TRAVELS, 'push'],
  shoot: TRAVELS,
  become: MOVES,
  again: MOVES,
  straight: [...DIRECTED, 'push'],
  veer: [...DIRECTED, 'push'],
  quarters: ['rotate'],
  together: ['step', 'leap'],
  cover: [...TRAVELS, 'drop'],
  carry: TRAVELS,
  round: ['sow'],
  store: ['sow'],
  skip: ['sow'],
  relay: ['sow'],
  trade: TRAVELS,
};

/** The keys that cannot stand with some others. */
const EXCLUDED_BY: Partial<Record<keyof MoveField, readonly (keyof MoveField)[]>> = {
  copy: ['leave', 'shoot'],
  leave: ['shoot'],
  straight: ['veer'],
  trade: ['copy', 'leave', 'shoot', 'off', 'cover', 'carry', 'together', 'shape'],
  together: ['copy', 'leave', 'shoot', 'off', 'cover', 'carry'],
  carry: ['copy', 'leave', 'shoot', 'off'],
  shape: ['copy', 'leave', 'shoot', 'become', 'again', 'cover', 'carry'],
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
  for (const [key, others] of Object.entries(EXCLUDED_BY))
    for (const other of field[key as keyof MoveField] ? others : [])
      if (field[other]) refuse(other, `a move has ${key} or ${other}, not both.`);
  for (const key of ['become', 'again', 'off'] as const)
    if (field.shoot && field[key]) refuse(key, `a shot takes no ${key}.`);
  for (const key of ['straight', 'veer'] as const)
    if (field[key] && !field.again) refuse(key, `${key} says how a piece goes on, so it needs again.`);
  if (field.choose && !field.capture && !field.convert)
    refuse('choose', 'choose picks one of the captures and conversions, and there is none.');
  if (field.continue && !field.then)
    refuse('continue', 'continue says whether "then" is needed, and there is no then.');
  if (field.upright && !field.shape)
    refuse('upright', 'upright keeps a shape from turning, and there is no shape.');
  if (field.piece === 'same' && (!isSequel || way === 'drop'))
    refuse('piece', '"same" means the piece that has just moved, so it belongs to a move under then.');
}

function leapsAt({ board, inPlay }: Scope, leap: NonNullable<MoveField['leap']>, path: Path): Direction[] {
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

function placementsAt(
  { board, inPlay }: Scope,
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

function actorsAt(scope: Scope, field: MoveField, way: Way, path: Path): Action['actors'] {
  const { piece } = field;
  const all = typesWhere(scope, () => true);
  if (way === 'give') return piecesAt(scope, field.give!, [...path, way], true);
  if (way === 'remove') {
    if (piece !== undefined && piece !== 'same')
      throw new RulesFault([...path, 'piece'], 'remove itself says which pieces it takes.', true);
    const taken = contentBound(scope, field.remove!, [...path, way]);
    if (taken.length === 0) throw new RulesFault([...path, way], 'the game has no such piece to remove.');
    return taken;
  }
  if (piece === 'same') return all;
  if (piece !== undefined) {
    const at = [...path, 'piece'];
    const actors =
      way === 'drop'
        ? piecesAt(scope, piece, at, true)
        : contentBound(scope, piece, at, { isOwn: true, mayBeEmpty: way === 'shift' });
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

/** What reading a move needs beside the scope. */
export interface MoveContext {
  readonly applies: Applies;
  /** The points on which some types stand at the start. */
  startingPoints(types: Content): number[];
}

/** A late capture takes what stands on its points when the turn is over, so nothing may move the victims meanwhile. */
function checkLateCaptures(action: Action): void {
  const victims = action.effects.flatMap((effect) => (effect.field.late ? effect.victims : []));
  if (victims.length === 0) return;
  const movesOthers = ({ way, field }: Action): boolean =>
    ['push', 'shift', 'rotate', 'roll'].includes(way) || Boolean(field.trade ?? field.together);
  const movesVictims = (later: Action): boolean =>
    later.way !== 'drop' && !later.samePiece && later.actors.some((type) => victims.includes(type));
  const culprit =
    action.again && movesOthers(action)
      ? action
      : withSequels(action.sequel?.actions ?? []).find((later) => movesOthers(later) || movesVictims(later));
  if (culprit)
    throw new RulesFault(culprit.path, 'this could move a piece that is waiting for its late capture.');
}

/** One action, unless the item is in Betza's notation. */
export function compileMove(
  scope: Scope,
  field: MoveField,
  path: Path,
  context: MoveContext,
  isSequel = false,
): Action[] {
  const way = soleKey(field, WAYS, path, 'a move');
  if (way !== 'betza') {
    const action = compileAction(scope, way, field, path, context, isSequel);
    checkLateCaptures(action);
    return [action];
  }
  const initial = context.startingPoints(actorsAt(scope, field, way, path));
  return betzaMoves(scope.board, field, path, initial).flatMap((move) =>
    compileMove(scope, move, path, context, isSequel),
  );
}

function compileAction(
  scope: Scope,
  way: Exclude<Way, 'betza'>,
  field: MoveField,
  path: Path,
  context: MoveContext,
  isSequel: boolean,
): Action {
  const { board, inPlay } = scope;
  checkKeys(field, way, path, isSequel);
  const optional = <Value, Result>(
    value: Value | undefined,
    key: string,
    read: (value: Value, at: Path) => Result,
  ): Result | undefined => (value === undefined ? undefined : read(value, [...path, key]));
  const content = (key: 'over' | 'onto' | 'touching' | 'next-to' | 'away-from'): Action['over'] | undefined =>
    optional(field[key], key, (value, at) =>
      contentBound(scope, value, at, { mayBeEmpty: key !== 'over' || way === 'slide' }),
    );
  const type = (key: 'leave' | 'shoot' | 'become'): number | undefined =>
    optional(field[key], key, (name, at) => typeAt(scope, name, at));
  const hasDirections = ['step', 'slide', 'hop', 'push', 'shift', 'roll'].includes(way);
  const isFixed = [field.distance].flat().every((bound) => typeof bound !== 'string');
  const sequels = itemsAt(field.then, [...path, 'then']).filter(([{ player }, at]) =>
    context.applies(player, at),
  );
  const { opening, compulsory = false } = field;
  return {
    field,
    path,
    way: way === 'step' || way === 'leap' ? 'slide' : way,
    actors: actorsAt(scope, field, way, path),
    samePiece: field.piece === 'same',
    from: pointsBound(scope, field.from, [...path, 'from']),
    to: pointsBound(scope, field.to, [...path, 'to']),
    directions: hasDirections
      ? directionsAt(board, inPlay, field[way] as DirectionsField, [...path, way])
      : (optional(field.leap, 'leap', (leap, at) => leapsAt(scope, leap, at)) ?? []),
    distance: boundsAt(
      isFixed ? (field.distance as number | number[] | undefined) : undefined,
      [1, way === 'slide' || way === 'push' ? MAX_POINTS : 1],
      [...path, 'distance'],
    ),
    farthest: field.farthest ?? false,
    runUp: field.long === 'before' || field.long === 'both',
    runOn: field.long === 'after' || field.long === 'both',
    over: content('over') ?? (way === 'hop' || way === 'push' ? typesWhere(scope, () => true) : [EMPTY]),
    onto: content('onto') ?? [
      EMPTY,
      ...typesWhere(scope, () => field.cover === true || field.trade === true),
      ...([field.capture].flat().includes('landed') ? enemyTypes(scope) : []),
    ],
    off: field.off ?? false,
    fromHand: field.drop === 'hand',
    placements: placementsAt(scope, field, path),
    gravity: field.gravity ? gravityAt(scope, [...path, 'gravity']) : undefined,
    touching: content('touching'),
    nextTo: content('next-to'),
    awayFrom: content('away-from'),
    neighbours:
      optional(field.neighbours, 'neighbours', (ways, at) =>
        relationOf(scope.adjacent.length, directionsAt(board, inPlay, ways, at)),
      ) ?? scope.adjacent,
    when:
      field.when &&
      patternsInPlay(
        inPlay,
        itemsAt(field.when, [...path, 'when']).map(([item, at]) => patternAt(board, item, at)),
      ),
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
    effects: effectsAt(scope, field, path),
    again: field.again,
    straight: field.straight ?? false,
    sequel:
      sequels.length > 0
        ? {
            actions: sequels.flatMap(([item, at]) => compileMove(scope, item, at, context, true)),
            need: field.continue ?? 'must',
          }
        : undefined,
    priority: compulsory === 'most' ? 1 : Number(compulsory),
  };
}
