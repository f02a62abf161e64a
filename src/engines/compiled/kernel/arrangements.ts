// Adds a node for every arrangement of the pieces, type by type.
import { Graph, scratchOf } from './layout';
import { isLegal, level, pack, setLimit } from './rules';

@unmanaged
export class ArrangementWalk {
  /** A state, in which the pieces are set out. */
  state: usize;
  types: u32;
  /** For each type, the fewest pieces. */
  least: usize;
  /** For each limit, a bit for each type that it covers, and how many more pieces it allows. */
  limits: usize;
  limitCount: u32;
  /** For each symmetry but the identity, and each of the 8 bytes of a board, the images of its 256 values. */
  images: usize;
  imageCount: u32;
  /** How many more arrangements to skip, because an earlier call has added them. */
  skipped: u32;
  /** The most nodes that there is room for. */
  maxCount: u32;
}

/** Takes pieces of a type from the limits that cover it, and says whether they all hold. */
function take(all: ArrangementWalk, type: u32, pieces: i32): bool {
  let holds = true;
  for (let limit = all.limits; limit < all.limits + 8 * all.limitCount; limit += 8) {
    if (((load<u32>(limit) >> type) & 1) === 0) continue;
    store<i32>(limit, load<i32>(limit, 4) - pieces, 4);
    holds = holds && load<i32>(limit, 4) >= 0;
  }
  return holds;
}

/**
 * Of each class just one member is added: the one whose boards, type by type, come first among their images. Of two boards,
 * the one with the lowest point at which they differ comes first. Such a board stays first without its highest point, so one
 * that is not need not be added to. `ties` has a bit for each symmetry that keeps the boards so far. The result has those that
 * keep this one too, or is -1 if an image comes before it.
 */
function tiesAfter(all: ArrangementWalk, board: u64, ties: i32): i32 {
  let kept = 0;
  for (let open = ties; open !== 0; open &= open - 1) {
    let image: u64 = 0;
    for (
      let rest = board, table = all.images + 8 * 8 * 256 * ctz(open);
      rest !== 0;
      rest >>= 8, table += 8 * 256
    )
      image |= load<u64>(table + 8 * <u32>(<u8>rest));
    const difference = image ^ board;
    if (image & difference & (0 - difference)) return -1;
    if (image === board) kept |= open & -open;
  }
  return kept;
}

function add(graph: Graph, all: ArrangementWalk): void {
  if (graph.count === all.maxCount) graph.isFull = 1;
  if (graph.isFull || !isLegal(all.state, scratchOf(graph) + graph.statesOffset)) return;
  if (all.skipped > 0) {
    all.skipped--;
    return;
  }
  const node = graph.nodes + (8 * graph.words + 2) * graph.count++;
  pack(all.state, node);
  const itsLevel = level(node);
  store<u16>(node + 8 * graph.words, itsLevel);
  store<u8>(graph.reached + itsLevel, 1);
}

/** `board` has the pieces of this type so far, and any more go on points of `later`. */
function arrange(
  graph: Graph,
  all: ArrangementWalk,
  type: u32,
  board: u64,
  later: u64,
  empty: u64,
  ties: i32,
): void {
  store<u64>(all.state + 8 * type, board);
  const kept = tiesAfter(all, board, ties);
  if (kept < 0) return;
  const isEnough = <u32>popcnt(board) >= load<u32>(all.least + 4 * type);
  if (isEnough && type + 1 === all.types) add(graph, all);
  else if (isEnough) arrange(graph, all, type + 1, 0, empty, empty, kept);
  if (later === 0) return;
  if (take(all, type, 1))
    for (let rest = later; rest !== 0; rest &= rest - 1) {
      const point = rest & (0 - rest);
      arrange(graph, all, type, board | point, rest ^ point, empty ^ point, ties);
    }
  take(all, type, -1);
}

/** The state's last word is kept. The points in play are given as two halves. */
export function addArrangements(graph: Graph, all: ArrangementWalk, lowPoints: u32, highPoints: u32): void {
  const points = ((<u64>highPoints) << 32) | lowPoints;
  setLimit(scratchOf(graph) + graph.scratchBytes - 1024);
  arrange(graph, all, 0, 0, points, points, ~(-1 << all.imageCount));
}
