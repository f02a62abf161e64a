// Makes the lists from which matrices are built. These loops are short, but compiling them as JavaScript would take
// longer than a small solve. Points are 16-bit numbers, and those of a set are in ascending order.
import { LINE, Sets, wordAt } from './layout';

// @inline
function pointAt(points: usize, index: usize): usize {
  return load<u16>(points + 2 * index);
}

/** Every set of so many points in rank order, one after another. */
export function listSets(count: usize, tokens: usize, target: usize): void {
  for (let i: usize = 0; i < tokens; i++) store<u16>(target + 2 * i, i);
  for (let last = target, set: usize = 1; set < count; set++, last += 2 * tokens) {
    // The lowest point that has room moves up by one, and those below it start again.
    let moved: usize = 0;
    while (moved + 1 < tokens && pointAt(last, moved) + 1 === pointAt(last, moved + 1)) moved++;
    for (let i: usize = 0; i < tokens; i++)
      store<u16>(last + 2 * (tokens + i), i < moved ? i : pointAt(last, i) + usize(i === moved));
  }
}

/** `weights` has C(point, i + 1) at `i * boardSize + point`. */
function rankOfImage(sets: Sets, set: usize, permutation: usize, weights: usize, boardSize: usize): usize {
  let rank: usize = 0;
  for (let token: usize = 0; token < sets.tokens; token++) {
    const image = pointAt(permutation, sets.point(set, token));
    let below: usize = 0;
    for (let other: usize = 0; other < sets.tokens; other++)
      below += usize(pointAt(permutation, sets.point(set, other)) < image);
    rank += wordAt(weights, below * boardSize + image);
  }
  return rank;
}

/** Fills `sets.images`. The least rank of a class represents it. `seen` has a zero byte for each set. */
export function listImages(
  sets: Sets,
  permutations: usize,
  symmetries: usize,
  weights: usize,
  boardSize: usize,
  seen: usize,
): void {
  for (let at = sets.images; at < sets.imagesUnder(symmetries); at += 4) store<u32>(at, sets.count);
  for (let set: usize = 0, column: usize = 0; set < sets.count; set++) {
    if (load<u8>(seen + set) !== 0) continue;
    for (let symmetry: usize = 0; symmetry < symmetries; symmetry++) {
      const image = rankOfImage(sets, set, permutations + 2 * symmetry * boardSize, weights, boardSize);
      store<u32>(sets.imagesUnder(symmetry) + 4 * column, image);
      store<u8>(seen + image, 1);
    }
    column++;
  }
}

/**
 * For each point, `words` words with a bit for each of `count` sets that has it: those of `ranks`, or if that is 0
 * the first.
 */
export function listMembers(
  sets: Sets,
  ranks: usize,
  count: usize,
  words: usize,
  boardSize: usize,
  target: usize,
): void {
  memory.fill(target, 0, 4 * words * boardSize);
  for (let i: usize = 0; i < count; i++) {
    for (let token: usize = 0; token < sets.tokens; token++) {
      const word = target + 4 * (sets.point(ranks === 0 ? i : wordAt(ranks, i), token) * words + (i >> 5));
      store<u32>(word, load<u32>(word) | (1 << (<u32>i)));
    }
  }
}

/** The rank of a set without its token number `lifted` and with the point `added`; -1 if that point is taken. */
// @inline
function rankAfter(
  points: usize,
  tokens: usize,
  lifted: usize,
  added: usize,
  weights: usize,
  boardSize: usize,
): isize {
  let rank: usize = 0;
  let below = weights;
  let kept = weights;
  for (let token: usize = 0; token < tokens; token++) {
    if (token === lifted) continue;
    const point = pointAt(points, token);
    if (point === added) return -1;
    rank += wordAt(kept, point + select<usize>(boardSize, 0, point > added));
    below += select<usize>(4 * boardSize, 0, point < added);
    kept += 4 * boardSize;
  }
  return added < boardSize ? rank + wordAt(below, added) : rank;
}

/**
 * Writes plain links from each set to those that moving a token leaves, and returns their length in words. The
 * places to which a token may go from point p are words `targets[p]` to `targets[p + 1]` of `targets`. The point
 * `boardSize` is off the board: drops come from there, and captured tokens go there.
 */
export function listLinks(
  sets: Sets,
  isDrop: bool,
  targets: usize,
  weights: usize,
  boardSize: usize,
  links: usize,
): usize {
  const tokens = sets.tokens;
  let length = 2 * sets.count + 1;
  store<u32>(links, length);
  for (let set: usize = 0; set < sets.count; set++) {
    const points = sets.points + 2 * set * tokens;
    for (let lifted = isDrop ? tokens : 0; lifted < tokens + usize(isDrop); lifted++) {
      const from = isDrop ? boardSize : pointAt(points, lifted);
      for (let at = wordAt(targets, from), end = wordAt(targets, from + 1); at < end; at++) {
        const rank = rankAfter(points, tokens, lifted, wordAt(targets, at), weights, boardSize);
        if (rank >= 0) store<u32>(links + 4 * length++, rank * LINE);
      }
    }
    store<u32>(links + 8 * set, length, 4);
    store<u32>(links + 8 * set, length, 8);
  }
  return length;
}
