// One random move as code, without making the others.
//
// The choices with which a turn can open are its *candidates*, and they are held as bits: one for each drop, and for each
// direction one for each piece that can step that way. One is picked, and only its turn is played. If that fails, as a move
// into check does, another is picked. The pick is even if each candidate gives at most one position and no two give the same.
// Wherever that is not known, and after a few failures, the caller lists the moves instead.
import { isOwnOnly } from '../core/placement.ts';
import type { Player } from '../core/value.ts';
import {
  isCarriedOut,
  mayCapture,
  openerOf,
  relationOfStep,
  showChoices,
  winningPoints,
  type Opener,
} from '../program/facts/openers.ts';
import { inverse } from '../program/geometry.ts';
import { EMPTY, nextSide, type Statement } from '../program/program.ts';
import { MAX_STEPS } from '../program/limits.ts';
import { hasPriorities } from '../program/walk.ts';
import { i32, union, type Expression, type Variable } from '../wasm/emit.ts';
import { Bits } from './bits.ts';
import { completions, fittingAnchors, spread } from './board.ts';
import type { Chance } from './chance.ts';
import { kept } from './compilation.ts';
import { afterEffect } from './effects.ts';
import {
  aside,
  assuming,
  directionAt,
  inState,
  numberAt,
  setAt,
  valueAt,
  type Place,
} from './expressions.ts';
import { listTurns } from './turns.ts';

/** So many candidates are tried before the moves are listed. */
const MAX_TRIES = 6;
/** A step that takes more shifts than this is picked as a piece, and then as one of its targets. */
const MAX_SHIFTS = 32;
/** Threats are not looked for in a goal whose patterns have more shapes than this. */
const MAX_FAMILIES = 16;

/** Where it need not be even, a pick keeps to the steps that capture, if there are any, so many times in 16. */
const CAPTURES_IN_16 = 14;

export interface PickPlace extends Place {
  readonly side: Player;
  readonly chance: Chance;
  /** Whether all moves must be equally likely. Otherwise the choices of a turn are made one after another, and some steps are preferred. */
  readonly isEven: boolean;
  /** Is given the address of the state after the move, and stays 0 if none was picked. */
  readonly picked: Variable;
}

/** The candidates of one opener. */
interface Source<Where extends Place = PickPlace> {
  readonly opener: Opener;
  /** Equal bits of sets with the same `name` stand for the same points. The `label` of a step is its shift. */
  readonly sets: readonly { readonly set: Bits; readonly label: number; readonly name: string }[];
  /** The place at which the rest of the turn begins, given the bit that was picked and the label of its set. */
  enter(chance: Chance, index: Expression, label: Expression): Where;
}

function sourcesOfOpener<Where extends Place>(place: Where, opener: Opener): Source<Where>[] {
  const { unit, body } = place;
  const { board } = unit;
  switch (opener.form) {
    case 'no choice': {
      const sets = [{ set: Bits.constant(board.words, 1n), label: 0, name: 'pass' }];
      return [{ opener, sets, enter: () => aside(place) }];
    }
    case 'choose point': {
      const sets = [{ set: setAt(place, opener.among), label: 0, name: 'drop 0' }];
      return [
        { opener, sets, enter: (chance, index) => assuming(place, opener.variable, chance.pointAt(index)) },
      ];
    }
    case 'choose shape': {
      const within = setAt(place, opener.within);
      return board.familiesOf(opener.shapes.map((shape) => [shape])).map((family) => ({
        opener,
        sets: [{ set: fittingAnchors(family, [within]), label: 0, name: `drop ${family.roles[0].join()}` }],
        enter: (chance, index) =>
          assuming(place, opener.variable, spread(family, chance.pointAt(index)).kept(body)),
      }));
    }
    case 'choose step': {
      const shifts = board.shiftsOf(relationOfStep(opener, (heading) => directionAt(place, heading)));
      if (shifts.size > MAX_SHIFTS || shifts.has(0)) return sourcesOfOpener(place, opener.from);
      const origins = setAt(place, opener.from.among);
      const targets = opener.targets.reduce((all, one) => all.and(setAt(place, one)), board.all).kept(body);
      const sets = [...shifts].map(([by, mask]) => ({
        set: origins.and(mask).and(targets.shift(-by)),
        label: by,
        name: `step ${by}`,
      }));
      const enter = (chance: Chance, index: Expression, by: Expression): Where => {
        const lifted = assuming(place, opener.from.variable, chance.pointAt(index));
        return assuming(lifted, opener.to, chance.pointAt(index.add(by)));
      };
      return [{ opener, sets, enter }];
    }
  }
}

/** `applies` says whether the conditions on the way to the statement hold. No branch is written. */
function sourcesOf<Where extends Place>(
  place: Where,
  statement: Statement,
  applies: Expression,
): Source<Where>[] {
  const { body, unit } = place;
  if (statement.form === 'either') return statement.options.flatMap((one) => sourcesOf(place, one, applies));
  if (statement.form === 'let')
    return sourcesOf(
      assuming(place, statement.variable, valueAt(place, statement.value)),
      statement.next,
      applies,
    );
  if (statement.form === 'choose direction')
    return statement.directions.flatMap((direction) =>
      sourcesOf(assuming(place, statement.variable, direction), statement.next, applies),
    );
  if (statement.form === 'if') {
    const holds = body.keep(numberAt(place, statement.if).isSet());
    return [
      ...sourcesOf(place, statement.then, body.keep(applies.and(holds))),
      ...sourcesOf(place, statement.else, body.keep(applies.and(holds.isZero()))),
    ];
  }
  return sourcesOfOpener(place, openerOf(statement))
    .map((source) => ({
      ...source,
      sets: source.sets
        .map((one) => ({ ...one, set: one.set.when(applies, unit.board.none).kept(body) }))
        .filter(({ set }) => !set.isNone),
    }))
    .filter(({ sets }) => sets.length > 0);
}

/** Picks one of the states from `begin` to `end`, if there are any. */
export function pickListed(place: PickPlace, begin: Expression, end: Expression): void {
  const { body, unit, chance, picked } = place;
  body.if(end.ne(begin), () =>
    body.set(picked, begin.add(chance.below(end.sub(begin).div(unit.stateBytes)).mul(unit.stateBytes))),
  );
}

/** Plays the rest of a turn, with each choice made at random. */
function writeRest(place: PickPlace, statement: Statement): void {
  const { unit, body, chance, free, picked } = place;
  if (statement.form === 'do') {
    const state = kept(body, afterEffect(place, statement.effect));
    return writeRest(statement.effect.form === 'note' ? place : inState(place, state), statement.next);
  }
  if (statement.form === 'let')
    return writeRest(assuming(place, statement.variable, valueAt(place, statement.value)), statement.next);
  if (statement.form === 'choose point')
    return chance.withPointOf(setAt(place, statement.among), (point) =>
      writeRest(assuming(place, statement.variable, point), statement.next),
    );
  if (statement.form === 'if')
    return body.if(
      numberAt(place, statement.if),
      () => writeRest(aside(place), statement.then),
      () => writeRest(aside(place), statement.else),
    );
  const end = body.variable(free);
  if (statement.form !== 'end') body.set(unit.stepsLeft, MAX_STEPS);
  listTurns({ ...aside(place), free: end }, statement);
  if (statement.form === 'end') body.set(picked, free);
  else pickListed(place, free, end);
}

function countOf({ sets }: Pick<Source, 'sets'>): Expression {
  return sets.reduce((sum, { set }) => sum.add(set.count()), i32(0));
}

/** How many candidates a turn has, which is a quick guess at its number of moves. */
export function candidatesAt(place: Place, turn: Statement): Expression {
  if (turn.form !== 'first')
    return sourcesOf(place, turn, i32(1)).reduce((sum, one) => sum.add(countOf(one)), i32(0));
  return turn.options
    .map((option) => place.body.keep(candidatesAt(place, option)))
    .reduceRight((later, count) => count.pick(count, later));
}

/** Is 0 unless two candidates stand for the same points. */
function overlapOf({ body }: Place, sources: readonly Source[]): Expression {
  const seen = new Map<string, Bits>();
  const overlaps: Expression[] = [];
  for (const { set, name } of sources.flatMap(({ sets }) => sets)) {
    const earlier = seen.get(name);
    if (earlier) overlaps.push(earlier.and(set).any());
    seen.set(name, earlier ? earlier.or(set).kept(body) : set);
  }
  return union(overlaps);
}

/** Plays the turn of the candidate that has `rank` others before it. */
function writeCandidate(place: PickPlace, [source, ...others]: readonly Source[], rank: Expression): void {
  const { body, chance } = place;
  const count = body.keep(countOf(source));
  body.if(
    others.length === 0 ? i32(1) : rank.lt(count),
    () => {
      const { index, label } = chance.bitAmong(source.sets, rank);
      writeRest(source.enter(chance, index, label), source.opener.next);
    },
    () => writeCandidate(place, others, body.keep(rank.sub(count))),
  );
}

/** Keeps just the steps and drops to the points that `targetsOf` gives, if there are any such and `isWanted` holds. */
function preferring(
  { body, unit }: PickPlace,
  sources: readonly Source[],
  targetsOf: (opener: Opener) => Bits | false,
  isWanted = (): Expression => i32(1),
): readonly Source[] {
  const preferred = sources.map(({ opener, sets }) => {
    const targets = targetsOf(opener) || unit.board.none;
    return sets.map(({ set, label }) => set.and(targets.shift(-label)).kept(body));
  });
  if (preferred.flat().every(({ isNone }) => isNone)) return sources;
  const applies = body.keep(unit.board.union(preferred.flat()).any().isSet().and(isWanted()));
  return sources.map((source, i) => ({
    ...source,
    sets: source.sets.map((one, j) => ({ ...one, set: preferred[i][j].when(applies, one.set).kept(body) })),
  }));
}

/** The points at which one more piece would complete a pattern that wins for a player. */
function threatsOf(place: PickPlace, side: Player): Bits {
  const { unit, body } = place;
  const threats = unit.program.sides[nextSide(unit.program, side)].goals.flatMap(({ if: goal, outcome }) => {
    if (outcome !== 'loss' || goal.form !== 'matches' || !goal.patterns.every(isOwnOnly)) return [];
    const families = unit.board.familiesOf(goal.patterns.map(({ own }) => [own]));
    return families.length > MAX_FAMILIES
      ? []
      : families.map((family) => completions(body, family, setAt(place, goal.own)));
  });
  return unit.board.union(threats).kept(body);
}

/** A drop completes a pattern, or else spoils one of the opponent's, or else lets the opponent complete none by falling on top of it. */
function withDropPreferences(place: PickPlace, sources: readonly Source[]): readonly Source[] {
  const { unit, body, side } = place;
  const isDrop = (opener: Opener): opener is Opener & { form: 'choose point' } =>
    opener.form === 'choose point' && isCarriedOut(opener);
  if (!sources.some(({ opener }) => isDrop(opener))) return sources;
  const [own, enemy] = [side, nextSide(unit.program, side)].map((one) => threatsOf(place, one));
  const urgent = [own, enemy].reduce(
    (left, threats) => preferring(place, left, (opener) => isDrop(opener) && threats),
    sources,
  );
  return preferring(place, urgent, (opener) => {
    const above = isDrop(opener) && opener.among.form === 'difference' && opener.among.without;
    if (!above || above.form !== 'image' || enemy.isNone) return false;
    return unit.board.all.without(unit.board.image(body, enemy, inverse(above.relation)));
  });
}

/** Playouts in which a win is taken, and a capture mostly is, say much more about a position than even ones do. */
function withPreferences(place: PickPlace, sources: readonly Source[]): readonly Source[] {
  const { unit, body, state, side, chance } = place;
  const { board, program } = unit;
  const occupied = board.all.without(unit.pointsWith(state, [EMPTY])).kept(body);
  const winning = preferring(
    place,
    withDropPreferences(place, sources),
    (opener) => opener.form === 'choose step' && board.constant(winningPoints(program, side, opener)),
  );
  return preferring(
    place,
    winning,
    (opener) => opener.form === 'choose step' && mayCapture(opener) && occupied,
    () => chance.below(i32(16)).lt(CAPTURES_IN_16),
  );
}

function writeTries(place: PickPlace, sources: readonly Source[]): void {
  const { unit, body, chance, isEven, picked } = place;
  const carriedOut = sources.filter(({ opener }) => isCarriedOut(opener));
  const areShown = showChoices(
    unit.program,
    carriedOut.map(({ opener }) => opener),
  );
  const usable = !isEven ? withPreferences(place, sources) : areShown ? carriedOut : [];
  if (usable.length === 0) return;
  const others = sources.filter((source) => !usable.includes(source)).flatMap(({ sets }) => sets);
  const obstacles = isEven ? [overlapOf(place, usable), ...others.map(({ set }) => set.any())] : [];
  body.if(union(obstacles).isZero(), () => {
    const count = body.keep(usable.reduce((sum, source) => sum.add(countOf(source)), i32(0)));
    const tries = body.variable(i32(MAX_TRIES));
    body.while(tries.isSet().and(picked.isZero()), () => {
      body.set(tries, tries.sub(1));
      writeCandidate(place, usable, chance.below(count));
    });
  });
}

/** A later option is looked at only if the earlier ones have no candidate at all. */
function writeFirst(place: PickPlace, [option, ...others]: readonly Statement[]): void {
  if (!option) return;
  if (option.form === 'first') return writeFirst(place, [...option.options, ...others]);
  const sources = sourcesOf(place, option, i32(1));
  place.body.if(
    union(sources.flatMap(({ sets }) => sets.map(({ set }) => set.any()))),
    () => writeTries(place, sources),
    () => writeFirst(aside(place), others),
  );
}

/** Tries to pick a way to play a turn. If `picked` stays 0, the turn may still have some. */
export function writePick(place: PickPlace, turn: Statement): void {
  if (!hasPriorities(turn)) writeFirst(place, [turn]);
}
