// Conditions, split between rows and columns. Once the mover's set is known, what is left of a condition
// concerns the opponent alone, and is a mask of columns: a guard.
import { dependsOnHolderAlone, type Goal, type Pattern } from '../../core/placement.ts';
import { endingTests, goalMatcher, impossibleGoals, outcomeOf } from '../../spaces/tokens/goals.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { isDisjoint, isSubset, lowestBit, setOf, type PointSet } from '../../program/point-set.ts';
import { ALWAYS, COLUMNS_PER_STRIP, NEVER, stripsOf } from './layout.ts';
import type { TokenSets } from './sets.ts';

/** The opponent stands on all of `has`, and on none of `lacks`. */
interface Clause {
  readonly has: readonly number[];
  readonly lacks: readonly number[];
}

/** How to make a guard: it holds where any one of the clauses does, or where the function accepts the opponent's set. */
type Recipe = readonly Clause[] | ((opponent: PointSet) => boolean);

/** Sets the bits of the sets that meet a clause. `masks` has `words` words for all the sets, and as many for each point. */
function markClause(masks: Int32Array, words: number, { has, lacks }: Clause, into: Int32Array): void {
  for (let word = 0; word < words; word++) {
    let bits = masks[word];
    for (let i = 0; i < has.length && bits !== 0; i++) bits &= masks[(1 + has[i]) * words + word];
    for (let i = 0; i < lacks.length; i++) bits &= ~masks[(1 + lacks[i]) * words + word];
    into[word] |= bits;
  }
}

/** Gives each guard of a layer a number. Their masks are made later, once the columns are known. */
export class Guards {
  readonly #boardSize: number;
  readonly #recipes: Recipe[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(boardSize: number) {
    this.#boardSize = boardSize;
  }

  /** A copy with the same numbers, to which more guards can be added. */
  copy(): Guards {
    const copy = new Guards(this.#boardSize);
    for (const recipe of this.#recipes) copy.add(recipe);
    return copy;
  }

  /** The number of guards, including guard 0 and the guard of each point, which every layer has. */
  get count(): number {
    return 1 + this.#boardSize + this.#recipes.length;
  }

  add(recipe: Recipe): number {
    this.#recipes.push(recipe);
    return this.count - 1;
  }

  #anyOf(clauses: readonly (Clause & { key: string })[]): number {
    if (clauses.length === 0) return NEVER;
    if (clauses.some(({ has, lacks }) => has.length + lacks.length === 0)) return ALWAYS;
    const key = clauses.map((clause) => clause.key).join(' ');
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.add(clauses));
    return this.#numbers.get(key)!;
  }

  /**
   * For a mover's set, the guard under which one of the patterns holds for the mover or, if not `ofMover`, for the
   * opponent.
   */
  ofPatterns(patterns: readonly Pattern[], ofMover: boolean): (mover: PointSet) => number {
    const clauses = patterns.map(({ own, enemy, empty }) => ({
      moverHas: setOf(this.#boardSize, ofMover ? own : enemy),
      moverLacks: setOf(this.#boardSize, empty),
      has: ofMover ? enemy : own,
      lacks: empty,
      key: `${(ofMover ? enemy : own).join()}/${empty.join()}`,
    }));
    const agrees = (clause: (typeof clauses)[number], mover: PointSet): boolean =>
      isSubset(clause.moverHas, mover) && isDisjoint(clause.moverLacks, mover);
    if (clauses.length > 30) return (mover) => this.#anyOf(clauses.filter((clause) => agrees(clause, mover)));
    const known = new Map<number, number>();
    return (mover) => {
      let live = 0;
      for (let i = 0; i < clauses.length; i++) if (agrees(clauses[i], mover)) live |= 1 << i;
      if (!known.has(live)) known.set(live, this.#anyOf(clauses.filter((_, i) => (live >> i) & 1)));
      return known.get(live)!;
    };
  }

  /** The masks of all guards, one after another. */
  masks(columns: TokenSets): Int32Array {
    const { count } = columns.classes;
    const words = (stripsOf(columns.classes) * COLUMNS_PER_STRIP) / 32;
    const masks = new Int32Array(this.count * words).fill(-1, 0, count >> 5);
    if (count % 32 > 0) masks[count >> 5] = 2 ** (count % 32) - 1;
    masks.set(columns.membership(count, words, columns.representatives), words);
    this.#recipes.forEach((recipe, i) => {
      const mask = masks.subarray((1 + this.#boardSize + i) * words);
      if (typeof recipe === 'function') {
        for (let column = 0; column < count; column++)
          if (recipe(columns.setAt(columns.representatives[column]))) mask[column >> 5] |= 1 << column;
        return;
      }
      for (const clause of recipe) markClause(masks, words, clause, mask);
    });
    return masks;
  }
}

// The rules' goals as a guard for each of the mover's sets.

export interface RowEnding {
  readonly verdict: 'impossible' | 'win' | 'loss';
  /** For each row, the guard under which the verdict holds. */
  readonly guards: Int32Array;
}

/** The fewest tokens with which a goal of own tokens alone could be held. */
function leastTokens(goal: Goal): number {
  return goal.kind === 'patterns'
    ? goal.patterns.reduce((least, { own }) => Math.min(least, own.length), Infinity)
    : 1;
}

/** A guard that always holds in the rows that match one of some patterns of own tokens, and never elsewhere. */
function rowsHolding(
  { family, containing, containingWords }: TokenSets,
  patterns: readonly Pattern[],
): Int32Array {
  const guards = new Int32Array(family.size).fill(NEVER);
  for (const { own } of patterns) {
    for (let word = 0; word < containingWords; word++) {
      let bits = -1;
      for (let i = 0; i < own.length && bits !== 0; i++) bits &= containing[own[i] * containingWords + word];
      for (; bits !== 0; bits &= bits - 1) guards[32 * word + lowestBit(bits)] = ALWAYS;
    }
  }
  return guards;
}

/** The tests of a layer's positions, in order. */
export function listRowEndings(rules: Rules, layer: Layer, rows: TokenSets, guards: Guards): RowEnding[] {
  const everyRow = (guard: number): Int32Array => new Int32Array(rows.family.size).fill(guard);
  const byRow = (guardOf: (row: number) => number): Int32Array =>
    everyRow(NEVER).map((_, row) => guardOf(row));
  const nobody = setOf(rules.neighbours.length, []);
  const impossible = impossibleGoals(rules, layer.side)
    .filter((goal) => leastTokens(goal) <= layer.mover)
    .map((goal): RowEnding => {
      if (goal.kind === 'patterns')
        return { verdict: 'impossible', guards: rowsHolding(rows, goal.patterns) };
      const holds = goalMatcher(rules, goal);
      return {
        verdict: 'impossible',
        guards: byRow((row) => (holds(rows.setAt(row), nobody, 0) ? ALWAYS : NEVER)),
      };
    });
  const endings = endingTests(rules, layer.side).flatMap((test): RowEnding[] => {
    const { goal, ofMover } = test;
    const verdict = outcomeOf(test);
    if (goal.kind === 'fewer') {
      const tokens = ofMover ? layer.mover + layer.moverHand : layer.opponent + layer.opponentHand;
      return tokens < goal.than ? [{ verdict, guards: everyRow(ALWAYS) }] : [];
    }
    if (goal.kind === 'patterns' && !dependsOnHolderAlone(goal)) {
      const guardFor = guards.ofPatterns(goal.patterns, ofMover);
      return [{ verdict, guards: byRow((row) => guardFor(rows.setAt(row))) }];
    }
    if (leastTokens(goal) > layer.opponent) return [];
    if (goal.kind === 'patterns')
      return [
        { verdict, guards: everyRow(guards.add(goal.patterns.map(({ own }) => ({ has: own, lacks: [] })))) },
      ];
    const holds = goalMatcher(rules, goal);
    return [{ verdict, guards: everyRow(guards.add((opponent) => holds(opponent, nobody, 0))) }];
  });
  return [...impossible, ...endings];
}
