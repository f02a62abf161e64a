// The plain move generator of a ruleset: whole turns, and how the game ends.
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/value.ts';
import { opposite, type Outcome } from '../../core/value.ts';
import { formatCount } from '../../text/words.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { deedsOf, type Deed, type Lead } from './actions.ts';
import { countOn, showsGoal, type PieceBoard } from './conditions.ts';
import {
  OFF,
  OPENING_PLIES,
  alwaysCaptures,
  byPriority,
  goalChecks,
  nextSide,
  royalsOf,
  withColoursSwapped,
  type Action,
  type GoalCheck,
  type PiecePosition,
  type Ruleset,
} from './ruleset.ts';

export interface PieceTurn {
  /** None for a pass or a swap. */
  readonly deeds: readonly Deed[];
  readonly swaps?: boolean;
  readonly position: PiecePosition;
}

export function tooManyTurns(): InputError {
  return new InputError(
    'too-large',
    `a position has more than ${formatCount(MAX_TURNS)} ways to play a turn.`,
  );
}

function handedOver(
  rules: Ruleset,
  { side, ply }: PiecePosition,
  { cells, hands }: PieceBoard,
  passes = 0,
): PiecePosition {
  return { cells, hands, side: nextSide(rules, side), ply: Math.min(ply + 1, OPENING_PLIES), passes };
}

/** Collects the turns of one position that are made of actions. */
class TurnList {
  readonly turns: PieceTurn[] = [];
  readonly #rules: Ruleset;
  readonly #position: PiecePosition;
  readonly #guardsRoyals: boolean;

  constructor(rules: Ruleset, position: PiecePosition, guardsRoyals: boolean) {
    this.#rules = rules;
    this.#position = position;
    this.#guardsRoyals = guardsRoyals;
  }

  #finish(deeds: readonly Deed[]): void {
    const position = handedOver(this.#rules, this.#position, deeds.at(-1)!.board);
    if (this.#guardsRoyals && canTakeRoyal(this.#rules, position)) return;
    if (this.turns.push({ deeds, position }) > MAX_TURNS) throw tooManyTurns();
  }

  /** Adds the turns that go on with the first of these groups that is possible, and says whether any is. */
  follow(groups: readonly (readonly Action[])[], deeds: readonly Deed[], lead: Lead): boolean {
    const before = this.turns.length;
    return groups.some((actions) => {
      for (const action of actions) this.#perform(action, deeds, lead, []);
      return this.turns.length > before;
    });
  }

  #perform(action: Action, earlier: readonly Deed[], lead: Lead, visited: readonly number[]): void {
    const position = this.#position;
    if (position.ply < action.plies[0] || position.ply > action.plies[1]) return;
    const board = earlier.at(-1)?.board ?? position;
    for (const deed of deedsOf(this.#rules, this.#rules.armies[position.side], action, board, lead)) {
      if (visited.includes(deed.to!)) continue;
      const deeds = [...earlier, deed];
      const at =
        action.way === 'remove'
          ? lead.at
          : action.shoots
            ? deed.from
            : deed.to === OFF || deed.covered
              ? undefined
              : deed.to;
      const before = this.turns.length;
      if (action.again && at !== undefined && deed.promotedTo === undefined) {
        const direction = action.straight ? deed.direction : undefined;
        this.#perform(
          action,
          deeds,
          { at, repeats: true, direction },
          alwaysCaptures(action) ? [] : [...visited, deed.from!],
        );
      }
      if (action.again !== 'must' || this.turns.length === before) this.#conclude(action, deeds, at);
    }
  }

  #conclude({ sequel }: Action, deeds: readonly Deed[], at: number | undefined): void {
    const goesOn = sequel && this.follow(byPriority(sequel.actions), deeds, { at });
    if (!sequel || sequel.need === 'may' || (sequel.need === 'if-able' && !goesOn)) this.#finish(deeds);
  }
}

/** Whether the player to move could capture a royal piece, with any action and at any cost. */
export function canTakeRoyal(rules: Ruleset, position: PiecePosition): boolean {
  const royals = royalsOf(rules, nextSide(rules, position.side));
  if (royals.length === 0) return false;
  const list = new TurnList(rules, position, false);
  list.follow([rules.armies[position.side].actions], [], {});
  const count = countOn(position, royals);
  return list.turns.some((turn) => countOn(turn.position, royals) < count);
}

function activeTurns(rules: Ruleset, position: PiecePosition): PieceTurn[] {
  const list = new TurnList(rules, position, true);
  list.follow(byPriority(rules.armies[position.side].actions), [], {});
  return list.turns;
}

/** The goal that has ended the game, if one has. */
export function goalReached(rules: Ruleset, position: PiecePosition): GoalCheck | undefined {
  return goalChecks(rules, position.side).find(({ goal, holder }) => {
    const isShown = (board: PieceBoard): boolean => showsGoal(rules, rules.armies[holder], goal, board);
    return (
      isShown(position) &&
      (!goal.secure || activeTurns(rules, position).every((turn) => isShown(turn.position)))
    );
  });
}

/** Every way to play. Several may lead to one position. */
export function turnsOf(rules: Ruleset, position: PiecePosition): PieceTurn[] {
  if (position.passes === 2 || goalReached(rules, position)) return [];
  const turns = activeTurns(rules, position);
  if (rules.pass === 'free' || (rules.pass === 'forced' && turns.length === 0)) {
    const passed = handedOver(rules, position, position, rules.pass === 'free' ? position.passes + 1 : 0);
    if (!canTakeRoyal(rules, passed) && (rules.pass === 'free' || activeTurns(rules, passed).length > 0))
      turns.push({ deeds: [], position: passed });
  }
  if (rules.swap && position.ply === 1)
    turns.push({
      deeds: [],
      swaps: true,
      position: { ...withColoursSwapped(rules, position), ply: OPENING_PLIES, passes: 0 },
    });
  return turns;
}

/** How the game ends where there is neither a goal nor a move. `leader` has the majority. */
export function standstill(
  rules: Ruleset,
  position: PiecePosition,
): { outcome: Outcome; isMate?: boolean; leader?: Player } {
  const { side, passes } = position;
  if (canTakeRoyal(rules, handedOver(rules, position, position))) return { outcome: 'loss', isMate: true };
  const [first, second] = rules.armies.map(({ majority = [] }) => countOn(position, majority));
  if (first === second) return { outcome: passes === 2 && !rules.majority ? 'draw' : rules.stuck };
  const leader = first > second ? 0 : 1;
  return { outcome: leader === side ? rules.majority! : opposite(rules.majority!), leader };
}
