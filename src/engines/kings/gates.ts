// The kernel knows a move of any man but the kings only by its *gate*: where each king may stand for it.
import { GATE_BYTES, WIDE_ROW_BYTES } from '../../generated/kings-layout.ts';
import { inverse, memoised } from '../../program/geometry.ts';
import {
  kingSteps,
  type Hurdle,
  type KingRules,
  type ManType,
  type Route,
} from '../../spaces/kings/rules.ts';

/** A king stands on none of some points or, with `only`, on one of them. */
interface Stance {
  readonly only: boolean;
  readonly points: readonly number[];
}

const ANYWHERE: Stance = { only: false, points: [] };
/** The number of the gate that is open to both kings everywhere. */
export const OPEN_GATE = 0;

const textOf = ({ only, points }: Stance): string =>
  (only ? 'on ' : '') + (points.length < 2 ? points : points.toSorted((a, b) => a - b)).join();

/** A route can have two gates. */
const mostMovesOfMan = memoised((man: ManType): number =>
  Math.max(
    ...man.routes().map((some) => some.reduce((sum, { hurdles }) => sum + (hurdles.length > 0 ? 2 : 1), 0)),
  ),
);

/** The most moves that these men can have in a node. */
export function mostMovesOf(rules: KingRules, types: readonly number[]): number {
  return types.reduce((sum, type) => sum + mostMovesOfMan(rules.typeOf(type)), 0);
}

/** The gates of one game. Each is numbered when it is first asked for. */
export class Gates {
  readonly #rules: KingRules;
  readonly #stances: (readonly Stance[])[] = [];
  readonly #numbers = new Map<string, number>();
  /** At 8 × a gate + a symmetry, the gate's image, or -1. */
  readonly #images: number[] = [];
  /** By man, the gate of each route, apart from its hurdles. */
  readonly #ofRoutes = new Map<number, number[]>();
  /** By the victim's type. */
  readonly #ofKingCaptures: number[][] = [];
  readonly #overHurdles = new Map<Route, number[][]>();
  #bytes = new Uint8Array(256 * GATE_BYTES);

  constructor(rules: KingRules) {
    this.#rules = rules;
    this.#numberOf([ANYWHERE, ANYWHERE]);
  }

  /** All so far, as the kernel reads them. */
  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#stances.length * GATE_BYTES);
  }

  #numberOf(stances: readonly Stance[]): number {
    const key = `${textOf(stances[0])}/${textOf(stances[1])}`;
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    const number = this.#stances.push(stances) - 1;
    this.#numbers.set(key, number);
    this.#images.push(number, -1, -1, -1, -1, -1, -1, -1);
    if (number * GATE_BYTES === this.#bytes.length) {
      const earlier = this.#bytes;
      (this.#bytes = new Uint8Array(2 * earlier.length)).set(earlier);
    }
    const { size } = this.#rules.board;
    stances.forEach(({ only, points }, colour) => {
      const begin = number * GATE_BYTES + colour * WIDE_ROW_BYTES;
      const closed = this.#bytes.subarray(begin, begin + WIDE_ROW_BYTES).fill(255, only ? 0 : size >> 3);
      if (!only) closed[size >> 3] = 255 << (size & 7);
      for (const point of points) closed[point >> 3] ^= 1 << (point & 7);
    });
    return number;
  }

  /** The gate of a move that needs some points to be empty. */
  across(points: readonly number[]): number {
    const stance = { only: false, points };
    return points.length === 0 ? OPEN_GATE : this.#numberOf([stance, stance]);
  }

  imageOf(symmetry: number, gate: number): number {
    const at = 8 * gate + symmetry;
    if (this.#images[at] >= 0) return this.#images[at];
    const { board } = this.#rules;
    const image = this.#numberOf(
      this.#stances[gate].map(({ only, points }) => ({
        only,
        points: points.map((point) => board.imageOf(symmetry, point)),
      })),
    );
    return (this.#images[at] = image);
  }

  /** For each of a man's routes, its gate apart from its hurdles. */
  ofRoutes(man: number, routes: readonly Route[]): readonly number[] {
    let gates = this.#ofRoutes.get(man);
    if (!gates) this.#ofRoutes.set(man, (gates = routes.map(({ clear }) => this.across(clear))));
    return gates;
  }

  /** The gates of a route, through any of which it is open. `vacant` has a bit for each hurdle on which no other man stands. */
  overHurdles(route: Route, vacant: number): readonly number[] {
    let known = this.#overHurdles.get(route);
    if (!known) this.#overHurdles.set(route, (known = []));
    return (known[vacant] ??= this.#overVacant(
      route.clear,
      route.hurdles.filter((_, i) => vacant & (1 << i)),
    ));
  }

  #overVacant(clear: readonly number[], hurdles: readonly Hurdle[]): number[] {
    const { kings } = this.#rules;
    const needed = hurdles.filter(({ holds }) => !holds[0]);
    // Each hurdle that may not be empty needs a king of its own: White's and Black's in one order, or in the other.
    const orders = needed.length > 2 ? [] : needed.length === 0 ? [0] : [0, 1];
    return orders.flatMap((order) => {
      if (needed.some(({ holds }, i) => !holds[1 + kings[i ^ order]])) return [];
      const stances = kings.map((king, colour): Stance => {
        const own = needed.at(colour ^ order);
        const barred = hurdles.filter(({ holds }) => !holds[1 + king]).map(({ point }) => point);
        return own ? { only: true, points: [own.point] } : { only: false, points: [...clear, ...barred] };
      });
      return [this.#numberOf(stances)];
    });
  }

  /** For each point, the gate that is open where the enemy's king can set out to capture a type there, or -1 if it never can. */
  ofKingCaptures(type: number): readonly number[] {
    const rules = this.#rules;
    const colour = 1 - rules.typeOf(type).colour;
    return (this.#ofKingCaptures[type] ??= inverse(kingSteps(rules, colour, 1 + type)).map((points) =>
      points.length === 0 ? -1 : this.#numberOf([ANYWHERE, ANYWHERE].with(colour, { only: true, points })),
    ));
  }
}

export const gatesOf = memoised((rules: KingRules) => new Gates(rules));
