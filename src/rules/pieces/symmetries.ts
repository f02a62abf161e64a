// Which permutations of the points preserve a ruleset. A permutation does if the rules, written out through it, read the same.
import { searchAutomorphisms } from '../../program/facts/automorphisms.ts';
import type { Permutation } from '../../core/diagram.ts';
import { patternKey, pointsKey } from '../../program/patterns.ts';
import {
  EMPTY,
  type Action,
  type Army,
  type BareRuleset,
  type Content,
  type Direction,
  type PieceGoal,
  type Points,
  type Ruleset,
} from './ruleset.ts';

/** Writes rules as text in which the order of alternatives leaves no trace. */
class Spelling {
  readonly #rules: BareRuleset;
  readonly #permutation: Permutation;
  readonly #swapsColours: boolean;

  constructor(rules: BareRuleset, permutation: Permutation, swapsColours: boolean) {
    this.#rules = rules;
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

  /** Each step with the one after it, which says the same however the lines are dealt among the directions. */
  #directions(directions: readonly Direction[]): string {
    const image = (point: number): number => (point < 0 ? point : this.#permutation[point]);
    const steps = directions.flatMap((next) =>
      next.map((to, from) => `${image(from)} ${image(to)} ${to < 0 ? '' : image(next[to])}`),
    );
    return [...new Set(steps)]
      .filter((step) => !step.endsWith(' -1 '))
      .sort()
      .join();
  }

  #actions(actions: readonly Action[]): string[] {
    const spell = (action: Action): string =>
      JSON.stringify({
        ...action,
        ...Object.fromEntries(
          (['actors', 'over', 'onto', 'touching', 'nextTo', 'awayFrom'] as const).map((key) => [
            key,
            this.#content(action[key]),
          ]),
        ),
        from: this.#points(action.from),
        to: this.#points(action.to),
        directions: this.#directions(action.directions),
        neighbours: this.#directions(action.neighbours),
        gravity: action.gravity && this.#directions([action.gravity]),
        placements: this.#sets(action.placements),
        mills: this.#sets(action.mills),
        when: action.when?.map((pattern) => patternKey(pattern, this.#permutation)).sort(),
        leaves: this.#type(action.leaves),
        lands: this.#type(action.lands),
        effects: action.effects.map((effect) => ({
          ...effect,
          directions: this.#directions(effect.directions),
          victims: this.#content(effect.victims),
          closers: this.#content(effect.closers),
        })),
        sequel: action.sequel && [action.sequel.need, this.#actions(action.sequel.actions)],
      });
    return actions.map(spell).sort();
  }

  #goal(goal: PieceGoal): string {
    let parts: unknown;
    if (goal.kind === 'patterns')
      parts = goal.patterns.map((pattern) => patternKey(pattern, this.#permutation)).sort();
    else if (goal.kind === 'connections')
      parts = goal.connections.map(({ from, to }) => this.#sets([from, to]));
    else
      parts = goal.counts.map((count) => ({
        ...count,
        types: this.#content(count.types),
        points: this.#points(count.points),
      }));
    return JSON.stringify([goal.result, goal.after, goal.secure, this.#content(goal.types), parts]);
  }

  /** Goals are tested in order, but in an impartial game those next to each other with one result may change places. */
  #goals({ goals }: Army): unknown {
    let rank = 0;
    const spelled = goals.map((goal, i) => {
      if (!this.#rules.impartial || goal?.result !== goals[i - 1]?.result) rank++;
      return `${rank} ${goal && this.#goal(goal)}`;
    });
    return spelled.sort();
  }

  army(side: number): string {
    const { armies, types, inPlay, neighbours } = this.#rules;
    const army = armies[side];
    const ofType = types.map((_, image) => {
      const type = this.#type(image);
      const { royal, promotion } = types[type];
      return [
        royal,
        this.#type(army.spoils[type]),
        promotion && [this.#points(promotion.on), this.#content(promotion.to), promotion.optional],
      ];
    });
    const board = [this.#points(inPlay), this.#directions(neighbours)];
    return JSON.stringify([
      board,
      ofType,
      this.#actions(army.actions),
      this.#goals(army),
      this.#content(army.majority),
    ]);
  }
}

/** Everything on which values depend, as text. */
export function definitionOf(rules: Ruleset): string {
  const { start, pass, swap, stuck, majority, impartial, symmetries, colourSwap } = rules;
  const spelling = new Spelling(rules, symmetries[0], false);
  const owners = rules.types.map(({ owner }) => owner);
  return JSON.stringify([
    spelling.army(0),
    spelling.army(1),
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

/** `candidates` are the symmetries of the board's shape. A board that lists none is searched. */
export function withSymmetries(rules: BareRuleset, candidates: readonly Permutation[] | undefined): Ruleset {
  const identity = rules.layout.points.map((_, point) => point);
  const plain = [0, 1].map((side) => new Spelling(rules, identity, false).army(side));
  function preserves(permutation: Permutation, swapsColours = false): boolean {
    const spelling = new Spelling(rules, permutation, swapsColours);
    return [0, 1].every((side) => spelling.army(side) === plain[swapsColours ? 1 - side : side]);
  }
  const links = rules.neighbours.flatMap((next) =>
    next.flatMap((to, from) => (to < 0 ? [] : [{ kind: 'link', roles: [[from], [to]] }])),
  );
  const all =
    candidates ??
    searchAutomorphisms(identity.length, links, (permutation) =>
      links.every(({ roles: [[from], [to]] }) =>
        rules.neighbours.some((next) => next[permutation[from]] === permutation[to]),
      ),
    );
  const symmetries = [identity, ...all.slice(1).filter((permutation) => preserves(permutation))];
  const involutions = all.filter((permutation) =>
    permutation.every((image, point) => permutation[image] === point),
  );
  const colourSwap = rules.impartial
    ? undefined
    : involutions.find((permutation) => preserves(permutation, true));
  // A swap mirrors the board in one particular way, which a symmetry must keep.
  const keepsSwap = (symmetry: Permutation): boolean =>
    symmetry.every((image, point) => colourSwap![image] === symmetry[colourSwap![point]]);
  return {
    ...rules,
    symmetries: rules.swap && colourSwap ? symmetries.filter(keepsSwap) : symmetries,
    colourSwap,
  };
}
