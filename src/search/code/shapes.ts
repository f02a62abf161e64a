// The method for games in which shapes are laid until one player has no room.
//
// A point that no shape can cover any more is filled in, so that positions which differ only there are one. Where the
// players have different shapes, counting their room often names the winner. Where they have the same, the board falls into
// independent parts: for the question of who wins, all but one are replaced by a heap of Nim with their Grundy values.
import { Bits, maskOf } from '../../compile/bits.ts';
import { fittingAnchors as fittingBits, type ShapeFamily } from '../../compile/board.ts';
import { fieldMask, fieldOf, type Compilation, type State } from '../../compile/compilation.ts';
import { EMPTY, hasGoals, isImpartial, nextSide, type Program } from '../../program/program.ts';
import { dropGameOf, pointsWith } from './drops.ts';
import { i32, i64, union, type Body, type Callable, type Expression } from '../../wasm/emit.ts';
import { DECISIVE, WIN, type Method, type NodeWriter } from './node.ts';

/** No Grundy value exceeds the number of points. */
const HEAP = { at: 58, bits: 6 };
/** The largest part goes into the heap too if it has at most so many points. */
const SMALL_PART = 14;
const CACHE_BITS = 19;

const shapeOf = ({ roles: [offsets] }: ShapeFamily): bigint => maskOf(offsets);
const sizesOf = (families: readonly ShapeFamily[]): number[] => families.map(({ roles }) => roles[0].length);
const spread = (family: ShapeFamily, anchors: Expression): Expression =>
  union(family.roles[0].map((offset) => anchors.shift(offset)));

function fittingAnchors(family: ShapeFamily, points: Expression): Expression {
  return fittingBits(family, [new Bits([points])]).words[0];
}

/** The points that some shape can cover. */
function roomIn(body: Body, families: readonly ShapeFamily[], empty: Expression): Expression {
  return body.keep(union(families.map((family) => spread(family, body.keep(fittingAnchors(family, empty))))));
}

function forEachShape(
  body: Body,
  families: readonly ShapeFamily[],
  empty: Expression,
  write: (points: Expression, signature: Expression) => void,
): void {
  families.forEach((family, number) =>
    body.forEachBit(fittingAnchors(family, empty), (anchor) =>
      write(
        body.keep(anchor.mul(shapeOf(family))),
        anchor
          .ctz()
          .to('i32')
          .add(128 * (number % 32)),
      ),
    ),
  );
}

/** How many shapes fit side by side, when each is laid as early as it can be, and the points that they cover. */
function packing(
  body: Body,
  families: readonly ShapeFamily[],
  points: Expression,
): { count: Expression; covered: Expression } {
  const [left, count] = [body.variable(points), body.variable(i32(0))];
  for (const family of families) {
    const anchors = body.variable(fittingAnchors(family, left));
    body.while(anchors, () => {
      body.set(left, left.xor(anchors.and(i64(0).sub(anchors)).mul(shapeOf(family))));
      body.set(count, count.add(1));
      body.set(anchors, fittingAnchors(family, left));
    });
  }
  return { count, covered: points.xor(left) };
}

/** No more shapes fit in this room. Laying bars of one direction early is the best that can be done. */
function mostShapes(body: Body, families: readonly ShapeFamily[], room: Expression): Expression {
  const [offsets] = families[0].roles;
  const isBar =
    families.length === 1 && offsets.every((offset, i) => offset === i * offsets[1] || offsets.length === 1);
  return isBar
    ? packing(body, families, room).count
    : body.keep(
        room
          .popcount()
          .to('i32')
          .div(Math.min(...sizesOf(families))),
      );
}

/** Once for each independent part of some room. */
function forEachPart(
  body: Body,
  families: readonly ShapeFamily[],
  room: Expression,
  write: (part: Expression) => void,
): void {
  const anchors = families.map((family) => body.keep(fittingAnchors(family, room)));
  const left = body.variable(room);
  body.while(left, () => {
    const [part, before] = [body.variable(left.and(i64(0).sub(left))), body.variable(i64(0))];
    body.while(part.ne(before), () => {
      body.set(before, part);
      families.forEach((family, i) =>
        body.set(
          part,
          part.or(
            spread(
              family,
              body.keep(union(family.roles[0].map((offset) => part.shift(-offset))).and(anchors[i])),
            ),
          ),
        ),
      );
    });
    body.set(left, left.xor(part));
    write(part);
  });
}

/** The Grundy value of one part. Each word of the cache holds a whole part and its value. */
function grundyOf(unit: Compilation, families: readonly ShapeFamily[]): Callable {
  return unit.writer.function('grundy', ['i64'], (body, whole) => {
    const cache = unit.tables.add(new Uint32Array(2 * 2 ** CACHE_BITS));
    const place = body.keep(
      whole
        .mul(0x9e37_79b9_7f4a_7c15n)
        .shift(CACHE_BITS - 64)
        .to('i32')
        .shift(3),
    );
    const cached = body.keep(place.load('i64', cache));
    body.if(cached.without(fieldMask(HEAP)).eq(whole), () => body.return(fieldOf([cached], HEAP).to('i32')));
    const reached = body.variable(i64(0));
    forEachShape(body, families, whole, (points) => {
      const sum = body.variable(i32(0));
      forEachPart(body, families, roomIn(body, families, body.keep(whole.xor(points))), (part) =>
        body.set(sum, sum.xor(grundyOf(unit, families)(part))),
      );
      body.set(reached, reached.or(i64(1).shift(sum.to('i64'))));
    });
    const least = body.keep(reached.xor(-1).ctz());
    body.store(place, cache, whole.or(least.shift(HEAP.at)));
    body.return(least.to('i32'));
  });
}

/** Lists the moves that `write` gives, each as the room that it leaves and the last word of its state. */
function listRooms(
  node: NodeWriter,
  most: Expression,
  write: (
    add: (room: Expression, extra: Expression, promise: Expression, signature: Expression) => void,
  ) => void,
): void {
  const { unit, body, side, free } = node;
  const child = body.variable(free);
  node.list(free.add(most.mul(unit.stateBytes)), nextSide(unit.program, side), (add) =>
    write((room, extra, promise, signature) => {
      const after: State = {
        sets: [new Bits([body.keep(i64(maskOf(unit.program.inPlay)).without(room))])],
        fields: [body.keep(extra)],
      };
      unit.store(body, child, after);
      add(child, after, body.keep(promise), signature);
      body.set(child, child.add(unit.stateBytes));
    }),
  );
}

function countShapes(families: readonly ShapeFamily[], empty: Expression): Expression {
  return families
    .reduce((sum, family) => sum.add(fittingAnchors(family, empty).popcount()), i64(0))
    .to('i32');
}

function writeImpartial(node: NodeWriter, families: readonly ShapeFamily[]): void {
  const { unit, body } = node;
  const state = unit.load(body, node.address);
  const [empty, heap] = [pointsWith(node, state, EMPTY), body.keep(fieldOf(state.fields, HEAP))];
  const [count, rest] = [
    body.keep(countShapes(families, empty)),
    body.keep(state.fields[0].without(fieldMask(HEAP))),
  ];
  body.if(count.isZero(), () => node.settle(heap.pick(i32(1), -WIN)));
  node.bound(1 - WIN, WIN - 1);
  node.set('isReduced', node.asksOutcome);
  listRooms(node, count.add(heap.to('i32')), (add) => {
    forEachShape(body, families, empty, (points, signature) => {
      const [largest, sum] = [
        body.variable(roomIn(body, families, body.keep(empty.xor(points)))),
        body.variable(heap),
      ];
      const addToHeap = (part: Expression): void =>
        body.if(part, () => body.set(sum, sum.xor(grundyOf(unit, families)(part).to('i64'))));
      body.if(node.asksOutcome, () => {
        const room = body.keep(largest);
        body.set(largest, 0);
        forEachPart(body, families, room, (part) => {
          const isLarger = body.keep(
            part.popcount().gt(largest.popcount()).and(part.popcount().gt(SMALL_PART)),
          );
          addToHeap(body.keep(isLarger.pick(largest, part)));
          body.set(largest, isLarger.pick(part, largest));
        });
        body.if(largest.or(sum).isZero(), () => node.settle(1));
      });
      // The smallest positions are the quickest to settle, and a heap is seldom what loses.
      add(
        largest,
        rest.or(sum.shift(HEAP.at)),
        i32(0)
          .sub(largest.popcount().add(sum).to('i32'))
          .mul(DECISIVE / 32),
        signature,
      );
    });
    const smaller = body.variable(i64(0));
    body.while(smaller.lt(heap), () => {
      add(
        empty,
        rest.or(smaller.shift(HEAP.at)),
        i32(0)
          .sub(empty.popcount().to('i32'))
          .mul(DECISIVE / 32),
        i32(64),
      );
      body.set(smaller, smaller.add(1));
    });
  });
}

/**
 * A player's *safe* moves lie side by side where the other cannot lay anything. Of further moves that lie side by side, each
 * of the other's shapes spoils at most one for each of its points. That leaves a number of moves of which a player is *sure*.
 */
function writePartisan(node: NodeWriter, families: readonly (readonly ShapeFamily[])[]): void {
  const { unit, body, side } = node;
  const shapes = [families[side], families[1 - side]];
  const state = unit.load(body, node.address);
  const empty = pointsWith(node, state, EMPTY);
  const count = body.keep(countShapes(shapes[0], empty));
  body.if(count.isZero(), () => node.settle(-WIN));
  const least = shapes.map((some) => Math.min(...sizesOf(some)));
  /** For points on which the opponent moves next. The lists have this player first. */
  function measure(
    points: Expression,
  ): Record<'most' | 'safe' | 'sure', Expression[]> & { room: Expression } {
    const rooms = shapes.map((some) => roomIn(body, some, points));
    const safe = shapes.map((some, i) => packing(body, some, body.keep(rooms[i].without(rooms[1 - i]))));
    const sure = shapes.map((some, i) => {
      const spoiled = Math.max(...sizesOf(shapes[1 - i]));
      const further = packing(body, some, rooms[i].without(safe[i].covered)).count;
      return body.keep(
        further
          .add(i * spoiled)
          .div(spoiled + 1)
          .add(safe[i].count),
      );
    });
    const most = shapes.map((some, i) => mostShapes(body, some, rooms[i]));
    return { room: rooms[0].or(rooms[1]), most, safe: safe.map((one) => one.count), sure };
  }
  node.bound(1 - WIN, WIN - 1);
  const [floor, moves] = [body.variable(i32(1 - WIN)), body.variable(i32(0))];
  listRooms(node, count, (add) => {
    forEachShape(body, shapes[0], empty, (points, signature) => {
      const { room, most, safe, sure } = measure(body.keep(empty.xor(points)));
      // Each round of two moves takes up room too.
      const area = body.keep(room.popcount().to('i32'));
      const lesser = (a: Expression, b: Expression): Expression => body.keep(a.lt(b).pick(a, b));
      const [own, other] = [0, 1].map((i) =>
        lesser(most[i], area.add(i * least[0]).div(least[0] + least[1])),
      );
      // The opponent moves next, and runs out first if the counts are equal.
      const win = i32(WIN - 1).sub(other.mul(2));
      body.if(sure[0].ge(other).and(node.reaches(win)), () => node.bound(win, WIN - 1));
      const loss = body.keep(own.mul(2).add(2 - WIN));
      body.if(
        sure[1].gt(own).and(node.reaches(loss).isZero()),
        () => body.set(floor, loss.add(WIN).gt(floor.add(WIN)).pick(loss, floor)),
        () => {
          body.set(moves, 1);
          add(
            room,
            state.fields[0].xor(1),
            most[0]
              .sub(most[1])
              .add(safe[0])
              .sub(safe[1])
              .mul(DECISIVE / 32),
            signature.add(64 * side),
          );
        },
      );
    });
    body.if(moves.isZero(), () => node.bound(1 - WIN, floor));
    node.set('lower', floor);
  });
}

export function byShapes(program: Program): Method | undefined {
  const game = dropGameOf(program);
  const isAboutRoom =
    game?.stuck === 'loss' &&
    program.types.length === 1 &&
    !hasGoals(program) &&
    program.start.hands[0] === 0;
  if (!isAboutRoom || game.drops.some(({ placements, gravity }) => !placements || gravity)) return undefined;
  const familiesFor = ({ unit }: NodeWriter): ShapeFamily[][] =>
    game.drops.map(({ placements }) => unit.board.familiesOf(placements!.map((points) => [points])));
  if (!isImpartial(program))
    return { symmetricPlies: Infinity, write: (node) => writePartisan(node, familiesFor(node)) };
  return program.size > HEAP.at
    ? undefined
    : { symmetricPlies: Infinity, field: HEAP, write: (node) => writeImpartial(node, familiesFor(node)[0]) };
}
