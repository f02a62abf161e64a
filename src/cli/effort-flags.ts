// The flags that say how much thought a move gets.
import { MAX_LEVEL, MAX_PLAYOUTS } from '../analysis/estimate/effort.ts';
import { parsed, wholeNumber } from './command.ts';

export const EFFORT_FLAGS = {
  level: parsed(
    '<n>',
    `the thought for each move, from 1 to ${MAX_LEVEL}: 10 playouts, and ten times as many at each further level`,
    wholeNumber(1, MAX_LEVEL),
  ),
  playouts: parsed('<n>', 'the same, as a number of playouts', wholeNumber(1, MAX_PLAYOUTS), {
    conflicts: 'level',
  }),
};
