import type { CommandSpec } from '../command.ts';
import { classesCommand } from './progress/classes.ts';
import { freedomCommand } from './progress/freedom.ts';
import { playoutsCommand } from './progress/playouts.ts';
import { stayWonCommand } from './progress/stay-won.ts';

export const command: CommandSpec = {
  usage: 'progress',
  description:
    'Measure how far keeping a win is from finishing it. Moves are counted for the winner alone, as in "mate in 16".',
  examples: ['progress playouts chess:KRK --defender random'],
  subcommands: [freedomCommand, stayWonCommand, playoutsCommand, classesCommand],
};
