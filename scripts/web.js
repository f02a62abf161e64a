// Builds the explorer into dist/web. Addresses are relative, so the site works under any path.
import { resolve } from 'node:path';
import { writeLicences } from './licences.js';

const rolldownOptions = {
  // workerpool and CaDiCaL ask for these only when they run in Node.
  external: ['os', 'worker_threads', 'child_process', 'node:module'],
  checks: { bundlerTimings: false },
};

/** Notes the packages that go into a bundle. Vite's own list leaves out those of the workers. */
function packageNoter(packages) {
  return {
    name: 'note-packages',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) packages.add(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1]);
    },
  };
}

export async function buildExplorer() {
  const { build } = await import('vite');
  const packages = new Set();
  await build({
    configFile: false,
    root: 'src/web',
    base: './',
    resolve: {
      alias: {
        // The package itself, so that its licence is noted.
        'cadical-wasm': resolve('node_modules/cadical-wasm/dist/index.js'),
        // The same functions on the browser's own decoders, at an eighth of the size.
        '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js',
      },
    },
    // Anything chattier goes to standard output, which `npm pack --json` owns.
    logLevel: 'warn',
    plugins: [packageNoter(packages)],
    worker: { format: 'es', rolldownOptions, plugins: () => [packageNoter(packages)] },
    build: {
      outDir: '../../dist/web',
      emptyOutDir: true,
      target: ['chrome123', 'firefox120', 'safari17.5'],
      modulePreload: { polyfill: false },
      // Many file servers do not know the type of a .wasm file, and browsers insist on it.
      assetsInlineLimit: (file) => file.endsWith('.wasm'),
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions,
    },
  });
  writeLicences('dist/web', [...packages].filter(Boolean));
}
