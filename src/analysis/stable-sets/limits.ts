export const MOST_CLASSES = 12_000_000;
export const MOST_ARCS = 130_000_000;

/** The most positions that are held one by one, by key: to lift a set, or to form classes that the index does not. */
export const MOST_LIFTED_POSITIONS = 20_000_000;

/** A table over all the groups builds a graph beyond this only for the largest group. */
export const MOST_CLASSES_IN_TABLE = 1_000_000;

export const MOST_LISTED_SETS = 10_000;

export const POSITIONS_PER_CHECKPOINT = 4096;
