export const MAX_GRAPH_BYTES = 2 ** 26;
export const MAX_ARCS = 10_000_000;
export const MAX_DEPTH = 100;
