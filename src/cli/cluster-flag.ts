import type { Command } from 'commander';
import type { Variants } from '../cluster/client.ts';
import type { NodeSolveOptions } from '../node/solve.ts';

export interface ClusterFlag {
  readonly cluster?: string;
}

export function addClusterFlag(command: Command): Command {
  return command.option('--cluster <address>', 'have the workers of this Temporal server do the solving');
}

/** Fills the table directory from a cluster. The command then goes on as it would without one, and finds all stored. */
export async function solveOnCluster(
  address: string,
  game: string,
  options: NodeSolveOptions,
  variants: Variants,
): Promise<void> {
  const { loadClient } = await import('../cluster/index.ts');
  await (await loadClient()).solveOnCluster(address, game, options, variants);
}
