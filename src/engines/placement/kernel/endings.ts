// The rules' goals, tested on four boards at once.
import { wordAt } from './layout';

/** In place of a symbol: no test holds. */
export const OPEN: u32 = 255;

/** One question to ask of a position. Tests are chained in the order in which they are asked. */
@unmanaged
export class GoalTest {
  /** The address of the next test, or 0. */
  next: usize;
  symbol: u32;
  /** Whether the tokens of the player to move are the own ones. */
  ofMover: u32;
  /** Three masks each: the points that matter, those of them that are own, and those that are the enemy's. */
  patterns: usize;
  patternsEnd: usize;
  /** Two masks each: the ends to be joined. */
  connections: usize;
  connectionsEnd: usize;
  /** Two words each: a distance, and the points that touch the point so many numbers on. */
  shifts: usize;
  shiftsEnd: usize;
}

// @inline
function matches(test: GoalTest, own: v128, enemy: v128): v128 {
  let found = i32x4.splat(0);
  for (let at = test.patterns, end = test.patternsEnd; at < end; at += 12) {
    const points = v128.load32_splat(at);
    const wrongOwn = v128.xor(v128.and(own, points), v128.load32_splat(at, 4));
    const wrongEnemy = v128.xor(v128.and(enemy, points), v128.load32_splat(at, 8));
    found = v128.or(found, i32x4.eq(v128.or(wrongOwn, wrongEnemy), i32x4.splat(0)));
  }
  return found;
}

/** Floods own tokens from one end of each connection, and tests whether the flood reaches the other end. */
// @inline
function connects(test: GoalTest, own: v128): v128 {
  let touched = i32x4.splat(0);
  for (let at = test.connections; at < test.connectionsEnd; at += 8) {
    let reached = v128.and(own, v128.load32_splat(at));
    for (let before = i32x4.splat(0); v128.any_true(v128.xor(reached, before));) {
      before = reached;
      for (let shift = test.shifts, end = test.shiftsEnd; shift < end; shift += 8) {
        const distance = <i32>wordAt(shift, 0);
        const leaving = v128.and(reached, v128.load32_splat(shift, 4));
        const arriving = distance > 0 ? i32x4.shl(leaving, distance) : i32x4.shr_u(leaving, -distance);
        reached = v128.or(reached, v128.and(arriving, own));
      }
    }
    touched = v128.or(touched, v128.and(reached, v128.load32_splat(at, 4)));
  }
  return i32x4.ne(touched, i32x4.splat(0));
}

/** In each lane, the symbol of the first test that holds, or `OPEN`. */
// @inline
export function endings(first: usize, mover: v128, opponent: v128): v128 {
  let symbols = i32x4.splat(OPEN);
  let open = i32x4.splat(-1);
  for (let next = first; next !== 0 && v128.any_true(open);) {
    const test = changetype<GoalTest>(next);
    next = test.next;
    const own = test.ofMover ? mover : opponent;
    const enemy = test.ofMover ? opponent : mover;
    const holds = v128.and(open, v128.or(matches(test, own, enemy), connects(test, own)));
    symbols = v128.bitselect(i32x4.splat(test.symbol), symbols, holds);
    open = v128.xor(open, holds);
  }
  return symbols;
}
