export const MOST_GRAPH_BYTES = 2 ** 26;
export const MOST_ARCS = 10_000_000;
export const MOST_DEPTH = 100;
