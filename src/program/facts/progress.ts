// What every turn is sure to do: whether play must end, and whether the number of pieces tells who is to move.
import type { Relation } from '../geometry.ts';
import { pilesOf, sownFrom } from '../piles.ts';
import {
  EMPTY,
  type Content,
  type Effect,
  type Procedure,
  type Program,
  type SetExpression,
  type Statement,
  type Variable,
} from '../program.ts';
import { effectsFrom, hasExtraTurns, partsOf, unknownForm } from '../walk.ts';
import type { Levels } from './levels.ts';
import { oneWayTest } from './one-way.ts';

/** What is known of a set variable on the way through a turn. */
interface Knowledge {
  /** The numbers of points that it may have, none of them 0. */
  readonly sizes?: readonly number[];
  /** All that can stand on its points. */
  readonly content?: Content;
}

type Scope = ReadonlyMap<Variable, Knowledge>;

function knowledgeOf(set: SetExpression, scope: Scope): Knowledge {
  if (set.form === 'set variable') return scope.get(set.variable) ?? {};
  if (set.form === 'pieces') return { content: set.content };
  if (set.form === 'difference') return { content: knowledgeOf(set.of, scope).content };
  if (set.form !== 'intersection') return {};
  const [content, ...others] = set.parts
    .map((part) => knowledgeOf(part, scope).content)
    .filter((one) => one !== undefined);
  return { content: content?.filter((type) => others.every((other) => other.includes(type))) };
}

/** The numbers of pieces that an effect may touch on some points. Undefined if that is not known, or may be 0. */
function sureCounts(points: SetExpression, types: Content, scope: Scope): readonly number[] | undefined {
  const { sizes, content } = knowledgeOf(points, scope);
  return content?.every((type) => type !== EMPTY && types.includes(type)) ? sizes : undefined;
}

/** Folds the effects along every path of a turn. */
interface Fold<Result> {
  readonly end: Result;
  /** For a procedure that calls itself. */
  readonly again: Result;
  effect(effect: Effect, scope: Scope, rest: () => Result): Result;
  join(results: Result[]): Result;
}

function foldTurn<Result>(turn: Statement, fold: Fold<Result>): Result {
  const results = new Map<Procedure, Result>();
  function visit(statement: Statement, scope: Scope): Result {
    const visitWith = (variable: Variable, known: Knowledge): Result =>
      visit(partsOf(statement).next[0], new Map(scope).set(variable, known));
    switch (statement.form) {
      case 'do': {
        const { effect, next } = statement;
        const keepsContent = effect.form === 'note' || effect.form === 'mark' || effect.form === 'count up';
        const later = keepsContent
          ? scope
          : new Map([...scope].map(([variable, { sizes }]) => [variable, { sizes }]));
        return fold.effect(effect, scope, () => visit(next, later));
      }
      case 'let':
        if (statement.variable.type === 'number') return visit(statement.next, scope);
        return visitWith(statement.variable, knowledgeOf(statement.value as SetExpression, scope));
      case 'choose point':
        return visitWith(statement.variable, { ...knowledgeOf(statement.among, scope), sizes: [1] });
      case 'choose shape': {
        const sizes = [...new Set(statement.shapes.map(({ length }) => length))];
        return visitWith(statement.variable, { ...knowledgeOf(statement.within, scope), sizes });
      }
      case 'choose direction':
      case 'if':
      case 'either':
      case 'first':
        return fold.join(partsOf(statement).next.map((next) => visit(next, scope)));
      case 'call':
        if (!results.has(statement.procedure)) {
          results.set(statement.procedure, fold.again);
          results.set(statement.procedure, visit(statement.procedure.body, new Map()));
        }
        return results.get(statement.procedure)!;
      case 'end':
        return fold.end;
      default:
        return unknownForm(statement);
    }
  }
  return visit(turn, new Map());
}

/** Whether a seed can be sown only so often before it falls into a bank. */
function sowingEnds(program: Program): boolean {
  const { counters } = program;
  const steps = counters.map(() => new Set<number>());
  for (const effect of program.sides.flatMap(({ turn }) => effectsFrom(turn))) {
    if (effect.form !== 'sow') continue;
    for (const { counter, point } of pilesOf(counters)) {
      if (!effect.origins.includes(point) || !effect.track.includes(counter)) continue;
      const ahead = sownFrom(effect, counter, effect.track.length);
      const bank = ahead.findIndex((one) => counters[one].point === undefined);
      if (bank < 0) return false;
      for (const next of ahead.slice(0, bank)) steps[counter].add(next);
    }
  }
  const isOneWay = oneWayTest(steps.map((targets) => [...targets]));
  return steps.every((targets, from) => [...targets].every((to) => isOneWay(from, to)));
}

/** Whether every turn can be seen to raise the level or to bring seeds nearer a bank, so that no position comes back. */
export function mustEnd(
  program: Program,
  { weights, handWeights }: Levels,
  travel: readonly Relation[],
): boolean {
  const [least, most] = [Math.min, Math.max].map((pick) => weights.map((some) => pick(...some)));
  const advances = travel.map((steps, type) =>
    steps.every((targets, from) => targets.every((to) => weights[type][to] > weights[type][from])),
  );
  function raisesLevel(effect: Effect, scope: Scope): boolean {
    switch (effect.form) {
      case 'take':
        return (
          sureCounts(effect.points, effect.types, scope) !== undefined &&
          effect.types.every((type, i) => most[type] < (handWeights[effect.spoils[i] ?? EMPTY] ?? 0))
        );
      case 'put':
        return (
          knowledgeOf(effect.points, scope).sizes !== undefined &&
          least[effect.type] > (effect.fromHand ? handWeights[effect.type] : 0)
        );
      case 'move':
        // A piece is moved only from a point that was chosen for holding it, and always to another.
        return effect.displacements.some(
          (one) =>
            'to' in one &&
            !one.mayBeEmpty &&
            knowledgeOf(one.from, scope).sizes !== undefined &&
            one.types.every((type) => advances[type]),
        );
      case 'sow':
        return true;
      // The language lets neither passes nor swaps follow one another for ever.
      case 'note':
        return effect.note.does === 'pass' || effect.note.does === 'swap';
      case 'give':
        return handWeights[effect.type] > 0;
      case 'convert':
      case 'mark':
      case 'harvest':
      case 'count up':
      case 'exchange':
        return false;
      default:
        return unknownForm(effect);
    }
  }
  // One sowing that can go round could undo what the others have done.
  if (!sowingEnds(program)) return false;
  return program.sides.every(({ turn }) =>
    foldTurn(turn, {
      end: false,
      again: false,
      effect: (effect, scope, rest) => raisesLevel(effect, scope) || rest(),
      join: (results) => results.every(Boolean),
    }),
  );
}

/** By how much every turn changes the number of pieces on the board, if that is always the same and not 0. */
export function steadyGrowth({ sides }: Program): number | undefined {
  if (hasExtraTurns({ sides })) return undefined;
  function growthsBy(effect: Effect, scope: Scope): readonly number[] {
    switch (effect.form) {
      case 'take':
        return sureCounts(effect.points, effect.types, scope)?.map((count) => -count) ?? [NaN];
      case 'put':
        return knowledgeOf(effect.points, scope).sizes ?? [NaN];
      case 'give':
      case 'convert':
      case 'move':
      case 'mark':
      case 'count up':
      case 'sow':
      case 'harvest':
      case 'exchange':
      case 'note':
        return [0];
      default:
        return unknownForm(effect);
    }
  }
  const join = (results: number[][]): number[] => [...new Set(results.flat())];
  const fold: Fold<number[]> = {
    end: [0],
    again: [NaN],
    effect: (effect, scope, rest) =>
      join(rest().map((later) => growthsBy(effect, scope).map((now) => now + later))),
    join,
  };
  const [growth, ...others] = join(sides.map(({ turn }) => foldTurn(turn, fold)));
  return others.length === 0 && growth ? growth : undefined;
}
