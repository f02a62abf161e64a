// Builds the explorer into dist/web. Addresses are relative, so the site works under any path.

/** workerpool asks for these only when it runs in Node. */
const rolldownOptions = { external: ['os', 'worker_threads', 'child_process'] };

export async function buildExplorer() {
  const { build } = await import('vite');
  await build({
    configFile: false,
    root: 'src/web',
    base: './',
    // Anything chattier goes to standard output, which `npm pack --json` owns.
    logLevel: 'warn',
    worker: { format: 'es', rolldownOptions },
    build: {
      outDir: '../../dist/web',
      emptyOutDir: true,
      target: ['chrome123', 'firefox120', 'safari17.5'],
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions,
      license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    },
  });
}
