/** A directed graph in two arrays: the arcs out of `node` lead to `to[first[node]]` up to `to[first[node + 1] - 1]`. */
export interface Arcs {
  readonly first: Uint32Array;
  readonly to: Uint32Array;
}

/** A list of whole numbers below 2³² that grows at its end. */
export class NumberList {
  length = 0;
  #items: Uint32Array;

  constructor(capacity = 0) {
    this.#items = new Uint32Array(Math.ceil(capacity) + 16);
  }

  at(index: number): number {
    return this.#items[index];
  }

  add(index: number, amount: number): void {
    this.#items[index] += amount;
  }

  push(item: number): void {
    if (this.length === this.#items.length) {
      const longer = new Uint32Array(Math.ceil(1.5 * this.length));
      longer.set(this.#items);
      this.#items = longer;
    }
    this.#items[this.length++] = item;
  }

  /** A view, not a copy. */
  items(): Uint32Array {
    return this.#items.subarray(0, this.length);
  }
}

/** The numbers below `count` that pass a test. */
export function numbersWhere(count: number, passes: (number: number) => boolean): Uint32Array {
  const numbers = new NumberList(count);
  for (let number = 0; number < count; number++) if (passes(number)) numbers.push(number);
  return numbers.items();
}

/** A view, for code that is not hot. */
export function targetsOf({ first, to }: Arcs, node: number): Uint32Array {
  return to.subarray(first[node], first[node + 1]);
}

/** Where each key's run would begin if the keys, all below `keyCount`, were sorted. */
function runStarts(keys: Uint32Array, keyCount: number): Uint32Array {
  const first = new Uint32Array(keyCount + 1);
  for (let i = 0; i < keys.length; i++) first[keys[i] + 1]++;
  for (let key = 0; key < keyCount; key++) first[key + 1] += first[key];
  return first;
}

export function reversed({ first, to }: Arcs, targetCount: number): Arcs {
  const starts = runStarts(to, targetCount);
  const free = starts.slice();
  const from = new Uint32Array(to.length);
  for (let node = 0; node < first.length - 1; node++)
    for (let arc = first[node]; arc < first[node + 1]; arc++) from[free[to[arc]]++] = node;
  return { first: starts, to: from };
}

export function largest(numbers: Uint32Array): number {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] > most) most = numbers[i];
  return most;
}

/** Arcs from each key to the indexes that have it. So `to` lists all indexes in order of their keys. */
export function groupedBy(keys: Uint32Array): Arcs {
  const first = runStarts(keys, largest(keys) + 1);
  const free = first.slice();
  const to = new Uint32Array(keys.length);
  for (let index = 0; index < keys.length; index++) to[free[keys[index]]++] = index;
  return { first, to };
}
