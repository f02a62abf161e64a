// What the byte of a position means while its tier is solved, and the order of the rounds that decide it.
//
//     0      1      2 … lastCounter          then                                then
//     hole   draw   moves left to refute     the values of exits and endings,    other values, as they turn up
//                                            in the order of their rounds
//
// A position with an exit starts with the symbol of that exit's value, and waits for that value's round unless it is won sooner.
// In that round a win becomes final. So does a loss, unless the position still has moves, in which case it becomes a counter.
// Whatever is undecided at the end is a draw, so the bytes need no translating to become the result.
import { DRAW, makeValue, type Outcome, type Value } from '../../core/value.ts';
import { LAST_SYMBOL, type ExitScale } from '../exit-scale.ts';

const [HOLE, DRAWN] = [0, 1];

/** The position of a value in the order of the rounds, which take the wins and then the losses of each distance. */
function placeOf({ value, plies }: Value): number {
  return 2 * plies! + Number(value === 'loss');
}

export interface Round {
  /** Its number among all the stages of the tier. */
  readonly number: number;
  /** 0 or 1. Wins and losses alternate along a chain, and each chain has its frontier. */
  readonly chain: number;
  /** The number of the round whose frontier it follows, if that has any position. */
  readonly source: number | undefined;
  readonly symbol: number;
  readonly isPending: boolean;
  readonly refutes: boolean;
  readonly changes: Uint8Array;
}

export class WorkingPalette {
  readonly palette: (Value | undefined)[];
  /** 0 in a tier without cycles. */
  readonly lastCounter: number;
  /** For each symbol of the exit scale, the symbol here. Exit symbol 0 stands for a stuck position. */
  readonly ofExits: Uint8Array;
  /** The symbol of each value that an exit or an ending has, by the place of its round. */
  readonly #pending: Map<number, number>;
  readonly #later = new Map<number, number>();
  readonly #longest: number;

  /** `mostMoves` is 0 in a tier without cycles. Distances from `longest` on share their symbols, and no exit has one. */
  constructor(scale: ExitScale, stuck: Outcome, mostMoves: number, longest = Infinity) {
    this.#longest = longest;
    this.lastCounter = mostMoves === 0 ? 0 : DRAWN + mostMoves;
    const decided = scale.palette.filter(
      (value): value is Value => value !== undefined && value.plies !== null,
    );
    decided.sort((a, b) => placeOf(a) - placeOf(b));
    this.palette = [undefined, ...Array<Value>(1 + mostMoves).fill(DRAW)];
    this.#pending = new Map(decided.map((value) => [placeOf(value), this.palette.push(value) - 1]));
    this.ofExits = Uint8Array.from(scale.palette, (value) => this.#symbolOf(value ?? makeValue(stuck, 0)));
  }

  get fitsInBytes(): boolean {
    return this.palette.length - 1 <= LAST_SYMBOL;
  }

  #symbolOf(value: Value): number {
    return value.plies === null ? DRAWN : this.#pending.get(placeOf(value))!;
  }

  ofEnding(verdict: Outcome | 'impossible'): number {
    return verdict === 'impossible' ? HOLE : this.#symbolOf(makeValue(verdict, 0));
  }

  #changes(value: Value, symbol: number): Uint8Array {
    return Uint8Array.from(this.palette, (held, before) => {
      if (value.value === 'win')
        return held && (held.plies === null || placeOf(held) > placeOf(value)) ? symbol : before;
      return before <= DRAWN || before > this.lastCounter
        ? before
        : before === DRAWN + 1
          ? symbol
          : before - 1;
    });
  }

  #laterSymbol({ value, plies }: Value): number {
    const held = makeValue(value, Math.min(plies!, this.#longest));
    if (!this.#later.has(placeOf(held))) this.#later.set(placeOf(held), this.palette.push(held) - 1);
    return this.#later.get(placeOf(held))!;
  }

  /**
   * Yields the rounds that follow the stage `opening`. The caller sends back how many positions each has decided. It returns
   * false if the symbols run out.
   */
  *rounds(opening: number): Generator<Round, boolean, number> {
    const sources: (number | undefined)[] = [undefined, undefined];
    const lastPending = this.lastCounter === 0 ? -1 : Math.max(...this.#pending.keys());
    for (let place = 0, number = opening + 1; place <= lastPending || sources.some(Boolean); place++) {
      const value = makeValue(place % 2 === 0 ? 'win' : 'loss', place >> 1);
      const chain = (value.plies! + place + 1) % 2;
      const isPending = this.#pending.has(place);
      const source = sources[chain];
      if (!isPending && source === undefined) continue;
      const symbol = this.#pending.get(place) ?? this.#laterSymbol(value);
      if (!this.fitsInBytes) return false;
      const refutes = value.value === 'loss' && value.plies! > 0;
      const count = yield {
        number,
        chain,
        source,
        symbol,
        isPending,
        refutes,
        changes: this.#changes(value, symbol),
      };
      sources[chain] = count > 0 ? number : undefined;
      number++;
    }
    return true;
  }
}
