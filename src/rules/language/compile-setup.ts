// The pieces on the board and in hand at the start.
import { InputError } from '../../core/errors.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import { readStacks, withEmptiesSpelled } from '../board-text.ts';
import type { Kind, Scope } from '../ruleset.ts';
import { dropOf } from './players.ts';
import { regionAt } from './regions.ts';
import { RulesFault, type Path } from './fault.ts';
import { ownTypes, typeAt } from './kinds.ts';
import { isRegion, type RegionField, type RulesFile } from './schema.ts';

type Placing = RegionField | Readonly<Record<string, RegionField>>;

/** The types on each point, from the top down. */
export function startingStacks(
  { setup }: RulesFile,
  scopes: readonly Scope[],
  players: readonly string[],
): Content[] {
  const [first] = scopes;
  const {
    board: { layout },
    types,
    impartial,
  } = first;
  if (typeof setup === 'string') {
    try {
      return readStacks({ ...first, layout }, withEmptiesSpelled(setup));
    } catch (error) {
      throw error instanceof InputError ? new RulesFault(['setup'], error.reason) : error;
    }
  }
  const cells = layout.points.map(() => EMPTY);
  if (Array.isArray(setup) && !impartial)
    throw new RulesFault(
      ['setup'],
      `setup takes each player's points, as in { ${players[0]}: [1, 2], ${players[1]}: [3, 4] }.`,
    );
  const entries = Array.isArray(setup) ? [[types[0].kind, setup] as const] : Object.entries(setup ?? {});
  const isPlayer = (name: string, side: number): boolean =>
    findSpelling(name, [players[side], ['first', 'second'][side]]) !== undefined;
  const isGap = (name: string): boolean => name === 'empty' && !isPlayer(name, 0) && !isPlayer(name, 1);
  function region(scope: Scope, placing: Placing, path: Path): number[] {
    if (!isRegion(placing)) throw new RulesFault(path, `${path.at(-1)} takes a region here.`);
    return regionAt(scope.board, placing, path).filter((point) => scope.inPlay.has(point));
  }
  const gaps = entries
    .filter(([name]) => isGap(name))
    .flatMap(([name, placing]) => region(first, placing, ['setup', name]));
  function place(scope: Scope, type: number, placing: Placing, path: Path): void {
    for (const point of region(scope, placing, path)) {
      if (gaps.includes(point)) continue;
      if (cells[point] !== EMPTY && cells[point] !== type)
        throw new RulesFault(
          path,
          `two pieces start on point ${layout.points[point].name}: ${types[cells[point]].name} and ${types[type].name}.`,
        );
      cells[point] = type;
    }
  }
  function placeFor(scope: Scope, placing: Placing, path: Path): void {
    if (!isRegion(placing))
      for (const [kind, where] of Object.entries(placing))
        place(scope, typeAt(scope, kind, [...path, kind], true), where, [...path, kind]);
    else if (ownTypes(scope).length > 0) place(scope, ownTypes(scope)[0], placing, path);
    else
      throw new RulesFault(
        path,
        'every kind of piece is neutral, so the players have none. Add a kind under pieces.',
        true,
      );
  }
  for (const [name, placing] of entries.filter(([key]) => !isGap(key))) {
    const path = Array.isArray(setup) ? ['setup'] : ['setup', name];
    const named = scopes.filter(({ side }) => isPlayer(name, side));
    const kind = types.find((type) => findSpelling(name, [type.kind]) !== undefined);
    if (named.length > 0 || name === 'both')
      for (const scope of named.length > 0 ? named : scopes) placeFor(scope, placing, path);
    else if (kind)
      for (const scope of kind.owner === undefined ? [first] : scopes)
        place(scope, typeAt(scope, name, path), placing, path);
    else {
      const known = [...players, 'both', ...new Set(types.map((type) => type.kind)), 'empty'];
      throw new RulesFault(
        path,
        `unknown player or kind ${quoted(name)}.${didYouMean(name, known) || ` The keys here are ${listed(known)}.`}`,
        true,
      );
    }
  }
  return cells.map((type) => (type === EMPTY ? [] : [type]));
}

/** By type. The tokens of `drop` are pieces of the first kind. */
export function startingHands(file: RulesFile, kinds: readonly Kind[], scopes: readonly Scope[]): number[] {
  const hands = scopes[0].types.map(() => 0);
  function deal(types: readonly number[], counts: number | readonly number[], path: Path): void {
    if (types[0] === types[1] && Array.isArray(counts))
      throw new RulesFault(path, 'pieces that nobody owns come from one stock, so give one number.');
    for (const side of types[0] === types[1] ? [0] : [0, 1]) hands[types[side]] += [counts].flat().at(-side)!;
  }
  for (const {
    name,
    field: { hand },
    path,
  } of kinds)
    if (hand !== undefined)
      deal(
        scopes.map((scope) => typeAt(scope, name, path)),
        hand,
        [...path, 'hand'],
      );
  const { tokens = 0 } = dropOf(file);
  if (tokens !== 'unlimited')
    deal(
      scopes.map((scope) => ownTypes(scope).at(0) ?? 0),
      tokens,
      ['drop'],
    );
  return hands;
}
