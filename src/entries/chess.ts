// The entry `retrosolve/chess`: the endings without the catalogue, with typed positions, and PGN.
export { annotatedPgn } from '../analysis/annotate/pgn.ts';
export { chess } from '../games/chess/game.ts';
export type { ChessPosition } from '../games/chess/position.ts';
export { readRecords } from '../records/read.ts';
