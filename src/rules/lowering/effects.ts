// What an action does beside moving its own piece: captures, conversions, new pieces, and changes of the state.
import {
  FALSE,
  NONE,
  TRUE,
  after,
  any,
  backward,
  branch,
  count,
  difference,
  either,
  image,
  intersection,
  isPoint,
  number,
  numberChoice,
  operation,
  or,
  pieces,
  ray,
  setChoice,
  union,
  unionAlong,
  unionOver,
  withNumber,
  withSet,
} from '../../program/build.ts';
import { hasRing, memoised, relationOf } from '../../program/geometry.ts';
import { MAX_EFFECTS, MAX_POINTS } from '../../program/limits.ts';
import type {
  Condition,
  Effect as ProgramEffect,
  NumberExpression,
  SetExpression,
  Statement,
} from '../../program/program.ts';
import { didYouMean } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { asSet } from '../expressions/functions.ts';
import { isContentExpression } from '../language/bounds.ts';
import { effectsAt } from '../language/compile-effects.ts';
import { appliesTo } from '../language/compile-ruleset.ts';
import { RulesFault, itemsAt, type Path } from '../language/fault.ts';
import { piecesAt } from '../language/kinds.ts';
import type { ConsequenceField, ExpressionField } from '../language/schema.ts';
import type { Action, Effect, Written } from '../ruleset.ts';
import { banking } from './scoring.ts';
import { assignment, isMark, slotOf, type StateVariable } from './state.ts';
import type { Terms } from './terms.ts';
import { discarding, taking, type Act, type Setting, type Trail } from './trail.ts';

/** What has come of an action so far. */
export interface Outcome {
  readonly captured: SetExpression;
  readonly late: SetExpression;
  /** Whether a required effect has touched a piece. */
  readonly isJustified: Condition;
  /** The changes of the state. They are made when all else is done, so that the whole action reads the old state. */
  readonly assignments: readonly ProgramEffect[];
  /** Names the effect that the player chose. */
  readonly label?: string;
}

/** Goes on from an outcome, and at last calls `rest`. */
type Stage = (outcome: Outcome, rest: (outcome: Outcome) => Statement) => Statement;

function inTurn(stages: readonly Stage[]): Stage {
  return (first, rest) =>
    stages.reduceRight<typeof rest>((later, stage) => (outcome) => stage(outcome, later), rest)(first);
}

const neighboursIn = memoised(({ directions }: Effect) => relationOf(directions[0]?.length ?? 0, directions));

function targetsOf(terms: Terms, effect: Effect, { from, to, jumped, heading }: Act): SetExpression {
  const { target, directions, length, field, path } = effect;
  const named = terms.holding(effect.victims, field.only, [...path, 'only']);
  const apart = (set: SetExpression): SetExpression =>
    heading || directions.some(hasRing) ? difference(set, to) : set;
  switch (target) {
    case 'expression':
      return intersection(terms.set(field.target, [...path, 'target']), named);
    case 'jumped':
      return intersection(jumped!, named);
    case 'adjacent':
      return intersection(image(to, neighboursIn(effect)), named);
    case 'approach':
      return intersection(ray(to, [heading!], apart(named)), apart(named));
    case 'withdrawal':
      return intersection(ray(from, [backward(heading!)], apart(named)), apart(named));
    case 'enclosed': {
      const isDynamic = isContentExpression(terms.scope, field.by);
      const closing = isDynamic
        ? union(...itemsAt(field.by, [...path, 'by']).map(([text, at]) => terms.set(text, at)))
        : pieces(effect.closers);
      const [closers, victims] = [closing, isDynamic ? difference(named, closing) : named].map((set) =>
        directions.some(hasRing) ? difference(set, to) : set,
      );
      const enclosedFrom = (point: SetExpression): SetExpression =>
        unionAlong(directions, (way) => {
          const run = ray(point, [way], victims);
          const ends =
            length[0] === 1 && length[1] === MAX_POINTS
              ? run
              : ray(point, [way], victims, number(length[0] + 1), number(length[1] + 1));
          return setChoice(any(intersection(ends, closers)), intersection(run, victims));
        });
      return isPoint(to) ? enclosedFrom(to) : unionOver(to, enclosedFrom);
    }
  }
}

/** The stages of one action. */
class Consequences {
  readonly #setting: Setting;
  readonly #act: Act;

  constructor(setting: Setting, act: Act) {
    this.#setting = setting;
    this.#act = act;
  }

  #terms({ captured }: Outcome): Terms {
    return this.#act.terms.with({ captured: asSet(captured) });
  }

  /** With `isChosen`, it must touch a piece. */
  effect(effect: Effect, holds: Condition, isChosen = false): Stage {
    const { rules, stacks } = this.#setting;
    return (outcome, rest) => {
      const terms = this.#terms(outcome);
      const wanted = setChoice(holds, difference(targetsOf(terms, effect, this.#act), outcome.late));
      const types = terms.typesOn(wanted);
      return withSet(wanted, (points) => {
        const [isCapture, { late }] = [effect.does === 'capture', effect.field];
        const changes: ProgramEffect[] = !isCapture
          ? [{ form: 'convert', points, types, into: types.map((type) => rules.types[type].counterpart) }]
          : late
            ? []
            : [taking(this.#setting, points, types), stacks.sunk(points, -1)];
        const next = rest({
          ...outcome,
          captured: isCapture ? union(outcome.captured, points) : outcome.captured,
          late: late ? union(outcome.late, points) : outcome.late,
          isJustified:
            effect.required || isChosen ? or(outcome.isJustified, any(points)) : outcome.isJustified,
        });
        return branch(isChosen ? any(points) : TRUE, after(changes, next));
      });
    };
  }

  choice(effects: readonly Effect[]): Stage {
    const initials = effects.map(({ target }) => target[0].toUpperCase());
    const labels = new Set(initials).size === effects.length ? initials : effects.map((_, i) => i + 1);
    return (outcome, rest) =>
      either(
        ...effects.map((effect, i) =>
          this.effect(
            effect,
            TRUE,
            true,
          )({ ...outcome, label: effects.length > 1 ? `=${labels[i]}` : undefined }, rest),
        ),
      );
  }

  #placing(
    kind: string,
    region: NonNullable<ConsequenceField['place']>[string],
    path: Path,
    holds: Condition,
  ): Stage {
    return (outcome, rest) => {
      const terms = this.#terms(outcome);
      const [type, other] = piecesAt(terms.scope, kind, path, true);
      if (type === undefined || other !== undefined)
        throw new RulesFault(path, 'place needs one kind of piece here.', true);
      const wanted = setChoice(holds, terms.region(region, path));
      return withSet(wanted, (points) =>
        after(
          [discarding(points, terms.typesOn(wanted)), { form: 'put', points, type, fromHand: false }],
          rest(outcome),
        ),
      );
    };
  }

  #variableAt(key: string, path: Path): [StateVariable, number] {
    const {
      state,
      terms: { scope },
    } = this.#setting;
    const [, whose, name] = /^(?:(own|enemy)\s+)?(.*)$/s.exec(key)!;
    const [variable, names] = [state.variables.get(name), [...state.variables.keys()]];
    const known = names.length > 0 ? ` Its parts are ${listed(names)}.` : ' Declare it under state.';
    if (!variable)
      throw new RulesFault(
        path,
        `the state has no part ${quoted(name)}.${didYouMean(name, names) || known}`,
        true,
      );
    return [variable, slotOf(variable, (whose === 'enemy') === (scope.side === 0) ? 1 : 0)];
  }

  #assigning(key: string, field: ExpressionField, path: Path, holds: Condition): Stage {
    const [variable, slot] = this.#variableAt(key, path);
    return (outcome, rest) => {
      const terms = this.#terms(outcome);
      const isSame = (one: ProgramEffect): boolean =>
        isMark(variable)
          ? one.form === 'mark' && one.mark === slot
          : one.form === 'count up' && one.counter === slot;
      const earlier = outcome.assignments.find(isSame);
      const assign = (value: SetExpression | NumberExpression): Statement =>
        rest({
          ...outcome,
          assignments: [
            ...outcome.assignments.filter((one) => !isSame(one)),
            assignment(variable, slot, value),
          ],
        });
      if (!isMark(variable)) {
        const value = variable.kind === 'flag' ? terms.condition(field, path) : terms.number(field, path);
        return withNumber(
          numberChoice(
            holds,
            value,
            earlier?.form === 'count up' ? earlier.value : { form: 'counter', counter: slot },
          ),
          assign,
        );
      }
      const set = terms.set(field, path);
      const value =
        variable.kind === 'points' || isPoint(set) ? set : setChoice(operation(count(set), '==', TRUE), set);
      return withSet(
        setChoice(holds, value, earlier?.form === 'mark' ? earlier.points : { form: 'marked', mark: slot }),
        assign,
      );
    };
  }

  #scoring(field: ExpressionField, path: Path, holds: Condition): Stage {
    return (outcome, rest) =>
      after(
        banking(this.#setting, numberChoice(holds, this.#terms(outcome).number(field, path))),
        rest(outcome),
      );
  }

  #harvesting(field: ExpressionField, path: Path, holds: Condition): Stage {
    const { state, terms } = this.#setting;
    return (outcome, rest) => {
      const points = setChoice(holds, this.#terms(outcome).set(field, path));
      return after([{ form: 'harvest', points, bank: state.banks![terms.scope.side] }], rest(outcome));
    };
  }

  /** The keys `place`, `score`, `bank` and `set`. */
  changes(
    { field: { place = {}, score, bank, set = {} }, path }: Written<ConsequenceField>,
    holds: Condition,
  ): Stage[] {
    return [
      ...Object.entries(place).map(([kind, region]) =>
        this.#placing(kind, region, [...path, 'place', kind], holds),
      ),
      ...(score === undefined ? [] : [this.#scoring(score, [...path, 'score'], holds)]),
      ...(bank === undefined ? [] : [this.#harvesting(bank, [...path, 'bank'], holds)]),
      ...Object.entries(set).map(([key, value]) => this.#assigning(key, value, [...path, 'set', key], holds)),
    ];
  }

  /** An item of `effects`. */
  item({ field, path }: Written<ConsequenceField>): Stage {
    const effects = effectsAt(this.#setting.terms.scope, field, path);
    const required = effects.find((effect) => effect.required);
    if (required)
      throw new RulesFault(
        [...required.path, 'required'],
        "only a move's own captures and conversions can be required.",
        true,
      );
    return (outcome, rest) =>
      withNumber(this.#terms(outcome).condition(field.if, [...path, 'if']), (holds) =>
        inTurn([
          ...effects.map((effect) => this.effect(effect, holds)),
          ...this.changes({ field, path }, holds),
        ])(outcome, rest),
      );
  }
}

function lastMoveMarks({ state }: Setting, { does, from, to }: Act): ProgramEffect[] {
  return Object.entries({ 'last-from': from, 'last-to': to }).flatMap(([name, points]) => {
    const variable = state.variables.get(name);
    return variable && does !== 'remove' && does !== 'other'
      ? [assignment(variable, variable.slots[0], points)]
      : [];
  });
}

/** Moves the action's pieces, and makes all its effects. */
export function withEffects(
  setting: Setting,
  action: Action,
  trail: Trail,
  act: Act,
  rest: (outcome: Outcome, terms: Terms) => Statement,
): Statement {
  const {
    rules,
    state,
    terms: { scope },
  } = setting;
  const { field, path } = action;
  const consequences = new Consequences(setting, act);
  const items = [
    ...itemsAt(field.effects, [...path, 'effects']),
    ...itemsAt(rules.file.effects, ['effects']),
  ];
  const changes = [field, ...items.map(([item]) => item)].flatMap(
    ({ capture = [], convert = [], place = {}, set = {} }) =>
      [capture, convert, Object.keys(place), Object.keys(set)].flat(),
  );
  if (items.length + changes.length > MAX_EFFECTS)
    throw new RulesFault(
      path,
      `an action has at most ${MAX_EFFECTS} effects and changes, with those that follow every action.`,
    );
  // A jumped piece is taken before the move, so that the Program shows that there is always one to take.
  const [first] = action.effects;
  const isEarly =
    first?.target === 'jumped' &&
    first.does === 'capture' &&
    !first.field.late &&
    !first.field.only &&
    !field.choose;
  const early = isEarly
    ? [taking(setting, act.jumped!, action.over), setting.stacks.sunk(act.jumped!, -1)]
    : [];
  const effects = action.effects.slice(Number(isEarly));
  const stages = inTurn([
    ...(field.choose
      ? [consequences.choice(effects)]
      : effects.map((effect) => consequences.effect(effect, TRUE))),
    (outcome, later) => branch(outcome.isJustified, later(outcome)),
    ...consequences.changes(action, TRUE),
    ...items
      .filter(([item, at]) => appliesTo(scope, rules.players)(item.player, at))
      .map(([item, at]) => consequences.item({ field: item, path: at })),
  ]);
  const marks = lastMoveMarks(setting, act);
  const isMarked = (one: ProgramEffect): boolean =>
    marks.some((mark) => mark.form === 'mark' && one.form === 'mark' && mark.mark === one.mark);
  const assignments = [
    ...(trail.isFirst ? state.fleetingCleared().filter((one) => !isMarked(one)) : []),
    ...marks,
  ];
  const isJustified = effects.some(({ required }) => required) && !(isEarly && first.required) ? FALSE : TRUE;
  return withSet(scope.names.isMentionedAnywhere('captured') ? act.taken : NONE, (taken) =>
    after(
      [...early, ...act.effects],
      stages(
        { captured: isEarly ? union(taken, act.jumped!) : taken, late: trail.late, isJustified, assignments },
        (outcome) =>
          after(outcome.assignments, rest(outcome, act.terms.with({ captured: asSet(outcome.captured) }))),
      ),
    ),
  );
}
