export { decideRows } from './decide';
export { openRows, solveGroups } from './open';
export { fillSubsets, rankTableBytes } from './subsets';
export { readSuccessors, touched, transposeFrontier } from './transpose';

export function fillLines(begin: u32, end: u32, address: usize, byte: u32): void {
  memory.fill(address + 64 * begin, <u8>byte, 64 * (end - begin));
}

/** Gives all the counters in some lines of symbols the one symbol of a draw, so that whoever reads the tier meets fewer symbols. */
export function settleLines(begin: u32, end: u32, address: usize, lastCounter: u32): void {
  const last = i8x16.splat(<i8>lastCounter),
    draw = i8x16.splat(1);
  for (let at = address + 64 * begin; at < address + 64 * end; at += 16) {
    const symbols = v128.load(at);
    v128.store(at, v128.bitselect(i8x16.min_u(symbols, draw), symbols, i8x16.le_u(symbols, last)));
  }
}
