// A player's actions as one turn: each action with its conditions, promotion and mills, and what may follow it.
import {
  FAIL,
  NONE,
  TRUE,
  after,
  and,
  any,
  branch,
  choosePoint,
  count,
  covered,
  difference,
  either,
  first,
  fixedDirection,
  intersection,
  matches,
  number,
  operation,
  or,
  pieces,
  ray,
  setChoice,
  union,
  withSet,
} from '../../program/build.ts';
import { upTo } from '../../program/geometry.ts';
import type {
  Condition,
  Content,
  Effect,
  Heading,
  Note,
  SetExpression,
  Statement,
} from '../../program/program.ts';
import { MOVE_NAMES } from '../expressions/names.ts';
import { OPENING_PLIES, alwaysCaptures, placesPieces, withSequels, type Action } from '../ruleset.ts';
import { withEffects, type Outcome } from './effects.ts';
import { SWAPPED_PLY } from './state.ts';
import type { Terms } from './terms.ts';
import { Procedures, taking, type Act, type Setting, type Trail } from './trail.ts';
import { waysToAct } from './ways.ts';

/** How a turn ends. */
export interface Finish {
  end(trail: Trail): Statement;
  /** Whether `end` may refuse a turn. */
  readonly canFail: boolean;
  /** A goal has been reached that ends the turn at once. */
  readonly isOver: Condition;
}

/** What follows an action is written in place if the action has no more landings in the code than this. */
const MAX_COPIES = 2;

/** The actions by priority, highest first. */
export function byPriority(actions: readonly Action[]): Action[][] {
  const priorities = [...new Set(actions.map(({ priority }) => priority))].sort((a, b) => b - a);
  return priorities.map((level) => actions.filter(({ priority }) => priority === level));
}

/** An action that has been made, as far as its effects. */
interface Made {
  readonly action: Action;
  readonly trail: Trail;
  readonly act: Act;
  readonly outcome: Outcome;
  readonly terms: Terms;
  /** The player's pieces beforehand, where a mill can be completed away from the landing. */
  readonly ownBefore: SetExpression;
  readonly isShared: boolean;
}

export class ActionLowering {
  readonly #setting: Setting;
  readonly #finish: Finish;
  readonly #all: readonly Action[];
  readonly #procedures = new Procedures();

  constructor(setting: Setting, finish: Finish) {
    this.#setting = setting;
    this.#finish = finish;
    this.#all = withSequels(setting.army.actions);
  }

  /** Any of these actions, and what follows it. */
  anyOf(actions: readonly Action[], trail: Trail): Statement {
    return either(...actions.map((action) => this.#action(action, trail)));
  }

  #isInTime({ plies: [earliest, latest] }: Action): Condition {
    const { ply, counters } = this.#setting.state;
    if (ply === undefined || (earliest === 0 && latest === OPENING_PLIES)) return TRUE;
    const isWithin = (played: number): boolean => played >= earliest && played <= latest;
    const values = upTo(counters[ply].most + 1).filter((value) =>
      isWithin(value === SWAPPED_PLY ? 1 : value),
    );
    return or(...values.map((value) => operation({ form: 'counter', counter: ply }, '==', number(value))));
  }

  /** Whether the action can change the player's pieces anywhere but where it lands. */
  #isSweeping({ way, effects, field }: Action): boolean {
    const { file } = this.#setting.rules;
    return (
      ['push', 'shift', 'rotate', 'roll'].includes(way) ||
      effects.some(({ does }) => does === 'convert') ||
      (field.together ?? field.trade ?? field.place ?? field.effects ?? file.effects ?? file.stacks) !==
        undefined
    );
  }

  /** About how many times the compiler will write what follows the action. */
  #copiesOf(action: Action, trail: Trail): number {
    const { rules, army } = this.#setting;
    let copies = 0;
    waysToAct(this.#setting, action, trail, ({ heading, landed }) => {
      const ways =
        heading && !fixedDirection(heading)
          ? action.directions.length
          : action.placements
            ? MAX_COPIES + 1
            : 1;
      copies += ways * (1 + (rules.types[landed[0]]?.promotion?.to.length ?? 0));
      return FAIL;
    });
    return (
      copies *
      (army.mills.length > 0 ? 2 : 1) *
      (action.field.choose ? action.effects.length : 1) *
      (action.again ? 2 : 1)
    );
  }

  #action(action: Action, trail: Trail): Statement {
    const { army, terms, budget } = this.#setting;
    const { when, maxPieces, needs, field, path } = action;
    const isAboutMove = terms.scope.names.mentions(field.if, ...Object.keys(MOVE_NAMES));
    const isOpen = and(
      this.#isInTime(action),
      when ? matches(when, pieces(army.own), pieces(army.enemy)) : TRUE,
      maxPieces === undefined ? TRUE : operation(count(pieces(army.own)), '<=', number(maxPieces)),
      needs === undefined ? TRUE : any(pieces([needs])),
      isAboutMove ? TRUE : terms.condition(field.if, [...path, 'if']),
    );
    const isShared = action.sequel !== undefined && this.#copiesOf(action, trail) > MAX_COPIES;
    const arrive = (act: Act): Statement =>
      branch(
        isAboutMove ? act.terms.condition(field.if, [...path, 'if']) : TRUE,
        withSet(army.mills.length > 0 && this.#isSweeping(action) ? pieces(army.own) : NONE, (ownBefore) =>
          withEffects(this.#setting, action, trail, act, (outcome, later) =>
            withSet(
              setChoice(later.condition(field['extra-turn'] ?? false, [...path, 'extra-turn']), later.all),
              (earned) =>
                this.#promoting({
                  action,
                  trail: { ...trail, extra: union(trail.extra, earned) },
                  act,
                  outcome,
                  terms: later,
                  ownBefore,
                  isShared,
                }),
            ),
          ),
        ),
      );
    return budget.counted(path, () =>
      branch(
        isOpen,
        waysToAct(this.#setting, action, trail, (act) => budget.counted(path, () => arrive(act))),
      ),
    );
  }

  /** A promotion ends the piece's repetitions, unless it is late and so waits for their end. */
  #promoting(made: Made): Statement {
    const {
      action,
      act: { does, landed, to },
      terms,
    } = made;
    const promotion =
      does === 'move' && landed.length === 1 && !action.placements
        ? this.#setting.rules.types[landed[0]].promotion
        : undefined;
    const goingOn = (choice: 'repeat' | 'stop' | 'either', promotedTo?: number): Statement =>
      this.#afterStep(made, choice, promotedTo);
    if (!promotion) return goingOn('either');
    const { on, field, path, optional } = promotion;
    const promoted = promotion.to.map((type) =>
      after([{ form: 'convert', points: to, types: landed, into: [type] }], goingOn('stop', type)),
    );
    const promoting = (plain: Statement): Statement =>
      branch(
        any(terms.within(to, on, field.on, [...path, 'on'])),
        either(optional ? plain : FAIL, ...promoted),
        plain,
      );
    if (!field.late || !action.again) return promoting(goingOn('either'));
    return (action.again === 'must' ? first : either)(goingOn('repeat'), promoting(goingOn('stop')));
  }

  #note(
    action: Action,
    note: Omit<Note, 'rule'>,
    from: SetExpression,
    to: SetExpression,
    heading?: Heading,
  ): Effect {
    return { form: 'note', note: { ...note, rule: this.#all.indexOf(action) }, from, to, heading };
  }

  #afterStep(made: Made, choice: 'repeat' | 'stop' | 'either', promotedTo: number | undefined): Statement {
    const { action, act, outcome, terms } = made;
    const { does, types, from, to } = act;
    const { promotion } = this.#setting.rules.types[act.landed[0]] ?? {};
    const isChoice = promotedTo !== undefined && (promotion!.optional || promotion!.to.length > 1);
    const label = [
      act.label,
      outcome.label,
      isChoice ? `=${this.#setting.rules.types[promotedTo].letter.toUpperCase()}` : '',
    ].join('');
    const trail = this.#trailAfter(made, promotedTo);
    const stop = (): Statement => this.#stopping(made, trail);
    const repeat = (): Statement => this.#repeating(made, trail);
    const canRepeat = action.again !== undefined && trail.same !== NONE;
    const next =
      choice === 'repeat'
        ? canRepeat
          ? repeat()
          : FAIL
        : choice === 'stop' || !canRepeat
          ? stop()
          : (action.again === 'must' ? first : either)(repeat(), stop());
    const goesOn = action.again !== undefined || action.sequel !== undefined;
    const checked = branch(
      terms.condition(action.field.leaving, [...action.path, 'leaving']),
      goesOn ? branch(this.#finish.isOver, choice === 'repeat' ? FAIL : this.#finish.end(trail), next) : next,
    );
    return after(
      [
        this.#note(
          action,
          { does, types, promotedTo, label },
          from,
          does === 'remove' ? NONE : to,
          act.heading,
        ),
      ],
      this.#milling(made, checked),
    );
  }

  #milling({ action, act, ownBefore }: Made, rest: Statement): Statement {
    const {
      army: { mills, own, enemy },
      stacks,
    } = this.#setting;
    if (mills.length === 0 || act.does === 'remove') return rest;
    const landing = act.does === 'pick' ? NONE : act.to;
    const fresh = ownBefore === NONE ? landing : union(landing, difference(pieces(own), ownBefore));
    const isCompleted = and(any(intersection(covered(mills, pieces(own)), fresh)), any(pieces(enemy)));
    const loose = difference(pieces(enemy), covered(mills, pieces(enemy)));
    const removal = choosePoint(
      intersection(pieces(enemy), setChoice(any(loose), loose, pieces(enemy))),
      (point) =>
        after(
          [
            taking(this.#setting, point, enemy),
            stacks.sunk(point, -1),
            this.#note(action, { does: 'remove', types: enemy }, point, NONE),
          ],
          rest,
        ),
    );
    return this.#finish.canFail
      ? first(branch(isCompleted, removal), rest)
      : branch(isCompleted, removal, rest);
  }

  #trailAfter({ action, trail, act, outcome }: Made, promotedTo: number | undefined): Trail {
    const { does, from, to, types, landed } = act;
    const isInPlace = does === 'remove' || does === 'pick' || (does === 'other' && from === NONE);
    const same = isInPlace ? trail.same : does === 'shoot' ? from : action.placements ? NONE : to;
    const known: Content | undefined = isInPlace
      ? trail.types
      : does === 'shoot'
        ? types
        : promotedTo === undefined
          ? landed
          : [promotedTo];
    const origin =
      trail.isFirst && this.#setting.terms.scope.names.isMentionedAnywhere('origin') ? from : trail.origin;
    const keepsType = !this.#isSweeping(action);
    return {
      ...trail,
      isFirst: false,
      repeats: false,
      same,
      types: keepsType ? known : undefined,
      heading: undefined,
      visited: NONE,
      barred: NONE,
      origin,
      late: outcome.late,
    };
  }

  #repeating({ action, trail: { visited }, act: { from, to, heading } }: Made, trail: Trail): Statement {
    const { rules, terms } = this.#setting;
    const mayRevisit =
      alwaysCaptures(action) &&
      !placesPieces(rules.file.effects) &&
      !terms.scope.names.mentions([action.field, rules.file.effects], 'visited');
    const next: Trail = {
      ...trail,
      repeats: true,
      heading: action.straight ? heading : undefined,
      visited: mayRevisit ? NONE : union(visited, from),
      barred: action.field.veer ? ray(to, [heading!], terms.all) : NONE,
    };
    return this.#procedures.call(`again ${this.#all.indexOf(action)}`, next, (inner) =>
      this.#action(action, inner),
    );
  }

  #stopping({ action, isShared }: Made, trail: Trail): Statement {
    const { sequel } = action;
    if (!sequel) return this.#finish.end(trail);
    const write = (inner: Trail): Statement => {
      const following = first(...byPriority(sequel.actions).map((group) => this.anyOf(group, inner)));
      return sequel.need === 'must'
        ? following
        : (sequel.need === 'may' ? either : first)(following, this.#finish.end(inner));
    };
    return isShared ? this.#procedures.call(`then ${this.#all.indexOf(action)}`, trail, write) : write(trail);
  }
}
