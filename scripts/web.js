// Builds the explorer into dist/web. Addresses are relative, so the site works under any path.
import { resolve } from 'node:path';
import { writeLicences } from './licences.js';
import { importSource } from './source.js';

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

const CARDS = {
  name: 'cards',
  resolveId: (id) => (id === 'virtual:cards' ? id : undefined),
  async load(id) {
    if (id !== 'virtual:cards') return undefined;
    const { builtInCards } = await importSource('src/web/worker/cards.ts');
    return `export default JSON.parse(${JSON.stringify(JSON.stringify(await builtInCards()))});`;
  },
};

export async function buildExplorer() {
  const { build } = await import('vite');
  const packages = new Set();
  await build({
    configFile: false,
    root: 'src/web',
    base: './',
    resolve: {
      alias: {
        ...Object.fromEntries(
          ['./', '../'].map((folder) => [
            `${folder}program-half.ts`,
            resolve('src/web/worker/deferred-half.ts'),
          ]),
        ),
        // The package itself, so that its licence is noted.
        'cadical-wasm': resolve('node_modules/cadical-wasm/dist/index.js'),
        // The script for a pool that is given none.
        './generated/embeddedWorker': 'data:text/javascript,',
        // The same functions on the browser's own decoders, at an eighth of the size.
        '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js',
      },
    },
    // Anything chattier goes to standard output, which `npm pack --json` owns.
    logLevel: 'warn',
    plugins: [packageNoter(packages)],
    worker: { format: 'es', rolldownOptions, plugins: () => [packageNoter(packages), CARDS] },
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
