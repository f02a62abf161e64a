export { openPositions } from './evaluate';
export { recountDue, unmoveDecided } from './plies';
