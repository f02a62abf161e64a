// Each function here finds the positions of one node that have a move into given sets. The sets hold only legal
// positions, so no move needs a test for check or for an occupied destination.
import { reachByKingOnAnyBoard, reachSourcesOnAnyBoard } from './any-board';
import { reachByKingOfEight, reachSourcesOfEight } from './eight-by-eight';
import {
  Batch,
  GATE_BYTES,
  Geometry,
  LINK_BYTES,
  Source,
  SOURCE_BYTES,
  stampOf,
  ThreadScratch,
} from './layout';

/** Overwrites `reached`, and some bytes on either side of it. */
export function reachByKing(geometry: Geometry, reached: usize, targets: usize, side: u32): void {
  if (geometry.isEightByEight) reachByKingOfEight(reached, targets, side);
  else reachByKingOnAnyBoard(geometry, reached, targets, side);
}

export const EVERY_LINK: i32 = -1;

/**
 * Lists the links of a node to those that changed in a round, or `EVERY_LINK`, with their sets among `sets`.
 * Returns the end of the list.
 */
export function listSources(
  batch: Batch,
  side: u32,
  cell: u32,
  sets: usize,
  round: i32,
  scratch: ThreadScratch,
): usize {
  const node = batch.node(batch.numberOf(side, cell));
  const firstTarget = batch.numberOf(1 - side, 0);
  const setBytes = batch.geometry.setBytes,
    gates = batch.gates,
    stamps = batch.changes + (round & 3),
    stamp = stampOf(round);
  let end = scratch.spare;
  for (let at = node.links, last = node.linksEnd; at < last; at += LINK_BYTES) {
    const target = firstTarget + (load<u32>(at) & 0xffffff),
      passage = load<u32>(at, 2) >> 8;
    const source = changetype<Source>(end);
    source.gate = gates + (passage >> 3) * GATE_BYTES;
    source.set = sets + target * setBytes;
    source.symmetry = passage & 7;
    end += SOURCE_BYTES * (u32(round === EVERY_LINK) | u32(<u32>load<u8>(stamps + 4 * target) === stamp));
  }
  return end;
}

/** Adds to `scratch.reached` the positions with a move into one of the listed sources. */
export function reachSources(geometry: Geometry, scratch: ThreadScratch, end: usize): void {
  if (end === scratch.spare) return;
  if (geometry.isEightByEight) reachSourcesOfEight(geometry, scratch, end);
  else reachSourcesOnAnyBoard(geometry, scratch, end);
}
