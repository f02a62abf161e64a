// Lists what the men other than the kings can do in each node of a batch. The kings are left to the kernel.
import {
  BLACK,
  colourOf,
  forwardOf,
  KING,
  makeMan,
  movedTo,
  PAWN,
  PROMOTIONS,
  rankFor,
  RAYS,
  reaches,
  roleOf,
  squareOf,
  WHITE,
} from '../../games/chess/men.ts';
import { menAfter, slotAt } from '../../games/chess/position.ts';
import { imageOf, NO_SQUARE } from '../../games/chess/squares.ts';
import type { ChessTier } from '../../games/chess/space.ts';
import { addSquare, pathOf, type ChessKernel } from './layout.ts';
import type { SolvedNodes } from './solved-nodes.ts';

/** The words of the kernel's `Node`. */
const [OCCUPIED, ATTACKS, LINKS, EXITS, END, HOME, NODE_WORDS] = [0, 2, 3, 4, 5, 6, 8];
/** Three queens, with four words for each exit, stay below this. */
const MAX_LIST_WORDS = 128;
/** Their squares make no difference to a cell. */
const KINGS = [makeMan(KING, WHITE, 0), makeMan(KING, BLACK, 0)];

class NodeLister {
  readonly nodes: Int32Array;
  readonly lists: Int32Array;
  length = 0;
  readonly #tier: ChessTier;
  readonly #solved: SolvedNodes;
  /** For each cell of the tier, its place in the batch. */
  readonly #places: Int32Array;
  // The node in hand.
  #side = 0;
  #code = 0;
  #men: number[] = [];
  #links: number[] = [];
  #exits: number[] = [];

  constructor(tier: ChessTier, cells: readonly number[], solved: SolvedNodes) {
    this.nodes = new Int32Array(2 * cells.length * NODE_WORDS);
    this.lists = new Int32Array(2 * cells.length * MAX_LIST_WORDS);
    this.#tier = tier;
    this.#solved = solved;
    this.#places = new Int32Array(tier.placements.codes.length);
    cells.forEach((cell, place) => (this.#places[cell] = place));
  }

  /** Fills in the node at `nodes[at]`, with places in `lists` where its addresses belong. */
  list(at: number, side: number, cell: number): void {
    const { placements } = this.#tier;
    const right = placements.enPassantOf(cell);
    const men = placements.place(this.#tier.men, cell);
    [this.#side, this.#code, this.#men, this.#links, this.#exits] = [
      side,
      placements.codes[cell],
      men,
      [],
      [],
    ];
    this.nodes[at + HOME] = this.#places[right?.home ?? cell];
    this.nodes[at + ATTACKS] = this.length;
    for (let slot = 0; slot < men.length; slot++) {
      addSquare(this.nodes, at + OCCUPIED, squareOf(men[slot]));
      if (colourOf(men[slot]) !== side) this.#addExit(men.toSpliced(slot, 1), squareOf(men[slot]), true);
      else if (roleOf(men[slot]) === PAWN) this.#listPawn(slot);
      else this.#listPiece(slot);
    }
    if (right?.side === side) this.#listEnPassant(right.square);
    else if (right) this.nodes.fill(-1, at + OCCUPIED, at + ATTACKS);
    this.nodes[at + LINKS] = this.length;
    this.#appendLinks();
    this.nodes[at + EXITS] = this.length;
    for (const word of this.#exits) this.lists[this.length++] = word;
    this.nodes[at + END] = this.length;
  }

  #appendLinks(): void {
    for (let symmetry = 0; symmetry < this.#tier.placements.symmetryCount; symmetry++)
      for (const link of this.#links) if ((link & 7) === symmetry) this.lists[this.length++] = link;
  }

  #addExit(men: readonly number[], path: number, byKing = false, crossed = NO_SQUARE): void {
    const all = KINGS.concat(men);
    const view = this.#tier.space.viewOf(all);
    const location = view.locate(all, crossed);
    const merits = this.#solved.addressOf(view.tier, view.swapped, 1 - this.#side, location >> 3);
    this.#exits.push(merits | 0, location & 7, path, byKing ? 1 : 0);
  }

  #addLink(slot: number, from: number, to: number): void {
    const { placements } = this.#tier;
    const location = placements.locations[this.#code + ((to - from) << placements.shiftOf(slot))];
    const symmetry = location & 7;
    const path = pathOf(imageOf(symmetry, from), imageOf(symmetry, to));
    this.#links.push((this.#places[location >> 3] << 15) | (path << 3) | symmetry);
  }

  #listPiece(slot: number): void {
    const men = this.#men;
    const from = squareOf(men[slot]);
    for (const ray of RAYS[men[slot]]) {
      let to = from;
      let met = -1;
      for (let step = 0; step < ray.length && met < 0; step++) {
        to = ray[step];
        met = slotAt(men, to);
        if (met < 0) this.#addLink(slot, from, to);
      }
      this.lists[this.length++] = pathOf(from, to);
      if (met >= 0 && colourOf(men[met]) !== this.#side)
        this.#addExit(menAfter(men, slot, movedTo(men[slot], to), met), pathOf(from, to));
    }
  }

  #addPawnExits(slot: number, to: number, captured: number): void {
    const from = squareOf(this.#men[slot]);
    const crossed = Math.abs(to - from) === 16 ? (from + to) / 2 : NO_SQUARE;
    for (const role of rankFor(this.#side, to) === 7 ? PROMOTIONS : [PAWN]) {
      const men = menAfter(this.#men, slot, makeMan(role, this.#side, to), captured);
      this.#addExit(men, pathOf(from, to), false, crossed);
    }
  }

  #listPawn(slot: number): void {
    const [men, side] = [this.#men, this.#side];
    const from = squareOf(men[slot]);
    for (const [to] of RAYS[men[slot]]) {
      this.lists[this.length++] = pathOf(from, to);
      const met = slotAt(men, to);
      if (met >= 0 && colourOf(men[met]) !== side) this.#addPawnExits(slot, to, met);
    }
    for (let steps = 1; steps <= (rankFor(side, from) === 1 ? 2 : 1); steps++) {
      const to = from + steps * forwardOf(side);
      if (slotAt(men, to) >= 0) break;
      this.#addPawnExits(slot, to, -1);
    }
  }

  #listEnPassant(square: number): void {
    const [men, side] = [this.#men, this.#side];
    const victim = square - forwardOf(side);
    // There is no such right with a king on either of the two squares behind the victim.
    const behind = pathOf(victim, victim + 3 * forwardOf(side));
    men.forEach((man, slot) => {
      if (roleOf(man) === PAWN && colourOf(man) === side && reaches(man, square))
        this.#addExit(menAfter(men, slot, movedTo(man, square), slotAt(men, victim)), behind);
    });
  }
}

/** Returns the address of the kernel's `Node` for each side and cell. */
export function uploadNodes(
  kernel: ChessKernel,
  tier: ChessTier,
  cells: readonly number[],
  solved: SolvedNodes,
): number {
  const lister = new NodeLister(tier, cells, solved);
  const { nodes } = lister;
  for (const side of [WHITE, BLACK])
    cells.forEach((cell, place) => lister.list((side * cells.length + place) * NODE_WORDS, side, cell));
  const lists = kernel.upload(lister.lists.subarray(0, lister.length));
  for (let at = 0; at < nodes.length; at += NODE_WORDS)
    for (let bound = ATTACKS; bound <= END; bound++) nodes[at + bound] = lists + 4 * nodes[at + bound];
  return kernel.upload(nodes);
}
