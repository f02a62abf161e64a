import { withRoom } from '../../graph/list.ts';

/** The other end of a move, and whether the same player is to move at both ends. */
export function linkTo(index: number, again: boolean): number {
  return 2 * index + (again ? 1 : 0);
}

/** A list of links for each index: those of `index` are `links[starts[index]]` up to `links[starts[index + 1]]`. */
export interface Arcs {
  readonly starts: Uint32Array;
  readonly links: Uint32Array;
}

/** Arcs in the making. Every index is closed in turn, even one without links. */
export class ArcWriter implements Arcs {
  readonly starts: Uint32Array;
  links: Uint32Array = new Uint32Array(1024);
  #count = 0;

  constructor(size: number) {
    this.starts = new Uint32Array(size + 1);
  }

  add(link: number): void {
    this.links = withRoom(this.links, this.#count + 1);
    this.links[this.#count++] = link;
  }

  close(index: number): void {
    this.starts[index + 1] = this.#count;
  }
}

/** The same arcs, listed at their other ends. */
export function reversed(forward: Arcs): Arcs {
  const size = forward.starts.length - 1;
  const links = new Uint32Array(forward.starts[size]);
  const starts = new Uint32Array(size + 1);
  for (let arc = 0; arc < links.length; arc++) starts[forward.links[arc] >>> 1]++;
  for (let index = 1; index <= size; index++) starts[index] += starts[index - 1];
  // Each list fills from its end, which leaves `starts` at the beginnings.
  for (let index = 0, arc = 0; index < size; index++) {
    for (; arc < forward.starts[index + 1]; arc++) {
      const link = forward.links[arc];
      links[--starts[link >>> 1]] = linkTo(index, (link & 1) === 1);
    }
  }
  return { starts, links };
}
