// Expands nodes in batches, and lists their moves.
import { EXPANDED, Graph, LIST_HEADER, RESETS, RUN_HEADER, WON, backUp, fetchAdd, scratchOf } from './layout';
import { lookUp } from './lookup';
import { expand, markResets, setLimit } from './rules';

const BATCH_NODES: u32 = 256;
const BATCH_ENTRIES: u32 = 1024;

// @inline
function reserve(graph: Graph, nodes: i32, bytes: i32): bool {
  const at = changetype<usize>(graph);
  const hasNodes = fetchAdd(at + offsetof<Graph>('nodeRoom'), -nodes) >= nodes;
  if (hasNodes && fetchAdd(at + offsetof<Graph>('byteRoom'), -bytes) >= bytes) return true;
  graph.isFull = 1;
  return false;
}

/** Looks up a batch's entries and writes its move lists as a run. `heads` has each node's number and what `expand` returned. */
// @inline
function writeRun(
  graph: Graph,
  heads: usize,
  headCount: u32,
  entries: usize,
  entryCount: u32,
  words: u32,
): bool {
  const keyBytes = 8 * words;
  if (!reserve(graph, entryCount, RUN_HEADER + LIST_HEADER * headCount + 4 * entryCount)) return false;
  const run = entries + (keyBytes + 8) * entryCount;
  lookUp(graph, entries, run, run, words);
  const keepsAllMoves = graph.keepsAllMoves;
  let entry = entries,
    out = run + RUN_HEADER;
  for (let head = heads; head < heads + 8 * headCount; head += 8) {
    const number = load<u32>(head),
      count = load<i32>(head, 4),
      moveList = out;
    let best = <u32>max(0, -count);
    out += LIST_HEADER;
    for (let move = 0; move < count; move++, entry += keyBytes + 8) {
      const utility = <u32>load<u16>(entry + keyBytes);
      best = max(best, select<u32>(backUp(utility), 0, utility));
      store<u32>(out, load<u32>(entry + keyBytes, 4) | (load<u32>(entry + keyBytes) & RESETS));
      out += select<u32>(4, 0, (<u32>(utility === 0)) | keepsAllMoves);
    }
    if (best === WON - 1 && !graph.keepsAllMoves) out = moveList + LIST_HEADER;
    store<u32>(moveList, number);
    store<u32>(moveList, best | ((<u32>((out - moveList - LIST_HEADER) >> 2)) << 16), 4);
    const mark = graph.nodes + (keyBytes + 2) * number + keyBytes;
    store<u16>(mark, load<u16>(mark) | EXPANDED);
  }
  const bytes = <i32>(out - run);
  store<u32>(run, bytes);
  store<u32>(run, bytes, 4);
  memory.copy(
    <usize>(fetchAdd(changetype<usize>(graph) + offsetof<Graph>('runs'), -bytes) - bytes),
    run,
    bytes,
  );
  return true;
}

// @inline
function expandWith(begin: u32, end: u32, graph: Graph, wanted: u32, words: u32): void {
  const heads = scratchOf(graph),
    entries = heads + 8 * BATCH_NODES,
    keyBytes = 8 * words;
  setLimit(heads + graph.scratchBytes - 1024);
  let number = begin;
  while (number < end && !graph.isFull) {
    let headCount: u32 = 0,
      entryCount: u32 = 0;
    for (; number < end && headCount < BATCH_NODES && entryCount < BATCH_ENTRIES; number++) {
      const node = graph.nodes + (keyBytes + 2) * number;
      if (load<u16>(node + keyBytes) !== wanted) continue;
      const count = expand(
        node,
        entries + (keyBytes + 8) * entryCount,
        heads + graph.statesOffset,
        graph.expansion,
      );
      if (graph.marksResets && count > 0)
        markResets(heads + graph.statesOffset, entries + (keyBytes + 8) * entryCount, count);
      store<u32>(heads + 8 * headCount, number);
      store<i32>(heads + 8 * headCount++, count, 4);
      entryCount += max(0, count);
    }
    if (headCount > 0) writeRun(graph, heads, headCount, entries, entryCount, words);
  }
}

/** Expands those of these nodes that have this level and are not yet expanded, until the graph is full. */
export function expandNodes(begin: u32, end: u32, graph: Graph, wanted: u32): void {
  if (graph.words === 1) expandWith(begin, end, graph, wanted, 1);
  else expandWith(begin, end, graph, wanted, graph.words);
}

/** How many of these nodes have this level or a higher one. */
export function countFrom(begin: u32, end: u32, graph: Graph, lowest: u32): u32 {
  const stride = 8 * graph.words + 2;
  let count: u32 = 0;
  for (let number = begin; number < end; number++)
    count += <u32>(((<u32>load<u16>(graph.nodes + stride * (number + 1) - 2)) & ~EXPANDED) >= lowest);
  return count;
}

/** The first node from this one on that has this level or a higher one. */
export function firstFrom(graph: Graph, begin: u32, lowest: u32): u32 {
  let number = begin;
  while (number < graph.count && countFrom(number, number + 1, graph, lowest) === 0) number++;
  return number;
}

/** Adds a node for each key, but not to the hash table. */
export function addKeys(graph: Graph, keys: usize, count: u32, level: u32): void {
  const keyBytes: u32 = 8 * graph.words;
  for (let key = keys; key < keys + keyBytes * count; key += keyBytes) {
    const node = graph.nodes + (keyBytes + 2) * graph.count++;
    for (let at: usize = 0; at < keyBytes; at += 8) store<u64>(node + at, load<u64>(key + at));
    store<u16>(node + keyBytes, level);
  }
}
