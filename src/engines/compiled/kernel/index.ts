export { addArrangements } from './arrangements';
export { countFrom, expandNodes, firstFrom } from './explore';
export { addRoot, rehash, touched } from './lookup';
export { dropLevels, numberNodes, sortRanges, split } from './sort';
export { drawTheRest, joinRuns, setValue, sweep, sweepGrundies, sweepLosses } from './values';
