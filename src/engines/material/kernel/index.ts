export { gatherDecided, settleDraws, unmoveDecided, unmoveListed } from './frontier';
export { openPositions } from './walk';
