// Sorts the nodes in place by level and key, with their numbers beside them: a radix sort from the highest digit.
import { Graph, scratchOf } from './layout';

const DIGIT_BITS: u32 = 8;
const BUCKETS: u32 = 1 << DIGIT_BITS;
const FEW_NODES: u32 = 32;

/** The level counts as the word after the key's last. */
// @inline
function wordOf(node: usize, word: u32, words: u32): u64 {
  return word === words ? <u64>load<u16>(node + 8 * word) : load<u64>(node + 8 * word);
}

// @inline
function swap(graph: Graph, a: u32, b: u32, words: u32): void {
  const first = graph.nodes + (8 * words + 2) * a,
    second = graph.nodes + (8 * words + 2) * b;
  for (let at: usize = 0; at < 8 * words; at += 8) {
    const word = load<u64>(first + at);
    store<u64>(first + at, load<u64>(second + at));
    store<u64>(second + at, word);
  }
  const level = load<u16>(first + 8 * words);
  store<u16>(first + 8 * words, load<u16>(second + 8 * words));
  store<u16>(second + 8 * words, level);
  const number = load<u32>(graph.order + 4 * a);
  store<u32>(graph.order + 4 * a, load<u32>(graph.order + 4 * b));
  store<u32>(graph.order + 4 * b, number);
}

// @inline
function precedes(a: usize, b: usize, words: u32): bool {
  for (let word = words; word > 0; word--)
    if (wordOf(a, word, words) !== wordOf(b, word, words))
      return wordOf(a, word, words) < wordOf(b, word, words);
  return load<u64>(a) < load<u64>(b);
}

// @inline
function splitWith(graph: Graph, begin: u32, end: u32, ends: usize, words: u32): void {
  const stride = 8 * words + 2,
    nodes = graph.nodes,
    heads = ends + 4 * BUCKETS;
  let word = words + 1,
    differences: u64 = 0;
  while (differences === 0) {
    const first = wordOf(nodes + stride * begin, --word, words);
    for (let i = begin; i < end; i++) differences |= first ^ wordOf(nodes + stride * i, word, words);
  }
  const shift = <u64>max<i32>(0, 64 - <i32>clz(differences) - DIGIT_BITS);
  memory.fill(ends, 0, 4 * BUCKETS);
  for (let i = begin; i < end; i++) {
    const count = ends + 4 * ((<u32>(wordOf(nodes + stride * i, word, words) >> shift)) & (BUCKETS - 1));
    store<u32>(count, load<u32>(count) + 1);
  }
  for (let bucket: u32 = 0, at = begin; bucket < BUCKETS; bucket++) {
    store<u32>(heads + 4 * bucket, at);
    at += load<u32>(ends + 4 * bucket);
    store<u32>(ends + 4 * bucket, at);
  }
  // Each swap puts one node in its bucket. The node that comes back waits for the next round, so that swaps overlap.
  for (let isDone = false; !isDone;) {
    isDone = true;
    for (let bucket: u32 = 0; bucket < BUCKETS; bucket++) {
      for (let i = load<u32>(heads + 4 * bucket), last = load<u32>(ends + 4 * bucket); i < last; i++) {
        const head = heads + 4 * ((<u32>(wordOf(nodes + stride * i, word, words) >> shift)) & (BUCKETS - 1));
        const place = load<u32>(head);
        store<u32>(head, place + 1);
        swap(graph, i, place, words);
        isDone = false;
      }
    }
  }
}

/** Orders at least two nodes by their highest digit that differs, and writes where each of the 256 buckets ends. */
export function split(graph: Graph, begin: u32, end: u32, ends: usize): void {
  if (graph.words === 1) splitWith(graph, begin, end, ends, 1);
  else splitWith(graph, begin, end, ends, graph.words);
}

// @inline
function sortFew(graph: Graph, begin: u32, end: u32, words: u32): void {
  const stride = 8 * words + 2;
  for (let next = begin + 1; next < end; next++)
    for (
      let i = next;
      i > begin && precedes(graph.nodes + stride * i, graph.nodes + stride * (i - 1), words);
      i--
    )
      swap(graph, i, i - 1, words);
}

function sort(graph: Graph, begin: u32, end: u32, ends: usize): void {
  if (end - begin <= FEW_NODES) {
    if (graph.words === 1) sortFew(graph, begin, end, 1);
    else sortFew(graph, begin, end, graph.words);
    return;
  }
  split(graph, begin, end, ends);
  for (let bucket: u32 = 0, first = begin; bucket < BUCKETS; bucket++) {
    const last = load<u32>(ends + 4 * bucket);
    if (last - first > 1) sort(graph, first, last, ends + 4 * BUCKETS);
    first = last;
  }
}

/** `bounds` has where each range of nodes begins, and where the last one ends. */
export function sortRanges(begin: u32, end: u32, graph: Graph, bounds: usize): void {
  for (let range = begin; range < end; range++)
    sort(graph, load<u32>(bounds + 4 * range), load<u32>(bounds + 4 * range, 4), scratchOf(graph));
}

export function numberNodes(begin: u32, end: u32, graph: Graph): void {
  for (let number = begin; number < end; number++) store<u32>(graph.order + 4 * number, number);
}

/** Removes the level from each node, so that the keys follow each other without gaps. */
export function dropLevels(graph: Graph): void {
  const keyBytes: u32 = 8 * graph.words;
  for (let i: u32 = 0; i < graph.count; i++)
    for (let at: usize = 0; at < keyBytes; at += 8)
      store<u64>(graph.nodes + keyBytes * i + at, load<u64>(graph.nodes + (keyBytes + 2) * i + at));
}
