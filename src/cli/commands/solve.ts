import type { Command } from 'commander';
import type { Game } from '../../core/game.ts';
import { loadGame } from '../../node/load-game.ts';
import { planSolve, solve, type NodeSolveOptions } from '../../node/solve.ts';
import { addClusterFlag, solveOnCluster, type ClusterFlag } from '../cluster-flag.ts';
import { addCommand, addSolvingFlags, solveOptionsOf, type SolvingFlags } from '../flags.ts';
import { report, valueText } from '../value-text.ts';

interface Flags extends SolvingFlags, ClusterFlag {
  readonly dryRun?: boolean;
}

async function showPlan(game: Game, options: NodeSolveOptions, { json }: Flags): Promise<void> {
  const plan = await planSolve(game, options);
  const { planLines, positionsIn } = await import('../plan-text.ts');
  report(game, { json }, { positions: positionsIn(plan), ...plan }, () => planLines(plan));
}

async function run(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const options = { ...solveOptionsOf(flags), retain: false };
  if (flags.dryRun) return showPlan(game, options, flags);
  if (flags.cluster !== undefined) await solveOnCluster(flags.cluster, name, options, () => [game.options]);
  const value = await (await solve(game, options)).value(game.start);
  const notes = game.caveats?.(game.start, value).notes ?? [];
  report(game, flags, value, () => [`${valueText(game, value, game.turn?.(game.start) ?? 0)}.`, ...notes]);
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'solve <game>',
    'Solve a game, and print the value of its start.',
    'solve teeko:goals=58',
    'solve teeko:size=6 --dry-run',
  );
  command.option('--dry-run', 'only print the tiers, engines and memory that solving would take');
  addClusterFlag(addSolvingFlags(command)).action(run);
}
