// The one form that a tier's values have in a file and in a digest, whichever engine delivered them.
import { allocateSymbols, rangesOf, type Symbols, type TierReader } from '../core/space.ts';
import type { FractionTick } from '../core/store.ts';
import { DRAW, marginValue, type Grundy, type Value } from '../core/value.ts';

const LETTERS = { draw: 'D', loss: 'L', win: 'W' };
const MARGIN_WORD = /^M(-?\d+)(?:s(\d+))?$/;
const WORD = /^(?:D|([LW])(\d+))(?:g(\d+)|i((?:\d+,)*\d+|))?(?:c(\d+))?(?:p(\d+),(\d+))?$/;

/**
 * "W13" is a win in 13 plies. "L4g0c2" has a Grundy value and a counter, and "Di0,1" an infinite Grundy value. "W1p9,3" has a
 * plan. "M-3s2" is a margin with its plies to the next score.
 */
function wordOf({ value, plies, margin, pliesToScore, grundy, counter, plan }: Value): string {
  if (margin !== undefined) return `M${margin}${pliesToScore ? `s${pliesToScore}` : ''}`;
  const grundyText =
    typeof grundy === 'object' ? `i${grundy.infinite.toSorted((a, b) => a - b).join(',')}` : `g${grundy}`;
  return `${LETTERS[value]}${plies ?? ''}${grundy === undefined ? '' : grundyText}${counter === undefined ? '' : `c${counter}`}${plan ? `p${plan.plies},${plan.quiet}` : ''}`;
}

/** Undefined if the word stands for no value. */
export function valueOfWord(word: string): Value | undefined {
  const scored = MARGIN_WORD.exec(word);
  if (scored) return marginValue(Number(scored[1]), Number(scored[2] ?? 0));
  const match = WORD.exec(word);
  if (!match) return undefined;
  const [, letter, plies, finite, infinite, counter, planned, quiet] = match as (string | undefined)[];
  const plain: Value = letter ? { value: letter === 'W' ? 'win' : 'loss', plies: Number(plies) } : DRAW;
  if (planned) return { ...plain, plan: { plies: Number(planned), quiet: Number(quiet) } };
  if (finite === undefined && infinite === undefined && counter === undefined) return plain;
  const grundy: Grundy | undefined =
    infinite === undefined ? Number(finite) : { infinite: infinite.split(',').filter(Boolean).map(Number) };
  return {
    ...plain,
    ...((finite ?? infinite) !== undefined && { grundy }),
    ...(counter !== undefined && { counter: Number(counter) }),
  };
}

function markUsed(symbols: Symbols, used: Uint8Array): void {
  for (let index = 0; index < symbols.length; index++) used[symbols[index]] = 1;
}

/** The same for pairs of bytes. */
function markPairs(words: Int32Array, used: Uint8Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    // Testing before writing is faster, since nearly every pair is marked already.
    if ((used[word & 0xffff] & used[word >>> 16]) === 0) used[word & 0xffff] = used[word >>> 16] = 1;
  }
}

function translate(from: Symbols, to: Symbols, symbolOf: Symbols): void {
  for (let index = 0; index < from.length; index++) to[index] = symbolOf[from[index]];
}

/** The same for bytes, four at a time. `pairs` translates two. */
function translateWords(from: Int32Array, to: Int32Array, pairs: Uint16Array): void {
  for (let at = 0; at < from.length; at++) to[at] = pairs[from[at] & 0xffff] | (pairs[from[at] >>> 16] << 16);
}

function wordsOf({ buffer, byteOffset, byteLength }: Symbols): Int32Array | undefined {
  return (byteOffset | byteLength) % 4 === 0 ? new Int32Array(buffer, byteOffset, byteLength / 4) : undefined;
}

/** From this many symbols on, translating two bytes at a time saves more than building the table of pairs costs. */
const SIZE_WORTH_PAIRS = 2 ** 20;
/** Loops run over this many symbols at a time. A short call returns soon, so V8 can switch to optimised code early. */
const SYMBOLS_PER_CALL = 2 ** 15;

export interface CanonicalValues {
  /** The values that occur, each once, shorter words first and then in ASCII order. Symbol 0 has no word. */
  readonly words: readonly string[];
  /** Writes some of the tier's symbols in that order. */
  translate(from: Symbols, to: Symbols): void;
}

/** Translates a range at a time, since a second copy of a large tier might not fit in memory. */
export async function canonicalValues(reader: TierReader, tick?: FractionTick): Promise<CanonicalValues> {
  const { palette } = reader;
  const takesPairs = palette.length <= 256 && reader.size >= SIZE_WORTH_PAIRS;
  const [used, usedPairs] = [new Uint8Array(palette.length), new Uint8Array(takesPairs ? 2 ** 16 : 0)];
  for await (const [begin, symbols] of rangesOf(reader)) {
    if (begin > 0) await tick?.(0);
    for (let at = 0; at < symbols.length; at += SYMBOLS_PER_CALL) {
      const some = symbols.subarray(at, at + SYMBOLS_PER_CALL);
      const words = takesPairs && wordsOf(some);
      if (words) markPairs(words, usedPairs);
      else markUsed(some, used);
    }
  }
  usedPairs.forEach((isUsed, pair) => isUsed && (used[pair & 255] = used[pair >> 8] = 1));
  const wordAt = Array.from(palette, (value, symbol) => (value && used[symbol] ? wordOf(value) : ''));
  const words = [...new Set(['', ...wordAt])].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const places = new Map(words.map((word, place) => [word, place]));
  const symbolOf = allocateSymbols(words.length, palette.length);
  wordAt.forEach((word, symbol) => (symbolOf[symbol] = places.get(word)!));
  const pairs = takesPairs
    ? new Uint16Array(2 ** 16).map((_, pair) => symbolOf[pair & 255] | (symbolOf[pair >> 8] << 8))
    : undefined;
  return {
    words: words.slice(1),
    translate(from, to) {
      const [source, target] = [wordsOf(from), wordsOf(to)];
      if (pairs && source && target) translateWords(source, target, pairs);
      else translate(from, to, symbolOf);
    },
  };
}
