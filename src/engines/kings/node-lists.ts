// Lists what the men other than the kings can do in each node of a batch. The kings' steps are left to the kernel.
import { BANS_BLACK, Exit, LINK_BYTES, Node } from '../../generated/kings-layout.ts';
import { NO_POINT, type Route } from '../../spaces/kings/rules.ts';
import type { KingsTier } from '../../spaces/kings/tier.ts';
import { gatesOf, mostMovesOf, OPEN_GATE, type Gates } from './gates.ts';
import type { KingsKernel } from './geometry.ts';
import type { SolvedNodes } from './solved-nodes.ts';

const NODE = Node.words;
const EXIT = Exit.words;
const NODE_WORDS = Node.bytes / 4;
const EXIT_WORDS = Exit.bytes / 4;
const NO_SLOT = -1;

/** A list of words that grows as needed. */
class Words {
  words = new Int32Array(1024);
  length = 0;

  /** Returns the place of the first of so many more words. */
  extend(count: number): number {
    const first = this.length;
    if ((this.length += count) > this.words.length) {
      const earlier = this.words;
      (this.words = new Int32Array(2 * this.length)).set(earlier);
    }
    return first;
  }

  get filled(): Int32Array {
    return this.words.subarray(0, this.length);
  }
}

/** The kernel's `Node` for each side and cell, with the offsets of bytes in the three lists where its addresses belong. */
export interface NodeLists {
  readonly nodes: Int32Array;
  readonly bans: Int32Array;
  readonly links: Uint16Array;
  readonly exits: Int32Array;
}

class NodeLister {
  readonly #tier: KingsTier;
  readonly #gates: Gates;
  readonly #solved: SolvedNodes;
  /** For each cell of the tier, its place in its batch. */
  readonly #places: Int32Array;
  readonly #pointBits: number;
  /** Stand-ins for the kings, whose points play no part in finding a cell. */
  readonly #kings: number[];
  readonly #nodes: Int32Array;
  readonly #bans = new Words();
  readonly #exits = new Words();
  readonly #links: Uint16Array;
  #linksLength = 0;
  // The node that is being listed.
  #side = 0;
  #code = 0;
  #men: number[] = [];
  /** For each point, the slot of the man there. */
  readonly #slots: Int8Array;
  /** For each link, 8 × the place of its cell + its symmetry, and then its gate. */
  readonly #unsorted: Int32Array;
  #unsortedLength = 0;

  constructor(tier: KingsTier, nodeCount: number, places: Int32Array, solved: SolvedNodes) {
    const { rules, material } = tier;
    const mostMoves = material.map((types) => mostMovesOf(rules, types));
    this.#tier = tier;
    this.#gates = gatesOf(rules);
    this.#solved = solved;
    this.#places = places;
    this.#pointBits = rules.pointBits;
    this.#kings = rules.kings.map((type) => type << rules.pointBits);
    this.#nodes = new Int32Array(nodeCount * NODE_WORDS);
    this.#links = new Uint16Array(((nodeCount / 2) * (mostMoves[0] + mostMoves[1]) * LINK_BYTES) / 2);
    this.#slots = new Int8Array(rules.board.size).fill(NO_SLOT);
    this.#unsorted = new Int32Array(2 * Math.max(...mostMoves));
  }

  get lists(): NodeLists {
    const links = this.#links.subarray(0, this.#linksLength);
    return { nodes: this.#nodes, bans: this.#bans.filled, links, exits: this.#exits.filled };
  }

  #pointOf(man: number): number {
    return man & ((1 << this.#pointBits) - 1);
  }

  #noteLengths(bans: number, links: number, exits: number): void {
    this.#nodes[bans] = 4 * this.#bans.length;
    this.#nodes[links] = 2 * this.#linksLength;
    this.#nodes[exits] = 4 * this.#exits.length;
  }

  list(number: number, side: number, cell: number): void {
    const { placements, rules, types } = this.#tier;
    const at = number * NODE_WORDS;
    const right = placements.enPassantOf(cell);
    const men = (this.#men = placements.place(types, cell));
    this.#side = side;
    this.#code = placements.codes[cell];
    this.#unsortedLength = 0;
    this.#nodes[at + NODE.home] = this.#places[right?.home ?? cell];
    this.#noteLengths(at + NODE.bans, at + NODE.links, at + NODE.exits);
    for (let slot = 0; slot < men.length; slot++) this.#slots[this.#pointOf(men[slot])] = slot;
    for (let slot = 0; slot < men.length; slot++) {
      for (let colour = 0; colour < 2; colour++) this.#addBan(colour, this.#pointOf(men[slot]), OPEN_GATE);
      if (rules.typeOf(types[slot]).colour === side) this.#listMan(slot);
      else this.#listKingCapture(slot);
    }
    for (const man of men) this.#slots[this.#pointOf(man)] = NO_SLOT;
    if (right?.side === side)
      for (const capture of rules.enPassant!.captures(men, right))
        this.#addExit(this.#kings.concat(capture.men), this.#gates.across(capture.clear), NO_POINT, NO_POINT);
    else if (right) for (let point = 0; point < rules.board.size; point++) this.#addBan(0, point, OPEN_GATE);
    this.#appendLinks();
    this.#noteLengths(at + NODE.bansEnd, at + NODE.linksEnd, at + NODE.exitsEnd);
  }

  #addBan(colour: number, point: number, gate: number): void {
    const at = this.#bans.extend(1);
    this.#bans.words[at] = (gate << 9) | (colour * BANS_BLACK) | point;
  }

  #appendLinks(): void {
    const unsorted = this.#unsorted;
    const links = this.#links;
    for (const symmetry of this.#tier.placements.symmetries) {
      for (let at = 0; at < this.#unsortedLength; at += 2) {
        if ((unsorted[at] & 7) !== symmetry) continue;
        const place = unsorted[at] >> 3;
        const passage = 8 * unsorted[at + 1] + symmetry;
        links[this.#linksLength++] = place;
        links[this.#linksLength++] = (place >> 16) | (passage << 8);
        links[this.#linksLength++] = passage >> 8;
      }
    }
  }

  #addLink(slot: number, distance: number, gate: number): void {
    const { placements } = this.#tier;
    const location = placements.locations[this.#code + distance * placements.weights[slot]];
    this.#unsorted[this.#unsortedLength++] = 8 * this.#places[location >> 3] + (location & 7);
    this.#unsorted[this.#unsortedLength++] = this.#gates.imageOf(location & 7, gate);
  }

  /** `men` begin with the kings. */
  #addExit(men: readonly number[], gate: number, landing: number, crossed: number): void {
    const view = this.#tier.endings.viewOf(men);
    const location = view.locate(men, crossed);
    const at = this.#exits.extend(EXIT_WORDS);
    const { words } = this.#exits;
    words[at + EXIT.utilities] = this.#solved.addressOf(
      view.tier,
      view.swapped,
      1 - this.#side,
      location >> 3,
    );
    words[at + EXIT.symmetry] = location & 7;
    words[at + EXIT.gate] = gate;
    words[at + EXIT.landing] = landing;
  }

  /** The kings and the men, with the one in `slot` changed to `man` and without the one in `captured`. */
  #menAfter(slot: number, man: number, captured: number): number[] {
    const after = [this.#kings[0], this.#kings[1]];
    for (let other = 0; other < this.#men.length; other++)
      if (other !== captured) after.push(other === slot ? man : this.#men[other]);
    return after;
  }

  #listKingCapture(slot: number): void {
    const victim = this.#men[slot];
    const gate = this.#gates.ofKingCaptures(victim >> this.#pointBits)[this.#pointOf(victim)];
    if (gate >= 0) this.#addExit(this.#menAfter(NO_SLOT, 0, slot), gate, this.#pointOf(victim), NO_POINT);
  }

  #isClear(points: readonly number[]): boolean {
    for (let i = 0; i < points.length; i++) if (this.#slots[points[i]] !== NO_SLOT) return false;
    return true;
  }

  #gatesOverHurdles(route: Route): readonly number[] {
    let vacant = 0;
    for (let i = 0; i < route.hurdles.length; i++) {
      const { point, holds } = route.hurdles[i];
      if (this.#slots[point] === NO_SLOT) vacant |= 1 << i;
      else if (!holds[1 + this.#tier.types[this.#slots[point]]]) return [];
    }
    return this.#gates.overHurdles(route, vacant);
  }

  #listMan(slot: number): void {
    const { rules, types } = this.#tier;
    const man = this.#men[slot];
    const from = this.#pointOf(man);
    const { advance } = rules.typeOf(types[slot]);
    const routes = rules.typeOf(types[slot]).routes()[from];
    const gates = this.#gates.ofRoutes(man, routes);
    for (let i = 0; i < routes.length; i++) {
      const route = routes[i];
      if (!this.#isClear(route.clear)) continue;
      const stays = route.becomes === undefined && advance?.[route.to] === advance?.[from];
      if (route.hurdles.length === 0) this.#listRoute(slot, route, gates[i], stays);
      else for (const gate of this.#gatesOverHurdles(route)) this.#listRoute(slot, route, gate, stays);
    }
  }

  /** `stays` says whether the route stays within the batch, unless it captures. */
  #listRoute(
    slot: number,
    { to, target, onto, becomes, crosses }: Route,
    gate: number,
    stays: boolean,
  ): void {
    const { rules, types } = this.#tier;
    const met = this.#slots[target];
    if (met === NO_SLOT && onto[1 + rules.kings[1 - this.#side]]) this.#addBan(1 - this.#side, target, gate);
    if (!onto[met === NO_SLOT ? 0 : 1 + types[met]]) return;
    if (met === NO_SLOT && stays) this.#addLink(slot, to - this.#pointOf(this.#men[slot]), gate);
    else
      this.#addExit(
        this.#menAfter(slot, ((becomes ?? types[slot]) << this.#pointBits) | to, met),
        gate,
        NO_POINT,
        crosses,
      );
  }
}

export function listNodes(
  tier: KingsTier,
  cells: readonly number[],
  places: Int32Array,
  solved: SolvedNodes,
): NodeLists {
  const lister = new NodeLister(tier, 2 * cells.length, places, solved);
  for (const side of [0, 1])
    cells.forEach((cell, place) => lister.list(side * cells.length + place, side, cell));
  return lister.lists;
}

/** Uploads some of the lists, and returns the nodes with the addresses of those. */
export function uploadLists(
  kernel: KingsKernel,
  lists: NodeLists,
  names: readonly Exclude<keyof NodeLists, 'nodes'>[] = ['bans', 'links', 'exits'],
): Int32Array {
  const nodes = lists.nodes.slice();
  for (const name of names) {
    const address = kernel.upload(lists[name]);
    const [begin, end] = [NODE[name], NODE[`${name}End`]];
    for (let at = 0; at < nodes.length; at += NODE_WORDS) {
      nodes[at + begin] += address;
      nodes[at + end] += address;
    }
  }
  return nodes;
}
