// The parts of each form, for the readers that treat most forms alike.
import { memoised } from './geometry.ts';
import type { Effect, Expression, Heading, Program, SetExpression, Statement, Variable } from './program.ts';

/** For the end of an exhaustive switch. */
export function unknownForm(form: never): never {
  throw new Error(`unknown form ${JSON.stringify(form)}`);
}

/** The expressions that one is made of. Those within a turn that it asks about are not among them. */
export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.form) {
    case 'points':
    case 'pieces':
    case 'marked':
    case 'set variable':
    case 'number':
    case 'number variable':
    case 'in hand':
    case 'counter':
    case 'can play':
    case 'can take':
      return [];
    case 'union':
    case 'intersection':
      return expression.parts;
    case 'difference':
      return [expression.of, expression.without];
    case 'image':
    case 'step':
    case 'count':
    case 'seeds':
    case 'any':
    case 'not':
      return [expression.of];
    case 'ray':
      return [expression.of, expression.through, expression.least, expression.most];
    case 'flood':
      return [expression.of, expression.within];
    case 'covered':
      return [expression.within];
    case 'piles':
      return [expression.among];
    case 'last sown':
      return [expression.from];
    case 'shapes':
      return [expression.within, expression.through];
    case 'union over parts':
    case 'total':
      return [expression.among, expression.each];
    case 'union over directions':
      return [expression.each];
    case 'set choice':
    case 'number choice':
      return [expression.if, expression.then, expression.else];
    case 'operation':
      return [expression.left, expression.right];
    case 'and':
    case 'or':
      return expression.conditions;
    case 'matches':
      return [expression.own, expression.enemy];
    case 'joins':
      return [expression.within, ...expression.regions];
    case 'can undo':
      return [expression.condition];
    default:
      return unknownForm(expression);
  }
}

function inputsOfEffect(effect: Effect): readonly (Expression | Heading)[] {
  switch (effect.form) {
    case 'take':
    case 'put':
    case 'convert':
    case 'harvest':
    case 'mark':
      return [effect.points];
    case 'sow':
      return [effect.from];
    case 'move':
      return effect.displacements.flatMap((one) => [one.from, 'to' in one ? one.to : one.heading]);
    case 'count up':
      return [effect.value];
    case 'give':
    case 'exchange':
      return [];
    case 'note':
      return [effect.from, effect.to, ...(effect.heading ? [effect.heading] : [])];
    default:
      return unknownForm(effect);
  }
}

/** What a statement itself works out, and the statements that can come next. A call leads into its procedure. */
export function partsOf(statement: Statement): {
  readonly inputs: readonly (Expression | Heading)[];
  readonly next: readonly Statement[];
} {
  switch (statement.form) {
    case 'do':
      return { inputs: inputsOfEffect(statement.effect), next: [statement.next] };
    case 'let':
      return { inputs: [statement.value], next: [statement.next] };
    case 'choose point':
      return { inputs: [statement.among], next: [statement.next] };
    case 'choose shape':
      return { inputs: [statement.within], next: [statement.next] };
    case 'choose direction':
      return { inputs: [], next: [statement.next] };
    case 'if':
      return { inputs: [statement.if], next: [statement.then, statement.else] };
    case 'either':
    case 'first':
      return { inputs: [], next: statement.options };
    case 'call':
      return { inputs: statement.values, next: [statement.procedure.body] };
    case 'end':
      return { inputs: [statement.priority, ...(statement.again ? [statement.again] : [])], next: [] };
    default:
      return unknownForm(statement);
  }
}

/** A statement and all that can follow it, each once. */
export const statementsFrom = memoised((statement: Statement): readonly Statement[] => {
  const found = new Set([statement]);
  for (const one of found) for (const next of partsOf(one).next) found.add(next);
  return [...found];
});

export function effectsFrom(statement: Statement): Effect[] {
  return statementsFrom(statement).flatMap((one) => (one.form === 'do' ? [one.effect] : []));
}

/** The turns of both players, and all the turns about which any rule asks. */
export function turnsWithin({ sides, scoring }: Pick<Program, 'sides' | 'scoring'>): Statement[] {
  const turns = new Set(sides.map(({ turn }) => turn));
  const seen = new Set<Expression>();
  function look(input: Expression | Heading): void {
    if (!('form' in input) || seen.has(input)) return;
    seen.add(input);
    if ('turn' in input) turns.add(input.turn);
    operandsOf(input).forEach(look);
  }
  for (const { goals, standstills } of sides) for (const rule of [...goals, ...standstills]) look(rule.if);
  scoring?.counts.forEach(look);
  for (const turn of turns)
    for (const statement of statementsFrom(turn)) partsOf(statement).inputs.forEach(look);
  return [...turns];
}

/** Whether some ways to play the turn may give way to others of a higher priority. */
export function hasPriorities(turn: Statement): boolean {
  return statementsFrom(turn).some(
    (one) => one.form === 'end' && (one.priority.form !== 'number' || one.priority.value !== 0),
  );
}

/** Whether a player can be to move twice in a row. */
export function hasExtraTurns({ sides }: Pick<Program, 'sides'>): boolean {
  return sides.some(({ turn }) => statementsFrom(turn).some((one) => one.form === 'end' && one.again));
}

/** The variables that something uses and does not itself give a value. */
export const freeVariables = memoised((node: Expression | Statement | Heading): readonly Variable[] => {
  if (!('form' in node)) return 'type' in node.direction ? [node.direction] : [];
  if (node.form === 'set variable' || node.form === 'number variable') return [node.variable];
  if (node.form === 'call') return [...new Set(node.values.flatMap(freeVariables))];
  const parts = isStatement(node)
    ? [...partsOf(node).inputs, ...partsOf(node).next]
    : [
        ...operandsOf(node),
        ...('turn' in node ? [node.turn] : []),
        ...('heading' in node ? [node.heading] : 'headings' in node ? node.headings : []),
      ];
  const bound = 'variable' in node ? node.variable : undefined;
  return [...new Set(parts.flatMap(freeVariables))].filter((variable) => variable !== bound);
});

const STATEMENT_FORMS: Record<Statement['form'], true> = {
  do: true,
  let: true,
  'choose point': true,
  'choose shape': true,
  'choose direction': true,
  if: true,
  either: true,
  first: true,
  call: true,
  end: true,
};

export function isStatement(node: Expression | Statement): node is Statement {
  return Object.hasOwn(STATEMENT_FORMS, node.form);
}

/** Whether an expression or any part of it passes a test. */
export function someWithin(expression: Expression, test: (part: Expression) => boolean): boolean {
  return test(expression) || operandsOf(expression).some((part) => someWithin(part, test));
}

const SET_FORMS: Record<SetExpression['form'], true> = {
  points: true,
  pieces: true,
  marked: true,
  'set variable': true,
  union: true,
  intersection: true,
  difference: true,
  image: true,
  step: true,
  ray: true,
  flood: true,
  covered: true,
  piles: true,
  'last sown': true,
  'union over parts': true,
  'union over directions': true,
  'set choice': true,
};

export function isSet(expression: Expression): expression is SetExpression {
  return Object.hasOwn(SET_FORMS, expression.form);
}
