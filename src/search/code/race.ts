// What can be seen at a glance in a race to make a pattern. A *threat* is an empty point that would complete one. A pattern is
// *live* while the opponent has no token in it, and *begun* once its player has one. A token in no live pattern is *dead*.
import { Bits, maskOf } from '../../compile/bits.ts';
import { completions, type ShapeFamily } from '../../compile/board.ts';
import type { Direction } from '../../program/geometry.ts';
import { i64, union, type Expression } from '../../wasm/emit.ts';
import { ahead, behind } from './drops.ts';
import type { NodeWriter } from './node.ts';

/** The lists have the player who is to move first. */
export interface RacePosition {
  readonly families: readonly (readonly ShapeFamily[])[];
  readonly tokens: readonly Expression[];
  readonly threats: readonly Expression[];
  readonly empty: Expression;
}

export class Race {
  readonly node: NodeWriter;
  readonly gravity: Direction | undefined;

  constructor(node: NodeWriter, gravity: Direction | undefined) {
    this.node = node;
    this.gravity = gravity;
  }

  /** Joins the shifts of a set by each offset. Where the offsets are two like halves, the first half's work serves both. */
  #joined(set: Expression, offsets: readonly number[], join: 'and' | 'or'): Expression {
    const { body } = this.node;
    const half = offsets.length / 2;
    const gap = offsets[half] - offsets[0];
    if (!offsets.every((offset, i) => i >= half || offsets[i + half] === offset + gap)) {
      const kept = body.keep(set);
      return offsets.map((offset) => kept.shift(offset)).reduce((all, part) => all[join](part));
    }
    const first = body.keep(this.#joined(set, offsets.slice(0, half), join));
    return first[join](first.shift(gap));
  }

  /** The anchors of those of a family's patterns that lie within some points. */
  anchorsIn({ roles: [offsets], anchors }: ShapeFamily, points: Expression): Expression {
    const back = offsets.map((offset) => -offset);
    return this.#joined(points, back, 'and').and(maskOf(anchors));
  }

  /** The anchors of those of a family's patterns that have any of some points, among others. */
  anchorsThrough({ roles: [offsets] }: ShapeFamily, points: Expression): Expression {
    const back = offsets.map((offset) => -offset);
    return this.#joined(points, back, 'or');
  }

  hasPattern(families: readonly ShapeFamily[], points: Expression): Expression {
    const within = this.node.body.keep(points);
    return union(families.map((family) => this.anchorsIn(family, within)));
  }

  /** The points of the patterns that lie within some points. */
  live(families: readonly ShapeFamily[], points: Expression): Expression {
    const room = this.node.body.keep(points);
    const live = families.map((family) => this.#joined(this.anchorsIn(family, room), family.roles[0], 'or'));
    return this.node.body.keep(union(live));
  }

  /** Under gravity, no token stands above an empty point, and threats that would need one are left out. */
  threats(families: readonly ShapeFamily[], tokens: Expression, empty: Expression): Expression {
    const { body } = this.node;
    const own = new Bits([body.keep(tokens)]);
    const threats = families.map((family) => {
      const { roles, anchors } = family;
      const isUnder = (offset: number): boolean =>
        anchors.every((anchor) =>
          roles[0].some((other) => this.gravity?.[anchor + other] === anchor + offset),
        );
      return completions(body, family, own, isUnder).words[0];
    });
    return body.keep(union(threats).and(empty));
  }

  /** The points just above some points. Without gravity there are none. */
  above(points: Expression): Expression {
    return this.gravity ? behind(this.node, points, this.gravity) : i64(0);
  }

  /** The points that take a drop. */
  open(empty: Expression): Expression {
    return this.node.body.keep(empty.without(this.above(empty)));
  }

  /** The drops after which the opponent, who has these threats, cannot win at once. */
  safe(open: Expression, threats: Expression): Expression {
    const { body } = this.node;
    const forced = body.keep(threats.and(open));
    const allowed = forced.and(forced.sub(1)).pick(i64(0), forced.pick(forced, open));
    return body.keep(allowed.without(this.gravity ? ahead(this.node, threats, this.gravity) : 0));
  }
}
