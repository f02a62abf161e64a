// The move `sow`: its track, and its laps.
import { otherPlayer } from '../../core/value.ts';
import {
  NONE,
  TRUE,
  after,
  and,
  any,
  branch,
  choosePoint,
  heading,
  number,
  numberIn,
  operation,
  piles,
  points,
  setIn,
  withSet,
} from '../../program/build.ts';
import { WALL, upTo } from '../../program/geometry.ts';
import { MAX_LAPS, MAX_SEEDS } from '../../program/limits.ts';
import type { Effect, SetExpression, Statement, Variable } from '../../program/program.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { asSet } from '../expressions/functions.ts';
import { MOVE_NAMES } from '../expressions/names.ts';
import { RulesFault, itemsAt } from '../language/fault.ts';
import { pointAt, regionAt } from '../language/regions.ts';
import type { Action, Scope } from '../ruleset.ts';
import type { Terms } from './terms.ts';
import { trailTerms, type Act, type Arrive, type Setting, type Trail } from './trail.ts';

const STORES = ['store', 'enemy store'] as const;
/** A place on a track. */
type Stop = number | (typeof STORES)[number];

/** The points on the rim of a region of a grid, clockwise. On any other board, its points in their order. */
function ringOf({ board: { lattice } }: Scope, region: readonly number[]): number[] {
  if (!lattice) return [...region];
  const [columns, rows] = [0, 1].map((axis) => region.map((point) => lattice.places[point][axis]));
  const side = (numbers: number[], pick: (...all: number[]) => number): number[] =>
    region.filter((_, i) => numbers[i] === pick(...numbers));
  const sides = [
    side(rows, Math.min),
    side(columns, Math.max),
    side(rows, Math.max).reverse(),
    side(columns, Math.min).reverse(),
  ];
  return [...new Set(sides.flat())];
}

function stopsRound(scope: Scope, { field, path }: Action): Stop[] {
  const ring = ringOf(scope, regionAt(scope.board, field.round ?? 'all', [...path, 'round']));
  if (field.sow === 'anticlockwise') ring.reverse();
  if (!field.store) return ring;
  const isHome = (i: number): boolean => scope.board.view?.ranks[ring[i % ring.length]] === 1;
  const last = ring.findIndex((_, i) => isHome(i) && !isHome(i + 1));
  if (last < 0)
    throw new RulesFault(
      [...path, 'store'],
      'the track never leaves a home row, so the store has no place. List the track, with "store" in it.',
      true,
    );
  return [...ring.slice(0, last + 1), 'store', ...ring.slice(last + 1)];
}

function listedStops({ board }: Scope, { field, path }: Action): Stop[] {
  for (const key of ['round', 'store'] as const)
    if (field[key] !== undefined)
      throw new RulesFault(
        [...path, key],
        `a listed track says itself where seeds fall, and takes no ${key}.`,
        true,
      );
  const stops = itemsAt(field.sow, [...path, 'sow']).map(
    ([word, at]) =>
      STORES.find((store) => plainSpelling(store) === plainSpelling(String(word))) ??
      pointAt(board, word, at, STORES),
  );
  const again = stops.findIndex((stop, i) => stops.indexOf(stop) < i);
  if (again >= 0) throw new RulesFault([...path, 'sow', again], 'a track passes each place once in a lap.');
  return stops;
}

function trackOf(scope: Scope, action: Action): { stops: Stop[]; skipsOrigin: boolean } {
  const { field, path } = action;
  const skips = itemsAt(field.skip, [...path, 'skip']);
  const fixed = skips.filter(([word]) => plainSpelling(String(word)) !== 'from');
  const skipped = fixed.flatMap(([word, at]) => regionAt(scope.board, word, at));
  const stops = (Array.isArray(field.sow) ? listedStops : stopsRound)(scope, action).filter(
    (stop) => typeof stop === 'string' || (scope.inPlay.has(stop) && !skipped.includes(stop)),
  );
  if (stops.length < 2) throw new RulesFault([...path, 'sow'], 'a track has at least two places.');
  return { stops, skipsOrigin: fixed.length < skips.length };
}

class Sower {
  readonly #action: Action;
  readonly #terms: Terms;
  readonly #track: { readonly track: readonly number[]; readonly skipsOrigin: boolean };
  readonly #pits: readonly number[];

  constructor({ state, terms }: Setting, action: Action, trail: Trail) {
    const { side, adjacent } = terms.scope;
    const { stops, skipsOrigin } = trackOf(terms.scope, action);
    const track = stops.map((stop) =>
      typeof stop === 'string'
        ? state.banks![stop === 'store' ? side : otherPlayer(side)]
        : state.counters.findIndex(({ point }) => point === stop),
    );
    const pits = stops.filter((stop) => typeof stop === 'number');
    const direction = upTo(adjacent.length).map((point) =>
      pits.length > 1 && pits.includes(point) ? pits[(pits.indexOf(point) + 1) % pits.length] : WALL,
    );
    this.#action = action;
    this.#track = { track, skipsOrigin };
    this.#pits = pits;
    this.#terms = terms.with({
      ...trailTerms(trail),
      direction: { type: 'directions', headings: [heading(direction)] },
    });
  }

  origins(): SetExpression {
    const { from, field, path } = this.#action;
    return piles(this.#terms.within(points(this.#pits), from, field.from, [...path, 'from']), 1, MAX_SEEDS);
  }

  #lap(from: SetExpression, rest: (to: SetExpression, sowing: Effect) => Statement): Statement {
    const { from: bound, field } = this.#action;
    const origins = this.#pits.filter((point) => field.relay !== undefined || bound.has(point));
    return withSet({ form: 'last sown', from, ...this.#track }, (to) =>
      rest(to, { form: 'sow', from, origins, ...this.#track }),
    );
  }

  #act(from: SetExpression, to: SetExpression, effects: readonly Effect[]): Act {
    const terms = this.#terms.with({ from: asSet(from), to: asSet(to) });
    return { does: 'sow', types: [], landed: [], from, to, taken: NONE, effects, terms };
  }

  once(from: SetExpression, arrive: Arrive): Statement {
    return this.#lap(from, (to, sowing) => arrive(this.#act(from, to, [sowing])));
  }

  relaying(first: SetExpression, arrive: Arrive): Statement {
    const { field, path } = this.#action;
    const [origin, lifted] = [0, 1].map((): Variable<'point'> => ({ type: 'point' }));
    const laps: Variable<'number'> = { type: 'number' };
    const procedure = { parameters: [origin, lifted, laps], body: undefined as unknown as Statement };
    procedure.body = this.#lap(setIn(lifted), (to, sowing) => {
      const act = this.#act(setIn(origin), to, []);
      const goesOn = and(any(to), act.terms.condition(field.relay, [...path, 'relay']));
      const values = [setIn(origin), to, operation(numberIn(laps), '+', TRUE)];
      const next = branch(operation(numberIn(laps), '<', number(MAX_LAPS)), {
        form: 'call',
        procedure,
        values,
      });
      return after([sowing], branch(goesOn, next, arrive(act)));
    });
    return { form: 'call', procedure, values: [first, first, TRUE] };
  }
}

export function sowings(setting: Setting, action: Action, trail: Trail, arrive: Arrive): Statement {
  const { field, path } = action;
  const sower = new Sower(setting, action, trail);
  if (field.relay === undefined) return choosePoint(sower.origins(), (from) => sower.once(from, arrive));
  if (!trail.isFirst)
    throw new RulesFault([...path, 'relay'], 'only the first move of a turn can relay.', true);
  if (setting.terms.scope.names.mentions(field.if, ...Object.keys(MOVE_NAMES)))
    throw new RulesFault(
      [...path, 'if'],
      'with relay, if cannot speak of the move. Use from or leaving.',
      true,
    );
  return choosePoint(sower.origins(), (from) => sower.relaying(from, arrive));
}
