import type { Command } from 'commander';
import { loadGame } from '../../node/load-game.ts';
import { solve } from '../../node/solve.ts';
import { addCommand, addSolvingFlags, solveOptionsOf, type SolvingFlags } from '../flags.ts';
import { print, printJson } from '../output.ts';
import { valueText, variantTitle } from '../value-text.ts';

async function run(name: string, flags: SolvingFlags): Promise<void> {
  const game = await loadGame(name);
  const value = await (await solve(game, solveOptionsOf(flags))).value(game.start);
  if (flags.json) printJson({ game: game.name, options: game.options, ...value });
  else print(variantTitle(game), `${valueText(game, value, game.turn?.(game.start) ?? 0)}.`);
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'solve <game>',
    'Solve a game, and print the value of its start.',
    'solve teeko:goals=58',
  );
  addSolvingFlags(command).action(run);
}
