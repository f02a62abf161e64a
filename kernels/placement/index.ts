export { listColourings, solveColourings } from './coloured';
export { countRepresentatives, listRepresentatives, markRepresentatives, solveSets } from './shared';
