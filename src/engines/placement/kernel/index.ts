export { listColourings, reachColourings, solveColourings } from './coloured';
export {
  countRepresentatives,
  listRepresentatives,
  markRepresentatives,
  reachSets,
  solveSets,
} from './shared';
