import { banColumnOfEight } from './eight-by-eight';
import { BANS_BLACK, Batch, closedColumnsOf, Geometry, hasBit } from './layout';

function banRow(geometry: Geometry, legal: usize, gate: usize, point: u32): void {
  if (hasBit(gate, point)) return;
  const rowBytes = geometry.rowBytes;
  const row = legal + point * rowBytes;
  let at: u32 = 0;
  for (; at + 8 <= rowBytes; at += 8)
    store<u64>(row + at, load<u64>(row + at) & load<u64>(closedColumnsOf(gate) + at));
  for (; at < rowBytes; at++) store<u8>(row + at, load<u8>(row + at) & load<u8>(closedColumnsOf(gate) + at));
}

function banColumn(geometry: Geometry, legal: usize, gate: usize, point: u32): void {
  if (hasBit(closedColumnsOf(gate), point)) return;
  if (geometry.isEightByEight) return banColumnOfEight(geometry, legal, gate, point);
  const rowBytes = geometry.rowBytes;
  for (
    let row: u32 = 0, points = geometry.points, at = legal + (point >> 3);
    row < points;
    row++, at += rowBytes
  )
    store<u8>(at, (<u32>load<u8>(at)) & ~(u32(!hasBit(gate, row)) << (point & 7)));
}

/** Puts the legal positions of a node in `notWon`. */
export function findLegal(batch: Batch, side: u32, number: u32): void {
  const geometry = batch.geometry,
    node = batch.node(number);
  const legal = batch.setOf(batch.notWon, number);
  memory.copy(legal, batch.setOf(geometry.kingsApart, side), geometry.setBytes);
  for (let at = node.bans; at < node.bansEnd; at += 4) {
    const ban = load<u32>(at);
    if (ban & BANS_BLACK) banColumn(geometry, legal, batch.gate(ban >> 9), ban & 255);
    else banRow(geometry, legal, batch.gate(ban >> 9), ban & 255);
  }
}
