// The frames of a search make a tree, and end in any order, so each size of frame has a list of free ones.
import { Frame, MOVE_HEADER, STRANDS, Search, Strand } from './layout';

// @inline
export function firstMove(frame: Frame): usize {
  return changetype<usize>(frame) + offsetof<Frame>();
}

/** Only its size is set. */
// @inline
export function newFrame(search: Search, moves: u32, keyBytes: u32): Frame {
  const size = 32 - clz((moves - 1) | 3);
  const list = search.freeFrames + 4 * size;
  let frame = load<Frame>(list);
  if (changetype<usize>(frame) !== 0) store<usize>(list, frame.parent);
  else {
    frame = changetype<Frame>(search.nextFrame);
    search.nextFrame = firstMove(frame) + ((MOVE_HEADER + keyBytes) << size);
    if (search.nextFrame > search.framesEnd) unreachable();
    frame.size = size;
  }
  return frame;
}

/** Lets idle strands take the moves of a frame. */
// @inline
export function share(search: Search, frame: Frame): void {
  changetype<Frame>(search.latest).later = changetype<usize>(frame);
  frame.earlier = search.latest;
  search.latest = changetype<usize>(frame);
}

// @inline
export function stopSharing(search: Search, frame: Frame): void {
  if (frame.earlier === 0) return;
  if (search.latest === changetype<usize>(frame)) search.latest = frame.earlier;
  else {
    changetype<Frame>(frame.earlier).later = frame.later;
    changetype<Frame>(frame.later).earlier = frame.earlier;
  }
  frame.earlier = 0;
}

// @inline
export function freeFrame(search: Search, frame: Frame): void {
  const list = search.freeFrames + 4 * frame.size;
  stopSharing(search, frame);
  frame.parent = load<usize>(list);
  store<Frame>(list, frame);
}

/** Ends the search of a frame's other moves, since one has reached beta. */
export function cancelBelow(search: Search, cut: Frame): void {
  for (let number: u32 = 0; number < STRANDS; number++) {
    const strand = changetype<Strand>(search.strands + number * offsetof<Strand>());
    if (strand.frame === 0) continue;
    let frame = changetype<Frame>(strand.frame);
    while (frame.depth > cut.depth) frame = changetype<Frame>(frame.parent);
    if (frame !== cut) continue;
    frame = changetype<Frame>(strand.frame);
    strand.frame = 0;
    while (--frame.running === 0 && frame !== cut) {
      const parent = changetype<Frame>(frame.parent);
      freeFrame(search, frame);
      frame = parent;
    }
  }
}
