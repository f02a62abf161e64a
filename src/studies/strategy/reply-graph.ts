import { withRoom } from '../../graph/list.ts';

/** The words of a node's record: its best way in, and where its links lie. */
const [PLIES, PARENT, CHOICE, FIRST_LINK, END_LINK, RECORD] = [0, 1, 2, 3, 4, 5];

/** The positions in which the opponent chooses, numbered from 0 at the first, and the choices that join them. */
export class ReplyGraph {
  size = 0;
  #nodes: Uint32Array = new Uint32Array(RECORD);
  /** Pairs of a choice and the node that it leads to. */
  #links: Uint32Array = new Uint32Array(2);
  #linkWords = 0;

  pliesTo(node: number): number {
    return this.#nodes[RECORD * node + PLIES];
  }

  /** Begins the links of a node, which must all be added before another is opened. */
  open(node: number): void {
    this.#nodes.fill(this.#linkWords, RECORD * node + FIRST_LINK, RECORD * node + END_LINK + 1);
  }

  /** `from` is -1 for the first node. Returns whether this is the shortest way to `to` so far. */
  link(from: number, choice: number, to: number, plies: number): boolean {
    if (from >= 0) {
      this.#links = withRoom(this.#links, this.#linkWords + 2);
      this.#links[this.#linkWords++] = choice;
      this.#links[this.#linkWords++] = to;
      this.#nodes[RECORD * from + END_LINK] = this.#linkWords;
    }
    if (to < this.size && plies >= this.pliesTo(to)) return false;
    this.size = Math.max(this.size, to + 1);
    this.#nodes = withRoom(this.#nodes, RECORD * this.size);
    this.#nodes.set([plies, from, choice], RECORD * to + PLIES);
    return true;
  }

  /** The choices of a shortest way to a node. */
  choicesTo(node: number): number[] {
    const choices = [];
    for (let at = node; at !== 0; at = this.#nodes[RECORD * at + PARENT])
      choices.push(this.#nodes[RECORD * at + CHOICE]);
    return choices.reverse();
  }

  /** Choices that reach some node twice, if there is a loop. A search depth first finds one on its stack. */
  choicesIntoLoop(): number[] | undefined {
    const [UNSEEN, ON_STACK, DONE] = [0, 1, 2];
    const states = new Uint8Array(this.size);
    const frameOf = (node: number): { node: number; next: number } => {
      states[node] = ON_STACK;
      return { node, next: this.#nodes[RECORD * node + FIRST_LINK] };
    };
    const stack = this.size > 0 ? [frameOf(0)] : [];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (top.next === this.#nodes[RECORD * top.node + END_LINK]) {
        states[stack.pop()!.node] = DONE;
        continue;
      }
      const to = this.#links[top.next + 1];
      top.next += 2;
      if (states[to] === UNSEEN) stack.push(frameOf(to));
      else if (states[to] === ON_STACK) return [...this.choicesTo(to), ...this.#shortestLoop(to)];
    }
    return undefined;
  }

  /** The fewest choices that lead from a node on a loop back to it. */
  #shortestLoop(home: number): number[] {
    const ways = new Map<number, { from: number; choice: number }>();
    for (const queue = [home]; !ways.has(home);) {
      for (const from of queue.splice(0)) {
        for (
          let at = this.#nodes[RECORD * from + FIRST_LINK];
          at < this.#nodes[RECORD * from + END_LINK];
          at += 2
        ) {
          if (ways.has(this.#links[at + 1])) continue;
          ways.set(this.#links[at + 1], { from, choice: this.#links[at] });
          queue.push(this.#links[at + 1]);
        }
      }
    }
    const steps = [ways.get(home)!];
    while (steps[steps.length - 1].from !== home) steps.push(ways.get(steps[steps.length - 1].from)!);
    return steps.map(({ choice }) => choice).reverse();
  }
}
