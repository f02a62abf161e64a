export { addKeys, listPositions, touched } from './scan';
