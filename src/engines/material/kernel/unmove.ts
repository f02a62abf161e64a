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
  decode,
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
  /** `end` if some of its un-moves move the lead, and otherwise `begin`. */
  leadEnd: u32;
}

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
const FITTINGS: usize = IMAGES + 2 * FULL_BYTES;
const PROPOSALS: usize = FITTINGS + (1 << 20) + FULL_BYTES;

/** Adds the words of the un-moves that fit an image to a list, and returns its end. */
// @inline
function listFitting(tier: Tier, image: Image, count: u32, list: usize): usize {
  const pieces = scratch + ANCHORS;
  const lifted = pieces + 4 * count;
  const possible = changetype<Part>(image.part).unmoves;
  // Only the anchors that have un-moves are listed. The first is for moves that bring nothing.
  let liftedEnd = lifted;
  store<usize>(liftedEnd, tier.anchors);
  liftedEnd += 4 * <u32>(changetype<Anchor>(tier.anchors).end !== 0);
  for (let piece = pieces; piece < lifted; piece += 4) {
    const anchor = changetype<Anchor>(tier.anchors + offsetof<Anchor>() * load<u32>(piece));
    store<usize>(piece, anchor.tolerated);
    store<Anchor>(liftedEnd, anchor);
    const end = select<u32>(anchor.end, anchor.leadEnd, image.placing);
    liftedEnd +=
      4 *
      ((<u32>(end > anchor.begin)) &
        (<u32>((load<u64>(possible + anchor.begin) | (end - anchor.begin - 8)) !== 0)));
  }
  let end = list;
  for (let listed = lifted; listed < liftedEnd; listed += 4) {
    const anchor = load<Anchor>(listed);
    let word = anchor.begin;
    do {
      let bits = load<u64>(possible + word);
      for (let piece = pieces; piece < lifted; piece += 4) bits &= load<u64>(load<usize>(piece) + word);
      const fitting = changetype<Fitting>(end);
      fitting.bits = bits;
      fitting.unmoves = tier.unmoves + 32 * word;
      fitting.image = changetype<usize>(image);
      end += select<u32>(offsetof<Fitting>(), 0, bits !== 0);
    } while ((word += 8) < anchor.end);
  }
  return end;
}

// @inline
function writeProposal(address: usize, fitting: Fitting, bits: u64): u64 {
  changetype<Proposal>(address).image = fitting.image;
  changetype<Proposal>(address).unmove = fitting.unmoves + 4 * <u32>ctz(bits);
  return bits & (bits - 1);
}

/** Makes a proposal of each bit, and returns their end. Four are written whether or not they are there, which spares a branch. */
// @inline
function listProposals(fittingsEnd: usize): usize {
  let end = scratch + PROPOSALS;
  for (let address = scratch + FITTINGS; address < fittingsEnd; address += offsetof<Fitting>()) {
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

/** Gives each proposal its index, and keeps those whose lead is in a chosen placing and whose index is held. Returns their end. */
// @inline
function rankProposals(tier: Tier, view: View, end: usize, words: u32): usize {
  let kept = scratch + PROPOSALS;
  for (let address = kept; address < end; address += offsetof<Proposal>()) {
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
      const set = load<u64>(image, REST_SET) ^ load<u64>(flips, SET_BYTES);
      const rank =
        words === 1
          ? <u64>rankInSteps(tier, source.row, set, part.mostPoints, cells, view.rests, slots)
          : rankOf(tier, source.row, image + REST_SET, flips + SET_BYTES, cells, view.rests, slots);
      const index =
        source.offset + <u64>load<u32>(placing, 4) * changetype<Row>(source.row).size + rank - tier.first;
      const proposal = changetype<Proposal>(kept);
      proposal.image = image;
      proposal.unmove = changetype<usize>(unmove);
      proposal.index = <u32>index;
      kept += select<u32>(offsetof<Proposal>(), 0, index < tier.size);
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
function takeBack(tier: Tier, fittingsEnd: usize, worth: u32): void {
  const view = changetype<View>(tier.view);
  const listed = listProposals(fittingsEnd);
  const end =
    tier.words === 1 ? rankProposals(tier, view, listed, 1) : rankProposals(tier, view, listed, tier.words);
  if (worth > DRAWN) giveWins(tier, end, worth);
  else countDown(tier, end, worth);
}

// @inline
function unmoveDecoded(tier: Tier, decodedEnd: usize, worth: u32, words: u32): void {
  const base = scratch;
  const view = changetype<View>(tier.view);
  let image = base + IMAGES;
  let fittingsEnd = base + FITTINGS;
  for (let address = base + DECODED; address < decodedEnd;) {
    const decoded = changetype<Decoded>(address);
    address += offsetof<Decoded>() + 2 * decoded.count;
    for (let list = load<usize>(tier.frames + 4 * decoded.classNumber); load<usize>(list) !== 0; list += 4) {
      writeImage(tier, view, decoded, load<usize>(list), image, base + ANCHORS, words);
      fittingsEnd = listFitting(tier, changetype<Image>(image), decoded.count, fittingsEnd);
      image += imageBytes(words);
      if (image < base + IMAGES + FULL_BYTES && fittingsEnd < base + FITTINGS + FULL_BYTES) continue;
      takeBack(tier, fittingsEnd, worth);
      image = base + IMAGES;
      fittingsEnd = base + FITTINGS;
    }
  }
  takeBack(tier, fittingsEnd, worth);
}

/** Un-moves a list of positions that have one utility. Their indexes are counted from `origin`. */
export function unmoveAll(tier: Tier, list: usize, end: usize, origin: u64, utility: u32): void {
  forgetClass();
  for (let at = list; at < end && tier.fault === 0;) {
    let decodedEnd = scratch + DECODED;
    for (const last = min(end, at + 4 * POSITIONS_PER_BATCH); at < last; at += 4)
      decodedEnd = decode(tier, origin + load<u32>(at), changetype<Decoded>(decodedEnd));
    if (tier.words === 1) unmoveDecoded(tier, decodedEnd, backUp(utility), 1);
    else unmoveDecoded(tier, decodedEnd, backUp(utility), tier.words);
  }
}
