// A ruleset as a game of identical tokens, where it is one. Such a game has a dense index, and the fastest engines.
import type { Goal, Pattern } from '../../core/placement.ts';
import { ascending, pointsAhead } from '../../program/geometry.ts';
import { MAX_PATTERNS, MAX_POINTS } from '../../program/limits.ts';
import { ANYTHING, bothOf } from '../../program/patterns.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import type { Movement, Rules, Side, Step } from '../../spaces/tokens/model.ts';
import { areColoursAlike, findSymmetries } from '../../spaces/tokens/symmetries.ts';
import { playerLetters } from '../diagram.ts';
import { isPlain } from '../format-1/scope.ts';
import { fullHands } from '../language/compile-ruleset.ts';
import { dropOf } from '../language/players.ts';
import { regionAt } from '../language/regions.ts';
import { hasRelativeWord } from '../language/views.ts';
import type { Action, Army, PieceGoal, Ruleset } from '../ruleset.ts';

const ALWAYS = [ANYTHING];

function isSame(first: Content, second: Content): boolean {
  return first.join() === second.join();
}

function hasOneKind({
  types,
  impartial,
  players,
  inPlay,
  layout,
  armies,
  pass,
  swap,
  majority,
}: Ruleset): boolean {
  const letters = impartial ? ['#'] : playerLetters(players);
  return (
    types.length === letters.length &&
    types.every(
      ({ letter, mark, royal, promotion }, type) => letter === letters[type] && !mark && !royal && !promotion,
    ) &&
    inPlay.size === layout.points.length &&
    armies.every(({ own, spoils }) => own.length === 1 && spoils.every((spoil) => spoil === undefined)) &&
    pass === 'never' &&
    !swap &&
    !majority
  );
}

/** Whether the action puts one of the player's tokens on an empty point, and does nothing else. */
function isQuiet({ own }: Army, action: Action): boolean {
  const { actors, onto, off, effects, field, leaves, lands, again, sequel, nextTo, awayFrom, placements } =
    action;
  return (
    isSame(actors, own) &&
    isSame(onto, [EMPTY]) &&
    !off &&
    effects.length === 0 &&
    [field.opening, leaves, lands, again, sequel, nextTo, awayFrom, placements].every(
      (part) => part === undefined,
    )
  );
}

function holding({ own, enemy }: Army, content: Content, point: number): Pattern[] {
  return [
    ...(content.includes(own[0]) ? [{ ...ANYTHING, own: [point] }] : []),
    ...((enemy.length === 0 ? !isSame(content, own) : content.includes(enemy[0]))
      ? [{ ...ANYTHING, enemy: [point] }]
      : []),
    ...(content.includes(EMPTY) ? [{ ...ANYTHING, empty: [point] }] : []),
  ];
}

function occupied(point: number): Pattern[] {
  return [
    { ...ANYTHING, own: [point] },
    { ...ANYTHING, enemy: [point] },
  ];
}

/** The steps from a point, before the conditions of the action. */
function stepsFrom(
  army: Army,
  { way, directions, distance: [least, most], farthest, over, to }: Action,
  from: number,
): Step[] {
  if (way === 'fly')
    return [...to].filter((point) => point !== from).map((point) => ({ from, to: point, when: ALWAYS }));
  return directions.flatMap((next): Step[] => {
    const ray = pointsAhead(next, from);
    if (way === 'hop') {
      const isAny = over.length === army.scope.types.length;
      return ray.length > 1
        ? [{ from, to: ray[1], when: isAny ? occupied(ray[0]) : holding(army, over, ray[0]) }]
        : [];
    }
    const reach = ray.slice(0, most);
    const steps = reach.map((point, i) => {
      const clear = i === 0 ? ALWAYS : [{ ...ANYTHING, empty: ray.slice(0, i) }];
      return {
        from,
        to: point,
        when: farthest && i + 1 < reach.length ? bothOf(clear, occupied(ray[i + 1])) : clear,
      };
    });
    return steps.slice(Math.max(0, least - 1));
  });
}

/** `budget` is how many more patterns the moves may have. */
function movementOf(army: Army, action: Action, budget: { patterns: number }): Movement | undefined {
  const { way, over, runUp, runOn, touching, neighbours, when, from, to, maxPieces = MAX_POINTS } = action;
  const isSimple =
    way === 'fly' || (way === 'slide' && isSame(over, [EMPTY])) || (way === 'hop' && !runUp && !runOn);
  if (!isSimple || !isQuiet(army, action)) return undefined;
  const steps: Step[] = [];
  for (const origin of from) {
    const touches = touching && neighbours[origin].flatMap((point) => holding(army, touching, point));
    for (const step of stepsFrom(army, action, origin).filter((one) => to.has(one.to))) {
      const conditions = [step.when, ...(touches ? [touches] : []), ...(when ? [when] : [])];
      if ((budget.patterns -= conditions.reduce((product, { length }) => product * length, 1)) < 0)
        return undefined;
      steps.push({ ...step, when: conditions.reduce(bothOf) });
    }
  }
  return { steps, mostTokens: maxPieces };
}

function goalOf({ own }: Army, goal: PieceGoal): Goal | undefined {
  const { after, secure, types, phrase } = goal;
  const result = goal.result as Goal['result'];
  if (after !== 'any' || secure || !isSame(types, own)) return undefined;
  if (goal.kind === 'patterns') return { kind: 'patterns', result, phrase, patterns: goal.patterns };
  if (goal.kind === 'connect')
    return {
      kind: 'connections',
      result,
      phrase,
      connections: [{ from: goal.regions[0], to: goal.regions[1] }],
    };
  return goal.kind === 'fewer' && goal.withHand
    ? { kind: 'fewer', result, phrase, than: goal.than }
    : undefined;
}

/** In the order of the file. A goal that is only the other player's stands as one that cannot be reached. */
function goalsOf({ armies }: Ruleset, army: Army): (Goal | undefined)[] {
  const placeOf = ({ path: [, place = 0] }: PieceGoal): number => Number(place);
  const all = armies.flatMap(({ goals }) => goals.filter((goal) => goal !== undefined));
  return ascending(all.map(placeOf)).map((place) => {
    const own = army.goals.find((goal) => goal && placeOf(goal) === place);
    const { result, phrase } = all.find((goal) => placeOf(goal) === place)!;
    return own
      ? goalOf(army, own)
      : { kind: 'patterns', result: result as Goal['result'], phrase, patterns: [] };
  });
}

/** The tokens that a player drops before any move. Undefined if the drops are not of that kind. */
function handOf(rules: Ruleset, army: Army): number | undefined {
  const { start, inPlay, armies, impartial } = rules;
  const drops = army.actions.filter(({ way }) => way === 'drop');
  const held = impartial && army.scope.side === 1 ? 0 : start.hands[army.own[0]];
  const isFree = (drop: Action): boolean =>
    isQuiet(army, drop) &&
    (drop.field.to === undefined || drop.to.size === inPlay.size) &&
    (drop.when ?? drop.maxPieces) === undefined &&
    army.actions.every(({ way, priority }) => way === 'drop' || priority < drop.priority);
  const isAlike = (drop: Action): boolean =>
    drop.fromHand === drops[0].fromHand &&
    (drop.field.drop === 'stock') === !drop.fromHand &&
    drop.priority === drops[0].priority;
  if (
    !drops.every((drop) => isFree(drop) && isAlike(drop)) ||
    (drops.length > 1 && drops.some(({ path }) => path[0] !== 'drop'))
  )
    return undefined;
  if (drops.length === 0 || drops[0].fromHand) return drops.length === 0 && held > 0 ? undefined : held;
  const onlyDrop = armies.every(
    ({ actions, mills }) =>
      mills.length === 0 &&
      actions.length > 0 &&
      actions.every(({ way, fromHand }) => way === 'drop' && !fromHand),
  );
  const counts = armies.some(({ goals }) => goals.some((goal) => goal?.kind === 'fewer'));
  return onlyDrop && !counts && held === 0 ? fullHands(start.stacks, rules)[army.scope.side] : undefined;
}

function sideOf(rules: Ruleset, army: Army): Side | undefined {
  const { side } = army.scope;
  const budget = { patterns: MAX_PATTERNS };
  const moves = army.actions.filter(({ way }) => way !== 'drop');
  const [hand, movements, goals] = [
    handOf(rules, army),
    moves.map((action) => movementOf(army, action, budget)),
    goalsOf(rules, army),
  ];
  const isOwn = (point: number): boolean => rules.start.stacks[point][0] === side;
  if (hand === undefined || moves.some(({ priority }) => priority !== moves[0].priority)) return undefined;
  if (!movements.every((one) => one !== undefined) || !goals.every((one) => one !== undefined))
    return undefined;
  return { setup: [...rules.inPlay].filter(isOwn), hand, movements, goals };
}

/** Whether tokens fall. Undefined where they do so in a way that the index of tokens does not allow for. */
function gravityOf({ file, armies, layout, start: { stacks } }: Ruleset): boolean | undefined {
  const actions = armies.flatMap((army) => army.actions);
  if (!dropOf(file).gravity && actions.every(({ gravity }) => !gravity)) return false;
  const isSettled = stacks.every(
    ({ length }, point) => length === 0 || (stacks[point + (layout.grid?.width ?? 0)]?.length ?? 1) > 0,
  );
  return layout.grid && isSettled && armies[0].mills.length === 0 && actions.every(({ gravity }) => gravity)
    ? true
    : undefined;
}

export function tokenView(rules: Ruleset): Rules | undefined {
  if (!hasOneKind(rules) || !isPlain(rules)) return undefined;
  const { file, layout, impartial: shared, stuck, armies, inPlay } = rules;
  const [first, second] = armies.map((army) => sideOf(rules, army));
  const [gravity, [{ scope, mills }, other]] = [gravityOf(rules), armies];
  if (
    !first ||
    !second ||
    gravity === undefined ||
    (shared && mills.length > 0) ||
    String(mills) !== String(other.mills)
  )
    return undefined;
  const { ban, dictated = [] } = dropOf(file);
  const tokens = first.hand + second.hand + first.setup.length + second.setup.length;
  if ((tokens > inPlay.size && !file.mills) || hasRelativeWord(ban)) return undefined;
  const view = {
    layout,
    neighbours: scope.adjacent,
    shared,
    sides: [first, second] as const,
    gravity,
    dictated: ascending([dictated].flat()),
    firstDropBan: regionAt(scope.board, ban, ['drop', 'ban']),
    mills,
    stuck,
  };
  // Sides that mirror each other share their positions only among pieces, whose tiers also follow their advance.
  if (!areColoursAlike(view) && scope.board.view && hasRelativeWord([file.move, file.pieces, file.goals]))
    return undefined;
  return { ...view, symmetries: findSymmetries(view, rules.boardSymmetries) };
}
