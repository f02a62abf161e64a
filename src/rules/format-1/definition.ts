// A ruleset as the text from which format 1 makes its fingerprints, and by which it finds symmetries. The order of every
// key and the spelling of every value are part of the format.
import type { Permutation } from '../../core/diagram.ts';
import type { RulesWriter, Symmetries } from '../../program/facts/symmetries.ts';
import { upTo, type Direction } from '../../program/geometry.ts';
import { patternKey, pointsKey } from '../../program/patterns.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import { compileMove } from '../language/compile-actions.ts';
import { millsOf } from '../language/compile-goals.ts';
import { regionAt } from '../language/regions.ts';
import { directionsAt } from '../language/views.ts';
import {
  DROP_PRIORITY,
  OPENING_PLIES,
  countsPlies,
  type Action,
  type Army,
  type PieceGoal,
  type Points,
  type Ruleset,
} from '../ruleset.ts';

const UNBOUNDED = 40_000;

/** What format 1 has of an army beside the ruleset. */
interface Extras {
  readonly army: Army;
  readonly mills: readonly (readonly number[])[];
  /** What completing a mill leads to. */
  readonly removal: Action | undefined;
  readonly edges: readonly Direction[];
}

/** Those over points that are not in play too. */
export function firstFormatMills({ file, layout }: Ruleset, { scope, mills }: Army): Army['mills'] {
  return layout.unused ? millsOf({ ...scope, inPlay: new Set(upTo(layout.points.length)) }, file) : mills;
}

function extrasOf(rules: Ruleset, army: Army): Extras {
  const [{ scope }, mills] = [army, firstFormatMills(rules, army)];
  const context = { applies: () => true, startingPoints: () => [] };
  const removal =
    mills.length > 0
      ? { ...compileMove(scope, { remove: 'any' }, ['mills'], context)[0], actors: army.enemy }
      : undefined;
  return { army, mills, removal, edges: directionsAt(scope.board, scope.inPlay, 'edges', []) };
}

/** Writes rules as text in which the order of alternatives leaves no trace. */
class Spelling {
  readonly #rules: Ruleset;
  readonly #extras: Extras;
  readonly #permutation: Permutation;
  readonly #swapsColours: boolean;
  readonly #spelled = new Map<readonly Direction[], string>();

  constructor(rules: Ruleset, extras: Extras, permutation: Permutation, swapsColours: boolean) {
    this.#rules = rules;
    this.#extras = extras;
    this.#permutation = permutation;
    this.#swapsColours = swapsColours;
  }

  #type<Other>(type: number | Other): number | Other {
    return typeof type === 'number' && type !== EMPTY && this.#swapsColours
      ? this.#rules.types[type].counterpart
      : type;
  }

  #content(content: Content | undefined): number[] | undefined {
    return content?.map((type) => this.#type(type)).sort((a, b) => a - b);
  }

  #points(points: Points | readonly number[]): string {
    return pointsKey([...points], this.#permutation);
  }

  #sets(sets: readonly (readonly number[])[] | undefined): string[] | undefined {
    return sets?.map((set) => this.#points(set)).sort();
  }

  /** Each step with the one after it. */
  #directions(directions: readonly Direction[]): string {
    if (!this.#spelled.has(directions)) {
      const image = (point: number): number => (point < 0 ? point : this.#permutation[point]);
      const steps = directions.flatMap((next) =>
        next.map((to, from) => `${image(from)} ${image(to)} ${to < 0 ? '' : image(next[to])}`),
      );
      this.#spelled.set(
        directions,
        [...new Set(steps)]
          .filter((step) => !step.endsWith(' -1 '))
          .sort()
          .join(),
      );
    }
    return this.#spelled.get(directions)!;
  }

  #action(action: Action, isListed: boolean): string {
    const {
      army: { scope },
      mills,
      removal,
      edges,
    } = this.#extras;
    const { way, field, plies, sequel } = action;
    const milling = removal && way !== 'remove' ? ['if-able', this.#actions([removal], false)] : undefined;
    const isMove = isListed && action.priority !== DROP_PRIORITY;
    return JSON.stringify({
      way,
      actors: this.#content(action.actors),
      samePiece: action.samePiece,
      from: this.#points(action.from),
      to: this.#points(action.to),
      directions: this.#directions(action.directions),
      distance: action.distance,
      farthest: action.farthest,
      runUp: action.runUp,
      runOn: action.runOn,
      over: this.#content(action.over),
      onto: this.#content(action.onto),
      off: action.off,
      fromHand: action.fromHand,
      placements: this.#sets(action.placements),
      gravity: action.gravity && this.#directions([action.gravity]),
      touching: this.#content(action.touching),
      nextTo: this.#content(action.nextTo),
      awayFrom: this.#content(action.awayFrom),
      neighbours: this.#directions(
        field.neighbours ? directionsAt(scope.board, scope.inPlay, field.neighbours, []) : edges,
      ),
      when: action.when?.map((pattern) => patternKey(pattern, this.#permutation)).sort(),
      maxPieces: action.maxPieces,
      ...(!isMove && { plies }),
      leaves: this.#type(action.leaves),
      lands: this.#type(action.lands),
      shoots: action.shoots,
      effects: action.effects.map(({ does, target, directions, victims, closers, length, required }) => ({
        does,
        target,
        directions: this.#directions(directions),
        victims: this.#content(victims),
        closers: this.#content(closers),
        length,
        required,
      })),
      again: action.again,
      straight: action.straight,
      sequel: sequel ? [sequel.need, this.#actions(sequel.actions, false)] : milling,
      priority: action.priority,
      ...(isMove && { plies }),
      mills: action === removal ? this.#sets(mills) : undefined,
    });
  }

  #actions(actions: readonly Action[], areListed: boolean): string[] {
    return actions.map((action) => this.#action(action, areListed)).sort();
  }

  #partsOf(goal: PieceGoal): unknown {
    const { scope } = this.#extras.army;
    const count = (points: Points | readonly number[], withHand: boolean, bounds: number[]): unknown => ({
      types: this.#content(goal.types),
      points: this.#points(points),
      withHand,
      bounds,
    });
    if (goal.kind === 'patterns')
      return goal.patterns.map((pattern) => patternKey(pattern, this.#permutation)).sort();
    if (goal.kind === 'fewer') return [count(scope.inPlay, goal.withHand, [0, goal.than - 1])];
    if (goal.kind !== 'reach')
      return [this.#sets(goal.field.connect!.map((region) => regionAt(scope.board, region, [])))];
    if (goal.count !== 'all') return [count(goal.points, false, [goal.count, UNBOUNDED])];
    return [
      count(goal.points, false, [1, UNBOUNDED]),
      count(
        [...scope.inPlay].filter((point) => !goal.points.has(point)),
        true,
        [0, 0],
      ),
    ];
  }

  /** Goals are tested in order, but in an impartial game those next to each other with one result may change places. */
  #goals({ goals }: Army): unknown {
    let rank = 0;
    const spelled = goals.map((goal, i) => {
      if (!this.#rules.impartial || goal?.result !== goals[i - 1]?.result) rank++;
      return `${rank} ${goal && JSON.stringify([goal.result, goal.after, goal.secure, this.#content(goal.types), this.#partsOf(goal)])}`;
    });
    return spelled.sort();
  }

  army(neighbours: readonly Direction[]): string {
    const [{ types, inPlay, armies }, { army }] = [this.#rules, this.#extras];
    const ofType = types.map((_, image) => {
      const type = this.#type(image);
      const { royal, promotion, owner = 0 } = types[type];
      const zone = promotion && regionAt(armies[owner].scope.board, promotion.field.on ?? 'far-row', []);
      return [
        royal,
        this.#type(army.spoils[type]),
        promotion && [this.#points(zone!), this.#content(promotion.to), promotion.optional],
      ];
    });
    const board = [this.#points(inPlay), this.#directions(neighbours)];
    return JSON.stringify([
      board,
      ofType,
      this.#actions(army.actions, true),
      this.#goals(army),
      this.#content(army.majority?.types),
    ]);
  }
}

/** It writes both armies, even of an impartial game. */
function armiesWriter(rules: Ruleset): RulesWriter {
  const extras = rules.armies.map((army) => extrasOf(rules, army));
  const neighbours = extras[0].edges.flatMap((next) => [
    next.map((to) => Math.max(to, -1)),
    next.map((_, point) => next.indexOf(point)),
  ]);
  return (permutation, swapsColours) =>
    extras.map((one) => new Spelling(rules, one, permutation, swapsColours).army(neighbours));
}

export function firstFormatWriter(rules: Ruleset): RulesWriter {
  const write = armiesWriter(rules);
  return (permutation, swapsColours) => write(permutation, swapsColours).slice(0, rules.impartial ? 1 : 2);
}

/** Everything on which values depend, as text. */
export function firstFormatIdentity(rules: Ruleset, { symmetries, colourSwap }: Symmetries): string {
  const {
    start: { stacks, hands },
    types,
    pass,
    swap,
    stuck,
    majority,
    impartial,
  } = rules;
  const start = {
    cells: stacks.map(([type = EMPTY]) => type),
    hands,
    side: 0,
    ply: countsPlies(rules) ? 0 : OPENING_PLIES,
    passes: 0,
  };
  const owners = types.map(({ owner }) => owner);
  return JSON.stringify([
    ...armiesWriter(rules)(symmetries[0], false),
    owners,
    start,
    pass,
    swap,
    stuck,
    majority,
    impartial,
    symmetries,
    colourSwap,
  ]);
}
