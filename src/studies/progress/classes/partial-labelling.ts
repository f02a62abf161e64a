import type { Choices } from './choices.ts';

/** A longer search for a cycle is given up, and the change refused. */
const MAX_VISITS = 100;
/** Ranks lie between 0 and 1, so this is above every one. */
const NO_BOUND = 2;

/**
 * A partial labelling from which play always ends. Targets below the top class are *placed*; a choice is
 * *covered* if it has a placed option, and *used* if it is a reply of a placed target. Two things always hold:
 *
 * - every used choice is covered, so play from a placed target meets only placed targets;
 * - ranks fall along all such play, so it has no cycle.
 *
 * A change that breaks the order of ranks but closes no cycle is made all the same, by sinking some ranks.
 */
export class PartialLabelling {
  readonly top: number;
  readonly labels: Uint8Array;
  /** For each choice, the two lowest labels among its options. They are equal where two options tie. */
  readonly lowest: Uint8Array;
  readonly second: Uint8Array;
  /** For each choice, the number of placed targets that have it as a reply. */
  readonly uses: Uint32Array;
  /** Ranks have come so close that changes are refused for that alone. `spreadRanks` mends it. */
  isCrowded = false;

  readonly #choices: Choices;
  readonly #ranks: Float64Array;
  /** For each choice, at most the lowest rank of a placed target that has it as a reply. */
  readonly #ceilings: Float64Array;
  /** The placed options of each choice fill the front of its range of arcs, up to its entry in `#placedEnds`. */
  readonly #placed: Uint32Array;
  readonly #placedEnds: Uint32Array;
  /** Entries equal to `#search` belong to the search under way. */
  readonly #forbidden: Float64Array;
  readonly #visited: Float64Array;
  readonly #visits: number[] = [];
  #visitCount = 0;
  #search = 0;

  constructor(choices: Choices, classes: number) {
    const { choiceCount, targetCount, options } = choices;
    this.top = classes - 1;
    this.labels = new Uint8Array(targetCount).fill(this.top);
    this.lowest = new Uint8Array(choiceCount).fill(this.top);
    this.second = this.lowest.slice();
    this.uses = new Uint32Array(choiceCount);
    this.#choices = choices;
    this.#ranks = new Float64Array(targetCount);
    this.#ceilings = new Float64Array(choiceCount).fill(NO_BOUND);
    this.#placed = new Uint32Array(options.targets.length);
    this.#placedEnds = options.starts.slice();
    this.#forbidden = new Float64Array(choiceCount);
    this.#visited = new Float64Array(targetCount);
  }

  /** Whether the target's replies are all covered, as they must be before it is placed. */
  isSupported(target: number): boolean {
    const { starts, targets } = this.#choices.replies;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++)
      if (this.lowest[targets[arc]] === this.top) return false;
    return true;
  }

  /** Gives a supported target a lower label, unless that would close a cycle. */
  lower(target: number, label: number): boolean {
    const { starts, targets } = this.#choices.choosers;
    let bound = NO_BOUND;
    this.#beginSearch();
    for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
      const choice = targets[arc];
      if (this.lowest[choice] < label) continue;
      this.#forbidden[choice] = this.#search;
      if (this.#ceilings[choice] < bound) bound = this.#ceilings[choice];
    }
    if (this.labels[target] === this.top) this.#ranks[target] = Infinity;
    if (this.#ranks[target] >= bound) {
      this.#visit(target);
      if (!this.#sinkVisits(bound)) return false;
    }
    this.#relabel(target, label);
    return true;
  }

  /** Gives a placed target a higher label, unless that would uncover a used choice or close a cycle. */
  raise(target: number, label: number): boolean {
    const { starts, targets } = this.#choices.choosers;
    const { lowest, second, uses } = this;
    const old = this.labels[target];
    for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
      const choice = targets[arc];
      const gainsOptions = lowest[choice] === old && second[choice] > old && second[choice] <= label;
      if (!gainsOptions || uses[choice] === 0 || this.#widen(choice)) continue;
      for (let undone = starts[target]; undone <= arc; undone++) this.#recount(targets[undone]);
      return false;
    }
    this.#relabel(target, label);
    return true;
  }

  /** Spaces the ranks out afresh. `order` holds every placed target, after all that play reaches from it. */
  spreadRanks(order: Uint32Array): void {
    const placed = order.filter((target) => this.labels[target] < this.top);
    const ranks = this.#ranks;
    for (const target of placed) ranks[target] = this.#highestSuccessor(target) + 1;
    // A target is ranked by the share of the longest play through it that is still to come.
    const before = new Uint32Array(ranks.length);
    this.#ceilings.fill(NO_BOUND);
    for (const target of placed.reverse()) {
      this.#setRank(target, ranks[target] / (ranks[target] + before[target] + 1));
      const { starts, targets } = this.#choices.replies;
      for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
        for (let slot = this.#firstSlot(targets[arc]); slot < this.#placedEnds[targets[arc]]; slot++) {
          const next = this.#placed[slot];
          if (this.labels[next] === this.lowest[targets[arc]])
            before[next] = Math.max(before[next], before[target] + 1);
        }
      }
    }
    this.isCrowded = false;
  }

  #firstSlot(choice: number): number {
    return this.#choices.options.starts[choice];
  }

  #setRank(target: number, rank: number): void {
    const { starts, targets } = this.#choices.replies;
    const ceilings = this.#ceilings;
    this.#ranks[target] = rank;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++)
      if (rank < ceilings[targets[arc]]) ceilings[targets[arc]] = rank;
  }

  #highestSuccessor(target: number): number {
    const { starts, targets } = this.#choices.replies;
    let rank = 0;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
      const choice = targets[arc];
      for (let slot = this.#firstSlot(choice); slot < this.#placedEnds[choice]; slot++) {
        const next = this.#placed[slot];
        if (this.labels[next] <= this.lowest[choice]) rank = Math.max(rank, this.#ranks[next]);
      }
    }
    return rank;
  }

  /** Lets a used choice play its second-lowest options as well. Its lowest stays, so that this can be undone. */
  #widen(choice: number): boolean {
    if (this.second[choice] === this.top) return false;
    const bound = this.#ceilings[choice];
    this.lowest[choice] = this.second[choice];
    this.#beginSearch();
    this.#forbidden[choice] = this.#search;
    this.#visitOptions(choice, bound);
    return this.#sinkVisits(bound);
  }

  #beginSearch(): void {
    this.#search++;
    this.#visitCount = 0;
  }

  #visit(target: number): void {
    this.#visited[target] = this.#search;
    this.#visits[this.#visitCount++] = target;
  }

  #visitOptions(choice: number, bound: number): void {
    const lowest = this.lowest[choice];
    for (let slot = this.#firstSlot(choice); slot < this.#placedEnds[choice]; slot++) {
      const next = this.#placed[slot];
      if (this.labels[next] <= lowest && this.#ranks[next] >= bound && this.#visited[next] !== this.#search)
        this.#visit(next);
    }
  }

  /** Brings the visited targets, and so all that they reach, below `bound`, unless they reach a forbidden choice. */
  #sinkVisits(bound: number): boolean {
    const { starts, targets } = this.#choices.replies;
    const visits = this.#visits;
    const ranks = this.#ranks;
    // Breadth first, since most cycles are short.
    for (let head = 0; head < this.#visitCount; head++) {
      if (this.#visitCount > MAX_VISITS) return false;
      const target = visits[head];
      for (let arc = starts[target]; arc < starts[target + 1]; arc++) {
        if (this.#forbidden[targets[arc]] === this.#search) return false;
        this.#visitOptions(targets[arc], bound);
      }
    }
    const sinking = visits.slice(0, this.#visitCount).sort((a, b) => ranks[a] - ranks[b]);
    for (let i = 0; i < sinking.length; i++) {
      const floor = this.#highestSuccessor(sinking[i]);
      const rank = floor + (bound - floor) / (sinking.length - i + 1);
      if (rank <= floor || rank >= bound) {
        this.isCrowded = true;
        return false;
      }
      this.#setRank(sinking[i], rank);
    }
    return true;
  }

  #recount(choice: number): void {
    let lowest = this.top;
    let second = this.top;
    for (let slot = this.#firstSlot(choice); slot < this.#placedEnds[choice]; slot++) {
      const label = this.labels[this.#placed[slot]];
      second = Math.min(second, Math.max(lowest, label));
      lowest = Math.min(lowest, label);
    }
    this.lowest[choice] = lowest;
    this.second[choice] = second;
  }

  #relabel(target: number, label: number): void {
    const { choosers, replies } = this.#choices;
    const placed = this.#placed;
    const change = this.labels[target] === this.top ? 1 : label === this.top ? -1 : 0;
    this.labels[target] = label;
    for (let arc = choosers.starts[target]; arc < choosers.starts[target + 1]; arc++) {
      const choice = choosers.targets[arc];
      if (change > 0) placed[this.#placedEnds[choice]++] = target;
      if (change < 0)
        placed[placed.indexOf(target, this.#firstSlot(choice))] = placed[--this.#placedEnds[choice]];
      this.#recount(choice);
    }
    for (let arc = replies.starts[target]; arc < replies.starts[target + 1]; arc++)
      if ((this.uses[replies.targets[arc]] += change) === 0) this.#ceilings[replies.targets[arc]] = NO_BOUND;
  }
}
