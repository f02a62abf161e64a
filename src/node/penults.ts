import * as portable from '../studies/penults/census.ts';
import type { Game } from '../core/game.ts';
import { portableOptions, type NodeSolveOptions } from './solve.ts';

export interface NodePenultOptions extends NodeSolveOptions, Pick<portable.PenultOptions, 'useTable'> {}

/** Counts the penults among all legal arrangements, exactly. An impartial placement game is not solved for it. */
export async function findPenults<P>(
  game: Game<P>,
  options: NodePenultOptions = {},
): Promise<portable.Penults<P>> {
  return portable.findPenults(game, { ...(await portableOptions(options)), useTable: options.useTable });
}
