// The kernel of one game, with the tables that its tiers share.
import type { Compilation } from '../../compile/compilation.ts';
import { NESTED_LISTS } from '../../compile/move-generator.ts';
import { StateCodec } from '../../compile/states.ts';
import type { Permutation } from '../../core/diagram.ts';
import { binaries } from '../../generated/material-kernel.ts';
import * as layout from '../../generated/material-layout.ts';
import { plainTurnsOf } from '../../program/facts/plain-moves.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import type { KnownProgram } from '../../program/source.ts';
import { contentsOf, type Contents } from '../../spaces/material/contents.ts';
import type { Lead } from '../../spaces/material/lead.ts';
import type { Material } from '../../spaces/material/material.ts';
import type { Row } from '../../spaces/material/rows.ts';
import { Kernel } from '../../wasm/kernel.ts';
import { packStructs, type Struct } from '../../wasm/struct.ts';
import { sharesMemory, type Threads } from '../../wasm/thread-pool.ts';
import { compileForMaterial, type MaterialCode } from './module.ts';

/** A row's guide has at most so many entries. */
const GUIDE_BITS = 10;
/** The offset of a piece that stands where it cannot. */
const BEYOND = 2 ** 32 - 1;
/** The threads' scratch memory, little of which is ever touched, takes no more of the addresses than this. */
const MAX_SCRATCH_BYTES = 2 ** 29;

export class MaterialMemory {
  readonly kernel: Kernel<layout.Exports>;
  readonly source: KnownProgram;
  readonly unit: Compilation;
  /** The bytes that `Tier.shortcuts` takes, or 0 if there can be none. */
  readonly shortcutBytes: number;
  readonly contents: Contents;
  readonly tier: Struct<typeof layout.Tier>;
  readonly #codec: StateCodec;
  readonly #addresses = new Map<Row | Lead, number>();
  /** What lies below this is kept from one tier to the next. */
  #floor: number;

  private constructor(
    kernel: Kernel<layout.Exports>,
    source: KnownProgram,
    { unit, shortcutBytes }: MaterialCode,
  ) {
    this.shortcutBytes = shortcutBytes;
    this.kernel = kernel;
    this.source = source;
    this.unit = unit;
    this.contents = contentsOf(source.program)!;
    this.#codec = new StateCodec(unit);
    unit.tables.upload(kernel);
    const { words, pointOf } = unit.board;
    const { listsOffset, scratchBytes } = scratchOf(unit);
    const setLists = this.contents.sets.map((sets) =>
      this.words([...sets.map((set) => 1 + 8 * words * set), 0]),
    );
    this.tier = kernel.allocateStruct(layout.Tier);
    this.tier.set({
      words,
      stateBytes: unit.stateBytes,
      stride: 4 * this.contents.count,
      setLists: this.words(setLists),
      isFlat: Number(this.isFlat),
      leadSlots: this.#slotTable(pointOf.map((point) => point ?? 0)),
      nextScratch: kernel.allocate(kernel.pool.size * scratchBytes),
      scratchBytes,
      listsOffset,
      hasPlainMoves: Number(plainTurnsOf(source.program) !== undefined),
    });
    this.#floor = kernel.allocate(0);
  }

  static async open(source: KnownProgram, offered: Threads): Promise<MaterialMemory> {
    const code = compileForMaterial(source);
    const { unit } = code;
    const most = Math.max(1, Math.floor(MAX_SCRATCH_BYTES / scratchOf(unit).scratchBytes));
    const threads = { ...offered, count: Math.min(offered.count, most) };
    const rules = new WebAssembly.Module(unit.writer.bytes(sharesMemory(threads)));
    return new MaterialMemory(await Kernel.open(binaries, threads, rules), source, code);
  }

  /** Frees what the last tier had, and keeps the tables of these rows and leads from now on. */
  keep(rows: readonly Row[], leads: readonly Lead[]): void {
    this.kernel.release(this.#floor);
    for (const row of [...rows, ...leads.map((lead) => lead.row)]) this.#addRow(row);
    for (const lead of leads)
      if (!this.#addresses.has(lead)) this.#addresses.set(lead, this.#uploadClasses(lead));
    this.#floor = this.kernel.allocate(0);
  }

  /** Of a row, or of the classes of a lead, that is kept. */
  addressOf(kept: Row | Lead): number {
    return this.#addresses.get(kept)!;
  }

  words(numbers: ArrayLike<number>): number {
    return this.kernel.upload(Uint32Array.from(numbers));
  }

  bytes(numbers: ArrayLike<number>): number {
    return this.kernel.upload(Uint8Array.from(numbers));
  }

  zeros(bytes: number): number {
    const address = this.kernel.allocate(bytes);
    new Uint8Array(this.kernel.buffer, address, bytes).fill(0);
    return address;
  }

  /** For each of the kernel's points, its image. */
  imagesUnder(permutation: Permutation): number[] {
    const { pointOf, bitOf } = this.unit.board;
    return upTo(layout.MAX_POINTS).map((bit) =>
      pointOf[bit] === undefined ? 0 : bitOf[permutation[pointOf[bit]]],
    );
  }

  /** The last word of the states of a material. */
  fieldsOf({ side, hands, counters }: Material): bigint {
    const words = new Uint32Array(this.#codec.length);
    this.#codec.write({ side, sets: [], hands, counters }, words);
    return new BigUint64Array(words.buffer).at(-1)!;
  }

  /** As `Tier.isFlat`. */
  get isFlat(): boolean {
    return this.unit.board.words === 1 && this.contents.sets.every(({ length }) => length <= 1);
  }

  /** As `LeadClass.slots`, given the slot of each point. */
  #slotTable(slots: readonly number[]): number {
    return this.words(slots.map((slot) => layout.Row.bytes + 4 * this.contents.count * (1 + slot)));
  }

  #addRow(row: Row): number {
    if (this.#addresses.has(row)) return this.addressOf(row);
    const [choices, { count }] = [row.choices(), this.contents];
    const next = row.next.map((one) => (one ? this.#addRow(one) : 0));
    const shift = Math.max(0, Math.ceil(Math.log2(row.size)) - GUIDE_BITS);
    const guide = new Uint16Array(Math.ceil(row.size / 2 ** shift));
    for (let entry = 0, choice = 0; entry < guide.length; guide[entry++] = choice)
      while (choices[choice + 1]?.offset <= entry * 2 ** shift) choice++;
    const listed = choices.flatMap(({ offset, slot, content }) => [offset, 256 * slot + content]);
    const head = layout.Row.bytes / 4;
    const words = new Uint32Array(head + count * (1 + this.source.program.size)).fill(BEYOND);
    words[layout.Row.words.size] = row.size;
    words[layout.Row.words.choices] = choices.length === 0 ? 0 : this.words([...listed, row.size]);
    words[layout.Row.words.guide] = this.kernel.upload(guide);
    words[layout.Row.words.shift] = shift;
    words.set(next, head);
    for (const { offset, slot, content } of choices) words[head + count * (1 + slot) + content] = offset;
    for (let slot = 0; slot < this.source.program.size; slot++) words[head + count * (1 + slot)] = 0;
    const address = this.kernel.upload(words);
    new Uint32Array(this.kernel.buffer, address + 4 * head, 1)[0] = address;
    this.#addresses.set(row, address);
    return this.addressOf(row);
  }

  #uploadClasses({ classes }: Lead): number {
    const { bitOf, words } = this.unit.board;
    const tables = new Map<readonly number[], { slots: number; points: number }>();
    const structs = classes.map(({ cells, points }) => {
      if (!tables.has(points)) {
        const slots = upTo(64 * words + 1).fill(0);
        points.forEach((point, slot) => bitOf[point] >= 0 && (slots[bitOf[point]] = slot));
        tables.set(points, {
          slots: this.#slotTable(slots),
          points: this.bytes(points.map((point) => bitOf[point])),
        });
      }
      const board = new Uint8Array(64 * words);
      const pieces: number[] = [];
      cells.forEach((content, point) => {
        if (content === 0) return;
        board[bitOf[point]] = content;
        pieces.push(256 * bitOf[point] + content);
      });
      return {
        ...tables.get(points)!,
        pieces: this.kernel.upload(Uint16Array.from([...pieces, 0])),
        cells: this.kernel.upload(board),
      };
    });
    return this.kernel.upload(packStructs(layout.LeadClass, structs));
  }
}

function scratchOf({ stateBytes, program }: Compilation): { listsOffset: number; scratchBytes: number } {
  const aligned = (bytes: number): number => 64 * Math.ceil(bytes / 64);
  const listsOffset = aligned(
    layout.ENTRIES + (MAX_TURNS + 1) * (layout.Entry.bytes + 4 * program.inPlay.length),
  );
  return { listsOffset, scratchBytes: aligned(listsOffset + NESTED_LISTS * (MAX_TURNS + 2) * stateBytes) };
}
