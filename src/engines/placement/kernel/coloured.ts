// Tiers in which each token has an owner. The points of an occupied set are numbered as *places*, and a
// *colouring* has a bit for each place at which the mover stands:
//
//   . O X      occupied   0 0 1 0 1 0 1 1 0   (point 0 on the right)
//   . X .      colouring      0   1   1 0     for X, who is to move
//   O . .
//
// A drop carries every colouring of one occupied set to a colouring of another, by one permutation of places.
import { OPEN, endings } from './endings';
import { Destination, REACHED, byHalves, nextSet, wordAt } from './layout';

@unmanaged
export class ColouredTier {
  places: u32;
  /** A run of colourings in the order of the index, and three more to fill a vector. */
  colourings: usize;
  count: usize;
  /** The first test, or 0. */
  tests: usize;
  stuck: u32;
  destination: Destination;
  /** How many colourings each of the destination's classes has. */
  destinationCount: usize;
  /** For each symmetry, 32 bytes: the image of each point. */
  permutations: usize;
}

/** Lists the colourings from a first one on, and returns the one after them. */
export function listColourings(target: usize, count: usize, colouring: u32): u32 {
  for (let i: usize = 0; i < count; i++, colouring = nextSet(colouring))
    store<u32>(target + 4 * i, colouring);
  return colouring;
}

/** Doubles a table of the images of all masks of some places, by the image of one more place. */
// @inline
function addPlace(table: usize, place: u32, image: u32): void {
  const bytes = (<usize>4) << place;
  for (let at = table; at < table + bytes; at += 4) store<u32>(at + bytes, load<u32>(at) | image);
}

/** Fills the two tables that carry each place to its point's image: to that point, or to its place `among` some. */
function mapPlaces(
  occupied: u32,
  permutation: usize,
  among: u32,
  lowBits: u32,
  low: usize,
  high: usize,
): void {
  store<u32>(low, 0);
  store<u32>(high, 0);
  for (let place: u32 = 0; occupied !== 0; place++, occupied &= occupied - 1) {
    const point = <u32>load<u8>(permutation + ctz(occupied));
    const image: u32 = 1 << popcnt(among & ((1 << point) - 1));
    if (place < lowBits) addPlace(low, place, image);
    else addPlace(high, place - lowBits, image);
  }
}

/** Raises the value of each colouring to that of one drop. `row` has the symbols of the class to which it leads. */
function raiseByDrop(tier: ColouredTier, row: usize, low: usize, high: usize, symbols: usize): void {
  const lowBits = tier.places / 2;
  const everyPlace: u32 = (1 << tier.places) - 1;
  const colourings = tier.colourings;
  const translation = tier.destination.translation;
  const ranking = tier.destination.ranking;
  const rankBits = ranking.lowBits;
  const lowRanks = ranking.low;
  const highRanks = ranking.high;
  for (let i: usize = 0, count = tier.count; i < count; i++) {
    // The opponent is the next to move, so its places are the next colouring.
    const reply = byHalves(wordAt(colourings, i) ^ everyPlace, lowBits, low, high);
    const value = load<u8>(translation + load<u8>(row + byHalves(reply, rankBits, lowRanks, highRanks)));
    store<u8>(symbols + i, max<u32>(value, load<u8>(symbols + i)));
  }
}

/** Overwrites the symbols of the positions that are over or impossible. The tables carry places to points. */
function markEndings(tier: ColouredTier, occupied: u32, low: usize, high: usize, symbols: usize): void {
  const lowBits = tier.places / 2;
  for (let i: usize = 0; i < tier.count; i += 4) {
    const at = tier.colourings + 4 * i;
    const mover = i32x4(
      byHalves(wordAt(at, 0), lowBits, low, high),
      byHalves(wordAt(at, 1), lowBits, low, high),
      byHalves(wordAt(at, 2), lowBits, low, high),
      byHalves(wordAt(at, 3), lowBits, low, high),
    );
    const words = endings(tier.tests, mover, v128.xor(mover, i32x4.splat(occupied)));
    const bytes = v128.shuffle<u8>(words, words, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    const isOpen = i8x16.eq(bytes, i8x16.splat(<i8>OPEN));
    v128.store32_lane(symbols + i, v128.bitselect(v128.load32_zero(symbols + i), bytes, isOpen), 0);
  }
}

/**
 * Solves the listed classes, each into a row of `stride` bytes. A class is listed as its occupied set and the
 * address of its drops, which end where those of the next class begin. A drop is three words: the class that it
 * reaches, that class's occupied set, and the symmetry that leads there. The classes are dealt out to `jobs` jobs,
 * each of which has `tableBytes` for each of two tables. Where the drops come in several lists, the first `opens` the rows
 * and the last `closes` them.
 */
export function solveColourings(
  begin: usize,
  end: usize,
  tier: ColouredTier,
  list: usize,
  classes: usize,
  jobs: usize,
  tables: usize,
  tableBytes: usize,
  rows: usize,
  stride: usize,
  opens: bool,
  closes: bool,
): void {
  const lowBits = tier.places / 2;
  const low = tables + 2 * begin * tableBytes;
  const high = low + tableBytes;
  for (let i = (begin * classes) / jobs; i < (end * classes) / jobs; i++) {
    const occupied = wordAt(list, 2 * i);
    const symbols = rows + i * stride;
    if (opens) memory.fill(symbols, <u8>tier.stuck, tier.count);
    for (let drop = <usize>wordAt(list, 2 * i + 1); drop < wordAt(list, 2 * i + 3); drop += 12) {
      mapPlaces(occupied, tier.permutations + 32 * wordAt(drop, 2), wordAt(drop, 1), lowBits, low, high);
      raiseByDrop(
        tier,
        tier.destination.symbols + wordAt(drop, 0) * tier.destinationCount,
        low,
        high,
        symbols,
      );
    }
    if (tier.tests === 0 || !closes) continue;
    mapPlaces(occupied, tier.permutations, ~0, lowBits, low, high);
    markEndings(tier, occupied, low, high, symbols);
  }
}

/** Marks what one drop reaches in `row`, from the colourings whose symbol is `REACHED`. */
function reachByDrop(tier: ColouredTier, row: usize, low: usize, high: usize, symbols: usize): void {
  const lowBits = tier.places / 2;
  const everyPlace: u32 = (1 << tier.places) - 1;
  const ranking = tier.destination.ranking;
  for (let i: usize = 0, count = tier.count; i < count; i++) {
    if (load<u8>(symbols + i) !== REACHED) continue;
    const reply = byHalves(wordAt(tier.colourings, i) ^ everyPlace, lowBits, low, high);
    store<u8>(row + byHalves(reply, ranking.lowBits, ranking.low, ranking.high), REACHED);
  }
}

/**
 * Follows drops forwards, from the listed classes to the destination. `rows` has their marks, which are overwritten, and
 * `tables` has `tableBytes` for each of two tables. It is for one thread.
 */
export function reachColourings(
  begin: usize,
  end: usize,
  tier: ColouredTier,
  list: usize,
  tables: usize,
  tableBytes: usize,
  rows: usize,
): void {
  const lowBits = tier.places / 2;
  const high = tables + tableBytes;
  for (let i = begin; i < end; i++) {
    const occupied = wordAt(list, 2 * i);
    const symbols = rows + i * tier.count;
    // Endings are marked four at a time, which would spoil the beginning of the next row.
    const beyond = load<u32>(symbols + tier.count);
    mapPlaces(occupied, tier.permutations, ~0, lowBits, tables, high);
    markEndings(tier, occupied, tables, high, symbols);
    store<u32>(symbols + tier.count, beyond);
    for (let drop = <usize>wordAt(list, 2 * i + 1); drop < wordAt(list, 2 * i + 3); drop += 12) {
      mapPlaces(occupied, tier.permutations + 32 * wordAt(drop, 2), wordAt(drop, 1), lowBits, tables, high);
      reachByDrop(
        tier,
        tier.destination.symbols + wordAt(drop, 0) * tier.destinationCount,
        tables,
        high,
        symbols,
      );
    }
  }
}
