/** An esbuild plugin that puts an empty module in place of those that match `filter`, for importers that match `from`. */
export function withoutModules(filter, from = /./) {
  return {
    name: 'without-modules',
    setup(bundler) {
      bundler.onResolve({ filter }, ({ path, importer }) =>
        from.test(importer) ? { path, namespace: 'empty' } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
    },
  };
}
