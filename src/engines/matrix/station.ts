// Play followed forwards, a whole layer at a time. It is the solver's ply run the other way:
//
//   left[row] = OR over the moves that lead to the row of front[row before]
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
import { COLUMNS_PER_STRIP, LINE, heightOf, linesOf, stripsOf, type MatrixCrew } from './layout.ts';
import { hasLinks, type Links } from './links.ts';
import { listRowEndings } from './row-endings.ts';
import type { Sets } from './sets.ts';
import { DenseWave, Sieve, type Bits } from './sieve.ts';
import type { Workshop } from './workshop.ts';

/** One kind of move out of a layer. Its rows are the sets that the mover leaves. */
interface Way {
  readonly destination: Layer;
  readonly captures: boolean;
  readonly moves: Links;
  /** The address of those links reversed. */
  readonly unmoves: number;
  readonly untaken: Sieve;
  readonly left: DenseWave;
}

/** The search's state in one layer. */
export class Station {
  readonly layer: Layer;
  readonly ways: Way[] = [];
  readonly #crew: MatrixCrew;
  readonly #workshop: Workshop;
  readonly #rows: Sets;
  readonly #columns: Sets;
  readonly #guards: number;
  readonly #selfLinks: number;
  readonly #unreached: Sieve;
  /** The positions that are neither finished nor reached. */
  readonly #unplayed: Sieve;
  /** Those that are reached, and have yet to be played on from. */
  readonly #front: DenseWave;

  constructor(crew: MatrixCrew, workshop: Workshop, layer: Layer) {
    const { rules } = workshop.space;
    const [rows, columns] = [workshop.sets(layer.mover), workshop.sets(layer.opponent)];
    const moves = layer.quiet && workshop.moves(layer);
    const guards = moves?.guards.copy() ?? new Guards(rules.neighbours.length);
    const endings = listRowEndings(rules, layer, rows, guards);
    this.layer = layer;
    this.#crew = crew;
    this.#workshop = workshop;
    this.#rows = rows;
    this.#columns = columns;
    this.#guards = crew.upload(guards.masks(columns));
    this.#selfLinks = crew.upload(workshop.selfLinks(rows));
    this.#unreached = new Sieve(crew, rows, columns, this.#guards);
    this.#unplayed = new Sieve(crew, rows, columns, this.#guards);
    this.#front = new DenseWave(crew, rows, columns);
    const { lines, frame } = this.#unplayed;
    for (const ending of endings)
      crew.share('decideWhere', 0, lines, frame, crew.upload(ending.guards), 0, 0);
    for (const captures of [false, true]) {
      const links = captures ? moves?.capturing : moves?.quiet;
      if (!links || !hasLinks(links)) continue;
      const destination = (captures ? layer.capture : layer.quiet)!;
      const left = workshop.sets(destination.opponent);
      this.ways.push({
        destination,
        captures,
        moves: links,
        unmoves: crew.upload(workshop.reversed(links, left)),
        untaken: new Sieve(crew, left, columns, this.#guards),
        left: new DenseWave(crew, left, columns),
      });
    }
  }

  #admit(links: number, arrivals: Bits): boolean {
    this.#unreached.pass(links, arrivals);
    return this.#unplayed.pass(links, arrivals, this.#front);
  }

  /** Every symmetry fixes the start, so the opponent's set represents its class. */
  begin({ mover, opponent }: Position): void {
    const row = this.#rows.family.rank(Int32Array.from(pointsOf(mover)));
    const rank = this.#columns.family.rank(Int32Array.from(pointsOf(opponent)));
    const column = this.#columns.representatives.indexOf(rank);
    const line = Math.floor(column / COLUMNS_PER_STRIP) * heightOf(this.#rows.classes) + row;
    const start = new DenseWave(this.#crew, this.#rows, this.#columns);
    new Uint8Array(this.#crew.buffer, start.address + line * LINE)[(column >> 3) % LINE] = 1 << (column % 8);
    this.#admit(this.#selfLinks, start);
    this.#crew.release(start.flags);
  }

  /** Takes in the wave that some moves left, and says whether that gives more to play on from. */
  arrive(wave: number, captures: boolean): boolean {
    const [crew, workshop, columns] = [this.#crew, this.#workshop, this.#columns];
    const rows = workshop.sets(this.layer.mover + Number(captures));
    const address = crew.allocate(linesOf(rows.classes, columns.classes) * LINE);
    const jobs = rows.classes.group.order * stripsOf(rows.classes) * stripsOf(columns.classes);
    const scratches = crew.allocate(jobs * crew.kernel.transposeScratchBytes());
    crew.share('transposeWave', 0, jobs, uploadFrame(crew, rows, columns), wave, address, 0, scratches);
    const links = captures
      ? crew.upload(workshop.reversed(workshop.captures(rows.tokens), this.#rows))
      : this.#selfLinks;
    const isNew = this.#admit(links, { address, rows });
    crew.release(address);
    return isNew;
  }

  /** Plays every move of the front, and says whether that gives the layer's partner more to play on from. */
  play(partner: Station | undefined): boolean {
    let isNew = false;
    for (const { destination, unmoves, untaken, left } of this.ways) {
      if (!untaken.pass(unmoves, this.#front, left) || destination !== partner?.layer) continue;
      isNew = partner.arrive(left.flags, false);
      left.bytes.fill(0);
    }
    this.#front.bytes.fill(0);
    return isNew;
  }

  deliverReached(marks: Uint8Array): void {
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** In place of any play: marks the unfinished positions that have no move. */
  deliverStuck(marks: Uint8Array): void {
    for (const { moves, untaken } of this.ways) this.#unplayed.pass(this.#crew.upload(moves), untaken.open);
    this.#unreached.pass(this.#selfLinks, this.#unplayed.open);
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** Writes in the order of the index. A hole is delivered as 0, and an entry that stays open as 1. */
  #deliverAllBut(unmarked: Bits, marks: Uint8Array): void {
    const crew = this.#crew;
    const firstFree = crew.allocate(0);
    const sieve = new Sieve(crew, this.#rows, this.#columns, this.#guards, true);
    sieve.pass(this.#selfLinks, unmarked, undefined, SYMBOLS.impossible);
    crew.share('planesToBytes', 0, sieve.lines, sieve.frame, 0);
    const part = { ...this.#workshop.space.partOf(this.layer), offset: 0 };
    deliver(crew, { part, strips: stripsOf(this.#columns.classes), address: sieve.frame }, marks);
    crew.release(firstFree);
  }
}
