// How a game ends: by a goal, or because the player to move has no turn.
import { opposite, type Player } from '../../core/value.ts';
import {
  FALSE,
  TRUE,
  and,
  any,
  count,
  inHand,
  intersection,
  isWithin,
  joins,
  matches,
  number,
  operation,
  pieces,
} from '../../program/build.ts';
import type { Condition, EndingRule } from '../../program/program.ts';
import { clause } from '../../text/words.ts';
import type { PieceGoal, Ruleset } from '../ruleset.ts';
import { LAST_PASS } from './state.ts';
import type { Setting } from './trail.ts';

function formationOf({ army, terms }: Setting, goal: PieceGoal): Condition {
  const { field, path } = goal;
  const key = field.lost ? 'lost' : 'piece';
  const held = terms.holding(goal.types, field[key], [...path, key], true);
  const inHands = inHand(terms.typesOn(held));
  switch (goal.kind) {
    case 'if':
      return TRUE;
    case 'patterns':
      return matches(goal.patterns, held, pieces(army.enemy));
    case 'connect': {
      const regions = field.connect!.map((region, i) => terms.region(region, [...path, 'connect', i]));
      return joins(
        held,
        terms.scope.adjacent,
        regions,
        typeof field.count === 'number' ? field.count : undefined,
      );
    }
    case 'reach': {
      const there = intersection(held, terms.region(field.reach!, [...path, 'reach']));
      if (goal.count === 'all')
        return and(any(there), isWithin(held, there), operation(inHands, '==', FALSE));
      return goal.count === 1 ? any(there) : operation(number(goal.count), '<=', count(there));
    }
    case 'fewer':
      return operation(operation(count(held), '+', goal.withHand ? inHands : FALSE), '<', number(goal.than));
  }
}

/** Whether the board shows a player's goal, whatever the replies. */
export function showsGoal(setting: Setting, goal: PieceGoal): Condition {
  return setting.budget.counted(goal.path, () =>
    and(formationOf(setting, goal), setting.terms.condition(goal.field.if, [...goal.path, 'if'])),
  );
}

/** One question to ask of a position. */
export interface GoalCheck {
  readonly goal: PieceGoal;
  readonly holder: Player;
  readonly hasMoved: boolean;
}

/** The goals in order, each first for the player who has just moved and then for the other. */
export function goalChecks({ armies, impartial }: Ruleset, moved: Player): GoalCheck[] {
  const other = moved === 0 ? 1 : 0;
  return armies[moved].goals.flatMap((ofMoved, i): GoalCheck[] => {
    const ofOther = impartial ? undefined : armies[other].goals[i];
    return [
      ...(ofMoved && ofMoved.after !== 'enemy' ? [{ goal: ofMoved, holder: moved, hasMoved: true }] : []),
      ...(ofOther && ofOther.after !== 'own'
        ? [{ goal: ofOther, holder: other, hasMoved: false } as const]
        : []),
    ];
  });
}

export function endingOf(
  { players, impartial }: Ruleset,
  { goal, holder, hasMoved }: GoalCheck,
  holds: Condition,
): EndingRule {
  const { phrase, result, kind, field } = goal;
  const reason = !impartial
    ? clause(players[holder], `has ${phrase}`)
    : kind === 'if' && !field.name
      ? 'the goal is met'
      : `the board has ${phrase}`;
  return { if: holds, outcome: hasMoved ? opposite(result) : result, stuck: false, reason };
}

/** `settings` are the player's to move and the other's. */
export function standstillsOf(settings: readonly Setting[], isInCheck: Condition): EndingRule[] {
  const [{ rules, state }] = settings;
  const names = settings.map(({ terms }) => rules.players[terms.scope.side]);
  const rule = (holds: Condition, outcome: EndingRule['outcome'], reason: string): EndingRule => ({
    if: holds,
    outcome,
    stuck: false,
    reason,
  });
  const mate = rule(isInCheck, 'loss', clause(names[0], 'is checkmated'));
  if (rules.majority) {
    const [own, enemy] = settings.map(({ army: { majority }, terms }) =>
      count(terms.holding(majority!.types, majority!.field.piece, [...majority!.path, 'piece'], true)),
    );
    return [
      mate,
      rule(operation(enemy, '<', own), rules.majority, clause(names[0], 'has more pieces')),
      rule(operation(own, '<', enemy), opposite(rules.majority), clause(names[1], 'has more pieces')),
      rule(TRUE, rules.stuck, 'the players have equally many pieces'),
    ];
  }
  const havePassed =
    state.passes === undefined
      ? FALSE
      : operation({ form: 'counter', counter: state.passes }, '==', number(LAST_PASS));
  const reason = rules.impartial ? 'no move is left' : clause(names[0], 'has no move');
  return [
    mate,
    rule(havePassed, 'draw', 'both players have passed'),
    { ...rule(TRUE, rules.stuck, reason), stuck: true },
  ];
}
