// The claims that could rest on themselves, because no stored distance falls along the moves that support them:
//
// - under a quiet limit, a cursed win or loss, since all those have the same distance;
// - under a quiet limit, a win or loss through a reset that stays in the tier, since the distance starts again;
// - a Grundy value without a counter, which claims that no loop can be reached.
//
// Such positions are called doubtful here. Their distances are worked out again from nothing: all begin as unknown, and
// sweeps lower them until none changes. A position that does not get its stored distance back rests on a cycle.
import { movesAgain, type Game, type QuietLimit } from '../../core/game.ts';
import type { Clocked } from '../../core/quiet-limit.ts';
import type { TierReader } from '../../core/space.ts';
import { backUp, type Value } from '../../core/value.ts';
import { expand, storedValue, type Evidence, type Expansion, type Subject } from './derive.ts';
import { noFindings, notePosition, type Findings } from './findings.ts';

/** What the first pass over a tier has seen that might be part of a cycle. */
const DOUBTS = { cursed: 1, reset: 2, setback: 4, up: 8, down: 16 };
/** No cycle goes through a reset if every reset raises the game's `advancement` and no move lowers it. */
const RESET_AND_SETBACK = DOUBTS.reset | DOUBTS.setback;
/** Moves that all go up in the index, or all down, make no loop. */
const UP_AND_DOWN = DOUBTS.up | DOUBTS.down;

const hasAll = (doubts: number, wanted: number): boolean => (doubts & wanted) === wanted;

export const CYCLE_BYTES_PER_INDEX = 2;
const UNKNOWN = 2 ** 16 - 1;
const BATCH_SIZE = 2 ** 12;

/**
 * The bits of `DOUBTS` that a position's moves raise. Its value must agree with its moves. Bits in `known` need not be
 * found again.
 */
export function doubtsAt<P>(
  { game, space, tier }: Subject<P>,
  index: number,
  { position, stored, moves, reached }: Expansion<P>,
  known: number,
): number {
  const limit = game.quietLimit;
  const isInner = (next: P): boolean => space.tierOf(next) === tier;
  let doubts = 0;
  if (limit && stored!.plies) {
    if (stored!.plies > limit.plies) doubts |= DOUBTS.cursed;
    const isReset = (next: P, move: number): boolean =>
      limit.clockOf(next) === 0 && Boolean(reached[move]!.plies) && isInner(next);
    if (!(known & DOUBTS.reset) && moves.some(isReset)) doubts |= DOUBTS.reset;
    if (!(known & DOUBTS.setback) && mayFallBack(limit, position, moves, isInner)) doubts |= DOUBTS.setback;
  } else if (game.normalPlay && hasNoLoop(stored) && !hasAll(known, UP_AND_DOWN)) {
    for (const next of moves) {
      const other = isInner(next) ? tier.indexOf(next) : undefined;
      if (other !== undefined)
        doubts |= (other >= index ? DOUBTS.up : 0) | (other <= index ? DOUBTS.down : 0);
    }
  }
  return doubts;
}

/** False only if the game's `advancement` behaves as it claims on each of these moves that stays in the tier. */
function mayFallBack<P>(
  limit: QuietLimit<P>,
  from: P,
  moves: readonly P[],
  isInner: (next: P) => boolean,
): boolean {
  const { base } = limit;
  if (!base.advancement) return true;
  const advancementOf = (position: P): number => base.advancement!((position as Clocked).position);
  const before = advancementOf(from);
  return moves.some(
    (next) => advancementOf(next) < before + Number(limit.clockOf(next) === 0) && isInner(next),
  );
}

function hasNoLoop(value: Value | undefined): boolean {
  return typeof value?.grundy === 'number' && value.counter === undefined;
}

export function raisesDoubt(doubts: number): boolean {
  return [DOUBTS.cursed, RESET_AND_SETBACK, UP_AND_DOWN].some((kind) => hasAll(doubts, kind));
}

/** How a kind of claim is tested. */
interface Claims<P> {
  readonly fault: string;
  isDoubtful(value: Value | undefined): boolean;
  /** The distance that a doubtful position must get back, and that any other counts with. */
  distanceOf(value: Value): number;
  /** Whether one of the moves that bear the claim out is enough, and which those are. Otherwise all moves must. */
  supportOf(expansion: Expansion<P>): ((move: number) => boolean) | undefined;
  isReset(next: P): boolean;
  readonly limit: number;
}

function claimsOf<P>(game: Game<P>, doubts: number): Claims<P> {
  const limit = game.quietLimit;
  // Being free of loops is like being decided under a limit that every move resets.
  if (!limit)
    return {
      fault: 'is stored as if no loop could be reached from it',
      isDoubtful: hasNoLoop,
      distanceOf: () => 1,
      supportOf: () => undefined,
      isReset: () => true,
      limit: 1,
    };
  const least = hasAll(doubts, RESET_AND_SETBACK) ? 1 : limit.plies + 1;
  return {
    fault: 'has a value that rests on a cycle, and cannot be forced',
    isDoubtful: (value) => (value?.plies ?? 0) >= least,
    distanceOf: ({ plies }) => plies!,
    supportOf({ position, stored, moves, reached }) {
      if ((stored!.value === 'win') === (game.dictated?.(position) ?? false)) return undefined;
      return (move) =>
        backUp(reached[move]!, movesAgain(game, position, moves[move])).value === stored!.value;
    },
    isReset: (next) => limit.clockOf(next) === 0,
    limit: limit.plies,
  };
}

/** The distance before a move, from that after it. */
function distanceBefore(after: number, isReset: boolean, limit: number): number {
  if (after === UNKNOWN) return UNKNOWN;
  return isReset && after <= limit ? 1 : Math.min(after, limit) + 1;
}

/**
 * The doubtful positions of a batch, each as a record:
 *
 *   index │ stored distance │ 1 if one move is enough │ distance by the other moves │ count │ links …
 *
 * A link is a move to a doubtful position: twice its index, plus 1 if the move resets the clock.
 */
type Records = Uint32Array | Float64Array;
const [INDEX, STORED, IS_CHOICE, SETTLED, COUNT, LINKS] = [0, 1, 2, 3, 4, 5];

function recordsOf<P>(evidence: Evidence<P>, claims: Claims<P>, indexes: Float64Array): Records {
  const { space, tier } = evidence;
  const words: number[] = [];
  for (const index of indexes) {
    const position = tier.positionAt(index)!;
    if (tier.indexOf(position) !== index) continue;
    const expansion = expand(evidence, position, storedValue(evidence, position));
    const supports = claims.supportOf(expansion);
    const links: number[] = [];
    let settled = supports ? UNKNOWN : 1;
    for (const [move, next] of expansion.moves.entries()) {
      if (supports && !supports(move)) continue;
      const [value, isReset] = [expansion.reached[move]!, claims.isReset(next)];
      if (claims.isDoubtful(value) && !space.evident?.(next) && space.tierOf(next) === tier)
        links.push(2 * tier.indexOf(next) + Number(isReset));
      else
        settled = (supports ? Math.min : Math.max)(
          settled,
          distanceBefore(claims.distanceOf(value), isReset, claims.limit),
        );
    }
    words.push(index, claims.distanceOf(expansion.stored!), supports ? 1 : 0, settled, links.length);
    for (const link of links) words.push(link);
  }
  return tier.size <= 2 ** 31 ? Uint32Array.from(words) : Float64Array.from(words);
}

/** Lowers the distances of a batch once. Returns whether any fell, and the indexes that are still above their stored one. */
function sweep(
  records: Records,
  distances: Uint16Array,
  limit: number,
  isBackward: boolean,
): { hasChanged: boolean; open: number[] } {
  const starts: number[] = [];
  for (let at = 0; at < records.length; at += LINKS + records[at + COUNT])
    if (distances[records[at + INDEX]] > records[at + STORED]) starts.push(at);
  const open: number[] = [];
  let hasChanged = false;
  for (const at of isBackward ? starts.reverse() : starts) {
    const index = records[at + INDEX];
    let distance = records[at + SETTLED];
    for (let link = at + LINKS, end = link + records[at + COUNT]; link < end; link++) {
      const before = distanceBefore(distances[Math.floor(records[link] / 2)], records[link] % 2 === 1, limit);
      distance = records[at + IS_CHOICE] ? Math.min(distance, before) : Math.max(distance, before);
    }
    hasChanged ||= distance < distances[index];
    distances[index] = distance;
    if (distance > records[at + STORED]) open.push(index);
  }
  return { hasChanged, open };
}

/** Where the values of a tier come from, whether it is in memory or not. */
export interface EvidenceSource<P> {
  readonly reader: TierReader;
  /** Enough to derive these indexes. */
  evidenceFor(indexes: Float64Array): Promise<Evidence<P>>;
}

/**
 * Finds the positions that rest on a cycle, in a tier whose every value agrees with its moves. Records are kept between sweeps
 * as far as `spareBytes` allow, and the others are made again.
 */
export async function findCycles<P>(
  { game, tier }: Subject<P>,
  source: EvidenceSource<P>,
  doubts: number,
  spareBytes: number,
  tick: () => Promise<void>,
): Promise<Findings> {
  const claims = claimsOf(game, doubts);
  const isDoubtful = source.reader.palette.map((value) => claims.isDoubtful(value));
  const distances = new Uint16Array(tier.size).fill(UNKNOWN);
  const kept = new Map<number, Records>();
  async function recordsAt(begin: number): Promise<Records> {
    const symbols = await source.reader.read(begin, Math.min(tier.size, begin + BATCH_SIZE));
    const isOpen = (offset: number): boolean =>
      isDoubtful[symbols[offset]] &&
      distances[begin + offset] > claims.distanceOf(source.reader.palette[symbols[offset]]!);
    const indexes = Float64Array.from([...symbols.keys()].filter(isOpen), (offset) => begin + offset);
    const records = recordsOf(await source.evidenceFor(indexes), claims, indexes);
    if (records.byteLength <= spareBytes) {
      spareBytes -= records.byteLength;
      kept.set(begin, records);
    }
    return records;
  }
  let batches = Array.from({ length: Math.ceil(tier.size / BATCH_SIZE) }, (_, batch) => batch * BATCH_SIZE);
  const findings = noFindings();
  // Sweeps go up and down in turn, so that a long chain of moves takes few of them whichever way it runs. After one that
  // changes nothing, a last one notes what is left.
  for (let [isBackward, isLast] = [false, false]; batches.length > 0; isBackward = !isBackward) {
    const unfinished: number[] = [];
    let hasChanged = false;
    for (const begin of batches) {
      const swept = sweep(kept.get(begin) ?? (await recordsAt(begin)), distances, claims.limit, isBackward);
      hasChanged ||= swept.hasChanged;
      if (isLast)
        for (const index of swept.open) notePosition(findings, game, tier.positionAt(index)!, claims.fault);
      else if (swept.open.length > 0) unfinished.push(begin);
      else {
        spareBytes += kept.get(begin)?.byteLength ?? 0;
        kept.delete(begin);
      }
      await tick();
    }
    batches = unfinished.reverse();
    isLast = !hasChanged;
  }
  return findings;
}
