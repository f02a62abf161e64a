// The moves out of a tier, valued from the tiers that are already solved.
import type { TierValues } from '../../core/space.ts';
import { backUp, merit, type Value } from '../../core/value.ts';
import type { Part } from '../../rules/space/space.ts';
import type { Frame } from './frame.ts';
import { BLOCK, FIXED_PALETTE, heightOf, linesOf, uploadRecord, type MatrixCrew } from './layout.ts';
import type { Links } from './links.ts';
import type { Workshop } from './workshop.ts';

const ARRIVAL_JOBS = 32;

/** One kind of move out of a layer. */
export interface Exit {
  readonly destination: Part;
  readonly values: TierValues;
  readonly moves: Links;
  readonly captures: boolean;
}

/** The values that moves out of a tier can have, as symbols in ascending order of the chooser's liking. */
export class ExitScale {
  readonly palette: readonly (Value | undefined)[];
  readonly #symbolOfMerit: Map<number, number>;

  constructor(exits: readonly Exit[], isDictated: boolean) {
    const reached = exits.flatMap(({ values }) => values.palette.filter((value) => value !== undefined));
    const distinct = new Map(reached.map((value) => [merit(backUp(value)), backUp(value)]));
    const merits = [...distinct.keys()].sort((a, b) => (isDictated ? b - a : a - b));
    this.palette = [...FIXED_PALETTE, ...merits.map((one) => distinct.get(one))];
    this.#symbolOfMerit = new Map(merits.map((one, i) => [one, FIXED_PALETTE.length + i]));
  }

  has(value: Value): boolean {
    return this.#symbolOfMerit.has(merit(value));
  }

  /** In a tier that is not dictated, the greatest symbol that is no better than a value; 0 if there is none. */
  atMost(value: Value): number {
    let greatest = 0;
    for (const [other, symbol] of this.#symbolOfMerit) if (other <= merit(value)) greatest = symbol;
    return greatest;
  }

  /** For each symbol of a destination, the symbol of a move into it. */
  translation({ palette }: TierValues): Uint8Array {
    return Uint8Array.from(palette, (value) => (value ? this.#symbolOfMerit.get(merit(backUp(value)))! : 0));
  }
}

/** Raises the frame's matrix of exits by one kind of exit. Its working memory is given back. */
export function raiseExits(
  crew: MatrixCrew,
  workshop: Workshop,
  frame: Frame,
  exit: Exit,
  scale: ExitScale,
): void {
  const { layer, offset, arrangements } = exit.destination;
  const [left, replying] = [workshop.sets(layer.opponent), workshop.sets(layer.mover)];
  const arrivals = crew.allocate(linesOf(left.classes, frame.columns.classes) * BLOCK);
  const destination = uploadRecord(crew, {
    left: left.upload(crew),
    replying: replying.upload(crew, true),
    symbols: crew.upload(exit.values.symbols.subarray(offset, offset + arrangements.size)),
    stride: arrangements.inner.size,
    translation: crew.upload(scale.translation(exit.values)),
    captures: exit.captures ? crew.upload(workshop.captures(frame.columns.tokens)) : 0,
  });
  const tables = crew.allocate(ARRIVAL_JOBS * heightOf(replying.classes));
  crew.share('readArrivals', 0, ARRIVAL_JOBS, frame.address, destination, arrivals, ARRIVAL_JOBS, tables);
  crew.share(
    'raiseExits',
    0,
    frame.lines,
    frame.address,
    crew.upload(exit.moves),
    arrivals,
    heightOf(left.classes),
  );
  crew.release(arrivals);
}
