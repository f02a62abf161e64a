import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { scratchFolder } from '../command-line.ts';

const PROGRAM = `
  import { buildClassGraph, findStableSets, loadGame, solve } from 'retrosolve';
  const table = await solve(await loadGame('mu-torere'));
  const graph = await buildClassGraph(table, { symmetry: 'board', colourBlind: true });
  const { count, effort } = await findStableSets(table, graph);
  console.log(String(count), effort.solverCalls > 0);`;

it('bundles for a browser with no settings, kernels and SAT solver included', async () => {
  const outfile = join(scratchFolder(), 'bundle.mjs');
  const resolveDir = fileURLToPath(new URL('../..', import.meta.url));
  const { warnings } = await build({
    stdin: { contents: PROGRAM, resolveDir },
    bundle: true,
    format: 'esm',
    outfile,
  });
  expect(warnings).toEqual([]);
  expect(execFileSync(process.execPath, [outfile], { encoding: 'utf8' })).toBe('1 true\n');
});
