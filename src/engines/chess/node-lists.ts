// Lists what the men other than the kings can do in each node of a batch. The kings are left to the kernel.
import {
  BLACK,
  colourOf,
  forwardOf,
  imageOf,
  KING,
  makeMan,
  movedTo,
  NO_SQUARE,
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
import type { ChessTier } from '../../games/chess/space.ts';
import { Exit, Node } from '../../generated/chess-layout.ts';
import { addSquare, pathOf, type ChessKernel } from './layout.ts';
import type { SolvedNodes } from './solved-nodes.ts';

export const NODE = Node.words;
export const NODE_WORDS = Node.bytes / 4;
const EXIT_FIELDS = Exit.words;
/** The most words that one node lists. The worst case is three queens, with four words for each exit; or four, with wide links. */
const MAX_LIST_WORDS = 128;
const MAX_WIDE_LIST_WORDS = 288;
/** Stand-ins for the kings, whose squares play no part in finding a cell. */
const KINGS = [makeMan(KING, WHITE, 0), makeMan(KING, BLACK, 0)];

class NodeLister {
  readonly nodes: Int32Array;
  readonly lists: Int32Array;
  length = 0;
  readonly #tier: ChessTier;
  readonly #solved: SolvedNodes;
  /** For each cell of the tier, its place in its batch. */
  readonly #places: Int32Array;
  readonly #isWide: boolean;
  // The node that is being listed.
  #side = 0;
  #code = 0;
  #men: number[] = [];
  #links: number[] = [];
  /** The cell to which each link leads. */
  #targets: number[] = [];
  #exits: number[] = [];

  constructor(
    tier: ChessTier,
    cells: readonly number[],
    places: Int32Array,
    solved: SolvedNodes,
    isWide: boolean,
  ) {
    this.nodes = new Int32Array(2 * cells.length * NODE_WORDS);
    this.lists = new Int32Array(2 * cells.length * (isWide ? MAX_WIDE_LIST_WORDS : MAX_LIST_WORDS));
    this.#tier = tier;
    this.#solved = solved;
    this.#places = places;
    this.#isWide = isWide;
  }

  /** Fills in the node at `nodes[at]`, with places in `lists` where its addresses belong. */
  list(at: number, side: number, cell: number): void {
    const { placements } = this.#tier;
    const right = placements.enPassantOf(cell);
    const men = placements.place(this.#tier.men, cell);
    this.#side = side;
    this.#code = placements.codes[cell];
    this.#men = men;
    this.#links = [];
    this.#exits = [];
    this.#targets = [];
    this.nodes[at + NODE.home] = this.#places[right?.home ?? cell];
    this.nodes[at + NODE.attacks] = this.length;
    for (let slot = 0; slot < men.length; slot++) {
      addSquare(this.nodes, at + NODE.occupied, squareOf(men[slot]));
      if (colourOf(men[slot]) !== side) this.#addExit(men.toSpliced(slot, 1), squareOf(men[slot]), true);
      else if (roleOf(men[slot]) === PAWN) this.#listPawn(slot);
      else this.#listPiece(slot);
    }
    if (right?.side === side) this.#listEnPassant(right.square);
    else if (right) this.nodes.fill(-1, at + NODE.occupied, at + NODE.attacks);
    this.nodes[at + NODE.links] = this.length;
    this.#appendLinks();
    this.nodes[at + NODE.exits] = this.length;
    for (const word of this.#exits) this.lists[this.length++] = word;
    this.nodes[at + NODE.end] = this.length;
  }

  #appendLinks(): void {
    const links = this.#links;
    const targets = this.#targets;
    const places = this.#places;
    for (let symmetry = 0; symmetry < this.#tier.placements.symmetryCount; symmetry++) {
      for (let link = 0; link < links.length; link++) {
        if ((links[link] & 7) !== symmetry) continue;
        this.lists[this.length++] = links[link] | (this.#isWide ? 0 : places[targets[link]] << 15);
        if (this.#isWide) this.lists[this.length++] = places[targets[link]];
      }
    }
  }

  #addExit(men: readonly number[], path: number, byKing = false, crossed = NO_SQUARE): void {
    const all = KINGS.concat(men);
    const view = this.#tier.space.viewOf(all);
    const location = view.locate(all, crossed);
    const utilities = this.#solved.addressOf(view.tier, view.swapped, 1 - this.#side, location >> 3);
    const at = this.#exits.push(0, 0, 0, 0) - 4;
    this.#exits[at + EXIT_FIELDS.utilities] = utilities | 0;
    this.#exits[at + EXIT_FIELDS.symmetry] = location & 7;
    this.#exits[at + EXIT_FIELDS.path] = path;
    this.#exits[at + EXIT_FIELDS.byKing] = Number(byKing);
  }

  #addLink(slot: number, from: number, to: number): void {
    const { placements } = this.#tier;
    const location = placements.locations[this.#code + ((to - from) << placements.shiftOf(slot))];
    const symmetry = location & 7;
    const path = pathOf(imageOf(symmetry, from), imageOf(symmetry, to));
    this.#links.push((path << 3) | symmetry);
    this.#targets.push(location >> 3);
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
    const men = this.#men;
    const side = this.#side;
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
    const men = this.#men;
    const side = this.#side;
    const victim = square - forwardOf(side);
    // There is no such right with a king on either of the two squares behind the victim.
    const behind = pathOf(victim, victim + 3 * forwardOf(side));
    men.forEach((man, slot) => {
      if (roleOf(man) === PAWN && colourOf(man) === side && reaches(man, square))
        this.#addExit(menAfter(men, slot, movedTo(man, square), slotAt(men, victim)), behind);
    });
  }
}

/** The kernel's `Node` for each side and cell, with places in `lists` where its addresses belong. */
export interface NodeLists {
  readonly nodes: Int32Array;
  readonly lists: Int32Array;
}

/** A wide link takes two words, of which the second is the place. The kernel can prepare such nodes, and no more. */
export function listNodes(
  tier: ChessTier,
  cells: readonly number[],
  places: Int32Array,
  solved: SolvedNodes,
  isWide = false,
): NodeLists {
  const lister = new NodeLister(tier, cells, places, solved, isWide);
  for (const side of [WHITE, BLACK])
    cells.forEach((cell, place) => lister.list((side * cells.length + place) * NODE_WORDS, side, cell));
  return { nodes: lister.nodes, lists: lister.lists.subarray(0, lister.length) };
}

/** Returns the address of the nodes. */
export function uploadLists(kernel: ChessKernel, given: NodeLists): number {
  const nodes = given.nodes.slice();
  const lists = kernel.upload(given.lists);
  for (let at = 0; at < nodes.length; at += NODE_WORDS)
    for (let bound = NODE.attacks; bound <= NODE.end; bound++)
      nodes[at + bound] = lists + 4 * nodes[at + bound];
  return kernel.upload(nodes);
}
