import type { Part } from '../../rules/space/space.ts';
import { Guards } from './guards.ts';
import { BLOCK, LINE, linesOf, stripsOf, type MatrixCrew } from './layout.ts';
import { reversed, type Links } from './links.ts';
import { listRowEndings, type RowEnding } from './row-endings.ts';
import type { RowMoves } from './row-moves.ts';
import type { Sets } from './sets.ts';
import type { Workshop } from './workshop.ts';

/** The place of `planes` in the kernel's record. `open` and `safe` follow it. */
const PLANES_FIELD = 7;

/** Writes the kernel's record. The fields are addresses, and 0 where they are left out. */
export function uploadFrame(
  crew: MatrixCrew,
  rows: Sets,
  columns: Sets,
  { guards = 0, moves = 0, exits = 0, planes = 0, open = 0, safe = 0 } = {},
): number {
  const { order, inverses } = rows.classes.group;
  return crew.uploadRecord({
    rows: rows.upload(),
    columns: columns.upload(),
    symmetries: order,
    inverses: crew.upload(Uint32Array.from(inverses)),
    guards,
    moves,
    exits,
    planes,
    open,
    safe,
  });
}

/** One layer of a tier in the kernel's memory. */
export class Frame {
  readonly part: Part;
  readonly rows: Sets;
  readonly columns: Sets;
  readonly lines: number;
  readonly rowMoves: RowMoves | undefined;
  readonly endings: readonly RowEnding[];
  /** Whether its quiet moves stay in the tier. */
  readonly isCyclic: boolean;
  readonly hasExits: boolean;
  /** Of the kernel's record. */
  readonly address: number;
  readonly #crew: MatrixCrew;
  #safe = 0;
  #unmoves: number | undefined;

  constructor(crew: MatrixCrew, workshop: Workshop, part: Part) {
    const { layer, tier } = part;
    const { rules } = workshop.space;
    this.#crew = crew;
    this.part = part;
    this.rows = workshop.sets(layer.mover);
    this.columns = workshop.sets(layer.opponent);
    this.lines = linesOf(this.rows.classes, this.columns.classes);
    this.rowMoves = layer.quiet && workshop.moves(layer);
    this.isCyclic = layer.quiet !== undefined && workshop.space.partOf(layer.quiet).tier === tier;
    this.hasExits = layer.capture !== undefined || (layer.quiet !== undefined && !this.isCyclic);
    const guards = this.rowMoves?.guards.copy() ?? new Guards(rules.neighbours.length);
    this.endings = listRowEndings(rules, layer, this.rows, guards);
    const exits = this.hasExits ? crew.allocate(this.lines * BLOCK) : 0;
    if (this.hasExits) crew.share('clearBytes', 0, this.lines, exits, BLOCK);
    this.address = uploadFrame(crew, this.rows, this.columns, {
      guards: crew.upload(guards.masks(this.columns)),
      moves: this.isCyclic ? crew.upload(this.rowMoves!.quiet) : 0,
      exits,
    });
  }

  get strips(): number {
    return stripsOf(this.columns.classes);
  }

  get safe(): number {
    return this.#safe;
  }

  /** The address of the links that undo the moves within the tier. */
  get unmoves(): number {
    const moves: Links = this.rowMoves!.quiet;
    return (this.#unmoves ??= this.#crew.upload(this.rowMoves!.isReversible ? moves : reversed(moves)));
  }

  /** Opens every position. The matrices come after the exits are found, so that they reuse that work's memory. */
  open(planes: number): void {
    const crew = this.#crew;
    const open = crew.allocate(this.lines * LINE);
    this.#safe = crew.allocate(this.lines * LINE);
    new Uint32Array(crew.buffer, this.address).set([planes, open, this.#safe], PLANES_FIELD);
    crew.share('openLines', 0, this.lines, this.address);
  }
}
