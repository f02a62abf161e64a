// Writes a WebAssembly module at run time. It knows integers, memory and structured control, and optimises nothing but
// operations on constants: the JavaScript engine's own compiler does the rest.
import { InputError } from '../core/errors.ts';

export type ValueType = 'i32' | 'i64' | 'v128';
/** Bytes, nested so that joining them copies nothing. */
type Code = number | readonly Code[];
export type Operand = Expression | number | bigint;

/** What every engine allows in one function. */
const MOST = { bytes: 7_654_321, parameters: 1000, locals: 50_000 };
const TYPE_CODES = { i32: 0x7f, i64: 0x7e, v128: 0x7b };
const BITS = { i32: 32, i64: 64, v128: 128 };
/** For i32 and for i64. */
// prettier-ignore
const OPCODES = {
  isZero: [0x45, 0x50], eq: [0x46, 0x51], ne: [0x47, 0x52], lt: [0x49, 0x54], gt: [0x4b, 0x56], le: [0x4d, 0x58],
  ge: [0x4f, 0x5a], ctz: [0x68, 0x7a], popcount: [0x69, 0x7b], add: [0x6a, 0x7c], sub: [0x6b, 0x7d], mul: [0x6c, 0x7e],
  div: [0x6e, 0x80], and: [0x71, 0x83], or: [0x72, 0x84], xor: [0x73, 0x85], shl: [0x74, 0x86], shr: [0x76, 0x88],
  clz: [0x67, 0x79], signedLt: [0x48, 0x53], signedDiv: [0x6d, 0x7f],
  constant: [0x41, 0x42], load: [0x28, 0x29], store: [0x36, 0x37],
} as const;
const [UNREACHABLE, BLOCK, LOOP, IF, ELSE, END, BRANCH, BRANCH_IF, RETURN, CALL, SELECT, NO_RESULT] = [
  0x00, 0x02, 0x03, 0x04, 0x05, 0x0b, 0x0c, 0x0d, 0x0f, 0x10, 0x1b, 0x40,
];
const [LOAD_BYTE, STORE_BYTE] = [0x2d, 0x3a];
const [LOCAL_GET, LOCAL_SET, GLOBAL_GET, GLOBAL_SET, WRAP, EXTEND] = [0x20, 0x21, 0x23, 0x24, 0xa7, 0xad];

function opcode(name: keyof typeof OPCODES, type: ValueType): number {
  return OPCODES[name][type === 'i32' ? 0 : 1];
}

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? low : [low | 0x80, signed(value >> 7n)];
}

function flattened(code: Code, into: number[] = []): number[] {
  if (typeof code === 'number') into.push(code);
  else for (const part of code) flattened(part, into);
  return into;
}

const vector = (items: readonly Code[]): Code => [unsigned(items.length), items];
const sized = (code: Code): Code => vector(flattened(code));
const name = (text: string): Code => vector([...new TextEncoder().encode(text)]);

const FOLDS: Partial<Record<keyof typeof OPCODES, (left: bigint, right: bigint) => bigint>> = {
  or: (left, right) => left | right,
  xor: (left, right) => left ^ right,
  add: (left, right) => left + right,
  sub: (left, right) => left - right,
  shl: (left, right) => left << right,
  shr: (left, right) => left >> right,
};

/** Code that computes a value, and does so again at each use. Arithmetic is unsigned, unless its name says otherwise. */
export class Expression {
  readonly type: ValueType;
  readonly code: Code;
  readonly constant: bigint | undefined;

  constructor(type: ValueType, code: Code, constant?: bigint) {
    this.type = type;
    this.code = code;
    this.constant = constant;
  }

  #binary(operation: keyof typeof OPCODES, operand: Operand, type = this.type): Expression {
    const [other, fold] = [typed(this.type, operand), FOLDS[operation]];
    if (fold && this.constant !== undefined && other.constant !== undefined)
      return typed(type, fold(this.constant, other.constant));
    return new Expression(type, [this.code, other.code, opcode(operation, this.type)]);
  }

  /** An operation that leaves a value alone when the other is 0. */
  #additive(operation: 'or' | 'xor' | 'add', operand: Operand): Expression {
    const other = typed(this.type, operand);
    return other.constant === 0n ? this : this.constant === 0n ? other : this.#binary(operation, other);
  }

  and(operand: Operand): Expression {
    const other = typed(this.type, operand);
    if (this.constant !== undefined && other.constant !== undefined)
      return typed(this.type, this.constant & other.constant);
    if (this.constant === 0n || other.constant === 0n) return typed(this.type, 0);
    return other.constant === BigInt.asUintN(BITS[this.type], -1n) ? this : this.#binary('and', other);
  }

  without(operand: Operand): Expression {
    const other = typed(this.type, operand);
    return this.and(other.constant === undefined ? other.xor(-1) : ~other.constant);
  }

  /** To the left, or for a negative number to the right. */
  shift(by: number | Expression): Expression {
    if (by === 0 || this.constant === 0n) return this;
    return typeof by === 'number' && by < 0 ? this.#binary('shr', -by) : this.#binary('shl', by);
  }

  /** By a number of bits that is taken modulo the width. */
  shiftRight(by: Expression): Expression {
    return this.#binary('shr', by);
  }

  or(operand: Operand): Expression {
    return this.#additive('or', operand);
  }

  xor(operand: Operand): Expression {
    return this.#additive('xor', operand);
  }

  add(operand: Operand): Expression {
    return this.#additive('add', operand);
  }

  sub(operand: Operand): Expression {
    return this.#binary('sub', operand);
  }

  mul(operand: Operand): Expression {
    return this.#binary('mul', operand);
  }

  div(operand: Operand): Expression {
    return this.#binary('div', operand);
  }

  /** It rounds toward 0, and traps where there is no quotient. */
  signedDiv(operand: Operand): Expression {
    return this.#binary('signedDiv', operand);
  }

  signedLt(operand: Operand): Expression {
    return this.#binary('signedLt', operand, 'i32');
  }

  eq(operand: Operand): Expression {
    return this.#binary('eq', operand, 'i32');
  }

  ne(operand: Operand): Expression {
    return this.#binary('ne', operand, 'i32');
  }

  lt(operand: Operand): Expression {
    return this.#binary('lt', operand, 'i32');
  }

  gt(operand: Operand): Expression {
    return this.#binary('gt', operand, 'i32');
  }

  le(operand: Operand): Expression {
    return this.#binary('le', operand, 'i32');
  }

  ge(operand: Operand): Expression {
    return this.#binary('ge', operand, 'i32');
  }

  isZero(): Expression {
    return this.constant === undefined
      ? new Expression('i32', [this.code, opcode('isZero', this.type)])
      : i32(Number(this.constant === 0n));
  }

  /** 1 or 0. */
  isSet(): Expression {
    return this.isZero().isZero();
  }

  popcount(): Expression {
    return this.constant === 0n
      ? this
      : new Expression(this.type, [this.code, opcode('popcount', this.type)]);
  }

  /** The number of the lowest bit that is set. */
  ctz(): Expression {
    return new Expression(this.type, [this.code, opcode('ctz', this.type)]);
  }

  /** How many bits are above the highest that is set. */
  clz(): Expression {
    return new Expression(this.type, [this.code, opcode('clz', this.type)]);
  }

  to(type: ValueType): Expression {
    if (this.constant !== undefined) return typed(type, this.constant);
    return type === this.type ? this : new Expression(type, [this.code, type === 'i32' ? WRAP : EXTEND]);
  }

  /** With this as a condition, one of two values. Both are computed. */
  pick(ifSet: Expression, ifZero: Operand): Expression {
    const other = typed(ifSet.type, ifZero);
    if (this.constant !== undefined) return this.constant === 0n ? other : ifSet;
    if (ifSet.constant !== undefined && ifSet.constant === other.constant) return ifSet;
    const condition = this.type === 'i32' ? this : this.isSet();
    return new Expression(ifSet.type, [ifSet.code, other.code, condition.code, SELECT]);
  }

  /** With this as an address. */
  load(type: ValueType, offset = 0): Expression {
    return new Expression(type, [this.code, opcode('load', type), 0, unsigned(offset)]);
  }

  /** As `load`, for one unsigned byte. */
  loadByte(offset = 0): Expression {
    return new Expression('i32', [this.code, LOAD_BYTE, 0, unsigned(offset)]);
  }
}

function typed(type: ValueType, operand: Operand): Expression {
  if (operand instanceof Expression) return operand;
  const value = BigInt(operand);
  return new Expression(
    type,
    [opcode('constant', type), signed(BigInt.asIntN(BITS[type], value))],
    BigInt.asUintN(BITS[type], value),
  );
}

export const i32 = (value: number): Expression => typed('i32', value);
export const i64 = (value: number | bigint): Expression => typed('i64', value);

/** The bitwise or of any number of 64-bit values. */
export function union(parts: readonly Expression[]): Expression {
  return parts.reduce((all, part) => all.or(part), i64(0));
}

/**
 * The least of some 32-bit numbers, each of which is the bitwise or of one number from every row. A row is an address
 * and an offset, and has `count` numbers, a multiple of four. They are worked on four at a time.
 */
export function leastOfUnions(
  body: Body,
  rows: readonly (readonly [Expression, number])[],
  count: number,
): Expression {
  const [load, or, least, shuffle, extract] = [0x00, 0x50, 0xb7, 0x0d, 0x1b].map((code) => [
    0xfd,
    unsigned(code),
  ]);
  const fold = (parts: Code[], operation: Code): Code => parts.reduce((all, part) => [all, part, operation]);
  const groups = Array.from({ length: count / 4 }, (_, group) =>
    fold(
      rows.map(([address, offset]) => [address.code, load, 0, unsigned(offset + 16 * group)]),
      or,
    ),
  );
  let lanes = body.keep(new Expression('v128', fold(groups, least)));
  for (const distance of [8, 4]) {
    const bytes = Array.from({ length: 16 }, (_, byte) => byte ^ distance);
    lanes = body.keep(new Expression('v128', [lanes.code, lanes.code, lanes.code, shuffle, bytes, least]));
  }
  return new Expression('i32', [lanes.code, extract, 0]);
}

export class Variable extends Expression {
  readonly assignment: Code;

  constructor(type: ValueType, index: number, isGlobal = false) {
    super(type, [isGlobal ? GLOBAL_GET : LOCAL_GET, unsigned(index)]);
    this.assignment = [isGlobal ? GLOBAL_SET : LOCAL_SET, unsigned(index)];
  }
}

/** The statements of one function. */
export class Body {
  readonly parameters: readonly Variable[];
  readonly #locals: ValueType[] = [];
  /** The numbers of the locals that a variable has, and of those that none has any more. */
  readonly #live: number[] = [];
  readonly #spare: Record<ValueType, number[]> = { i32: [], i64: [], v128: [] };
  readonly #code: Code[] = [];
  /** The variables that are set in just one place. */
  readonly #kept = new Set<Expression>();

  constructor(parameters: readonly ValueType[]) {
    this.parameters = parameters.map((type, index) => new Variable(type, index));
  }

  /** Writes the code of an `if` or a loop. The variables that it makes end with it, so their locals can serve again. */
  #block(write: (() => void) | undefined): void {
    const outer = this.#live.length;
    write?.();
    for (const local of this.#live.splice(outer)) this.#spare[this.#locals[local]].push(local);
  }

  /** It lasts to the end of the `if` or the loop in which it is made. */
  variable(initial: Expression): Variable {
    const local = this.#spare[initial.type].pop() ?? this.#locals.push(initial.type) - 1;
    const variable = new Variable(initial.type, this.parameters.length + local);
    this.#live.push(local);
    this.set(variable, initial);
    return variable;
  }

  /** Computes a value once, here. */
  keep(value: Expression): Expression {
    if (value.constant !== undefined || this.#kept.has(value)) return value;
    const variable = this.variable(value);
    this.#kept.add(variable);
    return variable;
  }

  set(variable: Variable, value: Operand): void {
    this.#code.push(typed(variable.type, value).code, variable.assignment);
  }

  store(address: Expression, offset: number, value: Expression): void {
    this.#code.push(address.code, value.code, opcode('store', value.type), 0, unsigned(offset));
  }

  /** The lowest byte of an i32. */
  storeByte(address: Expression, value: Expression): void {
    this.#code.push(address.code, value.code, STORE_BYTE, 0, 0);
  }

  if(condition: Expression, then: () => void, otherwise?: () => void): void {
    if (condition.constant !== undefined) return condition.constant === 0n ? otherwise?.() : then();
    this.#code.push((condition.type === 'i32' ? condition : condition.isSet()).code, IF, NO_RESULT);
    this.#block(then);
    if (otherwise) this.#code.push(ELSE);
    this.#block(otherwise);
    this.#code.push(END);
  }

  while(condition: Expression, body: () => void): void {
    this.#code.push(BLOCK, NO_RESULT, LOOP, NO_RESULT, condition.isZero().code, BRANCH_IF, 1);
    this.#block(body);
    this.#code.push(BRANCH, 0, END, END);
  }

  /** Once for each bit that is set, with that bit alone. */
  forEachBit(set: Expression, body: (bit: Expression) => void): void {
    if (set.constant === 0n) return;
    const rest = this.variable(set);
    this.while(rest, () => {
      const bit = this.keep(rest.and(typed(set.type, 0).sub(rest)));
      this.set(rest, rest.xor(bit));
      body(bit);
    });
  }

  return(value: Operand): void {
    this.#code.push(typed('i32', value).code, RETURN);
  }

  trap(): void {
    this.#code.push(UNREACHABLE);
  }

  encoded(): Code {
    const bytes = flattened([
      vector(this.#locals.map((type) => [1, TYPE_CODES[type]])),
      this.#code,
      UNREACHABLE,
      END,
    ]);
    const { length } = this.parameters;
    if (bytes.length > MOST.bytes || length > MOST.parameters || length + this.#locals.length > MOST.locals)
      throw new InputError(
        'too-large',
        'the rules make more code than WebAssembly allows. Give them fewer kinds, moves or points.',
      );
    return vector(bytes);
  }
}

/** A call. Its result must be kept or used, or the call is never made. */
export type Callable = (...values: Expression[]) => Expression;

/** A module whose functions each return an i32. It imports its memory as `env.memory`. */
export class ModuleWriter {
  readonly #functions = new Map<string, { index: number; parameters: readonly ValueType[]; body: Body }>();
  readonly #exports: Code[] = [];
  #globals = 0;

  /** An i32 of which each thread has its own. */
  global(): Variable {
    return new Variable('i32', this.#globals++, true);
  }

  /** The function of this name. It is written when it is first asked for, and may call itself. */
  function(
    key: string,
    parameters: readonly ValueType[],
    write: (body: Body, ...values: Variable[]) => void,
  ): Callable {
    if (!this.#functions.has(key)) {
      const body = new Body(parameters);
      this.#functions.set(key, { index: this.#functions.size, parameters, body });
      write(body, ...body.parameters);
    }
    const { index } = this.#functions.get(key)!;
    return (...values) => new Expression('i32', [values.map(({ code }) => code), CALL, unsigned(index)]);
  }

  /** `parameters` are their types, or how many i32 there are. */
  export(
    key: string,
    parameters: number | readonly ValueType[],
    write: (body: Body, ...values: Variable[]) => void,
  ): Callable {
    const call = this.function(
      key,
      typeof parameters === 'number' ? Array<ValueType>(parameters).fill('i32') : parameters,
      write,
    );
    this.#exports.push([name(key), 0x00, unsigned(this.#functions.get(key)!.index)]);
    return call;
  }

  bytes(sharesMemory: boolean): Uint8Array<ArrayBuffer> {
    const functions = [...this.#functions.values()];
    const section = (id: number, items: readonly Code[]): Code => [id, sized(vector(items))];
    const limits = sharesMemory ? [0x03, 1, unsigned(65_536)] : [0x00, 1];
    return Uint8Array.from(
      flattened([
        [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
        section(
          1,
          functions.map(({ parameters }) => [
            0x60,
            vector(parameters.map((type) => TYPE_CODES[type])),
            1,
            TYPE_CODES.i32,
          ]),
        ),
        section(2, [[name('env'), name('memory'), 0x02, limits]]),
        section(
          3,
          functions.map(({ index }) => unsigned(index)),
        ),
        section(6, Array<Code>(this.#globals).fill([TYPE_CODES.i32, 1, i32(0).code, END])),
        section(7, this.#exports),
        section(
          10,
          functions.map(({ body }) => body.encoded()),
        ),
        // The functions' names, for profilers.
        [
          0,
          sized([
            name('name'),
            section(
              1,
              [...this.#functions.keys()].map((key, index) => [unsigned(index), name(key)]),
            ),
          ]),
        ],
      ]),
    );
  }
}
