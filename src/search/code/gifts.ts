// Recognises a game of gifts. A turn puts the piece in hand on any empty point, and hands over any piece that is not on the
// board. A *trait* is some types, and whoever fills one of a trait's shapes with pieces of that trait wins.
import { upTo } from '../../program/geometry.ts';
import {
  EMPTY,
  isImpartial,
  type Condition,
  type Content,
  type Program,
  type SetExpression,
  type Statement,
} from '../../program/program.ts';
import { hasPriorities } from '../../program/walk.ts';
import { isPiecesOf } from './drops.ts';

/** A way to win. Both lists are in ascending order. */
export interface TraitShape {
  readonly trait: Content;
  readonly shape: readonly number[];
}

/** What is taken to be so at some stage of a turn. */
interface Assumed {
  /** The type of the one piece in hand, if there is one. */
  readonly held?: number;
  /** Whether every type is on the board, or none is. */
  readonly arePlaced?: boolean;
}

export const ascending = (numbers: readonly number[]): number[] => numbers.toSorted((a, b) => a - b);

/** For a set that depends only on what each point holds: whether it has the points with this content. */
function takesIn(set: SetExpression, content: number): boolean | undefined {
  if (set.form === 'pieces') return set.content.includes(content);
  if (set.form !== 'difference' && set.form !== 'union' && set.form !== 'intersection') return undefined;
  const parts = (set.form === 'difference' ? [set.of, set.without] : set.parts).map((part) =>
    takesIn(part, content),
  );
  if (parts.includes(undefined)) return undefined;
  if (set.form === 'difference') return parts[0] && !parts[1];
  return set.form === 'union' ? parts.includes(true) : !parts.includes(false);
}

/** The ways in which a condition can hold, if all are shapes filled by a trait. */
function winsOf(condition: Condition, types: Content): TraitShape[] | undefined {
  if (condition.form === 'or') {
    const parts = condition.conditions.map((one) => winsOf(one, types));
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  }
  if (condition.form !== 'any' || condition.of.form !== 'covered') return undefined;
  const { shapes, within } = condition.of;
  if (takesIn(within, EMPTY) !== false) return undefined;
  const trait = types.filter((type) => takesIn(within, type));
  return shapes
    .filter(({ length }) => length > 0)
    .map((shape) => ({ trait, shape: ascending([...new Set(shape)]) }));
}

/** Undefined where the assumptions do not settle it. */
function valueOf(number: Condition, assumed: Assumed): number | undefined {
  if (number.form === 'number') return number.value;
  if (number.form === 'in hand') return number.types.filter((type) => type === assumed.held).length;
  if (number.form === 'any') {
    const { of } = number;
    const isOfPieces = of.form === 'pieces' && of.content.length > 0 && !of.content.includes(EMPTY);
    return isOfPieces && assumed.arePlaced !== undefined ? Number(assumed.arePlaced) : undefined;
  }
  if (number.form === 'not') {
    const value = valueOf(number.of, assumed);
    return value === undefined ? undefined : Number(value === 0);
  }
  if (number.form === 'and') {
    const values = number.conditions.map((one) => valueOf(one, assumed));
    return values.includes(0) ? 0 : values.includes(undefined) ? undefined : 1;
  }
  if (number.form !== 'operation') return undefined;
  const [left, right] = [number.left, number.right].map((one) => valueOf(one, assumed));
  if (left === undefined || right === undefined) return undefined;
  if (number.operator === '<') return Number(left < right);
  return number.operator === '==' ? Number(left === right) : undefined;
}

/** The statements among which one chooses, past notes, calls and the tests that the assumptions settle. */
function optionsOf(statement: Statement, assumed: Assumed): Statement[] {
  if (statement.form === 'either') return statement.options.flatMap((one) => optionsOf(one, assumed));
  if (statement.form === 'do' && statement.effect.form === 'note') return optionsOf(statement.next, assumed);
  if (statement.form === 'call' && statement.procedure.body.form === 'first')
    return [statement.procedure.body];
  if (statement.form !== 'if') return [statement];
  const value = valueOf(statement.if, assumed);
  return value === undefined ? [statement] : optionsOf(value ? statement.then : statement.else, assumed);
}

function onlyOption(statement: Statement, assumed: Assumed = {}): Statement | undefined {
  const options = optionsOf(statement, assumed);
  return options.length === 1 ? options[0] : undefined;
}

/** The type that a statement hands over, if it then ends the turn. */
function giftOf(statement: Statement | undefined): number | undefined {
  if (statement?.form !== 'do' || statement.effect.form !== 'give') return undefined;
  const held = statement.effect.type;
  return onlyOption(statement.next, { held })?.form === 'end' ? held : undefined;
}

/** As `giftOf`, where the gift is made just if its type is not on the board. */
function unplacedGiftOf(statement: Statement): number | undefined {
  if (statement.form !== 'if' || optionsOf(statement.else, {}).length > 0) return undefined;
  const [test, type] = [statement.if, giftOf(onlyOption(statement.then))];
  if (type === undefined || test.form !== 'not' || test.of.form !== 'any') return undefined;
  return isPiecesOf(test.of.of, type) ? type : undefined;
}

/** What follows once the piece in hand has been put on any empty point, if the turn can only begin so. */
function afterPlacing(turn: Statement, held: number): Statement | undefined {
  const choice = onlyOption(turn, { held });
  if (choice?.form !== 'choose point' || !isPiecesOf(choice.among, EMPTY) || choice.next.form !== 'do')
    return undefined;
  const { effect, next } = choice.next;
  if (effect.form !== 'put' || !effect.fromHand || effect.type !== held) return undefined;
  const isChosen = effect.points.form === 'set variable' && effect.points.variable === choice.variable;
  return isChosen ? onlyOption(next) : undefined;
}

/** The ways to win, if it is a game of gifts. It begins with a gift, and is drawn when the pieces or the points run out. */
export function giftGameOf(program: Program): TraitShape[] | undefined {
  const [{ turn, goals, standstills }] = program.sides;
  const types = upTo(program.types.length);
  const isPlain =
    isImpartial(program) &&
    program.marks.length + program.counters.length === 0 &&
    program.types.every(({ royal, depth }) => !royal && depth === 0) &&
    standstills.every(({ outcome }) => outcome === 'draw') &&
    goals.every(({ outcome }) => outcome === 'loss') &&
    !hasPriorities(turn);
  const wins = isPlain && winsOf({ form: 'or', conditions: goals.map((goal) => goal.if) }, types);
  if (!wins) return undefined;
  const winTexts = new Set(wins.map((win) => JSON.stringify(win)));
  const areAllTypes = (gifts: (number | undefined)[]): boolean =>
    !gifts.includes(undefined) && new Set(gifts).size === types.length;
  function givesIfAble(rest: Statement | undefined): boolean {
    // A turn that has won may end without a gift.
    if (rest?.form === 'if' && onlyOption(rest.then)?.form === 'end') {
      const hasWon = winsOf(rest.if, types)?.every((win) => winTexts.has(JSON.stringify(win))) ?? false;
      return hasWon && givesIfAble(onlyOption(rest.else));
    }
    return (
      rest?.form === 'first' &&
      rest.options.length === 2 &&
      areAllTypes(optionsOf(rest.options[0], {}).map(unplacedGiftOf)) &&
      onlyOption(rest.options[1])?.form === 'end'
    );
  }
  const isOfGifts =
    areAllTypes(optionsOf(turn, { arePlaced: false }).map(giftOf)) &&
    types.every((held) => givesIfAble(afterPlacing(turn, held))) &&
    optionsOf(turn, { arePlaced: true }).length === 0;
  return isOfGifts ? wins : undefined;
}
