// Goes through the ways to share out some seeds among the piles, in the order of the table of endings.
import { Endings, Pile, Search, UNSETTLED } from './layout';
import { setLimit, settle } from './rules';

// @inline
function addSeeds(state: usize, pile: Pile, seeds: i32): void {
  pile.seeds += seeds;
  store<u64>(state + pile.word, load<u64>(state + pile.word) + pile.unit * <i64>seeds);
}

/** Takes one seed from the first pile after pile 0 that has any, and puts it with those of pile 0 on the pile before that. */
// @inline
function nextSharing(endings: Endings, state: usize): void {
  const first = changetype<Pile>(endings.piles);
  const seeds = <i32>first.seeds;
  let giver = endings.piles + offsetof<Pile>();
  while (changetype<Pile>(giver).seeds === 0) giver += offsetof<Pile>();
  addSeeds(state, first, -seeds);
  addSeeds(state, changetype<Pile>(giver), -1);
  addSeeds(state, changetype<Pile>(giver - offsetof<Pile>()), seeds + 1);
}

/**
 * Settles the sharings that have these ranks. The piles and the state must be those of the first. With two `sides` each sharing
 * has two bytes, and `side` is the word of the state whose lowest bit tells them apart.
 */
export function fillEndings(
  search: Search,
  state: usize,
  side: usize,
  sides: u32,
  first: u32,
  end: u32,
): void {
  const endings = changetype<Endings>(search.endings);
  setLimit(search.limit);
  for (let rank = first; rank < end; rank++) {
    for (let mover: u32 = 0; mover < sides; mover++) {
      const place = endings.values + sides * rank + mover;
      store<u64>(side, load<u64>(side) ^ mover);
      if (load<u8>(place) === UNSETTLED) settle(state, place, search.free, endings.values);
      store<u64>(side, load<u64>(side) ^ mover);
    }
    nextSharing(endings, state);
  }
}
