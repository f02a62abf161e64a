export { addArrangements } from './arrangements';
export { addKeys, countFrom, expandNodes, firstFrom } from './explore';
export { scratchOf } from './layout';
export { rehash, touched } from './lookup';
export { absorb, conclude, cutLists, extractRun, scatter } from './rounds';
export { dropLevels, numberNodes, sortRanges, split } from './sort';
export { drawTheRest, joinRuns, setValue, sweep, sweepGrundies, sweepLosses } from './values';
