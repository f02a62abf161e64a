import type { Command } from 'commander';
import { addClasses } from './progress/classes.ts';
import { addFreedom } from './progress/freedom.ts';
import { addPlayouts } from './progress/playouts.ts';
import { addStayWon } from './progress/stay-won.ts';

const HELP = `
Moves are counted for the winner alone, as in "mate in 16".

Example:
  retrosolve progress playouts chess:KRK --defender random`;

export function register(program: Command): void {
  const progress = program
    .command('progress')
    .description('Measure how far keeping a win is from finishing it.')
    .addHelpText('after', HELP);
  for (const add of [addFreedom, addStayWon, addPlayouts, addClasses]) add(progress);
}
