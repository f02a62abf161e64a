// The method for a game of gifts. It hands over no piece that wins at once, and tries first the turns that leave the fewest
// such safe replies. Below the root it keeps no state, but a summary, whose lists have a byte for each shape:
//
//     empty points │ sequence │ types left to give, type in hand │ live traits … │ empty points of each shape …
//
// A trait is *live* in a shape while all its pieces have that trait. Positions that have the same live traits play alike,
// wherever their pieces stand, and so they share a key.
import { maskOf } from '../../compile/bits.ts';
import { fieldOf, type Compilation, type State } from '../../compile/compilation.ts';
import { packed } from '../../compile/keys.ts';
import { upTo } from '../../program/geometry.ts';
import { countOn } from '../../program/position.ts';
import { EMPTY, type Content, type Program } from '../../program/program.ts';
import { i32, i64, union, type Body, type Expression } from '../../wasm/emit.ts';
import { giftGameOf, type TraitShape } from './gifts.ts';
import { WIN, type Method, type NodeWriter } from './node.ts';
import { MAX_CLASS_PIECES, TYPE_BITS, TraitClasses, type Placing } from './trait-classes.ts';

const [MAX_TRAITS, MAX_SHAPES] = [8, 64];
/** A 1 in each byte of a word. */
const ONES = 0x0101_0101_0101_0101n;
/** What each safe reply takes from the promise of a turn. Each live trait adds 1, since it brings threats nearer. */
const REPLY_COST = 40;
/** The moves of a position are not looked up once less than half the board is empty, and no more points than this. */
const MAX_CHEAP_POINTS = 7;
/** Room for a note on each point, before the summaries of the moves. */
const NOTE_BYTES = 4 * 64;

interface Summary extends Placing {
  /** A bit for each type that is neither on the board nor in hand. */
  readonly left: Expression;
  readonly live: readonly Expression[];
  readonly missing: readonly Expression[];
}

function distinct(lists: readonly (readonly number[])[]): (readonly number[])[] {
  return [...new Map(lists.map((list) => [list.join(), list])).values()];
}

/** Whole bytes, where those of a word are at least a number. */
function atLeast(word: Expression, least: number): Expression {
  return word
    .add(BigInt(128 - least) * ONES)
    .shift(-7)
    .and(ONES)
    .mul(255);
}

/** The bitwise or of all the bytes of some words. */
function foldBytes(body: Body, words: readonly Expression[]): Expression {
  const fold = (word: Expression, by: number): Expression => body.keep(word.or(word.shift(-by)));
  return [32, 16, 8]
    .reduce(fold, body.keep(union(words)))
    .to('i32')
    .and(255);
}

/** The work on summaries, for one function's body. */
class Summaries {
  readonly #unit: Compilation;
  readonly #body: Body;
  readonly #game: TraitGame;

  constructor(unit: Compilation, body: Body, game: TraitGame) {
    this.#unit = unit;
    this.#body = body;
    this.#game = game;
  }

  #words(byteOf: (shape: readonly number[]) => number): BigUint64Array {
    const bytes = new Uint8Array(8 * Math.ceil(this.#game.shapes.length / 8));
    bytes.set(this.#game.shapes.map(byteOf));
    return new BigUint64Array(bytes.buffer);
  }

  #lookUp(numbers: readonly number[], index: Expression): Expression {
    return index.shift(2).load('i32', this.#unit.tables.shared(Uint32Array.from(numbers)));
  }

  /** Whole bytes for the shapes through a point. */
  through(point: Expression): Expression[] {
    const rows = upTo(this.#unit.program.size).map((one) =>
      this.#words((shape) => (shape.includes(one) ? 255 : 0)),
    );
    const words = BigUint64Array.from(rows.flatMap((row) => [...row]));
    const table = this.#unit.tables.shared(new Uint32Array(words.buffer));
    const row = this.#body.keep(point.ctz().to('i32').mul(rows[0].byteLength));
    return upTo(rows[0].length).map((word) => this.#body.keep(row.load('i64', table + 8 * word)));
  }

  traitsOf(type: Expression): Expression {
    const { traits } = this.#game;
    const masks = upTo(this.#unit.program.types.length + 1).map((one) =>
      Number(maskOf([...traits.keys()].filter((trait) => traits[trait].includes(one)))),
    );
    return this.#body.keep(this.#lookUp(masks, type));
  }

  /** A bit for each type that has none of some traits. */
  typesWithout(traits: Expression): Expression {
    const typesOf = (mask: number): Content => this.#game.traits.filter((_, i) => (mask >> i) & 1).flat();
    return this.#lookUp(
      upTo(2 ** MAX_TRAITS).map((mask) => ~Number(maskOf(typesOf(mask)))),
      traits,
    );
  }

  /** The empty points, but only one of those that are in no shape with a live trait, since all those play alike. */
  unlikePoints({ empty, live }: Summary): Expression {
    const inLiveShapes = this.#game.shapes.map((shape, i) =>
      live[i >> 3].and(255n << BigInt(8 * (i % 8))).pick(i64(maskOf(shape)), 0),
    );
    const dead = this.#body.keep(empty.without(union(inLiveShapes)));
    return empty.xor(dead.and(dead.sub(1)));
  }

  /** Once for each of some types, with its bit alone, but for those that have the same live traits as an earlier one. */
  forEachUnlike({ live }: Summary, types: Expression, write: (bit: Expression) => void): void {
    const body = this.#body;
    const [counted, rest] = [foldBytes(body, live), body.variable(types)];
    const typesWithAll = upTo(2 ** MAX_TRAITS).map((mask) =>
      this.#game.traits.reduce((all, trait, i) => ((mask >> i) & 1 ? all & Number(maskOf(trait)) : all), -1),
    );
    body.while(rest, () => {
      const bit = body.keep(rest.and(i32(0).sub(rest)));
      const traits = this.traitsOf(bit.ctz());
      const alike = this.#lookUp(typesWithAll, counted.and(traits)).and(
        this.typesWithout(counted.without(traits)),
      );
      body.set(rest, rest.without(alike));
      write(bit);
    });
  }

  /** The traits with which a piece would win at once. */
  threatsIn({ live, missing }: Summary): Expression {
    return foldBytes(
      this.#body,
      live.map((word, i) => word.without(atLeast(missing[i], 2))),
    );
  }

  /** With the piece in hand put on a point. */
  placed(summary: Summary, point: Expression): Summary {
    const [body, { empty, sequence, held, live, missing }] = [this.#body, summary];
    const [through, traits] = [this.through(point), this.traitsOf(held).to('i64').mul(ONES)];
    const below = this.#unit.board.all.words[0].xor(empty).and(point.sub(1));
    const at = body.keep(below.popcount().mul(TYPE_BITS));
    const before = body.keep(sequence.and(i64(1).shift(at).sub(1)));
    return {
      ...summary,
      empty: body.keep(empty.xor(point)),
      sequence: body.keep(before.or(held.to('i64').shift(at)).or(sequence.xor(before).shift(TYPE_BITS))),
      live: live.map((word, i) => body.keep(word.without(through[i].without(traits)))),
      missing: missing.map((word, i) => body.keep(word.sub(through[i].and(ONES)))),
    };
  }

  /** For each number from 1 on, in every byte, the traits that fewer than so many of some types have. */
  scarceAmong(types: Expression): Expression[] {
    const { traits, shapes } = this.#game;
    const counts = traits.map((trait) => this.#body.keep(types.and(maskOf(trait)).popcount()));
    return upTo(Math.max(...shapes.map(({ length }) => length))).map((most) =>
      this.#body.keep(union(counts.map((count, i) => count.le(most).to('i64').shift(i))).mul(ONES)),
    );
  }

  /** Without the traits that too few pieces are left to complete. */
  trimmed(summary: Summary, scarce: readonly Expression[]): Summary {
    const lost = (missing: Expression): Expression =>
      union(scarce.map((traits, most) => traits.and(atLeast(missing, most + 1))));
    const live = summary.live.map((word, i) => this.#body.keep(word.without(lost(summary.missing[i]))));
    return { ...summary, live };
  }

  wordsOf({ empty, sequence, left, held, live, missing }: Summary): Expression[] {
    return [empty, sequence, left.to('i64').or(held.to('i64').shift(32)), ...live, ...missing];
  }

  fromWords([empty, sequence, types, ...lists]: readonly Expression[]): Summary {
    const [live, missing] = [lists.slice(0, lists.length / 2), lists.slice(lists.length / 2)];
    return { empty, sequence, left: types.to('i32'), held: types.shift(-32).to('i32'), live, missing };
  }

  of(state: State): Summary {
    const [unit, body, { wins, traits }] = [this.#unit, this.#body, this.#game];
    const [all, sets] = [unit.board.all.words[0], state.sets.map(({ words }) => words[0])];
    const traitsFor = (shape: readonly number[]): number[] =>
      wins
        .filter((win) => win.shape.join() === shape.join())
        .map((win) => traits.findIndex((trait) => trait.join() === win.trait.join()));
    const words = this.wordsOf({
      empty: all,
      sequence: i64(0),
      left: i32(0),
      held: i32(0),
      live: [...this.#words((shape) => Number(maskOf(traitsFor(shape))))].map(i64),
      missing: [...this.#words(({ length }) => length)].map(i64),
    }).map((word) => body.variable(word));
    const typesWhere = (test: (type: number) => Expression): Expression =>
      body.keep(union(sets.map((_, type) => test(type).to('i64').shift(type))).to('i32'));
    body.forEachBit(all.without(unit.pointsWith(state, [EMPTY]).words[0]), (point) => {
      const held = body.keep(typesWhere((type) => sets[type].and(point).isSet()).ctz());
      const after = this.wordsOf(this.placed({ ...this.fromWords(words), held }, point));
      words.forEach((word, i) => body.set(word, after[i]));
    });
    const inHand = typesWhere((type) => fieldOf(state.fields, unit.hands[type]));
    const unplaced = typesWhere((type) => sets[type].isZero());
    const summary = {
      ...this.fromWords(words),
      left: body.keep(unplaced.without(inHand)),
      held: body.keep(inHand.or(2 ** sets.length).ctz()),
    };
    return this.trimmed(summary, this.scarceAmong(unplaced.or(inHand)));
  }

  /** An early position has the key of its class. The number of empty points tells the two kinds of key apart. */
  keyOf(summary: Summary): Expression[] {
    const [unit, body, { classes, shapes, keyBits }] = [this.#unit, this.#body, this.#game];
    const { size, types, inPlay } = unit.program;
    const pack = ({ empty, held }: Placing, left: Expression, rest: readonly Expression[]): Expression[] =>
      packed(Math.ceil(keyBits / 64), [
        { value: empty, at: 0, bits: size },
        { value: held.to('i64'), at: size, bits: TYPE_BITS + 1 },
        { value: left.to('i64'), at: size + TYPE_BITS + 1, bits: types.length },
        ...rest.map((value, i) => ({ value, at: keyBits - listBits(shapes) + 64 * i, bits: 64 })),
      ]);
    const key = pack(summary, summary.left, summary.live).map((word) => body.variable(word));
    body.if(summary.empty.popcount().add(classes.mostPieces).ge(inPlay.length), () => {
      const least = classes.least(unit, body, summary);
      pack(least, i32(0), [least.sequence]).forEach((word, i) => body.set(key[i], word));
    });
    return key;
  }
}

interface TraitGame {
  readonly wins: readonly TraitShape[];
  readonly traits: readonly Content[];
  readonly shapes: readonly (readonly number[])[];
  readonly classes: TraitClasses;
  readonly keyBits: number;
}

/** The bits of a key that hold the live traits, or else a sequence. */
function listBits(shapes: readonly unknown[]): number {
  return Math.max(8 * shapes.length, TYPE_BITS * MAX_CLASS_PIECES);
}

/**
 * Notes for each empty point the threats that there would be after a reply on it. The low byte has those that stay whatever
 * is put there, and the next byte those that a piece makes if it has their trait. Returns the end of the notes.
 */
function noteReplies({ body, free }: NodeWriter, summaries: Summaries, after: Summary): Expression {
  const near = (most: number): Expression[] =>
    after.live.map((word, i) => body.keep(word.without(atLeast(after.missing[i], most + 1))));
  const [threats, halfThreats, note] = [near(1), near(2), body.variable(free)];
  body.forEachBit(after.empty, (point) => {
    const through = summaries.through(point);
    const staying = foldBytes(
      body,
      threats.map((word, i) => word.without(through[i])),
    );
    const made = foldBytes(
      body,
      halfThreats.map((word, i) => word.and(through[i])),
    );
    body.store(note, 0, staying.or(made.shift(8)));
    body.set(note, note.add(4));
  });
  return note;
}

function write(node: NodeWriter, game: TraitGame): void {
  const { unit, body, address, free } = node;
  const summaries = new Summaries(unit, body, game);
  const words = upTo(3 + 2 * Math.ceil(game.shapes.length / 8)).map((i) =>
    body.variable(address.load('i64', 8 * i)),
  );
  body.if(node.get('ply').eq(1), () =>
    summaries.wordsOf(summaries.of(unit.load(body, address))).forEach((word, i) => body.set(words[i], word)),
  );
  const summary = summaries.fromWords(words);
  const { empty, left, held } = summary;
  const isOpening = body.keep(held.eq(unit.program.types.length));
  body.if(summaries.threatsIn(summary).and(summaries.traitsOf(held)), () => node.settle(WIN - 1));
  body.if(left.isZero().or(empty.popcount().add(isOpening.to('i64')).le(1)), () => node.settle(0));
  node.bound(2 - WIN, WIN - 3);
  /** The reply is the last move, so any safe gift draws. */
  const isLast = body.keep(
    left
      .popcount()
      .eq(1)
      .or(empty.popcount().add(isOpening.to('i64')).eq(2)),
  );
  node.set(
    'areMovesCheap',
    empty.popcount().le(Math.min(MAX_CHEAP_POINTS, (unit.program.inPlay.length - 1) >> 1)),
  );
  const scarce = summaries.scarceAmong(left);
  const [first, bytes] = [free.add(NOTE_BYTES), 8 * words.length];
  const child = body.variable(first);
  node.list(first.add(empty.popcount().to('i32').mul(left.popcount()).mul(bytes)), 0, (add) => {
    function listGifts(after: Summary): void {
      const safe = body.keep(summaries.typesWithout(summaries.threatsIn(after)).and(left));
      body.if(safe, () => {
        body.if(isLast, () => node.settle(0));
        const live = body.keep(after.live.reduce((sum, word) => sum.add(word.popcount()), i64(0)).to('i32'));
        body.if(live.isZero(), () => node.bound(0, WIN - 3));
        const notesEnd = noteReplies(node, summaries, after);
        summaries.forEachUnlike(after, safe, (gift) => {
          const next = { ...after, held: body.keep(gift.ctz()), left: body.keep(left.xor(gift)) };
          const traits = summaries.traitsOf(next.held);
          const [replies, note] = [body.variable(i32(0)), body.variable(free)];
          body.while(note.lt(notesEnd), () => {
            const both = body.keep(note.load('i32'));
            const threats = both.and(255).or(both.shift(-8).and(traits));
            body.set(replies, replies.add(summaries.typesWithout(threats).and(next.left).popcount()));
            body.set(note, note.add(4));
          });
          body.if(replies.isZero(), () => node.settle(WIN - 3));
          summaries.wordsOf(next).forEach((word, i) => body.store(child, 8 * i, word));
          add(child, summaries.keyOf(next), live.sub(replies.mul(REPLY_COST)), i32(0));
          body.set(child, child.add(bytes));
        });
      });
    }
    body.if(
      isOpening,
      () => listGifts(summary),
      () =>
        body.forEachBit(summaries.unlikePoints(summary), (point) =>
          listGifts(summaries.trimmed(summaries.placed(summary, point), scarce)),
        ),
    );
    body.if(child.eq(first), () => node.settle(2 - WIN));
  });
}

export function byTraits(program: Program): Method | undefined {
  const { size, types } = program;
  const wins = size <= 64 && types.length <= 2 ** TYPE_BITS ? giftGameOf(program) : undefined;
  if (!wins || wins.length === 0) return undefined;
  const [traits, shapes] = [distinct(wins.map((win) => win.trait)), distinct(wins.map((win) => win.shape))];
  if (traits.length > MAX_TRAITS || shapes.length > MAX_SHAPES) return undefined;
  const keyBits = size + TYPE_BITS + 1 + types.length + listBits(shapes);
  const game = { wins, traits, shapes, keyBits, classes: new TraitClasses(program, wins) };
  return {
    symmetricPlies: 0,
    ignoresHistory: true,
    keys: {
      bits: keyBits,
      format: `traits 1 ${game.classes.mostPieces}`,
      of(unit, body, state) {
        const summaries = new Summaries(unit, body, game);
        return summaries.keyOf(summaries.of(state));
      },
    },
    accepts(position) {
      const inHand = position.hands.reduce((sum, count) => sum + count);
      return inHand === 1 || (inHand === 0 && countOn(position, [...types.keys()]) === 0);
    },
    write: (node) => write(node, game),
  };
}
