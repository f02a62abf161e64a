// Bundles the command line and the worker threads into dist/cli. Start-up counts in every solve, and
// Node takes longer to load the hundreds of files of a few packages than to solve a small game.
import { chmodSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The packages that nearly every command loads. All others stay outside the bundle. */
const INLINED = ['commander', 'yaml', 'zod', '@noble/hashes'];

const REQUIRE =
  "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);";

function writeLicences() {
  const notices = INLINED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
  writeFileSync('dist/cli/THIRD-PARTY-LICENSES.txt', notices.join('\n\n'));
}

export async function bundleCommandLine() {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const workers = readdirSync('src/node/workers').map((file) => `src/node/workers/${file}`);
  rmSync('dist/cli', { recursive: true, force: true });
  await build({
    entryPoints: ['src/cli/retrosolve.ts', ...workers],
    entryNames: '[name]',
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    banner: { js: REQUIRE },
    logLevel: 'warning',
  });
  // Temporal bundles the workflows once more, for a sandbox that has nothing of Node.
  await build({
    entryPoints: ['src/cluster/workflows.ts'],
    outdir: 'dist/cli',
    bundle: true,
    format: 'esm',
    packages: 'external',
    logLevel: 'warning',
  });
  writeLicences();
  chmodSync('dist/cli/retrosolve.js', 0o755);
}
