import { splitGameName, type GameDefinition } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import type { Settings } from '../core/options.ts';
import { loadDefinition, sourceOf } from '../node/load-game.ts';
import { portableOptions, type NodeSolveOptions } from '../node/solve.ts';
import { tableDirectory } from '../node/machine.ts';
import { explained, serverSettings } from './connection.ts';
import { orderFor, planJobs, queueFor, runsOf } from './jobs.ts';
import { Server } from './server.ts';
import { Watch } from './watch.ts';

/** Which variants to solve, given the game and the options after its name. */
export type Variants = (definition: GameDefinition, options: string) => readonly Settings[];

/** Has a cluster put every tier of these variants into the table directory. The run outlives this call if it is stopped. */
export async function solveOnCluster(
  address: string,
  game: string,
  options: NodeSolveOptions,
  variants: Variants,
): Promise<void> {
  if (options.save === false)
    throw new InputError(
      'bad-argument',
      '--cluster cannot go with --no-save: the machines meet in the table directory.',
    );
  const settings = serverSettings(address);
  const { name, options: base } = splitGameName(game);
  const source = sourceOf(name);
  const definition = await loadDefinition(source);
  const portable = await portableOptions(options);
  const order = orderFor(source, portable);
  const runs = runsOf(await planJobs(definition, variants(definition, base), portable));
  if (runs.length === 0) return;
  const module = source.kind === 'module' ? ` --module ${source.name}` : '';
  const advice = `Start one with "retrosolve worker --cluster ${address}${module}".`;
  const server = await Server.connect(settings, queueFor(source, definition));
  try {
    const watch = new Watch(server, order, runs, {
      ...options,
      directory: tableDirectory(options.tables),
      advice,
    });
    for (const run of runs) await watch.follow(run);
  } catch (error) {
    throw explained(error, settings);
  } finally {
    await server.close();
  }
}
