// The matrices before the first ply.
import { decide } from './dense';
import { BLOCK, Matrices, LINE } from './layout';

/** Marks every entry whose two sets do not overlap as open and as safe. */
export function openLines(begin: usize, end: usize, matrices: Matrices): void {
  const rows = matrices.rows;
  if (matrices.planes !== 0) memory.fill(matrices.planes + begin * BLOCK, 0, (end - begin) * BLOCK);
  for (let line = begin; line < end; line++) {
    const strip = line / rows.height;
    const row = line % rows.height;
    for (let offset: usize = 0; offset < LINE; offset += 16) {
      let free = i8x16.splat(0);
      if (row < rows.count) {
        free = v128.load(matrices.guardLine(0, strip) + offset);
        for (let token: usize = 0; token < rows.tokens; token++) {
          free = v128.andnot(free, v128.load(matrices.guardLine(1 + rows.point(row, token), strip) + offset));
        }
      }
      v128.store(matrices.open + line * LINE + offset, free);
      v128.store(matrices.safe + line * LINE + offset, free);
    }
  }
}

/** Decides the open positions that meet a test, which has a guard for each row: -1 where it cannot hold. */
export function decideWhere(
  begin: usize,
  end: usize,
  matrices: Matrices,
  test: usize,
  symbol: u32,
  frontier: usize,
): u32 {
  const rows = matrices.rows;
  let decided: u32 = 0;
  for (let line = begin; line < end; line++) {
    const row = line % rows.height;
    const guardNumber = row < rows.count ? load<i32>(test + 4 * row) : -1;
    if (guardNumber < 0) continue;
    const guard = matrices.guardLine(guardNumber, line / rows.height);
    const open = matrices.open + line * LINE;
    const a = v128.and(v128.load(open), v128.load(guard));
    const b = v128.and(v128.load(open, 16), v128.load(guard, 16));
    const c = v128.and(v128.load(open, 32), v128.load(guard, 32));
    const d = v128.and(v128.load(open, 48), v128.load(guard, 48));
    decided += decide(matrices, line, a, b, c, d, symbol, frontier);
  }
  return decided;
}
