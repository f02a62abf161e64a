// What the rules can and cannot do to the pieces: how many of each type there can be, and what is never undone.
import {
  EMPTY,
  alwaysCaptures,
  nextSide,
  withSequels,
  type Action,
  type Content,
  type Points,
  type Ruleset,
} from './ruleset.ts';

/** A piece of one type becomes one of another. `EMPTY` stands for nothing: a piece is made, or is gone for good. */
interface Change {
  readonly from: number;
  readonly to: number;
  /** Whether the piece comes from a hand, and whether it goes to one. */
  readonly fromHand?: boolean;
  readonly toHand?: boolean;
}

function changesBy({ types, armies }: Ruleset, side: number, action: Action): Change[] {
  const { way, actors, onto, over, off, leaves, lands, shoots, effects, fromHand } = action;
  const { spoils, own } = armies[side];
  const captured = (content: Content): Change[] =>
    content
      .filter((type) => type !== EMPTY)
      .map((from) => ({ from, to: spoils[from] ?? EMPTY, toHand: spoils[from] !== undefined }));
  if (way === 'remove') return captured(actors);
  const changes = [
    ...captured(onto),
    ...effects.flatMap(({ does, victims }) =>
      does === 'capture' ? captured(victims) : victims.map((from) => ({ from, to: types[from].counterpart })),
    ),
  ];
  if (way === 'drop')
    return [...changes, ...actors.map((to) => ({ from: fromHand ? to : EMPTY, to, fromHand }))];
  if (way === 'push' && off) changes.push(...captured(over));
  for (const actor of actors) {
    const landed = lands ?? (actor === EMPTY ? own[0] : actor);
    if (shoots || landed !== actor) changes.push({ from: shoots ? EMPTY : actor, to: landed });
    if (shoots) continue;
    if (leaves !== undefined) changes.push({ from: EMPTY, to: leaves === 'itself' ? actor : leaves });
    if (off && way !== 'push') changes.push({ from: actor, to: EMPTY });
    changes.push(...(types[landed].promotion?.to ?? []).map((to) => ({ from: landed, to })));
  }
  return changes;
}

function allActions({ armies, impartial }: Ruleset): { side: number; action: Action }[] {
  return armies
    .slice(0, impartial ? 1 : 2)
    .flatMap(({ actions }, side) => withSequels(actions).map((action) => ({ side, action })));
}

function allChanges(rules: Ruleset): Change[] {
  return allActions(rules).flatMap(({ side, action }) => changesBy(rules, side, action));
}

export interface PieceMaterial {
  /** By type, the most pieces on the board and in hand together. */
  readonly most: readonly number[];
  /** By type, the most pieces in hand. */
  readonly mostInHand: readonly number[];
  /** The most pieces of a type together with all types that can become it. No move breaks one of these. */
  readonly limits: readonly { readonly types: Content; readonly most: number }[];
  readonly hasEndlessHand: boolean;
  /** No piece ever leaves the board or changes, so the board tells what is left in hand. */
  readonly isConserved: boolean;
}

/** What stands for the bound of a hand that a stock can feed. */
const ENDLESS_HAND = 255;

export function materialOf(rules: Ruleset): PieceMaterial {
  const { types, start, inPlay, colourSwap } = rules;
  const changes = allChanges(rules);
  const atStart = types.map(
    (_, type) => start.hands[type] + start.cells.filter((content) => content === type).length,
  );
  const sources = types.map((_, type) => {
    const found = new Set([type]);
    for (const source of found)
      for (const { from, to } of changes) if (to === source && to !== EMPTY) found.add(from);
    return [...found].sort((a, b) => a - b);
  });
  const supplies = sources.map((some) =>
    some.reduce((sum, source) => sum + (source === EMPTY ? Infinity : atStart[source]), 0),
  );
  const inHand = supplies.map((supply, type) =>
    changes.some(({ to, toHand }) => toHand && to === type)
      ? Math.min(supply, ENDLESS_HAND)
      : start.hands[type],
  );
  // Where the colours are alike, either player may have what the other has.
  const evened = (counts: number[]): number[] =>
    counts.map((count, type) => Math.max(count, colourSwap ? counts[types[type].counterpart] : 0));
  const limits = evened(supplies).map((most, type) => ({ types: sources[type], most }));
  return {
    limits: [
      ...new Map(
        limits.filter(({ most }) => most < Infinity).map((limit) => [limit.types.join(), limit]),
      ).values(),
    ],
    most: evened(supplies.map((supply, type) => Math.min(supply, inPlay.size + inHand[type]))),
    mostInHand: evened(inHand),
    hasEndlessHand: inHand.some((most, type) => most === ENDLESS_HAND && supplies[type] > most),
    isConserved: changes.every(({ fromHand }) => fromHand),
  };
}

/** By how much every turn changes the number of pieces on the board, if that is always the same and not 0. */
function steadyGrowth(rules: Ruleset): number | undefined {
  function growths(action: Action): number[] {
    const { way, onto, effects, again, off, sequel, placements = [[0]], leaves, actors } = action;
    if (again || off || actors.includes(EMPTY) || effects.some(({ does }) => does === 'capture'))
      return [NaN];
    const landed = !onto.includes(EMPTY) ? -1 : onto.length > 1 ? NaN : 0;
    const added =
      way === 'drop'
        ? placements.map(({ length }) => length * (1 + landed))
        : [way === 'remove' ? -1 : landed + (leaves === undefined ? 0 : 1)];
    const later = !sequel ? [0] : sequel.need === 'must' ? sequel.actions.flatMap(growths) : [NaN];
    return [...new Set(added)].flatMap((first) => later.map((second) => first + second));
  }
  const [growth, ...others] = new Set(rules.armies.flatMap(({ actions }) => actions.flatMap(growths)));
  return rules.pass === 'never' && !rules.swap && others.length === 0 && growth ? growth : undefined;
}

/** For each point, the rows that a piece of this type has yet to go, if it moves up or down the board and never back. */
function rowsToGo(rules: Ruleset, type: number): number[] | undefined {
  const { grid, points } = rules.layout;
  if (!grid) return undefined;
  const rowOf = (point: number): number => Math.floor(point / grid.width);
  const senses = new Set<number>();
  for (const { action } of allActions(rules)) {
    const { way, actors, over, directions, shoots } = action;
    if (way === 'shift' || (way === 'push' && over.includes(type))) return undefined;
    if (way === 'drop' || way === 'remove' || shoots || !actors.includes(type)) continue;
    if (way === 'fly') return undefined;
    for (const next of directions)
      next.forEach((to, from) => to >= 0 && senses.add(Math.sign(rowOf(to) - rowOf(from))));
  }
  if (senses.has(1) === senses.has(-1)) return undefined;
  return points.map((_, point) => (senses.has(1) ? grid.height - 1 - rowOf(point) : rowOf(point)));
}

/** Whether a piece of this type that goes from one point to another can never go back. */
function advanceTest(rules: Ruleset): (type: number, from: number, to: number) => boolean {
  const rows = rules.types.map((_, type) => rowsToGo(rules, type));
  return (type, from, to) => rows[type] !== undefined && rows[type][to] < rows[type][from];
}

/** Whether every turn can be seen to use something up, so that no position comes back. */
export function isFinite(rules: Ruleset): boolean {
  const changes = allChanges(rules);
  const firsts = rules.armies.slice(0, rules.impartial ? 1 : 2).flatMap(({ actions }) => actions);
  const always = (test: (action: Action) => boolean): boolean => {
    const holds = (action: Action): boolean =>
      test(action) || (action.sequel?.need === 'must' && action.sequel.actions.every(holds));
    return firsts.every(holds);
  };
  const adds = ({ way, leaves, shoots }: Action): boolean => way === 'drop' || leaves !== undefined || shoots;
  if (changes.every(({ to, toHand }) => to !== EMPTY && !toHand) && always(adds)) return true;
  const advances = advanceTest(rules);
  const goesOn = ({ way, actors, directions, shoots }: Action): boolean =>
    (way === 'slide' || way === 'hop') &&
    !shoots &&
    actors.every((type) =>
      directions.every((next) => next.every((to, from) => to < 0 || advances(type, from, to))),
    );
  const takes = (action: Action): boolean =>
    action.way === 'remove' || (action.way !== 'shift' && alwaysCaptures(action));
  const keepsKinds = changes.every(({ from, to, fromHand }) => to === EMPTY || (from === to && fromHand));
  return (
    keepsKinds &&
    always((action) => takes(action) || goesOn(action) || (action.way === 'drop' && action.fromHand))
  );
}

/**
 * A position's *level* is a sum of weights, one for each piece, which no move lowers and every symmetry keeps. The
 * positions of one level make a tier.
 */
export interface Levels {
  readonly terms: readonly { readonly type: number; readonly points: Points; readonly weight: number }[];
  /** By type. */
  readonly handWeights: readonly number[];
  /** Added, so that no level is negative. */
  readonly base: number;
  readonly highest: number;
}

export function levelsOf(rules: Ruleset, { most, mostInHand }: PieceMaterial): Levels {
  const { types, inPlay, symmetries, colourSwap, layout } = rules;
  const changes = allChanges(rules);
  const weights = types.map(() => layout.points.map(() => 0));
  const handWeights = types.map(() => 0);
  /** Counts some types on the board, in hand or both, if the count only ever rises or only ever falls. */
  function addIfSteady(counted: Content, onBoard: number, inHand: number): void {
    const worth = (type: number, isInHand?: boolean): number =>
      counted.includes(type) ? (isInHand ? inHand : onBoard) : 0;
    const senses = new Set(
      changes.map(({ from, to, fromHand, toHand }) => Math.sign(worth(to, toHand) - worth(from, fromHand))),
    );
    if (senses.has(1) === senses.has(-1)) return;
    const sense = senses.has(1) ? 1 : -1;
    for (const type of counted) {
      weights[type] = weights[type].map((weight) => weight + sense * onBoard);
      handWeights[type] += sense * inHand;
    }
  }
  const all = types.map((_, type) => type);
  const kinds = all
    .filter((type) => type <= types[type].counterpart)
    .map((type) => [...new Set([type, types[type].counterpart])]);
  for (const counted of kinds.length > 1 ? [all, ...kinds] : [all]) {
    addIfSteady(counted, 1, 1);
    if (counted.some((type) => mostInHand[type] > 0)) addIfSteady(counted, 0, 1);
  }
  const rows = all.map((type) => (changes.some(({ to }) => to === type) ? undefined : rowsToGo(rules, type)));
  const isKept = (type: number, image: number, permutation: readonly number[]): boolean =>
    rows[type] === undefined || permutation.every((to, from) => rows[image]?.[to] === rows[type]![from]);
  const advancesAreKept = all.every(
    (type) =>
      symmetries.every((symmetry) => isKept(type, type, symmetry)) &&
      (!colourSwap || isKept(type, types[type].counterpart, colourSwap)),
  );
  if (advancesAreKept)
    for (const type of all)
      weights[type] = weights[type].map((weight, point) => weight - (rows[type]?.[point] ?? 0));
  const terms = all.flatMap((type) =>
    [...new Set(weights[type])]
      .filter((weight) => weight !== 0)
      .map((weight) => ({
        type,
        weight,
        points: new Set([...inPlay].filter((point) => weights[type][point] === weight)),
      })),
  );
  const extreme = (pick: (...numbers: number[]) => number): number =>
    all.reduce((sum, type) => sum + most[type] * pick(0, handWeights[type], ...weights[type]), 0);
  return { terms, handWeights, base: -extreme(Math.min), highest: extreme(Math.max) - extreme(Math.min) };
}

/** The player to move with this many pieces on the board, where the number decides it. */
export function sideByCount(rules: Ruleset, pieces: number): 0 | 1 | undefined {
  const growth = steadyGrowth(rules);
  const turns = growth && (pieces - rules.start.cells.filter((content) => content !== EMPTY).length) / growth;
  return turns === undefined || !Number.isInteger(turns) || turns < 0
    ? undefined
    : turns % 2 === 0
      ? 0
      : nextSide(rules, 0);
}

/** False only where every turn provably brings the end nearer. */
export function canRepeat(rules: Ruleset): boolean {
  const changes = allChanges(rules);
  const advances = advanceTest(rules);
  const isMade = changes.some(({ from }) => from === EMPTY);
  const isLost = changes.some(({ to, toHand }) => to === EMPTY || toHand);
  const isHanded = changes.some(({ toHand }) => toHand);
  const isRenewed = (type: number): boolean => changes.some(({ to }) => to === type);
  function progresses(action: Action): boolean {
    const { way, actors, directions, leaves, fromHand, sequel, onto } = action;
    const takes = way === 'remove' || alwaysCaptures(action);
    const goesForward = (type: number): boolean =>
      !isRenewed(type) &&
      directions.every((next) => next.every((to, from) => to < 0 || advances(type, from, to)));
    return (
      (takes && !isMade && !isHanded) ||
      (way === 'drop' && (fromHand ? !isHanded : !isLost)) ||
      (leaves !== undefined && !isLost && onto.includes(EMPTY)) ||
      (way !== 'drop' && directions.length > 0 && !action.shoots && actors.every(goesForward)) ||
      (sequel?.need === 'must' && sequel.actions.every(progresses))
    );
  }
  return !rules.armies.every(({ actions }) => actions.every(progresses));
}
