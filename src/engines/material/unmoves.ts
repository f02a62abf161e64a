// Turns the patterns that the first pass has learnt into the tables by which the kernel un-moves.
import * as layout from '../../generated/material-layout.ts';
import { upTo } from '../../program/geometry.ts';
import { lowestBit } from '../../program/point-set.ts';
import { imageOfCells } from '../../spaces/material/lead.ts';
import { placedCounts, sumOf, type Material } from '../../spaces/material/material.ts';
import { rankIn } from '../../spaces/material/rows.ts';
import { packStructs } from '../../wasm/struct.ts';
import { arrivalOf, keyOf } from './targets.ts';
import type { TierLayout } from './tier-layout.ts';

/** The table of which un-moves tolerate which pieces may take so much. */
export const MAX_TOLERANCE_BYTES = 2 ** 26;

interface Change {
  /** As the kernel numbers them. */
  readonly point: number;
  readonly before: number;
  readonly after: number;
}

interface Pattern {
  readonly address: number;
  readonly changes: readonly Change[];
  /** Those in which the lead comes or goes. */
  readonly leadChanges: readonly Change[];
  /** What it adds to the fields. */
  readonly fields: bigint;
}

/** The bytes of the patterns that the kernel has learnt. */
export function learntPatterns({ memory: { kernel, tier } }: TierLayout): Uint8Array {
  const patternBytes = tier.get('patternBytes');
  const addresses = new Uint32Array(kernel.buffer, tier.get('patternSlots'), layout.PATTERN_SLOTS).filter(
    Boolean,
  );
  const bytes = new Uint8Array(addresses.length * patternBytes);
  addresses.forEach((address, i) =>
    bytes.set(new Uint8Array(kernel.buffer, address, patternBytes), i * patternBytes),
  );
  return bytes;
}

/** The patterns of several lists, each once, and with all that any list has seen after it. */
export function mergedPatterns({ memory }: TierLayout, lists: readonly Uint8Array[]): Uint8Array {
  const patternBytes = memory.tier.get('patternBytes');
  const seen = layout.FLIPS + memory.unit.stateBytes;
  const found = new Map<string, Uint8Array>();
  for (const list of lists) {
    for (let at = 0; at < list.length; at += patternBytes) {
      const pattern = list.slice(at, at + patternBytes);
      const key = [pattern.subarray(0, 8), pattern.subarray(layout.CHANGES, layout.FLIPS)].join();
      const known = found.get(key) ?? pattern;
      for (let byte = seen; byte < patternBytes; byte++) known[byte] |= pattern[byte];
      found.set(key, known);
    }
  }
  const bytes = new Uint8Array(found.size * patternBytes);
  [...found.values()].forEach((pattern, i) => bytes.set(pattern, i * patternBytes));
  return bytes;
}

function uploadPatterns({ memory: { kernel, tier }, own }: TierLayout, bytes: Uint8Array): Pattern[] {
  const { topOf } = own.index.lead;
  const first = kernel.upload(bytes);
  const view = new DataView(kernel.buffer);
  return upTo(bytes.length / tier.get('patternBytes')).map((number) => {
    const address = first + number * tier.get('patternBytes');
    const count = view.getUint32(address + 4 * layout.Pattern.words.count, true);
    const changes = upTo(count).map((i) => {
      const change = view.getUint32(address + layout.CHANGES + 4 * i, true);
      return { point: (change >> 8) & 255, before: change >> 16, after: change & 255 };
    });
    const leadChanges = changes.filter(({ before, after }) => topOf[before] !== topOf[after]);
    return { address, changes, leadChanges, fields: view.getBigInt64(address, true) };
  });
}

/** The 32-bit words that an anchor's un-moves fill, and its `kind`. */
interface AnchorWords {
  readonly begin: number;
  readonly end: number;
  readonly kind: number;
}

/** As `Unmove.isIntricate`. */
function isIntricate({ changes }: Pattern): boolean {
  return ![1, 2].includes(changes.length) || changes.filter(({ after }) => after !== 0).length > 1;
}

function kindOf(group: readonly Pattern[], isFlat: boolean): number {
  if (group.some(({ leadChanges }) => leadChanges.length > 0)) return layout.MOVES_LEAD;
  return isFlat && !group.some(isIntricate) ? layout.SIMPLE : 0;
}

/** The patterns by the number of their un-move, with gaps, and for each anchor the words of its own. */
function numbered(
  patterns: readonly Pattern[],
  { memory, own }: TierLayout,
): { unmoves: (Pattern | undefined)[]; ranges: Map<number, AnchorWords> } {
  const groups = new Map<number, Pattern[]>();
  for (const pattern of patterns) {
    const arrival =
      pattern.leadChanges.find(({ after }) => own.index.lead.topOf[after] !== 0) ??
      pattern.changes.find(({ after }) => after !== 0);
    const anchor = arrival ? arrival.point * memory.contents.count + arrival.after : 0;
    if (!groups.has(anchor)) groups.set(anchor, []);
    groups.get(anchor)!.push(pattern);
  }
  const unmoves: (Pattern | undefined)[] = [];
  const ranges = new Map<number, AnchorWords>();
  for (const [anchor, group] of groups) {
    const begin = unmoves.length / 32;
    for (const pattern of group) unmoves.push(pattern);
    while (unmoves.length % 64 !== 0) unmoves.push(undefined);
    ranges.set(anchor, {
      begin,
      end: unmoves.length / 32,
      kind: kindOf(group, memory.isFlat),
    });
  }
  return { unmoves, ranges };
}

/** Undefined if the anchors would take too much memory. */
function uploadAnchors(
  tier: TierLayout,
  unmoves: readonly (Pattern | undefined)[],
  ranges: Map<number, AnchorWords>,
): number | undefined {
  const { kernel, contents, unit } = tier.memory;
  const [words, points] = [unmoves.length / 32, 64 * unit.board.words];
  const counts = tier.own.plan.materials.map((material) => placedCounts(arrivalOf(tier.own.plan, material)));
  const present = upTo(contents.count).filter(
    (content) => content > 0 && contents.needs[content].every((set) => counts.some((some) => some[set] > 0)),
  );
  if (4 * words * points * present.length > MAX_TOLERANCE_BYTES) return undefined;
  const address = tier.memory.zeros(4 * words * points * present.length);
  const memory = new Uint32Array(kernel.buffer);
  unmoves.forEach((pattern, number) => {
    if (!pattern) return;
    const seen = (pattern.address + layout.FLIPS + unit.stateBytes) / 4;
    for (let i = 0; i < present.length; i++) {
      for (let half = 0; half < points / 32; half++) {
        let bits = -1;
        for (const set of contents.sets[present[i]]) bits &= memory[seen + (set * points) / 32 + half];
        for (; bits !== 0; bits &= bits - 1)
          memory[address / 4 + (i * points + 32 * half + lowestBit(bits)) * words + (number >> 5)] |=
            1 << number;
      }
    }
  });
  const anchors = upTo(points * contents.count).map((anchor) => {
    const { begin = 0, end = 0, kind = 0 } = ranges.get(anchor) ?? {};
    const row = present.indexOf(anchor % contents.count) * points + Math.floor(anchor / contents.count);
    return {
      begin: 4 * begin,
      end: 4 * end,
      kind,
      tolerated: address + 4 * words * Math.max(0, row),
    };
  });
  return kernel.upload(packStructs(layout.Anchor, anchors));
}

/** Tells each part from which parts the un-moves lead to it. Returns the number of each un-move's transition. */
function linkParts(tier: TierLayout, unmoves: readonly (Pattern | undefined)[]): number[] {
  const { memory, weights, parts } = tier;
  const { materials } = tier.own.plan;
  const joined = (key: bigint, fields: bigint): bigint => (key << 66n) + fields;
  const transitions = new Map<bigint, { number: number; unmoves: Uint32Array }>();
  const numbers = unmoves.map((pattern, number) => {
    if (!pattern) return 0;
    const key = pattern.changes.reduce(
      (sum, { before, after }) => sum + weights[after] - weights[before],
      0n,
    );
    const step = joined(key, pattern.fields);
    if (!transitions.has(step))
      transitions.set(step, { number: transitions.size, unmoves: new Uint32Array(unmoves.length / 32) });
    transitions.get(step)!.unmoves[number >> 5] |= 1 << number;
    return transitions.get(step)!.number;
  });
  const nameOf = (material: Material): bigint =>
    joined(keyOf(material, tier.setWeights), memory.fieldsOf(material));
  const partNumbers = new Map(materials.map((material, i) => [nameOf(material), i]));
  const besideLead = materials.map(
    (material) => sumOf(placedCounts(material)) - sumOf(tier.own.index.lead.counts),
  );
  materials.forEach((material, i) => {
    const arrival = nameOf(arrivalOf(tier.own.plan, material));
    const possible = new Uint32Array(unmoves.length / 32);
    let mostPoints = 0;
    const sources = [...transitions].map(([step, { unmoves: bits }]) => {
      const source = partNumbers.get(arrival - step);
      if (source === undefined) return 0;
      for (let word = 0; word < bits.length; word++) possible[word] |= bits[word];
      mostPoints = Math.max(mostPoints, besideLead[source]);
      return parts[source].address;
    });
    parts[i].set({ sources: memory.words(sources), unmoves: memory.kernel.upload(possible), mostPoints });
  });
  return numbers;
}

function uploadUnmoves(tier: TierLayout, unmoves: readonly (Pattern | undefined)[]): number {
  const { topOf, restOf } = tier.own.index.lead;
  const { kernel } = tier.memory;
  const transitions = linkParts(tier, unmoves);
  const first = tier.memory.zeros(layout.UNMOVE_BYTES * unmoves.filter(Boolean).length);
  const memory = new Uint32Array(kernel.buffer);
  let next = first;
  const addresses = unmoves.map((pattern, number) => {
    if (!pattern) return 0;
    const { address, changes, leadChanges } = pattern;
    const fields = {
      pattern: address,
      bytes: 4 * changes.length,
      transition: 4 * transitions[number],
      movesLead: Number(leadChanges.length > 0),
      isIntricate: Number(isIntricate(pattern)),
      first: memory[(address + layout.CHANGES) / 4],
      second: memory[(address + layout.CHANGES) / 4 + Number(changes.length > 1)],
    };
    memory.set(packStructs(layout.Unmove, [fields]), next / 4);
    [topOf, restOf].forEach((shareOf, i) => {
      const flips = (next + layout.Unmove.bytes + i * layout.SET_BYTES) / 4;
      for (const { point, before, after } of changes)
        if ((shareOf[before] === 0) !== (shareOf[after] === 0)) memory[flips + (point >> 5)] |= 1 << point;
    });
    return (next += layout.UNMOVE_BYTES) - layout.UNMOVE_BYTES;
  });
  return tier.memory.words(addresses);
}

/** For each class of the lead, the frames in which a move from a chosen placing can reach it. */
function uploadFrames({ memory, own }: TierLayout, patterns: readonly Pattern[]): number {
  const { contents, source, unit } = memory;
  const { symmetries, colourSwap } = source.facts.index();
  const { lead, classes, numbers } = own.index;
  const swap = own.plan.isOwnTwin ? colourSwap : undefined;
  const steps = new Map(
    patterns.map(({ leadChanges }) => {
      const step = leadChanges.map(({ point, before, after }) => [
        unit.board.pointOf[point]!,
        lead.topOf[before],
        lead.topOf[after],
      ]);
      return [step.join(), step];
    }),
  );
  const counterparts = upTo(contents.count).map((content) =>
    swap ? contents.counterpartOf(content) : content,
  );
  const used = classes.map(() => new Set<number>());
  classes.forEach(({ cells }) => {
    for (const step of steps.values()) {
      if (step.some(([point, before]) => cells[point] !== before)) continue;
      const moved = cells.slice();
      for (const [point, , after] of step) moved[point] = after;
      const rank = rankIn(
        lead.row,
        swap ? imageOfCells(moved, swap).map((content) => counterparts[content]) : moved,
      );
      used[numbers[lead.classOf[rank]]]?.add(lead.symmetryOf[rank]);
    }
  });
  const frames = symmetries.map((symmetry) => {
    const inverse = imageOfCells(upTo(symmetry.length), symmetry);
    return memory.bytes(memory.imagesUnder(swap ? inverse.map((point) => swap[point]) : inverse));
  });
  memory.tier.set({ arrivals: memory.bytes(counterparts) });
  return memory.words(
    used.map((some) => memory.words([...[...some].map((symmetry) => frames[symmetry]), 0])),
  );
}

/** For the bytes of some patterns. False if the tables would be too large. */
export function prepareUnmoves(tier: TierLayout, bytes: Uint8Array): boolean {
  const patterns = uploadPatterns(tier, bytes);
  if (patterns.length > layout.MAX_PATTERNS) return false;
  const { unmoves, ranges } = numbered(patterns, tier);
  const anchors = uploadAnchors(tier, unmoves, ranges);
  if (anchors === undefined) return false;
  tier.memory.tier.set({
    anchors,
    unmoves: uploadUnmoves(tier, unmoves),
    frames: uploadFrames(tier, patterns),
  });
  return true;
}
