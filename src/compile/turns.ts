// The statements of a Program as code. It follows `program/interpreter.ts`.
import { canMatter, focusOf, matters, narrowed, type Focus } from '../program/facts/focus.ts';
import { inverse } from '../program/geometry.ts';
import { MAX_STEPS } from '../program/limits.ts';
import type { SetExpression, Statement, Variable } from '../program/program.ts';
import { freeVariables, hasPriorities, statementsFrom, unknownForm } from '../program/walk.ts';
import { Expression, i32, i64, type Body, type Variable as Local } from '../wasm/emit.ts';
import { Bits, maskOf } from './bits.ts';
import { fittingAnchors, spread } from './board.ts';
import { fieldOf, kept, withField, type Compilation, type State } from './compilation.ts';
import { afterEffect } from './effects.ts';
import {
  aside,
  assuming,
  inState,
  numberAt,
  setAt,
  valueAt,
  type Place,
  type Scope,
  type TurnQuestion,
  type Value,
} from './expressions.ts';

/** Says whether a turn that has just ended answers a question. It is given what was noted before the turn. */
export type Test = (place: Place, noted: Expression) => Expression;

/** What becomes of the turns: they are listed, or else the function returns 1 at the first that passes a test. */
interface Sink {
  /** Tells apart the functions of different sinks. */
  readonly name: string;
  readonly test?: Test;
}

interface TurnPlace extends Place {
  readonly sink: Sink;
  /** The end of the list, and the start of free memory. */
  readonly free: Local;
  readonly noted: Expression;
  /** Present while nothing that matters to it has happened. Turns in which nothing does may be left out. */
  readonly focus?: Focus;
}

/** Writes some code once, as a function of the state and of some variables, and calls it. */
function call(
  { unit, body, state, free }: Place,
  name: string,
  values: Scope,
  noted: Expression,
  write: (place: Place & { free: Local; noted: Expression }) => void,
): Expression {
  const wordsOf = (value: Value): readonly Expression[] =>
    value instanceof Bits ? value.words : value instanceof Expression ? [value] : [];
  const { words } = unit.board;
  const stateWords = unit.wordsOf(state).filter((_, word) => unit.isUsed[Math.floor(word / words)] !== false);
  const given = [free, noted, ...stateWords, ...[...values.values()].flatMap(wordsOf)].map((word) =>
    body.keep(word),
  );
  const directions = [...values.values()].map((value) =>
    wordsOf(value).length === 0 ? unit.numberOf(value) : '',
  );
  const types = given.map(({ type }) => type);
  const callee = unit.writer.function(
    `${name} ${directions.join()}`,
    types,
    (inner, innerFree, innerNoted, ...rest) => {
      const take = (count: number): Expression[] => rest.splice(0, count);
      const setWords = take(stateWords.length - unit.fieldWords);
      const fields = take(unit.fieldWords).toReversed();
      const innerState = { sets: unit.stateOf(() => setWords.shift() ?? i64(0)).sets, fields };
      const scope = new Map(
        [...values].map(([variable, value]): [Variable, Value] => [
          variable,
          value instanceof Bits
            ? new Bits(take(words), variable.type === 'point')
            : (take(wordsOf(value).length)[0] ?? value),
        ]),
      );
      write({
        unit,
        body: inner,
        state: innerState,
        scope,
        known: new Map(),
        free: innerFree,
        noted: innerNoted,
        ask,
      });
    },
  );
  return callee(...given);
}

function writeCall(place: TurnPlace, { procedure, values }: Statement & { form: 'call' }): void {
  const { unit, body, sink, free, noted } = place;
  const scope = new Map(procedure.parameters.map((parameter, i) => [parameter, valueAt(place, values[i])]));
  const result = call(place, `${sink.name} procedure ${unit.numberOf(procedure)}`, scope, noted, (inner) => {
    inner.body.if(unit.stepsLeft.isZero(), () => inner.body.trap());
    inner.body.set(unit.stepsLeft, unit.stepsLeft.sub(1));
    write({ ...inner, sink }, procedure.body);
    inner.body.return(sink.test ? 0 : inner.free);
  });
  if (sink.test) body.if(result, () => body.return(1));
  else body.set(free, result);
}

/** Of the points from which a piece may step, those with somewhere to step to. Finding them takes no branch. */
function withTargets(
  place: TurnPlace,
  { variable, next }: Statement & { form: 'choose point' },
  origins: Bits,
): Bits {
  if (next.form !== 'choose point' || origins.isPoint) return origins;
  const among = place.focus ? narrowed(next, place.focus) : next.among;
  const parts = among.form === 'intersection' ? among.parts : [among];
  const isStep = (part: SetExpression): boolean =>
    part.form === 'image' && part.of.form === 'set variable' && part.of.variable === variable;
  const [step, fixed] = [parts.find(isStep), parts.filter((part) => !freeVariables(part).includes(variable))];
  const { board } = place.unit;
  if (step?.form !== 'image' || fixed.length === 0 || board.shiftsOf(step.relation).size > MAX_SHIFTS_AHEAD)
    return origins;
  return origins.and(
    board.image(place.body, setAt(place, { form: 'intersection', parts: fixed }), inverse(step.relation)),
  );
}

const MAX_SHIFTS_AHEAD = 8;

function writeEnd(place: TurnPlace, end: Statement & { form: 'end' }): void {
  const { unit, body, sink, free, noted } = place;
  const priority = numberAt(place, end.priority);
  const state = unit.handedOver(place.state, end.again && body.keep(numberAt(place, end.again)));
  if (sink.test) return body.if(sink.test(inState(place, state), noted), () => body.return(1));
  body.if(free.ge(unit.limit), () => body.trap());
  unit.store(body, free, unit.priority ? withField(state, unit.priority, priority.to('i64')) : state);
  body.set(free, free.add(unit.stateBytes));
}

function writeFirst(place: TurnPlace, [option, ...others]: readonly Statement[]): void {
  const { body, free, focus } = place;
  const before = body.keep(free);
  // A focus could empty an option that is in truth possible, and so let a later one through.
  const isSafe = focus && others.every((other) => !canMatter(other, focus));
  write(isSafe ? place : { ...place, focus: undefined }, option);
  if (others.length > 0 && !isSafe) body.if(free.eq(before), () => writeFirst(aside(place), others));
}

function write(place: TurnPlace, statement: Statement): void {
  const { unit, body, focus } = place;
  if (focus && !canMatter(statement, focus)) return;
  switch (statement.form) {
    case 'do': {
      if (statement.effect.form === 'note') return write(place, statement.next);
      const state = kept(body, afterEffect(place, statement.effect));
      return write(
        { ...inState(place, state), focus: focus && !matters(statement.effect, focus) ? focus : undefined },
        statement.next,
      );
    }
    case 'let':
      return write(assuming(place, statement.variable, valueAt(place, statement.value)), statement.next);
    case 'choose point': {
      const among = withTargets(
        place,
        statement,
        setAt(place, focus ? narrowed(statement, focus) : statement.among),
      );
      return among.forEachPoint(body, (point) =>
        write(assuming(place, statement.variable, point), statement.next),
      );
    }
    case 'choose shape': {
      const within = setAt(place, statement.within);
      return unit.board.familiesOf(statement.shapes.map((shape) => [shape])).forEach((family) =>
        fittingAnchors(family, [within]).forEachPoint(body, (anchor) => {
          const shape =
            unit.board.words > 1
              ? spread(family, anchor)
              : new Bits([anchor.words[0].mul(maskOf(family.roles[0]))]);
          write(assuming(place, statement.variable, shape.kept(body)), statement.next);
        }),
      );
    }
    case 'choose direction':
      return statement.directions.forEach((direction) =>
        write(assuming(place, statement.variable, direction), statement.next),
      );
    case 'if':
      return body.if(
        numberAt(place, statement.if),
        () => write(aside(place), statement.then),
        () => write(aside(place), statement.else),
      );
    case 'either':
      return statement.options.forEach((option) => write(place, option));
    case 'first':
      return writeFirst(place, statement.options);
    case 'call':
      return writeCall(place, statement);
    case 'end':
      return writeEnd(place, statement);
    default:
      return unknownForm(statement);
  }
}

/** Leaves in the list only the turns of the highest priority. */
function keepHighest({ unit, body, free }: Place & { free: Local }, begin: Expression): void {
  const [highest, end] = [body.variable(i64(0)), body.keep(free)];
  const priorityAt = (address: Expression): Expression =>
    body.keep(fieldOf(unit.load(body, address).fields, unit.priority!));
  unit.forEachState(body, begin, end, (address) => {
    const priority = priorityAt(address);
    body.set(highest, priority.gt(highest).pick(priority, highest));
  });
  body.set(free, begin);
  unit.forEachState(body, begin, end, (address) =>
    body.if(priorityAt(address).eq(highest), () => {
      unit.store(body, free, withField(unit.load(body, address), unit.priority!, i64(0)));
      body.set(free, free.add(unit.stateBytes));
    }),
  );
}

/** Writes the states after a turn to free memory, and moves `free` to the end of that list. */
export function listTurns(place: Place & { free: Local }, turn: Statement, focus?: Focus): void {
  const begin = place.body.keep(place.free);
  const sink = { name: 'list' };
  write({ ...place, sink, noted: i32(0), focus: hasPriorities(turn) ? undefined : focus }, turn);
  if (hasPriorities(turn)) keepHighest(place, begin);
}

/** Writes some code at each end of a statement that has no calls, no priorities and no `first`. */
export function forEachEnd(
  place: Place & { free: Local },
  statement: Statement,
  visit: (after: Place) => void,
): void {
  function test(after: Place): Expression {
    visit(after);
    return i32(0);
  }
  write({ ...place, sink: { name: 'visit', test }, noted: i32(0) }, statement);
}

/** Makes a call that lists turns, with a count of steps of its own. */
export function withOwnSteps(
  { unit, body }: Pick<Place, 'unit' | 'body'>,
  turn: Statement,
  result: Expression,
): Expression {
  if (!statementsFrom(turn).some(({ form }) => form === 'call')) return body.keep(result);
  const outer = body.keep(unit.stepsLeft);
  body.set(unit.stepsLeft, MAX_STEPS);
  const answer = body.keep(result);
  body.set(unit.stepsLeft, outer);
  return answer;
}

export interface Search {
  readonly name: string;
  readonly turn: Statement;
  /** Without one, any turn will do. */
  readonly test?: Test;
  readonly noted?: Expression;
  /** What a turn must do to pass. */
  readonly focus?: Focus;
  /** The variables of the test. */
  readonly variables?: readonly Variable[];
}

/** Whether some way to play a turn passes a test. */
export function someTurn(
  place: Place,
  { name, turn, test, noted = i32(0), focus, variables = [] }: Search,
): Expression {
  const scope = new Map(
    [...freeVariables(turn), ...variables].map((variable) => [variable, place.scope.get(variable)!]),
  );
  // A turn that others can displace counts only once they are all known.
  const needsList =
    test &&
    (variables.length > 0 ||
      hasPriorities(turn) ||
      statementsFrom(turn).some(({ form }) => form === 'first'));
  const result = call(place, name, scope, noted, (inner) => {
    const { unit, body, free } = inner;
    if (needsList) {
      const begin = body.keep(free);
      listTurns(inner, turn, focus);
      unit.forEachState(body, begin, free, (child) =>
        body.if(test(inState(inner, unit.load(body, child)), inner.noted), () => body.return(1)),
      );
    } else write({ ...inner, sink: { name, test: test ?? (() => i32(1)) }, focus }, turn);
    body.return(0);
  });
  return withOwnSteps(place, turn, result);
}

function ask(question: TurnQuestion, place: Place): Expression {
  const { unit, body } = place;
  const { turn } = question;
  const name = `${question.form} ${unit.numberOf(question)}`;
  switch (question.form) {
    case 'can play':
      return someTurn(place, { name, turn });
    case 'can take': {
      const countAt = ({ state }: Place): Expression =>
        question.types.reduce((sum, type) => sum.add(state.sets[type].count()), i32(0));
      const focus = { losses: question.types, departures: [], arrivals: [] };
      return someTurn(place, {
        name,
        turn,
        focus,
        noted: countAt(place),
        test: (after, before) => countAt(after).lt(before),
      });
    }
    case 'can undo': {
      const { condition } = question;
      const [focus, variables] = [focusOf(unit.program, condition, false), freeVariables(condition)];
      const result = body.variable(numberAt(place, condition));
      const test: Test = (after) => numberAt(after, condition).isZero();
      body.if(result, () => body.set(result, someTurn(place, { name, turn, focus, variables, test })));
      return result;
    }
    default:
      return unknownForm(question);
  }
}

/** The start of some code about a state. */
export function placeOf<Free extends Expression>(
  unit: Compilation,
  body: Body,
  state: State,
  free: Free,
): Place & { free: Free } {
  return { unit, body, state, free, scope: new Map(), known: new Map(), ask };
}
