// Under gravity, a player can often be answered drop for drop to the end of the game. The empty points of each column are
// paired from the top, and the answering player takes the upper point of each pair. The points that are left over at the foot
// of columns are paired with each other.
//
//     a a a a      a   falls to the answering player
//     m m m m      m   is left to the mover
//     a f f a      f   is paired with another foot, and counts as the mover's
//     m X O m
//
// That needs an even number of empty points. If it is odd, one column is paired from below its top. The answering player must
// then get a threat of its own there, so that the game ends before the top is reached.
import { maskOf } from '../../compile/bits.ts';
import type { ShapeFamily } from '../../compile/board.ts';
import { pointsAhead, reachOf, upTo, type Direction } from '../../program/geometry.ts';
import { i64, union, type Expression } from '../../wasm/emit.ts';
import { behind } from './drops.ts';
import type { Race, RacePosition } from './race.ts';

export class DropPairing {
  readonly #race: Race;
  readonly #gravity: Direction;
  /** By point, the number of points above it. */
  readonly #depths: readonly number[];
  /** The points with an even number above them. */
  readonly #upper: bigint;

  constructor(race: Race, gravity: Direction) {
    const rising = gravity.map((_, point) => gravity.indexOf(point));
    this.#race = race;
    this.#gravity = gravity;
    this.#depths = gravity.map((_, point) => pointsAhead(rising, point).length);
    this.#upper = maskOf(this.#pointsWhere((point) => this.#depths[point] % 2 === 0));
  }

  #pointsWhere(test: (point: number) => boolean): number[] {
    return this.#race.node.unit.program.inPlay.filter(test);
  }

  #setAt(sets: readonly (readonly number[])[], number: Expression): Expression {
    return this.#race.node.unit.board.setAt(sets, number).words[0];
  }

  /** The points that fall to a player who drops with `empty` before it and `left` after, if the columns fill in pairs. */
  moversPoints(empty: Expression, left: Expression): Expression {
    return this.#race.above(left).and(empty.popcount().and(1).pick(i64(this.#upper), ~this.#upper));
  }

  /** All that lies above some points, at the distances 1, 3, 5 and so on. */
  #oddlyAbove(points: Expression): Expression {
    const { node } = this.#race;
    const twice = this.#gravity.map((to) => (to < 0 ? to : this.#gravity[to]));
    let above = node.body.keep(this.#race.above(points));
    for (let step = 3; step <= reachOf(this.#gravity); step += 2)
      above = node.body.keep(above.or(behind(node, above, twice)));
    return above;
  }

  /** Whether a pattern of one family that is anchored above one of another has each of its points above the other's. */
  #stacksOn({ roles: [offsets], anchors }: ShapeFamily, rival: ShapeFamily): boolean {
    const below = (point: number): readonly number[] => pointsAhead(this.#gravity, point);
    const isOver = (anchor: number, lower: number): boolean =>
      !rival.anchors.includes(lower) ||
      offsets.every((offset) => below(anchor + offset).includes(lower + offset));
    return (
      rival.roles[0].join() === offsets.join() &&
      anchors.every((anchor) => below(anchor).every((lower) => isOver(anchor, lower)))
    );
  }

  /** The mover's patterns within some points, but for those that lie above one which the answering player is sure of. */
  #hopes({ families }: RacePosition, points: Expression, sure: Expression): Expression {
    const race = this.#race;
    const hopes = families[0].map((family) => {
      const rival = families[1].find((other) => this.#stacksOn(family, other));
      const anchors = race.anchorsIn(family, points);
      return rival ? anchors.without(this.#oddlyAbove(race.anchorsIn(rival, sure))) : anchors;
    });
    return union(hopes);
  }

  /**
   * Calls `write` where pairing keeps the mover from winning. It is told whether the answering player wins, and does so with at
   * least `spare` points still empty. The answering player must have no threat that is open to a drop.
   */
  ifAnswered(position: RacePosition, spare: Expression, write: (wins: Expression) => void): void {
    const [race, { families, tokens, threats, empty }] = [this.#race, position];
    const { body } = race.node;
    const isOdd = body.keep(empty.popcount().and(1));
    const footOf = (point: number): number => pointsAhead(this.#gravity, point).at(-1) ?? point;
    const columns = upTo(65).map((point) =>
      point < this.#gravity.length ? this.#pointsWhere((other) => footOf(other) === footOf(point)) : [],
    );
    // With an even number, the loop has one round, for no column.
    body.forEachBit(isOdd.pick(threats[1].without(this.#upper), 1), (threat) => {
      const column = this.#setAt(columns, isOdd.pick(threat.ctz().to('i32'), 64));
      const answers = body.keep(race.above(empty).and(column.xor(this.#upper)));
      // Nothing is dropped above a threat that the answering player is sure of.
      const rest = empty.without(answers.or(this.#oddlyAbove(threats[1].and(answers))));
      const [most, sure] = [body.keep(tokens[0].or(rest)), body.keep(tokens[1].or(answers))];
      body.if(this.#hopes(position, most, sure).isZero(), () => {
        const deep = upTo(65).map((least) => this.#pointsWhere((point) => this.#depths[point] >= least));
        const early = tokens[1].or(answers.and(this.#setAt(deep, spare)));
        write(body.keep(race.hasPattern(families[1], early).isSet()));
      });
    });
  }
}
