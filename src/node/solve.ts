import { totalmem } from 'node:os';
import type { Game } from '../core/game.ts';
import type { Table } from '../core/table.ts';
import * as portable from '../engines/solve.ts';
import { nodeThreads } from './threads.ts';

export interface NodeSolveOptions extends Omit<portable.SolveOptions, 'threads'> {
  /** The most threads to use. By default, one for each core. */
  readonly threads?: number;
  /** The table directory. By default `RETROSOLVE_TABLES`, or else the platform's cache directory. */
  readonly tables?: string;
  /** Whether newly solved tiers are stored. By default they are. */
  readonly save?: boolean;
}

function withPlatform({ threads, ...options }: NodeSolveOptions): portable.SolveOptions {
  return { ...options, maxMemory: options.maxMemory ?? 0.8 * totalmem(), threads: nodeThreads(threads) };
}

/** A table that solves each tier when it is first needed. */
export function openTable<P>(game: Game<P>, options: NodeSolveOptions = {}): Promise<Table<P>> {
  return portable.openTable(game, withPlatform(options));
}

/** Solves every position of a game. */
export function solve<P>(game: Game<P>, options: NodeSolveOptions = {}): Promise<Table<P>> {
  return portable.solve(game, withPlatform(options));
}
