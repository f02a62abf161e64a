// What program-half.ts hands out.
export { lowered } from './lowered.ts';
export { parseMove } from './move-parser.ts';
export { makePieceGame, positionsAfter } from './pieces/game.ts';
export { tokenEnding } from './tokens/endings.ts';
export { translationOf } from './tokens/translation.ts';
