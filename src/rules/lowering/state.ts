// The counters and marks of a game: piles and banks, those that passes and openings need, and the file's own.
import { MAX_SCORE } from '../../core/score.ts';
import type { Player } from '../../core/value.ts';
import { FALSE, NONE } from '../../program/build.ts';
import { MAX_STATE_PARTS } from '../../program/limits.ts';
import type {
  CounterRules,
  Effect,
  MarkRules,
  NumberExpression,
  SetExpression,
} from '../../program/program.ts';
import { asCondition, asNumber, asSet, type Term } from '../expressions/functions.ts';
import { LAST_MOVE_NAMES } from '../expressions/names.ts';
import { startingPiles } from '../language/compile-score.ts';
import { RulesFault, soleKey, type Path } from '../language/fault.ts';
import { regionAt } from '../language/regions.ts';
import type { StateField } from '../language/schema.ts';
import { OPENING_PLIES, allActions, countsPlies, hasSecondOpening, type Ruleset } from '../ruleset.ts';

/** In the counter of plies: the second ply again, after a swap. */
export const SWAPPED_PLY = 3;
/** So many free passes in a row end the game. */
export const LAST_PASS = 2;

/** A part of the state that the file names. */
export interface StateVariable {
  readonly name: string;
  readonly kind: 'counter' | 'flag' | 'point' | 'points';
  readonly isFleeting: boolean;
  /** The number of its counter or mark: one if it is shared, and otherwise one for each player. */
  readonly slots: readonly number[];
}

export function isMark({ kind }: Pick<StateVariable, 'kind'>): boolean {
  return kind === 'point' || kind === 'points';
}

export function slotOf({ slots }: StateVariable, side: Player): number {
  return slots[side] ?? slots[0];
}

export function termOf(variable: StateVariable, side: Player): Term {
  const slot = slotOf(variable, side);
  if (isMark(variable)) return asSet({ form: 'marked', mark: slot });
  return (variable.kind === 'flag' ? asCondition : asNumber)({ form: 'counter', counter: slot });
}

export function assignment(
  variable: StateVariable,
  slot: number,
  value: SetExpression | NumberExpression,
): Effect {
  return isMark(variable)
    ? { form: 'mark', mark: slot, points: value as SetExpression }
    : { form: 'count up', counter: slot, value: value as NumberExpression };
}

export class StateLayout {
  readonly counters: CounterRules[] = [];
  readonly marks: MarkRules[] = [];
  readonly start = { counters: [] as number[], marks: [] as number[][] };
  /** The counter of the plies played, as far as `OPENING_PLIES`. Absent where no rule asks. */
  readonly ply: number | undefined;
  /** The counter of the free passes just made. */
  readonly passes: number | undefined;
  readonly variables = new Map<string, StateVariable>();

  /** Each player's counter of banked points, in a game that is played for points. */
  readonly banks: readonly number[] | undefined;
  /** What the text of a position names: the variables, and the banks if anything can be in them. */
  readonly written: ReadonlyMap<string, StateVariable>;

  constructor(rules: Ruleset) {
    if (rules.file.piles !== undefined) this.#addPiles(rules);
    const mostPlies = rules.swap && hasSecondOpening(rules) ? SWAPPED_PLY : OPENING_PLIES;
    this.ply = countsPlies(rules) ? this.#addCounters('ply', mostPlies, [0])[0] : undefined;
    this.passes = rules.pass === 'free' ? this.#addCounters('passes', LAST_PASS, [0])[0] : undefined;
    const entries = Object.entries(rules.file.state ?? {});
    if (entries.length > MAX_STATE_PARTS)
      throw new RulesFault(['state'], `the state has at most ${MAX_STATE_PARTS} parts.`);
    for (const [name, field] of entries) this.#declare(rules, name, field, ['state', name]);
    for (const name of Object.keys(LAST_MOVE_NAMES).filter((one) =>
      rules.armies[0].scope.names.isMentionedAnywhere(one),
    )) {
      const hasShapes = allActions(rules).some(({ placements }) => placements);
      this.#declare(rules, name, { [hasShapes ? 'points' : 'point']: 'none', fleeting: true }, []);
    }
    const { handicap = 0 } = rules.file.score ?? {};
    const { isBanked } = rules.score ?? {};
    const given = [Math.max(0, -handicap), Math.max(0, handicap)];
    this.banks = rules.score && this.#addCounters('score', isBanked ? MAX_SCORE : 0, given);
    this.written = isBanked
      ? new Map(this.variables).set('score', {
          name: 'score',
          kind: 'counter',
          isFleeting: false,
          slots: this.banks!,
        })
      : this.variables;
  }

  /** On a grid the players face each other, so a pile's counterpart lies half a turn away. */
  #addPiles(rules: Ruleset): void {
    const seeds = startingPiles(rules);
    const most = seeds.reduce((sum, count) => sum + count);
    // The second half goes backwards, so that exchanging the players moves the fields of a state in two blocks.
    const [inPlay, half] = [[...rules.inPlay], rules.inPlay.size >> 1];
    const points = [...inPlay.slice(0, half), ...inPlay.slice(half).reverse()];
    const turned = points.map((point) => points.indexOf(seeds.length - 1 - point));
    const isFacing = rules.layout.grid !== undefined && !turned.includes(-1);
    points.forEach((point, counter) => {
      this.counters.push({ name: 'pile', most, point, counterpart: isFacing ? turned[counter] : counter });
      this.start.counters.push(seeds[point]);
    });
  }

  #addCounters(name: string, most: number, values: readonly number[]): number[] {
    const slots = values.map((value) => this.start.counters.push(value) - 1);
    this.counters.push(...slots.toReversed().map((counterpart) => ({ name, most, counterpart })));
    return slots;
  }

  #addMarks(isPoint: boolean, sets: readonly number[][]): number[] {
    const slots = sets.map((set) => this.start.marks.push(set) - 1);
    this.marks.push(...slots.toReversed().map((counterpart) => ({ isPoint, counterpart })));
    return slots;
  }

  #declare({ armies, impartial, inPlay }: Ruleset, name: string, field: StateField, path: Path): void {
    const kind = soleKey(field, ['counter', 'flag', 'point', 'points'], path, 'a part of the state');
    const { counter: most = 1, start = Number(field.flag ?? 0), each, fleeting = false } = field;
    const refuse = (key: string, reason: string): never => {
      throw new RulesFault([...path, key], reason, true);
    };
    if (each && impartial) refuse('each', 'with shared pieces, all state is shared too.');
    if (field.start !== undefined && kind !== 'counter')
      refuse('start', `only a counter takes start. Give the first value after "${kind}".`);
    if (Array.isArray(start) && !each)
      refuse('start', 'a shared counter has one value. For one each, add "each: true".');
    if (Math.max(...[start].flat()) > most) refuse('start', `the counter goes only as far as ${most}.`);
    const sides = each ? [0, 1] : [0];
    const regions = (): number[][] =>
      sides.map((side) => {
        const points = regionAt(armies[side].scope.board, field[kind as 'point'], [...path, kind]).filter(
          (point) => inPlay.has(point),
        );
        return kind === 'point' && points.length > 1
          ? refuse(kind, 'a point is one point or none. For several, say "points".')
          : points;
      });
    const slots = isMark({ kind })
      ? this.#addMarks(kind === 'point', regions())
      : this.#addCounters(
          name,
          most,
          sides.map((side) => [start].flat().at(-side)!),
        );
    this.variables.set(name, { name, kind, isFleeting: fleeting, slots });
  }

  /** The effects that every turn begins with. */
  fleetingCleared(): Effect[] {
    return [...this.variables.values()]
      .filter(({ isFleeting }) => isFleeting)
      .flatMap((variable) =>
        variable.slots.map((slot) => assignment(variable, slot, isMark(variable) ? NONE : FALSE)),
      );
  }
}
