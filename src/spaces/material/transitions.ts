// What a turn can make of a material, wherever the pieces stand. It may allow more than the rules do, and never less.
import { InputError } from '../../core/errors.ts';
import { isPoint } from '../../program/build.ts';
import { ascending, memoised } from '../../program/geometry.ts';
import {
  EMPTY,
  nextSide,
  type Content,
  type Effect,
  type NumberExpression,
  type Operator,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../../program/program.ts';
import { partsOf, statementsFrom, unknownForm } from '../../program/walk.ts';
import { exchangedMaterial, keyOfMaterial, sumOf, type Material } from './material.ts';

/** The least and the most, both included. */
type Range = readonly [number, number];

const ANY_NUMBER: Range = [-Infinity, Infinity];
const truth = (isSure: boolean, isPossible: boolean): Range => [Number(isSure), Number(isPossible)];
const asTruth = ([least, most]: Range): Range => truth(least > 0 || most < 0, least !== 0 || most !== 0);
const spanning = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
const between = ([least, most]: Range): number[] =>
  Array.from({ length: Math.max(0, most - least + 1) }, (_, i) => least + i);

const OPERATIONS: Partial<Record<Operator, (left: Range, right: Range) => Range>> = {
  '+': ([a, b], [c, d]) => [a + c, b + d],
  '-': ([a, b], [c, d]) => [a - d, b - c],
  min: ([a, b], [c, d]) => [Math.min(a, c), Math.min(b, d)],
  max: ([a, b], [c, d]) => [Math.max(a, c), Math.max(b, d)],
  '<': ([a, b], [c, d]) => truth(b < c, a < d),
  '<=': ([a, b], [c, d]) => truth(b <= c, a <= d),
  '==': ([a, b], [c, d]) => truth(a === d && b === c, a <= d && c <= b),
};

/** How many points the variables have that a turn chooses. */
const chosenSizes = memoised(({ sides }: Program): Map<Variable, Range> => {
  const sizes = new Map<Variable, Range>();
  for (const one of sides.flatMap(({ turn }) => statementsFrom(turn))) {
    if (one.form === 'choose point') sizes.set(one.variable, [1, 1]);
    if (one.form === 'choose shape' && one.shapes.length > 0)
      sizes.set(one.variable, one.shapes.map(({ length }): Range => [length, length]).reduce(spanning));
  }
  return sizes;
});

export class Transitions {
  readonly #program: Program;
  readonly #hasStacks: boolean;

  constructor(program: Program) {
    this.#program = program;
    this.#hasStacks = program.types.some(({ depth }) => depth > 0);
  }

  #sizeOf(set: SetExpression, material: Material): Range {
    const { types, inPlay } = this.#program;
    const most = (part: SetExpression): number => this.#sizeOf(part, material)[1];
    if (set.form === 'points') return [set.points.length, set.points.length];
    if (set.form === 'marked') return [material.marks[set.mark], material.marks[set.mark]];
    if (set.form === 'set variable' && chosenSizes(this.#program).has(set.variable))
      return chosenSizes(this.#program).get(set.variable)!;
    if (set.form === 'pieces' && !set.content.includes(EMPTY)) {
      const kinds = this.#hasStacks
        ? ascending(set.content.map((type) => types[type].uncovered))
        : set.content;
      const count = sumOf(kinds.map((type) => material.onBoard[type]));
      return [this.#hasStacks ? 0 : count, count];
    }
    if (set.form === 'intersection') return [0, Math.min(...set.parts.map(most))];
    if (set.form === 'union') return [0, Math.min(inPlay.length, sumOf(set.parts.map(most)))];
    if (set.form === 'difference' || set.form === 'step') return [0, most(set.of)];
    if (set.form === 'set choice')
      return spanning(this.#sizeOf(set.then, material), this.#sizeOf(set.else, material));
    return [0, isPoint(set) ? 1 : inPlay.length];
  }

  #valueOf(number: NumberExpression, material: Material): Range {
    const of = (part: NumberExpression): Range => this.#valueOf(part, material);
    const exactly = (value: number): Range => [value, value];
    if (number.form === 'number') return exactly(number.value);
    if (number.form === 'counter') return exactly(material.counters[number.counter]);
    if (number.form === 'in hand') return exactly(sumOf(number.types.map((type) => material.hands[type])));
    if (number.form === 'count' && !number.weights) return this.#sizeOf(number.of, material);
    if (number.form === 'any') return asTruth(this.#sizeOf(number.of, material));
    if (number.form === 'not') return OPERATIONS['-']!([1, 1], asTruth(of(number.of)));
    if (number.form === 'and' || number.form === 'or')
      return number.conditions
        .map((one) => asTruth(of(one)))
        .reduce(OPERATIONS[number.form === 'and' ? 'min' : 'max']!);
    if (number.form === 'operation')
      return OPERATIONS[number.operator]?.(of(number.left), of(number.right)) ?? ANY_NUMBER;
    return ANY_NUMBER;
  }

  /** Whether a goal has ended the game in every position with this material. */
  isOver(material: Material): boolean {
    return this.#program.sides[material.side].goals.some(
      (goal) => asTruth(this.#valueOf(goal.if, material))[0] === 1,
    );
  }

  /** Any of the pieces of some types that stand on a set leave the board, and `arrive` says where each goes. */
  #afterLeaving(
    material: Material,
    points: SetExpression,
    types: Content,
    arrive: (i: number, after: Material) => Material | undefined,
  ): Material[] {
    const rules = types.map((type) => this.#program.types[type]);
    const depths = this.#hasStacks ? ascending(rules.map(({ depth }) => depth)).length : 1;
    const found: Material[] = [];
    function leave(from: Material, first: number, room: number): void {
      found.push(from);
      for (let i = first; i < types.length && room > 0; i++) {
        const [type, { onBoard }] = [rules[i].uncovered, from];
        const after =
          onBoard[type] > 0 && arrive(i, { ...from, onBoard: onBoard.with(type, onBoard[type] - 1) });
        if (after) leave(after, i, room - 1);
      }
    }
    leave(material, 0, depths * this.#sizeOf(points, material)[1]);
    return found;
  }

  #afterEffect(effect: Effect, material: Material): Material[] {
    const { types, inPlay, marks, counters } = this.#program;
    const plus = (counts: readonly number[], type: number, more: number): number[] =>
      counts.with(type, counts[type] + more);
    switch (effect.form) {
      case 'take':
        return this.#afterLeaving(material, effect.points, effect.types, (i, after) => {
          const spoil = effect.spoils[i];
          return spoil === undefined ? after : { ...after, hands: plus(after.hands, spoil, 1) };
        });
      case 'convert':
        return this.#afterLeaving(material, effect.points, effect.types, (i, after) => {
          const [from, into] = [types[effect.types[i]].uncovered, types[effect.into[i]].uncovered];
          return from === into ? undefined : { ...after, onBoard: plus(after.onBoard, into, 1) };
        });
      case 'put': {
        const hands = effect.fromHand ? plus(material.hands, effect.type, -1) : material.hands;
        const [least, most] = this.#sizeOf(effect.points, material);
        const room = inPlay.length * (types.at(-1)!.depth + 1) - sumOf(material.onBoard);
        return between([least, hands[effect.type] < 0 ? -1 : Math.min(most, room)]).map((count) => ({
          ...material,
          hands,
          onBoard: plus(material.onBoard, types[effect.type].uncovered, count),
        }));
      }
      case 'give':
        return [{ ...material, hands: material.hands.with(effect.type, 1) }];
      case 'mark': {
        const [least, most] = this.#sizeOf(effect.points, material);
        return between([least, marks[effect.mark].isPoint ? Math.min(1, most) : most]).map((count) => ({
          ...material,
          marks: material.marks.with(effect.mark, count),
        }));
      }
      case 'count up': {
        const [least, most] = this.#valueOf(effect.value, material).map((value) =>
          Math.max(0, Math.min(counters[effect.counter].most, value)),
        );
        return between([least, most]).map((value) => ({
          ...material,
          counters: material.counters.with(effect.counter, value),
        }));
      }
      case 'exchange':
        return [exchangedMaterial(this.#program, material)];
      case 'move':
      case 'note':
        return [material];
      case 'sow':
      case 'harvest':
        throw new InputError('not-applicable', 'a game with piles of seeds has no index by material.');
      default:
        return unknownForm(effect);
    }
  }

  #statementsAfter(statement: Statement, material: Material): readonly Statement[] {
    if (statement.form === 'choose point' && this.#sizeOf(statement.among, material)[1] === 0) return [];
    if (statement.form !== 'if') return partsOf(statement).next;
    const [isSure, isPossible] = asTruth(this.#valueOf(statement.if, material));
    return isSure ? [statement.then] : isPossible ? [statement.then, statement.else] : [statement.else];
  }

  /** Undefined if following the turn takes more than so many steps. */
  after(material: Material, mostSteps: number): { materials: Material[]; steps: number } | undefined {
    const program = this.#program;
    const found = new Map<string, Material>();
    const seen = new Map<Statement, Set<string>>();
    const pending: [Statement, Material, string][] = [
      [program.sides[material.side].turn, material, keyOfMaterial(material)],
    ];
    const hasLostRoyal = ({ onBoard }: Material): boolean =>
      program.types.some(
        ({ royal, owner }, type) =>
          royal && owner === 1 - material.side && onBoard[type] < material.onBoard[type],
      );
    // An exchange hands the royal pieces over, and with stacks one is not royal while it is covered.
    const keepsRoyals = !this.#hasStacks && !exchanges(program);
    let steps = 0;
    for (let top = pending.pop(); top; top = pending.pop()) {
      const [statement, now, key] = top;
      if (!seen.has(statement)) seen.set(statement, new Set());
      if (seen.get(statement)!.has(key)) continue;
      seen.get(statement)!.add(key);
      if (statement.form === 'end' && !(keepsRoyals && hasLostRoyal(now))) found.set(key, now);
      const before = pending.length;
      if (statement.form === 'do')
        for (const next of this.#afterEffect(statement.effect, now))
          pending.push([statement.next, next, next === now ? key : keyOfMaterial(next)]);
      else for (const next of this.#statementsAfter(statement, now)) pending.push([next, now, key]);
      if ((steps += pending.length - before) > mostSteps) return undefined;
    }
    const side = nextSide(program, material.side);
    return { materials: [...found.values()].map((one) => ({ ...one, side })), steps };
  }
}

export const exchanges = memoised(({ sides }: Program): boolean =>
  sides.some(({ turn }) =>
    statementsFrom(turn).some((one) => one.form === 'do' && one.effect.form === 'exchange'),
  ),
);
