import type { Digraph } from './digraph.ts';

/** The strongly connected components of a digraph, numbered so that no arc leads to a higher number. */
export interface Components {
  readonly count: number;
  readonly componentOf: Uint32Array;
  /** The vertices of component `c` are those of `members` from `starts[c]` up to `starts[c + 1]`. */
  readonly members: Uint32Array;
  readonly starts: Uint32Array;
  /** 0 or 1 for each vertex. In a component with no odd cycle, every arc changes it. */
  readonly parity: Uint8Array;
}

const FINISHED = 2 ** 32 - 1;

/** Tarjan's algorithm, with an explicit stack: a path can be millions of vertices long. */
export function findComponents({ size, starts, targets }: Digraph): Components {
  const [componentOf, members] = [new Uint32Array(size), new Uint32Array(size)];
  const componentStarts = new Uint32Array(size + 1);
  const parity = new Uint8Array(size);
  /** 0 before a vertex is met. Then the lowest place in `waiting` that it is known to reach, counted from 1. */
  const lowest = new Uint32Array(size);
  const waiting = new Uint32Array(size + 1);
  const [path, nextArcs, places] = [new Uint32Array(size), new Uint32Array(size), new Uint32Array(size)];
  let [count, placed, waitingCount, depth] = [0, 0, 0, -1];

  function enter(vertex: number): void {
    path[++depth] = vertex;
    nextArcs[depth] = starts[vertex];
    lowest[vertex] = places[depth] = ++waitingCount;
    waiting[waitingCount] = vertex;
    parity[vertex] = depth & 1;
  }

  function closeComponent(firstPlace: number): void {
    for (; waitingCount >= firstPlace; waitingCount--) {
      const member = (members[placed++] = waiting[waitingCount]);
      componentOf[member] = count;
      lowest[member] = FINISHED;
    }
    componentStarts[++count] = placed;
  }

  for (let root = 0; root < size; root++) {
    if (lowest[root] === 0) enter(root);
    while (depth >= 0) {
      const vertex = path[depth];
      const end = starts[vertex + 1];
      let arc = nextArcs[depth];
      for (; arc < end && lowest[targets[arc]] !== 0; arc++)
        if (lowest[targets[arc]] < lowest[vertex]) lowest[vertex] = lowest[targets[arc]];
      // The arc is read again on the way back, when its target has a number.
      nextArcs[depth] = arc;
      if (arc < end) enter(targets[arc]);
      else if (lowest[vertex] === places[depth--]) closeComponent(lowest[vertex]);
    }
  }
  return { count, componentOf, members, starts: componentStarts.slice(0, count + 1), parity };
}

export function membersOf({ members, starts }: Components, component: number): Uint32Array {
  return members.subarray(starts[component], starts[component + 1]);
}

export function hasOddCycle(
  { starts, targets }: Digraph,
  components: Components,
  component: number,
): boolean {
  const { componentOf, members, parity } = components;
  for (let place = components.starts[component]; place < components.starts[component + 1]; place++) {
    const vertex = members[place];
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
      if (parity[targets[arc]] === parity[vertex] && componentOf[targets[arc]] === component) return true;
  }
  return false;
}
