import { readdirSync } from 'node:fs';

export const ROOT = new URL('../../', import.meta.url);

/** The path of every page, from the root of the repository. */
export const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(new URL('docs', ROOT), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));
