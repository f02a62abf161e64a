// Looks backwards from decided positions, by the patterns that were learnt. A batch of them goes through one short loop after
// another, each with few branches, so that the processor works on several positions at once:
//
//     indexes → pieces → images, and the un-moves that fit them → the indexes before → their symbols → wins, or counts that fall
//
// Every move within the tier is proposed just once. Unless the moves are plain, some proposals are none, so each that would
// change a symbol is first put to the compiled rules.
import {
  Decoded,
  IMAGE_CELLS,
  Image,
  LEAD_SET,
  REST_SET,
  chosenPlacing,
  beginDecoding,
  decodePiece,
  decodedBytes,
  forgetClass,
  imageBytes,
  writeImage,
} from './images';
import {
  BATCH,
  CHILD,
  DRAWN,
  FALSE_UNMOVE,
  LeadClass,
  PARENT,
  Part,
  Row,
  SET_BYTES,
  Tier,
  View,
  byteAt,
  scratch,
  toggle,
} from './layout';
import { CHANGES, FLIPS } from './patterns';
import { rankInSteps, rankOf } from './rank';
import { leadsTo } from './rules';
import {
  FIRST_DECIDED,
  UNLOSABLE,
  backUp,
  decide,
  markBlock,
  replaceSymbol,
  symbolAt,
  symbolLimit,
  symbolOf,
} from './symbols';

/** A content on a point. Un-moves are numbered so that those which lift it fill some 64-bit words. */
@unmanaged
export class Anchor {
  /** Those words, in bytes. */
  begin: u32;
  end: u32;
  /** A bit for each un-move: whether the content has stood there after its move. */
  tolerated: usize;
  /** `MOVES_LEAD` if one of its un-moves does, and `SIMPLE` if they are all for `rankSimple`. */
  kind: u32;
}

export const MOVES_LEAD: u32 = 1;
export const SIMPLE: u32 = 2;

/** It is followed by the points at which the lead comes or goes, and those at which the rest does. */
@unmanaged
export class Unmove {
  pattern: usize;
  /** The bytes of its changes. */
  bytes: u32;
  /** 4 × the number of what it does to the material. */
  transition: u32;
  movesLead: u32;
  /** Whether it has other than one or two changes, or leaves something on another point than its anchor's. */
  isIntricate: u32;
  /** Two of its changes, since most have no more. If it has just one, both are that. */
  first: u32;
  second: u32;
}
export const UNMOVE_BYTES: u32 = 28 + 2 * SET_BYTES;

/** Some un-moves of an image: a bit for each of 64 that follow one another in `Tier.unmoves`. */
@unmanaged
class Fitting {
  bits: u64;
  unmoves: usize;
  image: usize;
}

@unmanaged
class Proposal {
  image: usize;
  /** At first the address of its place in `Tier.unmoves`. */
  unmove: usize;
  index: u32;
  symbol: u32;
}

const POSITIONS_PER_BATCH: u32 = 32;
/** A batch is cut short once its images, or the words that fit them, take this much. */
const FULL_BYTES: usize = 1 << 13;
export const FRONTIER_BYTES: usize = 1 << 17;
// Each list has room for one more image after it is full: 512 pieces, and a word for each un-move.
const DECODED: usize = BATCH + FRONTIER_BYTES;
const ANCHORS: usize = DECODED + (1 << 16);
const IMAGES: usize = ANCHORS + (1 << 12);
const FITTING_BYTES: usize = 1 << 16;
const SIMPLE_FITTINGS: usize = IMAGES + 2 * FULL_BYTES;
const OTHER_FITTINGS: usize = SIMPLE_FITTINGS + FITTING_BYTES;
const PROPOSALS: usize = OTHER_FITTINGS + FITTING_BYTES;

let simpleEnd: usize = 0;
let otherEnd: usize = 0;

/** Adds the words of the un-moves that fit an image to the two lists. */
// @inline
function listFitting(tier: Tier, image: Image, count: u32): void {
  const pieces = scratch + ANCHORS;
  const lifted = pieces + 4 * count + 4;
  const anchors = tier.anchors;
  const possible = changetype<Part>(image.part).unmoves;
  // Where the lead is in no chosen placing, it must be the lead that has moved.
  const needed = select<u32>(0, MOVES_LEAD, image.placing);
  // Only the anchors that have un-moves are listed. The first is for moves that bring nothing.
  let liftedEnd = lifted;
  store<usize>(liftedEnd, anchors);
  liftedEnd += 4 * <u32>(changetype<Anchor>(anchors).end !== 0);
  for (let piece = pieces; piece < lifted - 4; piece += 4) {
    const anchor = changetype<Anchor>(anchors + offsetof<Anchor>() * load<u32>(piece));
    const hasMoves = (load<u64>(possible + anchor.begin) | (anchor.end - anchor.begin - 8)) !== 0;
    store<usize>(piece, anchor.tolerated);
    store<Anchor>(liftedEnd, anchor);
    liftedEnd += 4 * ((<u32>hasMoves) & (<u32>(anchor.end !== 0)) & (<u32>((needed & ~anchor.kind) === 0)));
  }
  // The first comes again after the last, so that the pieces can be taken in pairs.
  store<usize>(lifted - 4, load<usize>(pieces));
  for (let listed = lifted; listed < liftedEnd; listed += 4) {
    const anchor = load<Anchor>(listed);
    let word = anchor.begin;
    do {
      let bits = load<u64>(possible + word);
      for (let piece = pieces; piece < lifted - 4; piece += 8)
        bits &= load<u64>(load<usize>(piece) + word) & load<u64>(load<usize>(piece, 4) + word);
      const isSimple = anchor.kind === SIMPLE;
      const fitting = changetype<Fitting>(select<usize>(simpleEnd, otherEnd, isSimple));
      const bytes = select<u32>(offsetof<Fitting>(), 0, bits !== 0);
      fitting.bits = bits;
      fitting.unmoves = tier.unmoves + 32 * word;
      fitting.image = changetype<usize>(image);
      simpleEnd += select<u32>(bytes, 0, isSimple);
      otherEnd += select<u32>(0, bytes, isSimple);
    } while ((word += 8) < anchor.end);
  }
}

// @inline
function writeProposal(address: usize, fitting: Fitting, bits: u64): u64 {
  changetype<Proposal>(address).image = fitting.image;
  changetype<Proposal>(address).unmove = fitting.unmoves + 4 * <u32>ctz(bits);
  return bits & (bits - 1);
}

/** Makes a proposal of each bit, and returns their end. Four are written whether or not they are there, which spares a branch. */
// @inline
function listProposals(fittings: usize, fittingsEnd: usize, list: usize): usize {
  let end = list;
  for (let address = fittings; address < fittingsEnd; address += offsetof<Fitting>()) {
    const fitting = changetype<Fitting>(address);
    let bits = fitting.bits;
    let at = end;
    end += offsetof<Proposal>() * <u32>popcnt(bits);
    do {
      bits = writeProposal(at, fitting, bits);
      bits = writeProposal(at + offsetof<Proposal>(), fitting, bits);
      bits = writeProposal(at + 2 * offsetof<Proposal>(), fitting, bits);
      bits = writeProposal(at + 3 * offsetof<Proposal>(), fitting, bits);
      at += 4 * offsetof<Proposal>();
    } while (bits !== 0);
  }
  return end;
}

function fits(unmove: Unmove, cells: usize): bool {
  for (let change = unmove.pattern + CHANGES, end = change + unmove.bytes; change < end; change += 4)
    if (byteAt(cells, load<u8>(change, 1)) !== load<u8>(change)) return false;
  return true;
}

/** Gives the points of an un-move their old contents, or with `byte` 0 their new ones. */
// @inline
function setCells(cells: usize, unmove: Unmove, byte: u32, isIntricate: bool): void {
  if (isIntricate) {
    for (let change = unmove.pattern + CHANGES, end = change + unmove.bytes; change < end; change += 4)
      store<u8>(cells + load<u8>(change, 1), load<u8>(change + byte));
    return;
  }
  const two = changetype<usize>(unmove) + offsetof<Unmove>('first');
  store<u8>(cells + load<u8>(two, 1), load<u8>(two + byte));
  store<u8>(cells + load<u8>(two, 5), load<u8>(two + byte, 4));
}

/** Writes a proposal with its index, and returns where the next goes. It is left out if that index is not held. */
// @inline
function keepProposal(
  tier: Tier,
  kept: usize,
  image: usize,
  unmove: Unmove,
  source: Part,
  placing: usize,
  rank: u64,
): usize {
  const index =
    source.offset + <u64>load<u32>(placing, 4) * changetype<Row>(source.row).size + rank - tier.first;
  const proposal = changetype<Proposal>(kept);
  proposal.image = image;
  proposal.unmove = changetype<usize>(unmove);
  proposal.index = <u32>index;
  return kept + select<u32>(offsetof<Proposal>(), 0, index < tier.size);
}

/** As `rankOthers`, for un-moves that leave the lead alone, are not intricate, and meet what `rankInSteps` asks. It has no branch. */
function rankSimple(tier: Tier, list: usize, end: usize): usize {
  let kept = list;
  for (let address = list; address < end; address += offsetof<Proposal>()) {
    const image = changetype<Proposal>(address).image;
    const unmove = load<Unmove>(changetype<Proposal>(address).unmove);
    const part = changetype<Part>(changetype<Image>(image).part);
    const placing = changetype<Image>(image).placing;
    const source = load<Part>(part.sources + unmove.transition);
    const set =
      load<u64>(image, REST_SET) ^ load<u64>(changetype<usize>(unmove), offsetof<Unmove>() + SET_BYTES);
    const cells = image + IMAGE_CELLS;
    setCells(cells, unmove, 2, false);
    const rank = rankInSteps(source.row, set, part.mostPoints, cells, load<LeadClass>(placing).slots);
    setCells(cells, unmove, 0, false);
    kept = keepProposal(tier, kept, image, unmove, source, placing, rank);
  }
  return kept;
}

/** Gives each proposal of a list its index, and keeps those whose lead is in a chosen placing. Returns the list's end. */
function rankOthers(tier: Tier, list: usize, end: usize): usize {
  const view = changetype<View>(tier.view);
  let kept = list;
  for (let address = list; address < end; address += offsetof<Proposal>()) {
    const image = changetype<Proposal>(address).image;
    const unmove = load<Unmove>(changetype<Proposal>(address).unmove);
    const cells = image + IMAGE_CELLS;
    const isIntricate = unmove.isIntricate !== 0;
    if (isIntricate && !fits(unmove, cells)) continue;
    const flips = changetype<usize>(unmove) + offsetof<Unmove>();
    const part = changetype<Part>(changetype<Image>(image).part);
    setCells(cells, unmove, 2, isIntricate);
    const placing = unmove.movesLead
      ? chosenPlacing(tier, view, image, flips)
      : changetype<Image>(image).placing;
    if (placing !== 0) {
      const source = load<Part>(part.sources + unmove.transition);
      const slots = load<LeadClass>(placing).slots;
      const rank = tier.isFlat
        ? <u64>(
            rankInSteps(
              source.row,
              load<u64>(image, REST_SET) ^ load<u64>(flips, SET_BYTES),
              part.mostPoints,
              cells,
              slots,
            )
          )
        : rankOf(tier, source.row, image + REST_SET, flips + SET_BYTES, cells, view.rests, slots);
      kept = keepProposal(tier, kept, image, unmove, source, placing, rank);
    }
    setCells(cells, unmove, 0, isIntricate);
  }
  return kept;
}

/** Whether the compiled rules have the move that a proposal takes back. */
function isMove(tier: Tier, proposal: Proposal): bool {
  const base = scratch;
  const image = proposal.image;
  const unmove = changetype<Unmove>(proposal.unmove);
  const part = changetype<Part>(changetype<Image>(image).part);
  const last = tier.stateBytes - 8;
  for (let at: u32 = 0; at < last; at += 8) store<u64>(base + CHILD + at, 0);
  for (let word: u32 = 0; word < tier.words; word++) {
    const sets = image + 8 * word;
    for (let bits = load<u64>(sets, LEAD_SET) | load<u64>(sets, REST_SET); bits !== 0; bits &= bits - 1) {
      const point = 64 * word + <u32>ctz(bits);
      toggle(tier, base + CHILD, point, byteAt(image + IMAGE_CELLS, point));
    }
  }
  for (let at: u32 = 0; at < last; at += 8)
    store<u64>(base + PARENT + at, load<u64>(base + CHILD + at) ^ load<u64>(unmove.pattern + at, FLIPS));
  store<u64>(base + CHILD + last, part.arrivalFields);
  store<u64>(base + PARENT + last, load<Part>(part.sources + unmove.transition).fields);
  return leadsTo(base + PARENT, base + CHILD, base + tier.listsOffset) !== 0;
}

/** Keeps the proposals whose symbols are at least `least`, and whose utilities are from a draw up to but not including `below`. */
// @inline
function keepChangeable(tier: Tier, end: usize, least: u32, below: u32): usize {
  const first = scratch + PROPOSALS;
  const symbols = tier.symbols;
  const shift = tier.shift;
  // The symbols are read in a loop of their own, so that their waits for memory overlap.
  for (let address = first; address < end; address += offsetof<Proposal>())
    changetype<Proposal>(address).symbol = symbolAt(symbols, shift, changetype<Proposal>(address).index);
  let kept = first;
  for (let address = first; address < end; address += offsetof<Proposal>()) {
    const symbol = changetype<Proposal>(address).symbol;
    const utility = <u32>load<u16>(tier.utilities + 2 * symbol);
    v128.store(kept, v128.load(address));
    kept += offsetof<Proposal>() * ((<u32>(symbol >= least)) & (<u32>(utility - DRAWN < below - DRAWN)));
  }
  return kept;
}

// @inline
function giveWins(tier: Tier, proposalsEnd: usize, win: u32): void {
  const end = keepChangeable(tier, proposalsEnd, UNLOSABLE, win);
  if (end === scratch + PROPOSALS) return;
  const symbol = symbolOf(tier, win);
  const decided = tier.symbolCount - FIRST_DECIDED;
  for (let address = scratch + PROPOSALS; address < end; address += offsetof<Proposal>()) {
    const proposal = changetype<Proposal>(address);
    // A position that has a slower win need have no move within the tier.
    const isSure = tier.hasPlainMoves && proposal.symbol - FIRST_DECIDED >= decided;
    if (isSure || isMove(tier, proposal)) decide(tier, proposal.index, symbol);
  }
}

// @inline
function countDown(tier: Tier, proposalsEnd: usize, loss: u32): void {
  const lastCount = symbolLimit(tier) - 1;
  const end = keepChangeable(tier, proposalsEnd, lastCount + 1 - tier.mostMoves, DRAWN + 1);
  if (end === scratch + PROPOSALS) return;
  const lost = symbolOf(tier, loss);
  // A wrong fact would be a wrong table, so one proposal of each batch is tested even where the moves are plain.
  if (tier.hasPlainMoves && !isMove(tier, changetype<Proposal>(scratch + PROPOSALS)))
    tier.fault = FALSE_UNMOVE;
  for (let address = scratch + PROPOSALS; address < end; address += offsetof<Proposal>()) {
    const index = changetype<Proposal>(address).index;
    if (!tier.hasPlainMoves && !isMove(tier, changetype<Proposal>(address))) continue;
    let symbol: u32;
    do symbol = symbolAt(tier.symbols, tier.shift, index);
    while (!replaceSymbol(tier, index, symbol, select<u32>(lost, symbol + 1, symbol === lastCount)));
    if (symbol === lastCount) markBlock(tier, index, lost);
  }
}

/** Takes back the moves that fit the images of a batch. `worth` is the utility of a move to them. */
function takeBack(tier: Tier, worth: u32): void {
  const list = scratch + PROPOSALS;
  const others = rankSimple(tier, list, listProposals(scratch + SIMPLE_FITTINGS, simpleEnd, list));
  const end = rankOthers(tier, others, listProposals(scratch + OTHER_FITTINGS, otherEnd, others));
  if (worth > DRAWN) giveWins(tier, end, worth);
  else countDown(tier, end, worth);
  clearFittings();
}

// @inline
function clearFittings(): void {
  simpleEnd = scratch + SIMPLE_FITTINGS;
  otherEnd = scratch + OTHER_FITTINGS;
}

// @inline
function unmoveDecoded(tier: Tier, decodedEnd: usize, worth: u32, words: u32): void {
  const base = scratch;
  const view = changetype<View>(tier.view);
  let image = base + IMAGES;
  for (let address = base + DECODED; address < decodedEnd; address += decodedBytes(tier)) {
    const decoded = changetype<Decoded>(address);
    for (let list = decoded.frames; load<usize>(list) !== 0; list += 4) {
      writeImage(tier, view, decoded, load<usize>(list), image, base + ANCHORS, words);
      listFitting(tier, changetype<Image>(image), (decoded.end - address - offsetof<Decoded>()) >> 1);
      image += imageBytes(words);
      const listed = simpleEnd - (base + SIMPLE_FITTINGS) + otherEnd - (base + OTHER_FITTINGS);
      if (image < base + IMAGES + FULL_BYTES && listed < FULL_BYTES) continue;
      takeBack(tier, worth);
      image = base + IMAGES;
    }
  }
  takeBack(tier, worth);
}

/** Returns the end of what it writes to `DECODED`. */
function decodeAll(tier: Tier, list: usize, end: usize, origin: u64): usize {
  const first = scratch + DECODED;
  const bytes = decodedBytes(tier);
  let last = first;
  for (let at = list; at < end; at += 4, last += bytes)
    beginDecoding(tier, origin + load<u32>(at), changetype<Decoded>(last));
  for (let hasMore = true; hasMore;) {
    hasMore = false;
    for (let address = first; address < last; address += bytes)
      if (decodePiece(tier, changetype<Decoded>(address))) hasMore = true;
  }
  return last;
}

/** Un-moves a list of positions that have one utility. Their indexes are counted from `origin`. */
export function unmoveAll(tier: Tier, list: usize, end: usize, origin: u64, utility: u32): void {
  forgetClass();
  clearFittings();
  for (let at = list; at < end && tier.fault === 0; at += 4 * POSITIONS_PER_BATCH) {
    const decodedEnd = decodeAll(tier, at, min(end, at + 4 * POSITIONS_PER_BATCH), origin);
    if (tier.words === 1) unmoveDecoded(tier, decodedEnd, backUp(utility), 1);
    else unmoveDecoded(tier, decodedEnd, backUp(utility), tier.words);
  }
}
