/** The same array if it has `length` items, and otherwise a copy with room to grow. */
export function withRoom<Items extends Uint32Array | Int32Array>(array: Items, length: number): Items {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Items)(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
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
    if (this.length === this.#items.length) this.#items = withRoom(this.#items, this.length + 1);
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

export function largest(numbers: Uint32Array): number {
  let most = 0;
  for (let i = 0; i < numbers.length; i++) if (numbers[i] > most) most = numbers[i];
  return most;
}

/**
 * Binary search for the greatest number below `count` that passes a test, or 0 if none does. The test must hold up to
 * some number and fail from there on.
 */
export function lastPassing(count: number, passes: (number: number) => boolean): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
