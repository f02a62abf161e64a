// A table of the positions with few seeds, for a game whose whole state is its piles. A search looks each of them up in
// place of searching it, which spares Kalah more than half of its nodes.
//
// With s(i) the seeds in the first i + 1 piles, the *rank* of a position is the sum of the binomials C(s(i) + i, i + 1). So all
// those with fewer than n seeds come first, and the table can grow a seed at a time. Each pile is followed by its counterpart,
// so that handing the turn over changes the rank little. Where the colours are not alike, each rank has a byte for either side.
import { fieldOf, withField, type Compilation, type State } from '../../compile/compilation.ts';
import { allTurns, writeGoalChecks } from '../../compile/play.ts';
import { finalGain, forEachNextSide, leadIn } from '../../compile/scores.ts';
import type { Player } from '../../core/value.ts';
import {
  ENDING_BIAS,
  Endings,
  Pile,
  UNBOUNDED,
  type Exports,
} from '../../generated/search-margins-layout.ts';
import { mostToGain } from '../../program/facts/score-bound.ts';
import { upTo } from '../../program/geometry.ts';
import { pilesOf } from '../../program/piles.ts';
import { binomial } from '../../spaces/tokens/families.ts';
import { i32, i64, type Body, type Expression } from '../../wasm/emit.ts';
import type { Kernel } from '../../wasm/kernel.ts';
import { packStructs, type Struct } from '../../wasm/struct.ts';

/** With more, a value might not fit in a byte. */
const MAX_SEEDS = 63;
/** Of the seeds in the position that is asked about. With more, building the table takes longer than it saves. */
const SHARE_OF_SEEDS = 0.34;
/** The table may have so many positions for each node that has been searched, so a quick answer does not wait for it. */
const POSITIONS_PER_NODE = 16;
/** So many positions take about as long as a node. */
const POSITIONS_PER_STEP = 3;

/** The counters of the piles in the order of the index. There is none if the game can have no such table. */
function orderOfPiles({ program, isUsed }: Compilation): number[] {
  const piles = pilesOf(program.counters).map(({ counter }) => counter);
  const isPlain =
    !isUsed.includes(true) && piles.length + program.scoring!.banks.length === program.counters.length;
  if (!isPlain || !mostToGain(program)) return [];
  return [...new Set(piles.flatMap((pile) => [pile, program.counters[pile].counterpart]))];
}

const sidesOf = ({ index }: Compilation): number => (index.colourSwap ? 1 : 2);

/** The offset in the table of a state that has few enough seeds. Undefined if there is no table. */
export function placeInEndings(
  unit: Compilation,
  body: Body,
  side: Player,
  { fields }: State,
): Expression | undefined {
  const order = orderOfPiles(unit);
  if (order.length === 0) return undefined;
  const sides = sidesOf(unit);
  const most = unit.program.counters[order[0]].most;
  let [quadrupled, offset] = [i32(0), i32(sides === 2 ? side : 0)];
  order.forEach((pile, i) => {
    const seen = sides === 1 && side === 1 ? unit.program.counters[pile].counterpart : pile;
    const terms = Uint32Array.from(upTo(most + 1), (seeds) => sides * binomial(seeds + i, i + 1));
    quadrupled = body.keep(quadrupled.add(fieldOf(fields, unit.counters[seen]).to('i32').shift(2)));
    offset = offset.add(quadrupled.load('i32', unit.tables.shared(terms)));
  });
  return offset;
}

/** `settle` works out the value of a state in which nothing is banked, writes it to its place and returns that byte. */
export function writeSettling(unit: Compilation): void {
  const { writer, stateBytes } = unit;
  const write = (
    body: Body,
    state: Expression,
    place: Expression,
    free: Expression,
    values: Expression,
  ): void =>
    unit.forEachSide(body, state, (side) => {
      const [end, best] = [free, i32(-UNBOUNDED)].map((value) => body.variable(value));
      body.if(writeGoalChecks(unit, body, side, unit.load(body, state), free).isZero(), () =>
        body.set(end, allTurns(unit, side)(state, free)),
      );
      body.if(end.eq(free), () => body.set(best, finalGain(unit, side)(state, free)));
      unit.forEachState(body, free, end, (address) => {
        const child = unit.load(body, address);
        forEachNextSide(unit, body, address, side, (next, again) => {
          const reached = body.keep(values.add(placeInEndings(unit, body, next, child)!));
          const byte = body.variable(reached.loadByte());
          body.if(byte.isZero(), () => {
            const banks = unit.program.scoring!.banks.map((bank) => unit.counters[bank]);
            unit.store(
              body,
              end,
              banks.reduce((cleared, bank) => withField(cleared, bank, i64(0)), child),
            );
            const settle = writer.function('settle', Array<'i32'>(4).fill('i32'), write);
            body.set(byte, settle(end, reached, end.add(stateBytes), values));
          });
          const value = byte.sub(ENDING_BIAS);
          const worth = body.keep(leadIn(unit, child, side).add(again.pick(value, i32(0).sub(value))));
          body.set(best, best.signedLt(worth).pick(worth, best));
        });
      });
      body.storeByte(place, best.add(ENDING_BIAS));
      body.return(best.add(ENDING_BIAS));
    });
  writer.export('settle', 4, orderOfPiles(unit).length > 0 ? write : (body) => body.trap());
}

/** The table in the memory of a search. */
export class EndingTable {
  readonly bytes: number;
  readonly #kernel: Kernel<Exports>;
  readonly #unit: Compilation;
  readonly #struct: Struct<typeof Endings>;
  readonly #piles: number;
  /** A position with the rank `#settled`. */
  readonly #state: number;
  /** The table has room for the positions with fewer seeds than this. */
  readonly #room: number;
  #wanted = 0;
  #settled = 0;

  /** It takes no more than so many bytes. */
  constructor(kernel: Kernel<Exports>, unit: Compilation, bytes: number) {
    const order = orderOfPiles(unit);
    const seeds =
      order.length === 0 ? 0 : Math.min(MAX_SEEDS, SHARE_OF_SEEDS * unit.program.counters[order[0]].most);
    this.#kernel = kernel;
    this.#unit = unit;
    this.#piles = order.length;
    this.#room = upTo(Math.floor(seeds) + 2).findLast(
      (some) => sidesOf(unit) * this.#countBelow(some) <= bytes,
    )!;
    this.bytes = sidesOf(unit) * this.#countBelow(this.#room);
    this.#state = kernel.upload(new Uint8Array(unit.stateBytes));
    const piles = order.map((pile) => {
      const { at } = unit.counters[pile];
      return { unit: 1n << BigInt(at % 64), word: unit.stateBytes - 8 - 8 * (at >> 6), seeds: 0 };
    });
    this.#struct = kernel.allocateStruct(Endings);
    this.#struct.set({
      piles: kernel.upload(packStructs(Pile, [...piles, { unit: 0n, word: 0, seeds: MAX_SEEDS + 2 }])),
      values: kernel.allocate(this.bytes),
    });
  }

  get address(): number {
    return this.#struct.address;
  }

  #countBelow(seeds: number): number {
    return this.#piles === 0 ? 0 : binomial(seeds - 1 + this.#piles, this.#piles);
  }

  /** For a question about a position with so many seeds. */
  expect(seeds: number): void {
    this.#wanted = this.#piles === 0 ? 0 : Math.min(this.#room, Math.floor(SHARE_OF_SEEDS * seeds) + 1);
  }

  /** Does about as much work as so many nodes take. False if the table is large enough for the nodes that have been searched. */
  grow(search: number, searched: number, nodes: number): boolean {
    const seeds = this.#struct.get('seeds');
    const layerEnd = this.#countBelow(seeds + 1);
    if (seeds >= this.#wanted || layerEnd > POSITIONS_PER_NODE * searched) return false;
    const end = Math.min(layerEnd, this.#settled + POSITIONS_PER_STEP * nodes);
    const side = this.#state + this.#unit.stateBytes - 8;
    this.#kernel.exports.fillEndings(search, this.#state, side, sidesOf(this.#unit), this.#settled, end);
    this.#settled = end;
    if (end === layerEnd) this.#struct.set({ seeds: seeds + 1 });
    return true;
  }
}
