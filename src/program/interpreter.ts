// What the statements of a Program mean. The interpreter uses no derived fact, so `verify` and the tests of the compiler
// can rest on it.
import { Evaluator, assuming, type Reading } from './evaluator.ts';
import { stepRelation, type Direction } from './geometry.ts';
import { MAX_STEPS, MAX_TURNS } from './limits.ts';
import {
  difference,
  intersection,
  isDisjoint,
  isEmpty,
  isSubset,
  pointsOf,
  sizeOf,
  union,
  type PointSet,
} from './point-set.ts';
import { exchanged, tooManyTurns } from './position.ts';
import {
  nextSide,
  type Displacement,
  type Effect,
  type EndingRule,
  type Note,
  type Position,
  type Program,
  type Statement,
} from './program.ts';
import { unknownForm } from './walk.ts';

/** A step of a turn, as it was made. */
export interface Step {
  readonly note: Note;
  readonly from: PointSet;
  readonly to: PointSet;
  /** Given where the rule tells its directions apart. */
  readonly direction: Direction | undefined;
  /** The position just after it, with the same player still to move. */
  readonly after: Position;
  readonly previous: Step | undefined;
}

/** One way to play a turn. */
export interface Turn {
  readonly position: Position;
  readonly lastStep: Step | undefined;
  readonly priority: number;
}

/** Adds to the list the turns that go on from a position. */
type Run = Reading<void>;

function withSets(at: Position, sets: PointSet[], hands = at.hands): Position {
  return { side: at.side, sets, hands, counters: at.counters };
}

export class Interpreter {
  readonly program: Program;
  readonly #evaluator: Evaluator;
  readonly #maxSteps: number;
  readonly #runs = new Map<Statement, Run>();
  readonly #tests = new Map<object, Reading<number>>();
  #turns: Turn[] = [];
  #lastStep: Step | undefined;
  #stepsLeft = 0;

  constructor(program: Program, maxSteps = MAX_STEPS) {
    this.program = program;
    this.#maxSteps = maxSteps;
    this.#evaluator = new Evaluator(
      program,
      (turn) => (at) => this.#list(turn, at).map(({ position }) => position),
    );
  }

  /** Where the pieces that stand on some points arrive. */
  #arrivals(one: Displacement): (at: Position, pieces: PointSet) => PointSet {
    const evaluator = this.#evaluator;
    if ('to' in one) return evaluator.set(one.to);
    const direction = evaluator.direction(one.heading);
    return (_, pieces) => evaluator.imageOf(pieces, stepRelation(direction()));
  }

  #move(displacements: readonly Displacement[]): Reading<Position> {
    const parts = displacements.map((one) => ({
      types: one.types,
      from: this.#evaluator.set(one.from),
      arrivals: this.#arrivals(one),
    }));
    return (at) => {
      const sets = at.sets.slice();
      const landings: { type: number; points: PointSet }[] = [];
      for (const { types, from, arrivals } of parts) {
        const origins = from(at);
        for (const type of types) {
          if (isDisjoint(at.sets[type], origins)) continue;
          sets[type] = difference(sets[type], origins);
          landings.push({ type, points: arrivals(at, intersection(at.sets[type], origins)) });
        }
      }
      for (const { type, points } of landings) sets[type] = union(sets[type], points);
      return withSets(at, sets);
    };
  }

  #effect(effect: Exclude<Effect, { form: 'note' }>): Reading<Position> {
    const evaluator = this.#evaluator;
    switch (effect.form) {
      case 'take': {
        const read = evaluator.set(effect.points);
        return (at) => {
          const points = read(at);
          if (isEmpty(points)) return at;
          const sets = at.sets.slice();
          const hands = at.hands.slice();
          effect.types.forEach((type, i) => {
            const spoil = effect.spoils[i];
            if (spoil !== undefined) hands[spoil] += sizeOf(intersection(sets[type], points));
            sets[type] = difference(sets[type], points);
          });
          return withSets(at, sets, hands);
        };
      }
      case 'put': {
        const [read, { type, fromHand }] = [evaluator.set(effect.points), effect];
        return (at) => {
          const sets = at.sets.with(type, union(at.sets[type], read(at)));
          return withSets(at, sets, fromHand ? at.hands.with(type, at.hands[type] - 1) : at.hands);
        };
      }
      case 'give':
        return (at) => ({ ...at, hands: at.hands.with(effect.type, 1) });
      case 'convert': {
        const read = evaluator.set(effect.points);
        return (at) => {
          const [points, sets] = [read(at), at.sets.slice()];
          for (const type of effect.types) sets[type] = difference(sets[type], points);
          effect.into.forEach(
            (type, i) => (sets[type] = union(sets[type], intersection(at.sets[effect.types[i]], points))),
          );
          return withSets(at, sets);
        };
      }
      case 'move':
        return this.#move(effect.displacements);
      case 'mark': {
        const read = evaluator.set(effect.points);
        return (at) => withSets(at, at.sets.with(this.program.types.length + effect.mark, read(at)));
      }
      case 'count up': {
        const [read, { most }] = [evaluator.number(effect.value), this.program.counters[effect.counter]];
        return (at) => ({
          ...at,
          counters: at.counters.with(effect.counter, Math.max(0, Math.min(most, read(at)))),
        });
      }
      case 'sow': {
        const read = evaluator.sowing(effect);
        return (at) => {
          const { origin, sown } = read(at);
          const counters = at.counters.with(origin, 0);
          for (const counter of sown) counters[counter]++;
          return { ...at, counters };
        };
      }
      case 'harvest': {
        const [read, { bank }] = [evaluator.pilesOn(effect.points), effect];
        return (at) => {
          const counters = at.counters.slice();
          for (const { counter } of read(at)) {
            counters[bank] += counters[counter];
            counters[counter] = 0;
          }
          return { ...at, counters };
        };
      }
      case 'exchange':
        return (at) => exchanged(this.program, at, effect.mirror);
      default:
        return unknownForm(effect);
    }
  }

  #do(effect: Effect, next: Run): Run {
    if (effect.form !== 'note') {
      const apply = this.#effect(effect);
      return (at) => next(apply(at));
    }
    const [from, to] = [this.#evaluator.set(effect.from), this.#evaluator.set(effect.to)];
    const direction = effect.heading && this.#evaluator.direction(effect.heading);
    return (at) => {
      const previous = this.#lastStep;
      this.#lastStep = {
        note: effect.note,
        from: from(at),
        to: to(at),
        direction: direction?.(),
        after: at,
        previous,
      };
      next(at);
      this.#lastStep = previous;
    };
  }

  #makeRun(statement: Statement): Run {
    const evaluator = this.#evaluator;
    switch (statement.form) {
      case 'do':
        return this.#do(statement.effect, this.#run(statement.next));
      case 'let': {
        const [cell, read] = [evaluator.cell(statement.variable), evaluator.value(statement.value)];
        const next = this.#run(statement.next);
        return (at) => assuming(cell, read(at), next, at);
      }
      case 'choose point': {
        const [cell, among] = [evaluator.cell<PointSet>(statement.variable), evaluator.set(statement.among)];
        const next = this.#run(statement.next);
        return (at) => {
          for (const point of pointsOf(among(at))) assuming(cell, evaluator.singles[point], next, at);
        };
      }
      case 'choose shape': {
        const [cell, within] = [
          evaluator.cell<PointSet>(statement.variable),
          evaluator.set(statement.within),
        ];
        const [shapes, next] = [
          statement.shapes.map((shape) => evaluator.setOf(shape)),
          this.#run(statement.next),
        ];
        return (at) => {
          const room = within(at);
          for (const shape of shapes) if (isSubset(shape, room)) assuming(cell, shape, next, at);
        };
      }
      case 'choose direction': {
        const [cell, next] = [evaluator.cell<Direction>(statement.variable), this.#run(statement.next)];
        return (at) => statement.directions.forEach((direction) => assuming(cell, direction, next, at));
      }
      case 'if': {
        const [holds, then, otherwise] = [
          evaluator.number(statement.if),
          this.#run(statement.then),
          this.#run(statement.else),
        ];
        return (at) => (holds(at) ? then(at) : otherwise(at));
      }
      case 'either':
      case 'first': {
        const options = statement.options.map((option) => this.#run(option));
        return (at) => {
          const before = this.#turns.length;
          for (const option of options)
            if (statement.form === 'either' || this.#turns.length === before) option(at);
        };
      }
      case 'call': {
        const { procedure, values } = statement;
        const [cells, reads] = [
          procedure.parameters.map((one) => evaluator.cell(one)),
          values.map((one) => evaluator.value(one)),
        ];
        return (at) => {
          if (--this.#stepsLeft < 0) throw tooManyTurns();
          const before = cells.map(({ value }) => value);
          reads.map((read) => read(at)).forEach((value, i) => (cells[i].value = value));
          this.#run(procedure.body)(at);
          before.forEach((value, i) => (cells[i].value = value));
        };
      }
      case 'end': {
        const priority = evaluator.number(statement.priority);
        const again = statement.again && evaluator.number(statement.again);
        return (at) => {
          const position = {
            side: again?.(at) ? at.side : nextSide(this.program, at.side),
            sets: at.sets,
            hands: at.hands,
            counters: at.counters,
          };
          if (this.#turns.push({ position, lastStep: this.#lastStep, priority: priority(at) }) > MAX_TURNS)
            throw tooManyTurns();
        };
      }
      default:
        return unknownForm(statement);
    }
  }

  #run(statement: Statement): Run {
    let run = this.#runs.get(statement);
    if (!run) this.#runs.set(statement, (run = this.#makeRun(statement)));
    return run;
  }

  #list(turn: Statement, position: Position): Turn[] {
    const outer = { turns: this.#turns, lastStep: this.#lastStep, stepsLeft: this.#stepsLeft };
    const turns: Turn[] = (this.#turns = []);
    this.#lastStep = undefined;
    this.#stepsLeft = this.#maxSteps;
    this.#run(turn)(position);
    ({ turns: this.#turns, lastStep: this.#lastStep, stepsLeft: this.#stepsLeft } = outer);
    const highest = turns.reduce((most, { priority }) => Math.max(most, priority), 0);
    return highest === 0 ? turns : turns.filter(({ priority }) => priority === highest);
  }

  /** For an expression without free variables. */
  number(expression: EndingRule['if'], position: Position): number {
    let read = this.#tests.get(expression);
    if (!read) this.#tests.set(expression, (read = this.#evaluator.number(expression)));
    return read(position);
  }

  isLegal(position: Position): boolean {
    return this.number(this.program.sides[position.side].isLegal, position) !== 0;
  }

  goalReached(position: Position): EndingRule | undefined {
    return this.program.sides[position.side].goals.find((goal) => this.number(goal.if, position));
  }

  /** Only for a position with no turn. */
  ending(position: Position): EndingRule {
    const { standstills } = this.program.sides[position.side];
    return this.goalReached(position) ?? standstills.find((rule) => this.number(rule.if, position))!;
  }

  /** In a game with a score: each player's points if the game ends here. */
  finalPoints(position: Position): number[] {
    const { banks, counts } = this.program.scoring!;
    return banks.map((bank, player) => position.counters[bank] + this.number(counts[player], position));
  }

  /** Every way to play. Several may lead to one position. */
  turns(position: Position): Turn[] {
    if (this.goalReached(position)) return [];
    return this.#list(this.program.sides[position.side].turn, position);
  }
}

export function stepsOf({ lastStep }: Turn): Step[] {
  const steps: Step[] = [];
  for (let step = lastStep; step; step = step.previous) steps.unshift(step);
  return steps;
}
