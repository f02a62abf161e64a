// Piles of seeds as code. Each is a field of the state, so a whole sowing is one addition to each word of fields, from a table
// that has a row for each origin and each number of seeds.
import { upTo } from '../program/geometry.ts';
import { mostSeeds, pilesOf, sownFrom } from '../program/piles.ts';
import type { Sowing } from '../program/program.ts';
import { i32, i64, type Body, type Expression } from '../wasm/emit.ts';
import { bitsFor, maskOf, type Bits } from './bits.ts';
import { added, fieldMask, fieldOf, type Compilation, type Field, type State } from './compilation.ts';

/** Where code about piles is being written. */
interface PilePlace {
  readonly unit: Compilation;
  readonly body: Body;
  readonly state: State;
}

/** The piles that a set may have, each with a word that is 0 unless it does. */
function pilesWithin({ unit }: PilePlace, set: Bits): { counter: number; point: number; isIn: Expression }[] {
  return pilesOf(unit.program.counters)
    .map((pile) => ({ ...pile, isIn: set.and(unit.board.maskOf([pile.point])).any() }))
    .filter(({ isIn }) => isIn.constant !== 0n);
}

function isConstant({ words }: Bits): boolean {
  return words.every(({ constant }) => constant !== undefined);
}

/** The first bit of the field of the pile on a point. Without a pile it is 0, where the side to move lies. */
function placeOfPile({ unit, body }: PilePlace, point: Bits): Expression {
  const places = Array<number>(unit.program.size).fill(0);
  for (const pile of pilesOf(unit.program.counters)) places[pile.point] = unit.counters[pile.counter].at;
  return body.keep(unit.board.numberAt(point, places));
}

function seedsAtPlace({ unit, body, state }: PilePlace, at: Expression): Expression {
  const word = state.fields.reduce((earlier, later, i) => at.ge(64 * i).pick(later, earlier));
  const mask = 2 ** bitsFor(mostSeeds(unit.program.counters)) - 1;
  return body.keep(
    word
      .shiftRight(at.to('i64'))
      .to('i32')
      .and(at.pick(i32(mask), 0)),
  );
}

/** One field can hold all the seeds, so a single product adds up the fields of a word with no carry between them. */
function sumOfPiles({ fields }: State, piles: readonly Field[]): Expression {
  const sums = fields.flatMap((word, i) => {
    const within = piles.filter(({ at }) => at >> 6 === i);
    if (within.length === 0) return [];
    const last = within.at(-1)!;
    const ones = maskOf(upTo((last.at - within[0].at) / last.bits + 1).map((step) => step * last.bits));
    const product = word.and(within.reduce((mask, field) => mask | fieldMask(field), 0n)).mul(ones);
    return [fieldOf(fields.with(i, product), last)];
  });
  return sums.reduce((total, sum) => total.add(sum), i64(0)).to('i32');
}

/** An i32. */
export function seedsOn(place: PilePlace, set: Bits): Expression {
  const { unit, body, state } = place;
  if (isConstant(set))
    return sumOfPiles(
      state,
      pilesWithin(place, set).map(({ counter }) => unit.counters[counter]),
    );
  if (set.isPoint) return seedsAtPlace(place, placeOfPile(place, set));
  const sum = body.variable(i32(0));
  set.forEachPoint(body, (point) => body.set(sum, sum.add(seedsOn(place, point))));
  return sum;
}

export function pilesWith(place: PilePlace, among: Bits, least: number, most: number): Bits {
  const { unit, body, state } = place;
  const isBetween = (seeds: Expression): Expression => seeds.sub(least).le(most - least);
  if (among.isPoint) return among.when(body.keep(isBetween(seedsOn(place, among))), unit.board.none);
  const found = pilesWithin(place, among).map(({ counter, point }) =>
    unit.board
      .constant([point])
      .when(isBetween(fieldOf(state.fields, unit.counters[counter])), unit.board.none),
  );
  return unit.board.union(found).and(among);
}

/** For each origin on the track and each number of seeds, the counters that get a seed. */
function rowsOf({ program }: Compilation, sowing: Sowing): { origin: number; sown: number[] }[] {
  return sowing.track.flatMap((origin) =>
    upTo(mostSeeds(program.counters) + 1).map((seeds) => ({ origin, sown: sownFrom(sowing, origin, seeds) })),
  );
}

function rowAt(place: PilePlace, { track }: Sowing, from: Bits): Expression {
  const { program, board } = place.unit;
  const firstRows = Array<number>(program.size).fill(0);
  for (const { counter, point } of pilesOf(program.counters))
    firstRows[point] = Math.max(0, track.indexOf(counter)) * (mostSeeds(program.counters) + 1);
  return place.body.keep(board.numberAt(from, firstRows).add(seedsOn(place, from)));
}

export function lastSown(place: PilePlace, sowing: Sowing, from: Bits): Bits {
  const { program, board } = place.unit;
  const points = rowsOf(place.unit, sowing).map(({ sown }) =>
    sown.slice(-1).flatMap((counter) => program.counters[counter].point ?? []),
  );
  return board.setAt(points, rowAt(place, sowing, from));
}

export function afterSowing(place: PilePlace, sowing: Sowing, from: Bits): State {
  const { unit, body, state } = place;
  const { counters, fieldWords, tables } = unit;
  const rows = rowsOf(unit, sowing);
  const changes = new BigUint64Array(rows.length * fieldWords);
  rows.forEach(({ origin, sown }, row) => {
    const amounts = counters.map((_, counter) => (counter === origin ? -sown.length : 0));
    for (const counter of sown) amounts[counter]++;
    counters.forEach(({ at }, counter) => {
      changes[row * fieldWords + (at >> 6)] += BigInt(amounts[counter]) << BigInt(at % 64);
    });
  });
  const address = tables.shared(new Uint32Array(changes.buffer));
  const row = body.keep(rowAt(place, sowing, from).mul(8 * fieldWords));
  return { ...state, fields: state.fields.map((word, i) => word.add(row.load('i64', address + 8 * i))) };
}

export function afterHarvest(place: PilePlace, points: Bits, bank: number): State {
  const { unit, body, state } = place;
  const fields = state.fields.map((word) => body.variable(word));
  const total = body.variable(i64(0));
  points.forEachPoint(body, (point) => {
    const at = placeOfPile(place, point);
    const seeds = seedsAtPlace(place, at).to('i64');
    body.set(total, total.add(seeds));
    fields.forEach((word, i) =>
      body.set(
        word,
        word.sub(
          at
            .shift(-6)
            .eq(i)
            .pick(seeds.shift(at.to('i64')), 0),
        ),
      ),
    );
  });
  return added({ ...state, fields }, unit.counters[bank], total);
}
