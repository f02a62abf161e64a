// The matrix engine's loops. A function whose first two parameters are `begin` and `end` is shared among threads.
export { packColumns, packScratchBytes, planesToBytes } from './deliver';
export { decideLines, decideLinked } from './dense';
export { decideWhere, openLines } from './endings';
export { placeAsRows, raiseExits, readSuccessors } from './exits';
export { retractFrontier } from './sparse';
export { transposeScratchBytes, transposeFrontier } from './transpose';

export function clearBytes(begin: usize, end: usize, address: usize, unit: usize): void {
  memory.fill(address + begin * unit, 0, (end - begin) * unit);
}
export { listImages, listLinks, listMembers, listSets } from './lists';
