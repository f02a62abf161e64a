// Play followed forwards, a whole layer at a time. It is the solver's ply run the other way:
//
//   left[row] = OR over the moves that lead to the row of frontier[row before]
//   successors  = T(left)
//
// After T the rows are the other player's sets, so a capture is one more OR over links.
import type { Layer } from '../../spaces/tokens/layers.ts';
import { pointsOf } from '../../program/point-set.ts';
import type { Position } from '../../spaces/tokens/position.ts';
import type { RulesSpace } from '../../spaces/tokens/space.ts';
import { SYMBOLS } from '../exit-scale.ts';
import { deliver, uploadMatrices } from './matrices.ts';
import { Guards, listRowEndings } from './guards.ts';
import {
  BLOCK,
  COLUMNS_PER_STRIP,
  hasLinks,
  heightOf,
  LINE,
  linesOf,
  stripsOf,
  type Links,
  type MatrixKernel,
} from './layout.ts';
import { MoveTables } from './move-tables.ts';
import type { TokenSets } from './sets.ts';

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
  readonly #rows: TokenSets;
  readonly #columns: TokenSets;
  readonly #guards: number;
  readonly #selfLinks: number;
  readonly #unreached: OpenSet;
  /** The positions that are neither finished nor reached. */
  readonly #unplayed: OpenSet;
  /** The positions that are reached, and whose moves have not been followed yet. */
  readonly #frontier: DenseFrontier;

  constructor(kernel: MatrixKernel, moveTables: MoveTables, layer: Layer) {
    const { rules } = moveTables.space;
    const rows = moveTables.sets(layer.mover);
    const columns = moveTables.sets(layer.opponent);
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
    const { lines, address } = this.#unplayed;
    for (const ending of endings)
      kernel.pool.run('decideWhere', 0, lines, address, kernel.upload(ending.guards), 0, 0);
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

  #admit(links: number, successors: Bits): boolean {
    this.#unreached.close(links, successors);
    return this.#unplayed.close(links, successors, this.#frontier);
  }

  /** Marks the start as reached. Every symmetry fixes it, so the opponent's set is the representative of its class. */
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

  /** Adds the positions that some moves have led to, and says whether any of them is new and unfinished. */
  arrive(frontier: number, captures: boolean): boolean {
    const kernel = this.#kernel;
    const moveTables = this.#moveTables;
    const columns = this.#columns;
    const rows = moveTables.sets(this.layer.mover + Number(captures));
    const address = kernel.allocate(linesOf(rows.classes, columns.classes) * LINE);
    const jobs = rows.classes.group.order * stripsOf(rows.classes) * stripsOf(columns.classes);
    const scratches = kernel.allocate(jobs * kernel.exports.transposeScratchBytes());
    kernel.pool.run(
      'transposeFrontier',
      0,
      jobs,
      uploadMatrices(kernel, rows, columns),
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

  /** Follows every move of the frontier, and says whether the layer's partner gains positions by that. */
  play(partner: LayerSearch | undefined): boolean {
    let isNew = false;
    for (const { destination, unmoves, untaken, left } of this.moveKinds) {
      if (!untaken.close(unmoves, this.#frontier, left) || destination !== partner?.layer) continue;
      isNew = partner.arrive(left.flags, false);
      left.bytes.fill(0);
    }
    this.#frontier.bytes.fill(0);
    return isNew;
  }

  deliverReached(marks: Uint8Array): void {
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** Marks the unfinished positions that have no move. It is used instead of `begin` and `play`, never after them. */
  deliverStuck(marks: Uint8Array): void {
    for (const { moves, untaken } of this.moveKinds)
      this.#unplayed.close(this.#kernel.upload(moves), untaken.open);
    this.#unreached.close(this.#selfLinks, this.#unplayed.open);
    this.#deliverAllBut(this.#unreached.open, marks);
  }

  /** Writes in the order of the index. A hole is delivered as 0, and an entry that stays open as 1. */
  #deliverAllBut(unmarked: Bits, marks: Uint8Array): void {
    const kernel = this.#kernel;
    const firstFree = kernel.allocate(0);
    const openSet = new OpenSet(kernel, this.#rows, this.#columns, this.#guards, true);
    openSet.close(this.#selfLinks, unmarked, undefined, SYMBOLS.impossible);
    kernel.pool.run('planesToBytes', 0, openSet.lines, openSet.address, 0);
    const part = this.#moveTables.space.partOf(this.layer);
    const target = kernel.allocate(part.arrangements.size);
    deliver(kernel, { part, strips: stripsOf(this.#columns.classes), address: openSet.address }, target);
    marks.set(new Uint8Array(kernel.buffer, target, part.arrangements.size));
    kernel.release(firstFree);
  }
}

/** A bit matrix in the kernel's memory. */
export interface Bits {
  readonly address: number;
  readonly rows: TokenSets;
}

/** A frontier whose unflagged lines are empty, so that it is a plain bit matrix too. */
class DenseFrontier implements Bits {
  readonly flags: number;
  readonly address: number;
  readonly rows: TokenSets;
  readonly #kernel: MatrixKernel;
  readonly #length: number;

  constructor(kernel: MatrixKernel, rows: TokenSets, columns: TokenSets) {
    const lines = linesOf(rows.classes, columns.classes);
    this.#kernel = kernel;
    this.rows = rows;
    this.flags = kernel.allocate(lines);
    this.address = kernel.allocate(lines * LINE);
    this.#length = this.address - this.flags + lines * LINE;
    this.bytes.fill(0);
  }

  /** The flags and the lines. */
  get bytes(): Uint8Array {
    return new Uint8Array(this.#kernel.buffer, this.flags, this.#length);
  }
}

/** The entries of a layer that a search has not yet visited. At first those are all whose sets do not overlap. */
class OpenSet {
  /** The address of the kernel's struct. */
  readonly address: number;
  readonly lines: number;
  readonly open: Bits;
  readonly #kernel: MatrixKernel;

  /** With `hasPlanes`, `close` can also write a symbol for each entry that it closes. */
  constructor(kernel: MatrixKernel, rows: TokenSets, columns: TokenSets, guards: number, hasPlanes = false) {
    this.#kernel = kernel;
    this.lines = linesOf(rows.classes, columns.classes);
    const planes = hasPlanes ? kernel.allocate(this.lines * BLOCK) : 0;
    const open = kernel.allocate(this.lines * LINE);
    this.open = { address: open, rows };
    this.address = uploadMatrices(kernel, rows, columns, { guards, planes, open, safe: open });
    kernel.pool.run('openLines', 0, this.lines, this.address);
  }

  /** Closes the open entries that have a link into `source`, adds them to a frontier, and says whether there were any. */
  close(links: number, source: Bits, into?: DenseFrontier, symbol = 0): boolean {
    const height = heightOf(source.rows.classes);
    const frontier = into?.flags ?? 0;
    return (
      this.#kernel.pool.run(
        'decideLinked',
        0,
        this.lines,
        this.address,
        links,
        source.address,
        height,
        symbol,
        frontier,
      ) > 0
    );
  }
}

/** Groups the layers between which play goes back and forth, and lists each group before those to which it leads. */
function inPlayingOrder(layers: readonly Layer[]): Layer[][] {
  const inHand = (layer: Layer): number => layer.moverHand + layer.opponentHand;
  const onBoard = (layer: Layer): number => layer.mover + layer.opponent;
  const steps = (layer: Layer): number => Number(layer.quiet !== undefined && layer.moverHand === 0);
  return layers
    .toSorted((a, b) => inHand(b) - inHand(a) || onBoard(b) - onBoard(a) || steps(b) - steps(a))
    .flatMap((layer) => {
      if (layer.quiet?.quiet !== layer) return [[layer]];
      return layer.side === 0 ? [[layer, layer.quiet]] : [];
    });
}

/** As `Engine.reach`. */
export async function reach(
  kernel: MatrixKernel,
  space: RulesSpace,
  start: Position,
  tick: (fraction: number) => Promise<void>,
): Promise<Uint8Array[]> {
  const moveTables = new MoveTables(kernel, space);
  const reached = space.layers.map((layer) => new Uint8Array(space.partOf(layer).arrangements.size));
  /** By layer number, the frontiers that earlier layers have left for it. */
  const waiting = space.layers.map((): { frontier: Uint8Array; captures: boolean }[] => []);
  const stages = inPlayingOrder(space.layers);
  for (const [done, layers] of stages.entries()) {
    if (layers.every(({ number }) => number > 0 && waiting[number].length === 0)) continue;
    kernel.release();
    const searches = layers.map((layer) => new LayerSearch(kernel, moveTables, layer));
    for (const search of searches) {
      if (search.layer.number === 0) search.begin(start);
      for (const { frontier, captures } of waiting[search.layer.number].splice(0)) {
        const address = kernel.upload(frontier);
        search.arrive(address, captures);
        kernel.release(address);
      }
    }
    do await tick(done / stages.length);
    while (searches.map((search, i) => search.play(searches[1 - i])).includes(true));
    for (const search of searches) {
      for (const { destination, captures, left } of search.moveKinds)
        if (!layers.includes(destination))
          waiting[destination.number].push({ frontier: left.bytes.slice(), captures });
      search.deliverReached(reached[search.layer.number]);
    }
  }
  return reached;
}
