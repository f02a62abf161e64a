// Play followed forwards, a whole layer at a time. It is the solver's ply run the other way:
//
//   left[row] = OR over the moves that lead to the row of frontier[row before]
//   arrivals  = T(left)
//
// After T the rows are the other player's sets, so a capture is one more OR over links.
import type { Layer } from '../../rules/layers.ts';
import { pointsOf } from '../../rules/point-set.ts';
import type { Position } from '../../rules/position.ts';
import { SYMBOLS } from '../exit-scale.ts';
import { deliver } from './deliver.ts';
import { uploadFrame } from './frame.ts';
import { Guards } from './guards.ts';
import { COLUMNS_PER_STRIP, LINE, heightOf, linesOf, stripsOf, type MatrixKernel } from './layout.ts';
import { hasLinks, type Links } from './links.ts';
import { listRowEndings } from './row-endings.ts';
import type { Sets } from './sets.ts';
import { DenseFrontier, OpenSet, type Bits } from './open-set.ts';
import type { MoveTables } from './move-tables.ts';

/** One kind of move out of a layer. Its rows are the sets that the mover leaves. */
interface MoveKind {
  readonly destination: Layer;
  readonly captures: boolean;
  readonly moves: Links;
  /** The address of those links reversed. */
  readonly unmoves: number;
  readonly untaken: OpenSet;
  readonly left: DenseFrontier;
}

/** The search's state in one layer. */
export class LayerSearch {
  readonly layer: Layer;
  readonly moveKinds: MoveKind[] = [];
  readonly #kernel: MatrixKernel;
  readonly #moveTables: MoveTables;
  readonly #rows: Sets;
  readonly #columns: Sets;
  readonly #guards: number;
  readonly #selfLinks: number;
  readonly #unreached: OpenSet;
  /** The positions that are neither finished nor reached. */
  readonly #unplayed: OpenSet;
  /** Those that are reached, and have yet to be played on from. */
  readonly #frontier: DenseFrontier;

  constructor(kernel: MatrixKernel, moveTables: MoveTables, layer: Layer) {
    const { rules } = moveTables.space;
    const [rows, columns] = [moveTables.sets(layer.mover), moveTables.sets(layer.opponent)];
    const moves = layer.quiet && moveTables.moves(layer);
    const guards = moves?.guards.copy() ?? new Guards(rules.neighbours.length);
    const endings = listRowEndings(rules, layer, rows, guards);
    this.layer = layer;
    this.#kernel = kernel;
    this.#moveTables = moveTables;
    this.#rows = rows;
    this.#columns = columns;
    this.#guards = kernel.upload(guards.masks(columns));
    this.#selfLinks = kernel.upload(moveTables.selfLinks(rows));
    this.#unreached = new OpenSet(kernel, rows, columns, this.#guards);
    this.#unplayed = new OpenSet(kernel, rows, columns, this.#guards);
    this.#frontier = new DenseFrontier(kernel, rows, columns);
    const { lines, frame } = this.#unplayed;
    for (const ending of endings)
      kernel.pool.run('decideWhere', 0, lines, frame, kernel.upload(ending.guards), 0, 0);
    for (const captures of [false, true]) {
      const links = captures ? moves?.capturing : moves?.quiet;
      if (!links || !hasLinks(links)) continue;
      const destination = (captures ? layer.capture : layer.quiet)!;
      const left = moveTables.sets(destination.opponent);
      this.moveKinds.push({
        destination,
        captures,
        moves: links,
        unmoves: kernel.upload(moveTables.reversed(links, left)),
        untaken: new OpenSet(kernel, left, columns, this.#guards),
        left: new DenseFrontier(kernel, left, columns),
      });
    }
  }

  #admit(links: number, arrivals: Bits): boolean {
    this.#unreached.pass(links, arrivals);
    return this.#unplayed.pass(links, arrivals, this.#frontier);
  }

  /** Every symmetry fixes the start, so the opponent's set represents its class. */
  begin({ mover, opponent }: Position): void {
    const row = this.#rows.family.rank(Int32Array.from(pointsOf(mover)));
    const rank = this.#columns.family.rank(Int32Array.from(pointsOf(opponent)));
    const column = this.#columns.representatives.indexOf(rank);
    const line = Math.floor(column / COLUMNS_PER_STRIP) * heightOf(this.#rows.classes) + row;
    const start = new DenseFrontier(this.#kernel, this.#rows, this.#columns);
    new Uint8Array(this.#kernel.buffer, start.address + line * LINE)[(column >> 3) % LINE] =
      1 << (column % 8);
    this.#admit(this.#selfLinks, start);
    this.#kernel.release(start.flags);
  }

  /** Takes in the frontier that some moves left, and says whether that gives more to play on from. */
  arrive(frontier: number, captures: boolean): boolean {
    const [kernel, moveTables, columns] = [this.#kernel, this.#moveTables, this.#columns];
    const rows = moveTables.sets(this.layer.mover + Number(captures));
    const address = kernel.allocate(linesOf(rows.classes, columns.classes) * LINE);
    const jobs = rows.classes.group.order * stripsOf(rows.classes) * stripsOf(columns.classes);
    const scratches = kernel.allocate(jobs * kernel.exports.transposeScratchBytes());
    kernel.pool.run(
      'transposeFrontier',
      0,
      jobs,
      uploadFrame(kernel, rows, columns),
      frontier,
      address,
      0,
      scratches,
    );
    const links = captures
      ? kernel.upload(moveTables.reversed(moveTables.captures(rows.tokens), this.#rows))
      : this.#selfLinks;
    const isNew = this.#admit(links, { address, rows });
    kernel.release(address);
    return isNew;
  }

  /** Plays every move of the frontier, and says whether that gives the layer's partner more to play on from. */
  play(partner: LayerSearch | undefined): boolean {
    let isNew = false;
    for (const { destination, unmoves, untaken, left } of this.moveKinds) {
      if (!untaken.pass(unmoves, this.#frontier, left) || destination !== partner?.layer) continue;
      isNew = partner.arrive(left.flags, false);
      left.bytes.fill(0);
    }
    this.#frontier.bytes.fill(0);
    return isNew;
  }

  deliverReached(marks: Uint8Array): void {
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** In place of any play: marks the unfinished positions that have no move. */
  deliverStuck(marks: Uint8Array): void {
    for (const { moves, untaken } of this.moveKinds)
      this.#unplayed.pass(this.#kernel.upload(moves), untaken.open);
    this.#unreached.pass(this.#selfLinks, this.#unplayed.open);
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** Writes in the order of the index. A hole is delivered as 0, and an entry that stays open as 1. */
  #deliverAllBut(unmarked: Bits, marks: Uint8Array): void {
    const kernel = this.#kernel;
    const firstFree = kernel.allocate(0);
    const openSet = new OpenSet(kernel, this.#rows, this.#columns, this.#guards, true);
    openSet.pass(this.#selfLinks, unmarked, undefined, SYMBOLS.impossible);
    kernel.pool.run('planesToBytes', 0, openSet.lines, openSet.frame, 0);
    const part = { ...this.#moveTables.space.partOf(this.layer), offset: 0 };
    deliver(kernel, { part, strips: stripsOf(this.#columns.classes), address: openSet.frame }, marks);
    kernel.release(firstFree);
  }
}
