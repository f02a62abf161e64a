import { Geometry, Node, WHITE } from './layout';

function keepInRow(set: usize, row: u32, kept: u64): void {
  store<u64>(set + 8 * row, load<u64>(set + 8 * row) & kept);
}

/** Removes the positions in which the idle king stands on a line of attack, unless the other king shields it. */
function removeChecks(geometry: Geometry, legal: usize, path: u32, side: u32): void {
  const origin = path & ~63;
  const attacked = geometry.between(path) | ((<u64>1) << (path & 63));
  for (let rows = side === WHITE ? <u64>-1 : attacked; rows !== 0; rows &= rows - 1) {
    const king = <u32>ctz(rows);
    const nearer = geometry.between(origin | king);
    keepInRow(legal, king, side === WHITE ? ~select<u64>(nearer, attacked, (attacked >> king) & 1) : nearer);
  }
}

export function findLegal(geometry: Geometry, legal: usize, node: Node, side: u32): void {
  const occupied = node.occupied;
  for (let king: u32 = 0; king < 64; king++) {
    const square = (<u64>1) << king;
    store<u64>(legal + 8 * king, occupied & square ? 0 : ~(occupied | square | geometry.around(king)));
  }
  for (let at = node.attacks; at < node.links; at += 4) removeChecks(geometry, legal, load<u32>(at), side);
}
