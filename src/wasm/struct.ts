// A *struct* is a class of a kernel, which lies in its memory as a row of 32-bit words. The build writes the layout of each
// into src/generated/NAME-layout.ts, so the class is its only description.

export interface StructLayout<Field extends string = string> {
  readonly bytes: number;
  /** For each field, the number of its first word. */
  readonly words: Readonly<Record<Field, number>>;
}

type FieldOf<Layout extends StructLayout> = keyof Layout['words'] & string;

/** A number or an address for each 32-bit field, and a bigint for each 64-bit field. */
export type Fields<Layout extends StructLayout> = Readonly<Record<FieldOf<Layout>, number | bigint>>;

function writeFields(words: Uint32Array, first: number, layout: StructLayout, fields: object): void {
  for (const [field, value] of Object.entries(fields) as [string, number | bigint][]) {
    const at = first + layout.words[field];
    if (typeof value === 'number') words[at] = value;
    else words.set([Number(BigInt.asUintN(32, value)), Number(BigInt.asUintN(32, value >> 32n))], at);
  }
}

/** The words of an array of structs. */
export function packStructs<Layout extends StructLayout>(
  layout: Layout,
  structs: readonly Fields<Layout>[],
): Uint32Array {
  const stride = layout.bytes / 4;
  const words = new Uint32Array(stride * structs.length);
  structs.forEach((fields, i) => writeFields(words, stride * i, layout, fields));
  return words;
}

/** A struct in a kernel's memory. Unlike a typed array, it stays valid when that memory grows. */
export class Struct<Layout extends StructLayout> {
  readonly address: number;
  readonly #memory: WebAssembly.Memory;
  readonly #layout: Layout;

  constructor(memory: WebAssembly.Memory, layout: Layout, address: number) {
    this.address = address;
    this.#memory = memory;
    this.#layout = layout;
  }

  #words(): Uint32Array {
    return new Uint32Array(this.#memory.buffer, this.address, this.#layout.bytes / 4);
  }

  /** Reads a 32-bit field as an unsigned number. */
  get(field: FieldOf<Layout>): number {
    return this.#words()[this.#layout.words[field]];
  }

  set(fields: Partial<Fields<Layout>>): void {
    writeFields(this.#words(), 0, this.#layout, fields);
  }
}
