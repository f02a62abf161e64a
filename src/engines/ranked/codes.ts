// What the byte of a position means while its tier is solved, and the order of the rounds that decide it.
//
//     0      1      2 … lastCounter          then                                then
//     hole   draw   moves left to refute     the values of exits and endings,    other values, as they turn up
//                                            in the order of their rounds
//
// A position with an exit has that exit's code from the start. If its round comes and it is no sooner won, a win is
// final, and a loss is final unless a move is left: it then becomes a counter. Whatever is undecided at the end is a
// draw, so the codes are the tier's symbols as they stand.
import { DRAW, makeValue, type Outcome, type Value } from '../../core/value.ts';
import { LAST_SYMBOL, type ExitScale } from '../exit-scale.ts';

const [HOLE, DRAWN] = [0, 1];

/** Rounds take the wins and then the losses of each distance. */
function placeOf({ value, plies }: Value): number {
  return 2 * plies! + Number(value === 'loss');
}

export interface Round {
  /** Its place among all the stages of the tier. */
  readonly number: number;
  /** 0 or 1. Wins and losses alternate along a chain, and each chain has its frontier. */
  readonly chain: number;
  /** The number of the round whose frontier it follows, if that has any position. */
  readonly source: number | undefined;
  readonly code: number;
  readonly isPending: boolean;
  readonly refutes: boolean;
  readonly changes: Uint8Array;
}

export class Codes {
  readonly palette: (Value | undefined)[];
  /** 0 in a tier without cycles. */
  readonly lastCounter: number;
  /** For each symbol of an exit, and for a stuck position as symbol 0. */
  readonly ofExits: Uint8Array;
  /** By place. */
  readonly #pending: Map<number, number>;
  readonly #later = new Map<number, number>();
  readonly #longest: number;

  /** `mostMoves` is 0 in a tier without cycles. Distances from `longest` on share their codes, and no exit has one. */
  constructor(scale: ExitScale, stuck: Outcome, mostMoves: number, longest = Infinity) {
    this.#longest = longest;
    this.lastCounter = mostMoves === 0 ? 0 : DRAWN + mostMoves;
    const decided = scale.palette.filter(
      (value): value is Value => value !== undefined && value.plies !== null,
    );
    decided.sort((a, b) => placeOf(a) - placeOf(b));
    this.palette = [undefined, ...Array<Value>(1 + mostMoves).fill(DRAW)];
    this.#pending = new Map(decided.map((value) => [placeOf(value), this.palette.push(value) - 1]));
    this.ofExits = Uint8Array.from(scale.palette, (value) => this.#codeOf(value ?? makeValue(stuck, 0)));
  }

  get fitInBytes(): boolean {
    return this.palette.length - 1 <= LAST_SYMBOL;
  }

  #codeOf(value: Value): number {
    return value.plies === null ? DRAWN : this.#pending.get(placeOf(value))!;
  }

  ofEnding(verdict: Outcome | 'impossible'): number {
    return verdict === 'impossible' ? HOLE : this.#codeOf(makeValue(verdict, 0));
  }

  #changes(value: Value, code: number): Uint8Array {
    return Uint8Array.from(this.palette, (held, before) => {
      if (value.value === 'win')
        return held && (held.plies === null || placeOf(held) > placeOf(value)) ? code : before;
      return before <= DRAWN || before > this.lastCounter ? before : before === DRAWN + 1 ? code : before - 1;
    });
  }

  #laterCode({ value, plies }: Value): number {
    const held = makeValue(value, Math.min(plies!, this.#longest));
    if (!this.#later.has(placeOf(held))) this.#later.set(placeOf(held), this.palette.push(held) - 1);
    return this.#later.get(placeOf(held))!;
  }

  /** The rounds after the one with this number. Is told how many positions each decided. Returns false if the codes run out. */
  *rounds(opening: number): Generator<Round, boolean, number> {
    const sources: (number | undefined)[] = [undefined, undefined];
    const lastPending = this.lastCounter === 0 ? -1 : Math.max(...this.#pending.keys());
    for (let place = 0, number = opening + 1; place <= lastPending || sources.some(Boolean); place++) {
      const value = makeValue(place % 2 === 0 ? 'win' : 'loss', place >> 1);
      const chain = (value.plies! + place + 1) % 2;
      const [isPending, source] = [this.#pending.has(place), sources[chain]];
      if (!isPending && source === undefined) continue;
      const code = this.#pending.get(place) ?? this.#laterCode(value);
      if (!this.fitInBytes) return false;
      const refutes = value.value === 'loss' && value.plies! > 0;
      const count = yield {
        number,
        chain,
        source,
        code,
        isPending,
        refutes,
        changes: this.#changes(value, code),
      };
      sources[chain] = count > 0 ? number : undefined;
      number++;
    }
    return true;
  }
}
