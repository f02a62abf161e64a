import { configDefaults, defineConfig } from 'vitest/config';

const BROWSER_TESTS = 'test/explorer/browser/*.test.ts';

// A project that extended the whole configuration would ignore --maxWorkers.
const project = (name, test) => ({ test: { name, testTimeout: 120_000, hookTimeout: 120_000, ...test } });

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('node', {
        include: ['test/**/*.test.ts'],
        exclude: [...configDefaults.exclude, BROWSER_TESTS],
      }),
      project('browser', { include: [BROWSER_TESTS], globalSetup: 'test/explorer/browser/setup.ts' }),
    ],
  },
});
