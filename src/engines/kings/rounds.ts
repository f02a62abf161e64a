// The order in which a batch is decided, and what its symbols mean. Round 2n finds the losses in n plies, and round
// 2n + 1 the wins.
import { DRAW, makeValue, type Value } from '../../core/value.ts';
import { DECIDED, MAX_PLIES, exitByteOf } from './layout.ts';

export interface RoundSchedule {
  /** The symbol of the positions that a round decides. Undefined for a round that can decide none. */
  symbolOf(round: number): number | undefined;
  /** The symbol under which exits wait for a round, or 0 if none can. */
  dueAt(round: number): number;
  /** The last round for which exits can wait. */
  readonly lastDue: number;
  /** The last round that the kernel takes. */
  readonly lastRound: number;
  /** The kernel's bytes count up to this, and then begin again from `DECIDED`. */
  readonly lastByte: number;
  /** Whether a loss can take an odd number of plies. */
  readonly hasOddLosses: boolean;
  readonly exitByteOf: (reached: Value | undefined) => number;
  /** The values of the symbols up to this one. */
  paletteUpTo(symbol: number): (Value | undefined)[];
}

function paletteOf(symbol: number, valueAt: (place: number) => Value): (Value | undefined)[] {
  return [undefined, DRAW, ...Array.from({ length: symbol + 1 - DECIDED }, (_, place) => valueAt(place))];
}

/** A mate ends on the winner's move, so wins are odd and losses even. */
const mateSymbol = (round: number): number | undefined =>
  (round >> 1) % 2 === round % 2 ? DECIDED + (round >> 1) : undefined;

export const TO_MATE: RoundSchedule = {
  symbolOf: mateSymbol,
  dueAt: (round) => (round >> 1 <= MAX_PLIES ? (mateSymbol(round) ?? 0) : 0),
  lastDue: 2 * MAX_PLIES + 1,
  lastRound: 2 * MAX_PLIES + 1,
  lastByte: DECIDED + MAX_PLIES,
  hasOddLosses: false,
  exitByteOf,
  paletteUpTo: (symbol) => paletteOf(symbol, (plies) => makeValue(plies % 2 === 1 ? 'win' : 'loss', plies)),
};

/** For a batch without symbols, whose exits wait in lists under their symbols. */
export const TO_ANY_MATE: RoundSchedule = {
  ...TO_MATE,
  dueAt: (round) => mateSymbol(round) ?? 0,
  lastDue: Infinity,
  lastRound: Infinity,
};

/** Some of the values that exits can reach, which are few enough for a byte to rank. */
export interface Band {
  readonly exitByteOf: RoundSchedule['exitByteOf'];
  /** What `dueAt` calls the exits to which the kernel gives a symbol, or 0 if they belong to another band. */
  dueOf(symbol: number): number;
}

/** The distances that one band tells apart. The number is even, so that wins stay odd when a band is shifted to 0. */
const BAND_PLIES = 248;
/** Below a band, one win and one loss stand for all that are shorter. Above it, two more stand for all that are longer. */
const BAND_MARGIN = 2;

/** Bands for the values up to so many plies. Each keeps the order of all values, so a position's best exit is in just one. */
export function bandsOf(schedule: RoundSchedule, longest: number): Band[] {
  if (schedule !== TO_ANY_MATE) return [{ exitByteOf: schedule.exitByteOf, dueOf: (symbol) => symbol }];
  return Array.from({ length: Math.floor(longest / BAND_PLIES) + 1 }, (_, number) => {
    const shift = number * BAND_PLIES - BAND_MARGIN;
    const squeeze = (plies: number): number =>
      Math.max(plies % 2, Math.min(plies - shift, BAND_MARGIN + BAND_PLIES + (plies % 2)));
    return {
      exitByteOf: (reached) =>
        exitByteOf(
          reached && reached.plies !== null ? { ...reached, plies: squeeze(reached.plies) } : reached,
        ),
      dueOf(symbol) {
        const reached = symbol - DECIDED - 1 - BAND_MARGIN;
        return reached >= 0 && reached < BAND_PLIES ? symbol + shift : 0;
      },
    };
  });
}

/**
 * Every exit resets the clock, so it takes effect at the first ply, or just beyond the limit if what follows is cursed. These
 * four kinds wait under the last four symbols.
 */
const FIRST_WAITING = 252;

/** Distances to a capture, a pawn move or mate, with all beyond `limit` alike. */
export function toReset(limit: number): RoundSchedule {
  const dueRounds = [2, 3, 2 * limit + 2, 2 * limit + 3];
  return {
    symbolOf: (round) => DECIDED + 2 * Math.min(round >> 1, limit + 1) + (round % 2),
    dueAt: (round) => (dueRounds.includes(round) ? FIRST_WAITING + dueRounds.indexOf(round) : 0),
    lastDue: dueRounds[3],
    lastRound: Infinity,
    lastByte: FIRST_WAITING - 1,
    hasOddLosses: true,
    exitByteOf(reached) {
      if (!reached || reached.plies === null) return exitByteOf(reached);
      // The kernel knows only mates, so it is given the mate whose exit would wait under the wanted symbol.
      const symbol = FIRST_WAITING + (reached.plies > limit ? 2 : 0) + (reached.value === 'loss' ? 1 : 0);
      return exitByteOf({ value: reached.value, plies: symbol - DECIDED - 1 });
    },
    paletteUpTo: (symbol) =>
      paletteOf(symbol, (round) => makeValue(round % 2 === 1 ? 'win' : 'loss', round >> 1)),
  };
}

/** What a round did to one side's nodes. */
export interface Tally {
  readonly changed: boolean;
  /** Whether any has exits still to come. */
  readonly waiting: boolean;
}

/** Runs each round that can decide anything, for each side, until none can. */
export async function followSchedule(
  schedule: RoundSchedule,
  advance: (round: number, side: number) => Promise<Tally>,
): Promise<void> {
  const changed: boolean[][] = [];
  const waiting = [true, true];
  let lastChange = 0;
  for (let round = 0; round <= schedule.lastRound; round++) {
    if (round > lastChange + 3 && (round > schedule.lastDue || !waiting.includes(true))) return;
    changed[round] = [false, false];
    if (schedule.symbolOf(round) === undefined) continue;
    // Wins follow the losses of the ply before, and losses its wins.
    const source = changed[round - (round % 2 === 1 ? 3 : 1)] as boolean[] | undefined;
    for (const side of [0, 1]) {
      if (round > 0 && !source?.[1 - side] && !(waiting[side] && schedule.dueAt(round) !== 0)) continue;
      const tally = await advance(round, side);
      changed[round][side] = tally.changed;
      waiting[side] = tally.waiting;
      if (tally.changed) lastChange = round;
    }
  }
}
