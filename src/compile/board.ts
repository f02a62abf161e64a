// A board's geometry as code: which bit stands for which point, and steps, rays, floods and shapes as work on bits.
import {
  hasRing,
  memoised,
  rayRelation,
  reachOf,
  stepRelation,
  upTo,
  type Direction,
  type Relation,
} from '../program/geometry.ts';
import type { Program } from '../program/program.ts';
import { i32, i64, type Body, type Expression } from '../wasm/emit.ts';
import { Bits, SetVariable, maskOf, unionOf } from './bits.ts';
import type { Tables } from './tables.ts';

/** A relation that would take more shifts than this is followed point by point. */
const MAX_SHIFTS = 48;
/** Rays of no more steps are written without a loop. */
const MAX_UNROLLED = 8;

/** Sets of bits that differ only by a shift. Each role's bits are counted from the lowest bit of all, the anchor. */
export interface ShapeFamily {
  readonly roles: readonly (readonly number[])[];
  readonly anchors: number[];
}

/** The anchors of those members whose roles lie within these sets. */
export function fittingAnchors({ roles, anchors }: ShapeFamily, sets: readonly Bits[]): Bits {
  return roles.reduce(
    (fitting, offsets, role) =>
      offsets.reduce((rest, offset) => rest.and(sets[role].shift(-offset)), fitting),
    Bits.constant(sets[0].words.length, maskOf(anchors)),
  );
}

/** The bits of the first role of the members with these anchors. */
export function spread({ roles: [offsets] }: ShapeFamily, anchors: Bits): Bits {
  return unionOf(
    anchors.words.length,
    offsets.map((offset) => anchors.shift(offset)),
  );
}

/** The bits at which one more would make up a member of a family, with those of a set. Some offsets of the first role may be left out. */
export function completions(
  body: Body,
  { roles: [offsets], anchors }: ShapeFamily,
  set: Bits,
  isLeftOut: (offset: number) => boolean = () => false,
): Bits {
  const { length } = set.words;
  const held = offsets.map((offset) => set.shift(-offset).kept(body));
  const [before, after] = [[Bits.constant(length, maskOf(anchors))], [Bits.constant(length, -1n)]];
  for (let i = 1; i < held.length; i++) {
    before.push(before[i - 1].and(held[i - 1]).kept(body));
    after.unshift(held[held.length - i].and(after[0]).kept(body));
  }
  return unionOf(
    length,
    offsets.flatMap((offset, i) => (isLeftOut(offset) ? [] : before[i].and(after[i]).shift(offset))),
  ).kept(body);
}

export class Board {
  /** Of a set. */
  readonly words: number;
  /** By point. Those out of play have no bit where that saves a word, and otherwise each point has the bit of its number. */
  readonly bitOf: readonly number[];
  /** By bit, the point in play that has it. */
  readonly pointOf: readonly (number | undefined)[];
  readonly all: Bits;
  readonly none: Bits;
  readonly #program: Program;
  readonly #tables: Tables;
  readonly #shifts = new Map<Relation, Map<number, bigint>>();
  readonly #slices = memoised<Relation, Map<string, Relation>>(() => new Map());
  readonly #lookups = new Map<Relation, { address: number; used: Bits }>();

  constructor(program: Program, tables: Tables) {
    const { size, inPlay } = program;
    this.#program = program;
    this.#tables = tables;
    this.words = Math.ceil(inPlay.length / 64);
    this.bitOf = upTo(size).map((point) => (size <= 64 * this.words ? point : inPlay.indexOf(point)));
    const pointOf = Array<number | undefined>(64 * this.words + 1).fill(undefined);
    for (const point of inPlay) pointOf[this.bitOf[point]] = point;
    this.pointOf = pointOf;
    this.all = this.constant(inPlay);
    this.none = this.constant([]);
  }

  maskOf(points: readonly number[]): bigint {
    return maskOf(points.map((point) => this.bitOf[point]));
  }

  constant(points: readonly number[]): Bits {
    return Bits.constant(this.words, this.maskOf(points));
  }

  union(sets: readonly Bits[]): Bits {
    return unionOf(this.words, sets);
  }

  /** One of some sets of points, by its number. */
  setAt(sets: Relation, number: Expression): Bits {
    if (!this.#lookups.has(sets)) {
      const masks = sets.map((points) => this.maskOf(points));
      const words = masks.flatMap((mask) => upTo(this.words).map((word) => mask >> BigInt(64 * word)));
      this.#lookups.set(sets, {
        address: this.#tables.shared(new Uint32Array(BigUint64Array.from(words).buffer)),
        used: Bits.constant(
          this.words,
          masks.reduce((all, mask) => all | mask, 0n),
        ),
      });
    }
    const [{ address, used }, row] = [this.#lookups.get(sets)!, number.mul(8 * this.words)];
    const words = used.words.map(({ constant }, word) =>
      constant === 0n ? i64(0) : row.load('i64', address + 8 * word),
    );
    return new Bits(
      words,
      sets.every(({ length }) => length <= 1),
    );
  }

  /** What a relation has for a point, from one place in its list up to another, and nothing for no point. */
  #lookUp(body: Body, point: Bits, relation: Relation, begin = 0, end = Infinity): Bits {
    const [tables, key] = [this.#slices(relation), `${begin} ${end}`];
    if (!tables.has(key))
      tables.set(
        key,
        this.pointOf.map((one) => (one === undefined ? [] : relation[one].slice(begin, end))),
      );
    return this.setAt(tables.get(key)!, body.keep(point.index())).kept(body);
  }

  /** As `#lookUp`, with 0 for no point. */
  numberAt(point: Bits, numbers: readonly number[]): Expression {
    const table = Uint32Array.from(this.pointOf, (one) => (one === undefined ? 0 : numbers[one]));
    return point.index().shift(2).load('i32', this.#tables.shared(table));
  }

  /** The bits that a relation moves, by how far it moves them. A direction on a whole grid has one distance. */
  shiftsOf(relation: Relation): Map<number, bigint> {
    if (!this.#shifts.has(relation)) {
      const masks = new Map<number, bigint>();
      for (const from of this.#program.inPlay) {
        for (const to of relation[from]) {
          const by = this.bitOf[to] - this.bitOf[from];
          masks.set(by, (masks.get(by) ?? 0n) | (1n << BigInt(this.bitOf[from])));
        }
      }
      this.#shifts.set(relation, masks);
    }
    return this.#shifts.get(relation)!;
  }

  image(body: Body, given: Bits, relation: Relation): Bits {
    if (given.isNone) return given;
    const [set, shifts] = [given.kept(body), this.shiftsOf(relation)];
    if (set.isPoint && shifts.size * this.words > 1) return this.#lookUp(body, set, relation);
    if (shifts.size <= MAX_SHIFTS)
      return this.union([...shifts].map(([by, mask]) => set.and(mask).shift(by)));
    const found = new SetVariable(body, this.none);
    set.forEachPoint(body, (point) => found.assign(found.or(this.image(body, point, relation))));
    return found;
  }

  /** From one point, along a direction in which the bits only rise or only fall: all as far as the nearest obstacle. */
  #rayByTable(
    body: Body,
    point: Bits,
    direction: Direction,
    through: Bits,
    [least, most]: number[],
    rises: boolean,
  ): Bits {
    const rays = rayRelation(direction);
    const ahead = this.#lookUp(body, point, rays, 0, most);
    const obstacles = ahead.without(through).kept(body);
    const wanted = least > 1 ? this.#lookUp(body, point, rays, least - 1, most) : ahead;
    return wanted.and(rises ? obstacles.upToLowest() : obstacles.fromHighest()).kept(body);
  }

  /** As the form `ray`, for one direction. */
  ray(
    body: Body,
    start: Bits,
    direction: Direction,
    through: Bits,
    least: Expression,
    most: Expression,
  ): Bits {
    const steps = stepRelation(direction);
    const longest = hasRing(direction) ? this.#program.size : reachOf(direction);
    if (least.constant !== undefined && most.constant !== undefined) {
      const [near, far] = [least, most].map(({ constant }) =>
        Math.min(longest + 1, Math.max(0, Number(BigInt.asIntN(32, constant!)))),
      );
      const senses = new Set([...this.shiftsOf(steps).keys()].map(Math.sign));
      if (start.isPoint && senses.size === 1 && far > 1)
        return this.#rayByTable(body, start, direction, through, [near, far], senses.has(1));
      if (Math.min(far, longest) <= MAX_UNROLLED) {
        let [front, reached] = [start, this.none];
        for (let distance = 1; distance <= Math.min(far, longest); distance++) {
          front = this.image(body, front, steps).kept(body);
          if (distance >= near) reached = reached.or(front);
          front = front.and(through);
        }
        return reached.kept(body);
      }
    }
    const [front, reached, distance] = [
      new SetVariable(body, start),
      new SetVariable(body, this.none),
      body.variable(i32(0)),
    ];
    body.while(front.any().isSet().and(distance.signedLt(most)).and(distance.lt(longest)), () => {
      const next = this.image(body, new Bits(front.words, start.isPoint), steps).kept(body);
      body.set(distance, distance.add(1));
      reached.assign(reached.when(distance.signedLt(least), reached.or(next)));
      front.assign(next.and(through));
    });
    return reached;
  }

  /** The points of `within` that are joined to `seeds` through it. */
  flood(body: Body, seeds: Bits, within: Bits, relation: Relation): Bits {
    const open = within.kept(body);
    const chain = new SetVariable(body, seeds.and(open));
    const fresh = new SetVariable(body, chain);
    body.while(fresh.any(), () => {
      fresh.assign(this.image(body, fresh, relation).and(open).without(chain));
      chain.assign(chain.or(fresh));
    });
    return chain;
  }

  /** Each member is some roles, and each role some points. */
  familiesOf(members: readonly (readonly (readonly number[])[])[]): ShapeFamily[] {
    const families = new Map<string, ShapeFamily>();
    for (const member of members) {
      const bits = member.map((points) => points.map((point) => this.bitOf[point]));
      const anchor = Math.min(64 * this.words - 1, ...bits.flat());
      const roles = bits.map((some) => some.map((bit) => bit - anchor).sort((a, b) => a - b));
      const key = roles.join('/');
      if (!families.has(key)) families.set(key, { roles, anchors: [] });
      families.get(key)!.anchors.push(anchor);
    }
    return [...families.values()];
  }
}
