import { largest, NumberList } from '../../../graph/list.ts';
import { replyCounts, type Choices } from './choices.ts';

const NO_OFFER = 2 ** 32 - 1;

/** First-in, first-out queues of numbers, served in order of two small keys. */
class Queues {
  readonly #rows: { items: NumberList; head: number }[][] = [];
  /** The keys of the last item taken, or of a smaller one added since. */
  major = 0;
  minor = 0;

  add(item: number, major: number, minor: number): void {
    ((this.#rows[major] ??= [])[minor] ??= { items: new NumberList(), head: 0 }).items.push(item);
    if (major < this.major || (major === this.major && minor < this.minor))
      [this.major, this.minor] = [major, minor];
  }

  take(): number | undefined {
    for (; this.major < this.#rows.length; this.major++, this.minor = 0) {
      for (const row = this.#rows[this.major] ?? []; this.minor < row.length; this.minor++) {
        const queue = row[this.minor];
        if (queue && queue.head < queue.items.length) return queue.items.at(queue.head++);
      }
    }
    return undefined;
  }
}

/**
 * Works back from the end. A *finished* target keeps its label, and offers it to its choosers. To finish a
 * target, each of its replies is *committed*: its unfinished options are raised above its best offer, so that
 * it can only play into finished targets. Raising is what uses up classes. So the next target is the one that
 * raises others least, and a target that improves no offer is never finished, but left in the top class.
 */
class Greedy {
  readonly labels: Uint32Array;
  readonly #choices: Choices;
  readonly #offers: Uint32Array;
  readonly #repliesWithoutOffer: Uint32Array;
  readonly #isFinished: Uint8Array;
  readonly #isCommitted: Uint8Array;
  readonly #queues = new Queues();

  constructor(choices: Choices, safe: Uint32Array) {
    const { choiceCount, targetCount } = choices;
    this.#choices = choices;
    this.labels = new Uint32Array(targetCount);
    this.#offers = new Uint32Array(choiceCount).fill(NO_OFFER);
    this.#repliesWithoutOffer = replyCounts(choices);
    this.#isFinished = new Uint8Array(targetCount);
    this.#isCommitted = new Uint8Array(choiceCount);
    for (const target of safe) this.#isFinished[target] = 1;
    for (const target of safe) this.#finish(target);
  }

  /** Deals with one queued target, and says whether there was one. */
  advance(): boolean {
    const queues = this.#queues;
    const target = queues.take();
    if (target === undefined) return false;
    if (this.#isFinished[target] || !this.#improvesAnOffer(target)) return true;
    // Only the label can have grown since the target was queued.
    if (this.labels[target] > queues.minor && this.#raise(target) === queues.major) this.#enqueue(target);
    else this.#finish(target);
    return true;
  }

  close(): Uint32Array {
    const top = largest(this.#offers) + 1;
    return this.labels.map((label, target) => (this.#isFinished[target] ? label : top));
  }

  /** The highest label to which finishing this target would raise others. */
  #raise(target: number): number {
    const { starts, targets } = this.#choices.replies;
    let raise = 0;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++)
      if (!this.#isCommitted[targets[arc]]) raise = Math.max(raise, this.#offers[targets[arc]] + 1);
    return raise;
  }

  #improvesAnOffer(target: number): boolean {
    const { starts, targets } = this.#choices.choosers;
    for (let arc = starts[target]; arc < starts[target + 1]; arc++)
      if (this.#offers[targets[arc]] > this.labels[target]) return true;
    return false;
  }

  #enqueue(target: number): void {
    this.#queues.add(target, this.#raise(target), this.labels[target]);
  }

  #commit(choice: number): void {
    const { starts, targets } = this.#choices.options;
    const { labels } = this;
    const above = this.#offers[choice] + 1;
    this.#isCommitted[choice] = 1;
    for (let arc = starts[choice]; arc < starts[choice + 1]; arc++)
      if (labels[targets[arc]] < above && !this.#isFinished[targets[arc]]) labels[targets[arc]] = above;
  }

  #finish(target: number): void {
    const { replies, choosers } = this.#choices;
    for (let arc = replies.starts[target]; arc < replies.starts[target + 1]; arc++)
      if (!this.#isCommitted[replies.targets[arc]]) this.#commit(replies.targets[arc]);
    this.#isFinished[target] = 1;
    for (let arc = choosers.starts[target]; arc < choosers.starts[target + 1]; arc++)
      if (this.labels[target] < this.#offers[choosers.targets[arc]])
        this.#offer(choosers.targets[arc], this.labels[target]);
  }

  #offer(choice: number, label: number): void {
    const { starts, targets } = this.#choices.sources;
    const isFirst = this.#offers[choice] === NO_OFFER;
    this.#offers[choice] = label;
    for (let arc = starts[choice]; arc < starts[choice + 1]; arc++) {
      const source = targets[arc];
      if (isFirst) this.#repliesWithoutOffer[source]--;
      if (this.#repliesWithoutOffer[source] === 0 && !this.#isFinished[source]) this.#enqueue(source);
    }
  }
}

const STEPS_PER_TICK = 65_536;

/**
 * A labelling that wins. `safe` are the targets from which every play ends whatever the labels, each after its
 * successors.
 */
export async function labelGreedily(
  choices: Choices,
  safe: Uint32Array,
  tick: () => Promise<unknown>,
): Promise<Uint32Array> {
  const greedy = new Greedy(choices, safe);
  for (let steps = 0; greedy.advance(); steps++) if (steps % STEPS_PER_TICK === 0) await tick();
  return greedy.close();
}
