// The one form that a tier's values have in a file and in a digest, whichever engine delivered them.
import { allocateSymbols, type Symbols, type TierValues } from '../core/space.ts';
import type { FractionTick } from '../core/store.ts';
import { DRAW, type Grundy, type Value } from '../core/value.ts';

const LETTERS = { draw: 'D', loss: 'L', win: 'W' };
const WORD = /^(?:D|([LW])(\d+))(?:g(\d+)|i((?:\d+,)*\d+|))?(?:c(\d+))?$/;

/** "W13" is a win in 13 plies. "L4g0c2" has a Grundy value and a counter, and "Di0,1" an infinite Grundy value. */
function wordOf({ value, plies, grundy, counter }: Value): string {
  const grundyText =
    typeof grundy === 'object' ? `i${grundy.infinite.toSorted((a, b) => a - b).join(',')}` : `g${grundy}`;
  return `${LETTERS[value]}${plies ?? ''}${grundy === undefined ? '' : grundyText}${counter === undefined ? '' : `c${counter}`}`;
}

/** Undefined if the word stands for no value. */
export function valueOfWord(word: string): Value | undefined {
  const match = WORD.exec(word);
  if (!match) return undefined;
  const [, letter, plies, finite, infinite, counter] = match as (string | undefined)[];
  const plain: Value = letter ? { value: letter === 'W' ? 'win' : 'loss', plies: Number(plies) } : DRAW;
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

function translate(from: Symbols, to: Symbols, symbolOf: Symbols): void {
  for (let index = 0; index < from.length; index++) to[index] = symbolOf[from[index]];
}

/** A loop over this many symbols is soon over, and so is soon replaced by optimised code. */
const SYMBOLS_PER_CALL = 2 ** 15;
const SYMBOLS_PER_TICK = 2 ** 24;

export interface CanonicalValues {
  /** The values that occur, each once, shorter words first and then in ASCII order. Symbol 0 has no word. */
  readonly words: readonly string[];
  /** The symbols of a range of indexes, as bytes. */
  bytesOf(begin: number, end: number): Uint8Array;
}

/** Translates a range at a time, since a second copy of a large tier might not fit in memory. */
export async function canonicalValues(
  { palette, symbols }: TierValues,
  tick?: FractionTick,
): Promise<CanonicalValues> {
  const used = new Uint8Array(palette.length);
  for (let at = 0; at < symbols.length; at += SYMBOLS_PER_CALL) {
    if (at > 0 && at % SYMBOLS_PER_TICK === 0) await tick?.(0);
    markUsed(symbols.subarray(at, at + SYMBOLS_PER_CALL), used);
  }
  const wordAt = Array.from(palette, (value, symbol) => (value && used[symbol] ? wordOf(value) : ''));
  const words = [...new Set(['', ...wordAt])].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const places = new Map(words.map((word, place) => [word, place]));
  const symbolOf = allocateSymbols(words.length, palette.length);
  wordAt.forEach((word, symbol) => (symbolOf[symbol] = places.get(word)!));
  return {
    words: words.slice(1),
    bytesOf(begin, end) {
      const from = symbols.subarray(begin, end);
      const to = allocateSymbols(words.length, from.length);
      translate(from, to, symbolOf);
      return new Uint8Array(to.buffer);
    },
  };
}
