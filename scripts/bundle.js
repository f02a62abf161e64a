// Bundles the command line and the worker threads into dist/cli. Start-up counts in every solve, and
// Node takes longer to load the hundreds of files of a few packages than to solve a small game.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';
import { withoutModules } from './without-modules.js';

/** The packages that nearly every command loads. All others stay outside the bundle. */
const INLINED = [
  'commander',
  'yaml',
  'zod',
  '@noble/hashes',
  '@exodus/bytes',
  'isutf8',
  'get-east-asian-width',
];

const REQUIRE =
  "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);";

/** Commander would load a large part of Node in order to run subcommands that are files, of which we have none. */
const NO_SUBPROCESSES = withoutModules(/child_process$/, /node_modules.commander/);

/** The whole program as one function, for src/cli/launch.ts. A part is set up only when a command imports it. */
async function bundleProgram(common) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ['src/cli/main.ts'],
    format: 'iife',
    globalName: 'program',
    define: { 'import.meta.url': 'programUrl' },
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    write: false,
    plugins: [NO_SUBPROCESSES],
  });
  // A script with saved bytecode cannot import for itself, and one in ASCII is read faster.
  const code = outputFiles[0].text
    .replace(/(?<=[ (=>])import\(/g, '__importOutside(')
    .replace(/[^\0-\x7f]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);
  writeFileSync(
    'dist/cli/program.cjs',
    `(function (require, __importOutside, programUrl) {'use strict';\n${code}return program;\n})\n`,
  );
}

export async function bundleCommandLine() {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const common = {
    outdir: 'dist/cli',
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    logLevel: 'warning',
  };
  const workers = readdirSync('src/node/workers').map((file) => `src/node/workers/${file}`);
  rmSync('dist/cli', { recursive: true, force: true });
  await build({ ...common, entryPoints: workers, format: 'esm', splitting: true, banner: { js: REQUIRE } });
  // As CommonJS, the launcher starts without Node's loader of modules.
  await build({
    ...common,
    entryPoints: ['src/cli/retrosolve.ts', 'src/cli/launch.ts'],
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
  });
  await bundleProgram(common);
  execFileSync(process.execPath, ['scripts/warm-up.js'], { stdio: ['ignore', 'ignore', 'inherit'] });
  // Temporal bundles the workflows once more, for a sandbox that has nothing of Node.
  await build({
    entryPoints: ['src/cluster/workflows.ts'],
    outdir: 'dist/cli',
    bundle: true,
    format: 'esm',
    packages: 'external',
    logLevel: 'warning',
  });
  writeLicences('dist/cli', INLINED);
  chmodSync('dist/cli/retrosolve.cjs', 0o755);
}
