import type { Game } from '../core/game.ts';
import type { ProvedValue, ProveOptions, Prover, ProverOptions } from '../search/prover.ts';
import { portableOptions, type NodeSolveOptions } from './solve.ts';

export interface NodeSearchOptions
  extends
    NodeSolveOptions,
    Pick<ProveOptions, 'timeLimit' | 'deadline' | 'useTables' | 'tableBytes' | 'outcome'> {}

/** The transposition table is sized to fill the memory limit only if the caller set that limit. */
export async function searchOptions(options: NodeSearchOptions): Promise<ProverOptions> {
  const { USUAL_TABLE_BYTES } = await import('../search/prover.ts');
  const tableBytes = options.tableBytes ?? (options.maxMemory === undefined ? USUAL_TABLE_BYTES : undefined);
  return { ...(await portableOptions(options)), tableBytes };
}

/** The value of a position (by default the start) and a best move, by exact search. It is never a guess. */
export async function prove<P>(
  game: Game<P>,
  position: P = game.start,
  options: NodeSearchOptions = {},
): Promise<ProvedValue<P>> {
  return (await import('../search/prover.ts')).prove(game, position, await searchOptions(options));
}

/** For many questions about one game. Close it when they are done. */
export async function openProver<P>(game: Game<P>, options: NodeSearchOptions = {}): Promise<Prover<P>> {
  return (await import('../search/prover.ts')).Prover.open(game, await searchOptions(options));
}
