// The SAT solver as one file for browsers, to which the `browser` field of package.json leads bundlers. Its own
// package asks for Node's modules and for a .wasm file, and some bundlers stop at either.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { withoutModules } from './without-modules.js';

const PACKAGE = './node_modules/cadical-wasm';

const ENTRY = `
  import { createModule as create } from '${PACKAGE}/dist/index.js';
  import address from '${PACKAGE}/dist/cadical.wasm';
  export { Cadical } from '${PACKAGE}/dist/index.js';
  export const createModule = () => create({ locateFile: () => address });`;

export async function bundleSatSolver() {
  await build({
    stdin: { contents: ENTRY, resolveDir: '.' },
    outfile: 'dist/browser/sat-solver.js',
    bundle: true,
    format: 'esm',
    minify: true,
    loader: { '.wasm': 'dataurl' },
    define: { 'globalThis.process': 'undefined', 'import.meta.url': '""' },
    banner: { js: `/*! cadical-wasm\n\n${readFileSync(`${PACKAGE}/LICENSE`, 'utf8')}*/` },
    plugins: [withoutModules(/^node:/)],
    logLevel: 'warning',
  });
}
