export const MAX_CLASSES = 12_000_000;
export const MAX_ARCS = 130_000_000;

/** The most positions that are held one by one, by key: to lift a set, or to form classes that the index does not. */
export const MAX_LIFTED_POSITIONS = 20_000_000;

/** A table over all the groups builds a graph beyond this only for the largest group. */
export const MAX_CLASSES_IN_TABLE = 1_000_000;

export const MAX_LISTED_SETS = 10_000;

export const POSITIONS_PER_TICK = 4096;
