// A ruleset as a Program: whole turns, with passes, the swap, and the care of royal pieces.
import type { Permutation } from '../../core/diagram.ts';
import type { Player } from '../../core/value.ts';
import {
  END,
  FAIL,
  FALSE,
  NONE,
  TRUE,
  after,
  and,
  any,
  branch,
  choosePoint,
  count,
  difference,
  either,
  first,
  intersection,
  not,
  number,
  operation,
  or,
  pieces,
} from '../../program/build.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_STATE_BITS } from '../../program/limits.ts';
import { setOf } from '../../program/point-set.ts';
import { setsOf } from '../../program/position.ts';
import type {
  Condition,
  Effect,
  NumberExpression,
  Program,
  SetExpression,
  SideRules,
  Statement,
} from '../../program/program.ts';
import { formatCount } from '../../text/words.ts';
import type { Questions } from '../expressions/functions.ts';
import type { World } from '../expressions/reader.ts';
import { RulesFault } from '../language/fault.ts';
import { OPENING_PLIES, withSequels, type Action, type PieceGoal, type Ruleset } from '../ruleset.ts';
import { ActionLowering, byPriority, type Finish } from './actions.ts';
import { SizeBudget } from './budget.ts';
import { endingOf, goalChecks, showsGoal, standstillsOf } from './goals.ts';
import { scoringOf, stopsOf } from './scoring.ts';
import { Stacks } from './stacks.ts';
import { LAST_PASS, SWAPPED_PLY, StateLayout, termOf } from './state.ts';
import { Terms } from './terms.ts';
import { discarding, firstTrail, taking, type Setting, type Trail } from './trail.ts';

/** Added to what `prefer` gives, since a priority is never negative. */
const PRIORITY_BASE = 2 ** 29;

/** Within a question about a turn, further such questions have these answers. So every question ends. */
const NESTED_ANSWERS = { isInCheck: () => FALSE, canMove: () => TRUE, isAttacked: () => FALSE };

export class Lowering {
  readonly state: StateLayout;
  readonly stacks: Stacks;
  readonly #rules: Ruleset;
  /** Whether an expression asks about a turn. If none does, turns are the same within a question as outside. */
  readonly #hasQuestions: boolean;
  readonly #budget = new SizeBudget();
  readonly #known = new Map<unknown, unknown>();

  constructor(rules: Ruleset) {
    this.#rules = rules;
    this.state = new StateLayout(rules);
    this.stacks = new Stacks(rules);
    const sets = this.stacks.types.length + this.state.marks.length;
    if (sets * rules.inPlay.size > MAX_STATE_BITS)
      throw new RulesFault(
        [rules.file.stacks ? 'stacks' : 'state'],
        `a position takes ${formatCount(sets)} sets of ${rules.inPlay.size} points, which is more than ${formatCount(MAX_STATE_BITS)} in all. Give the game fewer kinds, lower stacks or fewer points.`,
      );
    this.#hasQuestions = ['attacked', 'in-check', 'can-move'].some((name) =>
      rules.armies[0].scope.names.isMentionedAnywhere(name),
    );
  }

  #once<Result>(key: unknown, make: () => Result): Result {
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key) as Result;
  }

  #other(side: Player): Player {
    return this.#rules.impartial || side === 1 ? 0 : 1;
  }

  #questions(side: Player, isNested: boolean): Questions {
    const { stacks } = this;
    const beneath: Questions['beneath'] = (types) =>
      upTo(stacks.height - 1).map((i) =>
        pieces(stacks.between(i + 1, i + 2).filter((type) => types.includes(stacks.types[type].uncovered))),
      );
    if (isNested) return { ...NESTED_ANSWERS, beneath };
    return {
      isInCheck: () => this.#isInCheck(side),
      canMove: () =>
        this.#once(`can move ${side}`, () => ({ form: 'can play', turn: this.#activeTurn(side, true) })),
      isAttacked: (point) => this.#isAttacked(side, point),
      beneath,
    };
  }

  #setting(side: Player, isNested = false): Setting {
    const [rules, { state, stacks }] = [this.#rules, this];
    const world: World = {
      names: rules.armies[0].scope.names,
      scopeOf: (one) => rules.armies[one].scope,
      stateOf: (name, one) =>
        state.variables.has(name) ? termOf(state.variables.get(name)!, one) : undefined,
      questionsOf: (one) => this.#questions(one, isNested),
    };
    return {
      rules,
      army: rules.armies[side],
      state,
      stacks,
      terms: new Terms(world, side),
      budget: this.#budget,
    };
  }

  #counter(
    counter: number | undefined,
    value: (old: NumberExpression) => NumberExpression,
  ): Effect | undefined {
    return counter === undefined
      ? undefined
      : { form: 'count up', counter, value: value({ form: 'counter', counter }) };
  }

  #nextPly(): Effect | undefined {
    return this.#counter(this.state.ply, (ply) =>
      operation(operation(ply, '+', TRUE), 'min', number(OPENING_PLIES)),
    );
  }

  #royalsOf(side: Player): number[] {
    return this.#rules.types.flatMap(({ royal, owner }, type) => (royal && owner === side ? [type] : []));
  }

  /** Whether a player could capture a royal piece, with any action and at any cost. With `isNext`, a ply from now. */
  #canTakeRoyal(side: Player, isNext: boolean): Condition {
    const [types, effect] = [this.#royalsOf(this.#other(side)), isNext ? this.#nextPly() : undefined];
    if (types.length === 0) return FALSE;
    return this.#once(`threat ${side} ${effect !== undefined}`, () => ({
      form: 'can take',
      turn: after([effect], this.#anyTurn(side)),
      types,
    }));
  }

  #isInCheck(side: Player): Condition {
    return this.#canTakeRoyal(this.#other(side), true);
  }

  /** A point without a piece of the player's is tried with the royal piece, or else with a new one. */
  #isAttacked(side: Player, point: SetExpression): Condition {
    const { own } = this.#rules.armies[side];
    const [royal] = this.#royalsOf(side);
    const isHeld = any(intersection(point, pieces(own)));
    const canLose: Condition = {
      form: 'can undo',
      turn: this.#anyTurn(this.#other(side)),
      condition: isHeld,
    };
    const test = after([this.#nextPly()], branch(canLose, END));
    const cleared = discarding(
      point,
      this.stacks.between(0, 1).filter((type) => !own.includes(type)),
    );
    const tried =
      royal === undefined
        ? own.length === 0
          ? FAIL
          : after([cleared, { form: 'put', points: point, type: own[0], fromHand: false }], test)
        : choosePoint(difference(pieces([royal]), point), (from) =>
            after(
              [
                cleared,
                { form: 'move', displacements: [{ types: [royal], from, to: point }] },
                this.stacks.sunk(from, -1),
              ],
              test,
            ),
          );
    return { form: 'can play', turn: branch(isHeld, test, tried) };
  }

  #finish(setting: Setting, end: (trail: Trail) => Statement, canFail: boolean, isNested: boolean): Finish {
    const { rules, army, terms } = setting;
    const lateTypes = withSequels(army.actions).flatMap(({ effects, over }) =>
      effects.flatMap(({ field, target, victims }) =>
        field.late ? victims.filter((type) => target !== 'jumped' || over.includes(type)) : [],
      ),
    );
    const mayBeLate =
      (rules.file.effects ?? withSequels(army.actions).find(({ field }) => field.effects)) !== undefined;
    // A stack rises whatever is on top of it by then, so that piece must go.
    const types = mayBeLate || rules.file.stacks ? this.stacks.between(0, 1) : [...new Set(lateTypes)];
    const atOnce = goalChecks(rules, terms.scope.side).filter(({ goal }) => goal.field['at-once']);
    const isAllowed = terms.condition(rules.file.leaving, ['leaving']);
    return {
      end: (trail: Trail) =>
        after(
          [taking(setting, trail.late, types), this.stacks.sunk(trail.late, -1)],
          branch(isAllowed, end(trail)),
        ),
      canFail,
      isOver: or(...atOnce.map(({ goal, holder }) => showsGoal(this.#setting(holder, isNested), goal))),
    };
  }

  /** Every action, whatever its priority and whatever becomes of the player's own royal pieces. */
  #anyTurn(side: Player): Statement {
    return this.#once(`any turn ${side}`, () => {
      const setting = this.#setting(side, true);
      return new ActionLowering(
        setting,
        this.#finish(setting, () => END, false, true),
      ).anyOf(setting.army.actions, firstTrail(FALSE));
    });
  }

  #preference({ rules: { file }, terms }: Setting, actions: readonly Action[] = []): NumberExpression {
    const most = withSequels(actions).find(({ field }) => field.compulsory === 'most');
    if (most && (file.prefer !== undefined || file.swap || file.pass === 'free'))
      throw new RulesFault(
        [...most.path, 'compulsory'],
        'most does not go with prefer, a swap or free passes. Say all of it with prefer.',
      );
    const { height } = this.stacks;
    if (most)
      return upTo(height).reduce(
        (room, depth) => operation(room, '-', count(this.stacks.asHighAs(depth + 1))),
        number(height * terms.scope.inPlay.size),
      );
    if (file.prefer === undefined) return FALSE;
    const value = operation(terms.number(file.prefer, ['prefer']), 'min', number(PRIORITY_BASE));
    return operation(operation(value, '+', number(PRIORITY_BASE)), 'max', FALSE);
  }

  /** The legal turns that are made of actions. */
  #activeTurn(side: Player, isWithinQuestion = false): Statement {
    const isNested = isWithinQuestion && this.#hasQuestions;
    return this.#once(`active turn ${side} ${isNested}`, () => {
      const [setting, isInCheck] = [this.#setting(side, isNested), this.#isInCheck(side)];
      const end = ({ priority, extra }: Trail): Statement =>
        branch(
          not(isInCheck),
          after([this.#nextPly(), this.#counter(this.state.passes, () => FALSE)], {
            form: 'end',
            priority,
            ...(extra !== NONE && { again: any(extra) }),
          }),
        );
      const lowering = new ActionLowering(setting, this.#finish(setting, end, isInCheck !== FALSE, isNested));
      return first(
        ...byPriority(setting.army.actions).map((group) =>
          lowering.anyOf(group, firstTrail(this.#preference(setting, group))),
        ),
      );
    });
  }

  #turn(side: Player, mirror: Permutation | undefined): Statement {
    const [{ pass, armies }, { state }, active] = [this.#rules, this, this.#activeTurn(side)];
    const rule = withSequels(armies[side].actions).length;
    const ending = (does: 'pass' | 'swap'): Statement =>
      after(
        [
          {
            form: 'note',
            note: { does, types: [], rule: rule + Number(does === 'swap') },
            from: NONE,
            to: NONE,
          },
        ],
        {
          form: 'end',
          priority: this.#preference(this.#setting(side)),
        },
      );
    const passing = (then: Statement): Statement =>
      after(
        state.fleetingCleared(),
        branch(
          and(
            not(this.#isInCheck(side)),
            this.#setting(side).terms.condition(this.#rules.file.leaving, ['leaving']),
          ),
          after(
            [this.#nextPly(), this.#counter(state.passes, (passes) => operation(passes, '+', TRUE))],
            then,
          ),
        ),
      );
    const played =
      pass === 'never'
        ? active
        : pass === 'free'
          ? either(active, passing(ending('pass')))
          : first(
              active,
              passing(
                branch({ form: 'can play', turn: this.#activeTurn(this.#other(side)) }, ending('pass')),
              ),
            );
    const { ply, passes, counters } = state;
    const swap =
      mirror &&
      branch(
        operation({ form: 'counter', counter: ply! }, '==', TRUE),
        after(
          [
            { form: 'exchange', mirror },
            this.#counter(ply, () => number(Math.min(SWAPPED_PLY, counters[ply!].most))),
            this.#counter(passes, () => FALSE),
          ],
          ending('swap'),
        ),
      );
    const isOn =
      passes === undefined ? TRUE : operation({ form: 'counter', counter: passes }, '<', number(LAST_PASS));
    return branch(isOn, either(played, swap ?? FAIL));
  }

  #holds(goal: PieceGoal, holder: Player, side: Player): Condition {
    const condition = this.#once(goal, () => showsGoal(this.#setting(holder), goal));
    return goal.secure
      ? and(condition, not({ form: 'can undo', turn: this.#activeTurn(side), condition }))
      : condition;
  }

  #sideRules(side: Player, mirror: Permutation | undefined): SideRules {
    const [rules, other] = [this.#rules, this.#other(side)];
    if (rules.score)
      return { ...stopsOf(this.#setting(side)), turn: this.#turn(side, mirror), isLegal: TRUE };
    const goals = goalChecks(rules, other).map((check) =>
      endingOf(rules, check, this.#holds(check.goal, check.holder, side)),
    );
    return {
      goals: goals.filter((goal) => goal.if !== FALSE),
      turn: this.#turn(side, mirror),
      standstills: standstillsOf(
        [side, other].map((one) => this.#setting(one)),
        this.#isInCheck(side),
      ).filter((rule) => rule.if !== FALSE),
      isLegal: not(this.#canTakeRoyal(side, false)),
    };
  }

  /** With `mirror`, the second player may swap, and the board is mirrored in that way. */
  program(mirror?: Permutation): Program {
    const [{ layout, inPlay, start, impartial }, { state, stacks }] = [this.#rules, this];
    const size = layout.points.length;
    const pieceSets = setsOf(
      stacks.types.length,
      start.stacks.map((stack) => stack.map((type, depth) => stacks.typeAt(type, depth))),
    );
    return {
      size,
      inPlay: [...inPlay],
      types: stacks.types,
      marks: state.marks,
      counters: state.counters,
      start: {
        side: 0,
        sets: [...pieceSets, ...state.start.marks.map((points) => setOf(size, points))],
        hands: stacks.types.map((_, type) => start.hands[type] ?? 0),
        counters: state.start.counters,
      },
      sides: (impartial ? ([0] as const) : ([0, 1] as const)).map((side) => this.#sideRules(side, mirror)),
      ...(state.banks && { scoring: scoringOf([this.#setting(0), this.#setting(1)]) }),
    };
  }
}
