export { decideRows } from './decide';
export { openRows, solveGroups } from './open';
export { fillSubsets, rankTableBytes } from './subsets';
export { readArrivals, touched, transposeFrontier } from './transpose';

export function fillLines(begin: u32, end: u32, address: usize, byte: u32): void {
  memory.fill(address + 64 * begin, <u8>byte, 64 * (end - begin));
}

/** Gives all the counters in some lines of codes the one code of a draw, so that whoever reads the tier meets fewer symbols. */
export function settleLines(begin: u32, end: u32, address: usize, lastCounter: u32): void {
  const last = i8x16.splat(<i8>lastCounter),
    draw = i8x16.splat(1);
  for (let at = address + 64 * begin; at < address + 64 * end; at += 16) {
    const codes = v128.load(at);
    v128.store(at, v128.bitselect(i8x16.min_u(codes, draw), codes, i8x16.le_u(codes, last)));
  }
}
