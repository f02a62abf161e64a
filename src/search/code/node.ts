// What the search kernel asks of the compiled rules: `branch(state, frame)`, for a state in which no goal has ended the
// game. It writes bounds on the utility into the frame and, unless those answer the frame's question, lists the moves that
// are worth trying. kernel/layout.ts draws the records.
import type { Compilation, State } from '../../compile/compilation.ts';
import type { Position } from '../../program/program.ts';
import type { Player } from '../../core/value.ts';
import type { KeyWriter } from '../../compile/keys.ts';
import { FRAME_BYTES, MOVE_BYTES, Move, SearchFrame, WIN } from '../../generated/search-layout.ts';
import { i32, i64, type Body, type Expression, type Operand, type Variable } from '../../wasm/emit.ts';

export { FRAME_BYTES, MOVE_BYTES, WIN };
const FRAME = SearchFrame.words;
export const SIGNATURES = 4096;
/** A promise of this much outweighs all history. */
export const DECISIVE = 2 ** 21;

/** Keys that a method makes in place of those of `KeyWriter`. */
export interface OwnKeys {
  readonly bits: number;
  /** Text that changes with their meaning, since stored proofs have them. */
  readonly format: string;
  of(unit: Compilation, body: Body, state: State): Expression[];
}

/** How one kind of rules is searched. */
export interface Method {
  /** Positions are looked up by their classes for so many plies from the root, and then as they are, which is quicker. */
  readonly symmetricPlies: number;
  /** Wins come with zones, and the low six bits of a signature are the point of the move. */
  readonly hasZones?: boolean;
  /** The rules order the moves better than their history does. */
  readonly ignoresHistory?: boolean;
  /** The bits of the state's last word that the method uses for itself. */
  readonly field?: { at: number; bits: number };
  readonly keys?: OwnKeys;
  /** Whether it is right for a position, and so for all that follow. By default it is. */
  accepts?(position: Position): boolean;
  write(node: NodeWriter): void;
}

/** The words of an entry's key, with room for 32 bits of data. */
export function keyWords(keys: KeyWriter, method: Method): number {
  return Math.ceil(((method.keys ?? keys.layout).bits + 32) / 64);
}

export function moveBytes(keys: KeyWriter, method: Method): number {
  return MOVE_BYTES + 16 * Math.ceil(keyWords(keys, method) / 2);
}

export function writeKey(body: Body, move: Expression, bytes: number, words: readonly Expression[]): void {
  for (let word = 0; MOVE_BYTES + 8 * word < bytes; word++)
    body.store(move, MOVE_BYTES + 8 * word, words[word] ?? i64(0));
}

/** The code of `branch` for one side to move. */
export class NodeWriter {
  readonly unit: Compilation;
  readonly body: Body;
  readonly side: Player;
  readonly address: Expression;
  /** Where the states of the moves may be written. */
  readonly free: Expression;
  readonly #keys: KeyWriter;
  readonly #frame: Expression;
  readonly #symmetricPlies: number;
  readonly #moveBytes: number;

  constructor(
    unit: Compilation,
    keys: KeyWriter,
    method: Method,
    body: Body,
    side: Player,
    address: Expression,
    frame: Expression,
  ) {
    [this.unit, this.#keys, this.body, this.side, this.address, this.#frame] = [
      unit,
      keys,
      body,
      side,
      address,
      frame,
    ];
    this.#moveBytes = moveBytes(keys, method);
    this.free = frame.add(FRAME_BYTES);
    this.#symmetricPlies = unit.index.symmetries.length > 1 || keys.mergesColours ? method.symmetricPlies : 0;
  }

  get(field: keyof typeof FRAME): Expression {
    return this.#frame.load('i32', 4 * FRAME[field]);
  }

  set(field: keyof typeof FRAME, value: Expression): void {
    this.body.store(this.#frame, 4 * FRAME[field], value);
  }

  /** Whether a utility is at least the frame's beta. */
  reaches(utility: Expression): Expression {
    return utility.add(2 * WIN).ge(this.get('beta').add(2 * WIN));
  }

  /** Whether the question is just who wins. */
  get asksOutcome(): Expression {
    return this.get('beta').le(1);
  }

  /** Writes bounds, and ends the function if they are an answer. */
  bound(lower: Operand, upper: Operand): void {
    const [least, most] = [lower, upper].map((utility) => this.body.keep(i32(0).add(utility)));
    this.set('lower', least);
    this.set('upper', most);
    this.body.if(this.reaches(least).or(this.reaches(most).isZero()), () => this.body.return(0));
  }

  settle(utility: Operand): void {
    for (const field of ['lower', 'upper'] as const) this.set(field, i32(0).add(utility));
    this.body.return(0);
  }

  /** Notes the best that the moves which were not listed can do, and that is the answer if none was listed. */
  unlisted(utility: Expression): void {
    this.set('lower', utility);
    this.body.if(this.get('moves').eq(this.get('movesEnd')), () => this.settle(utility));
  }

  /** Whether a key can have a point in both of two types, which are all that there are, and differ from every state's. */
  canShareAPoint(types: readonly number[]): boolean {
    const { lone, families } = this.#keys.layout;
    const sets = families.flatMap((family) => family.sets);
    return lone.length === 0 && sets.length === 2 && types.every((type) => sets.includes(type));
  }

  /**
   * Lists the moves from `begin` on. `write` calls `add` for each, whose state is in memory and has `side` to move. `keyed` is
   * that state or, if the method has keys of its own, the words of its key.
   */
  list(
    begin: Expression,
    side: Player,
    write: (
      add: (
        address: Expression,
        keyed: State | Expression[],
        promise: Expression,
        signature: Expression,
      ) => void,
    ) => void,
  ): void {
    const [body, keys, bytes] = [this.body, this.#keys, this.#moveBytes];
    const move: Variable = body.variable(begin);
    this.set('moves', move);
    write((address, keyed, promise, signature) => {
      body.if(move.ge(this.unit.limit), () => body.trap());
      body.store(move, 4 * Move.words.priority, promise);
      body.store(move, 4 * Move.words.state, address);
      body.store(move, 4 * Move.words.signature, signature);
      if (Array.isArray(keyed)) writeKey(body, move, bytes, keyed);
      else
        body.if(
          this.#symmetricPlies === Infinity
            ? i32(1)
            : this.#symmetricPlies === 0
              ? i32(0)
              : this.get('ply').le(this.#symmetricPlies),
          () => writeKey(body, move, bytes, keys.least(body, side, keyed)),
          () => writeKey(body, move, bytes, keys.own(body, side, keyed)),
        );
      body.set(move, move.add(bytes));
    });
    this.set('movesEnd', move);
  }
}
