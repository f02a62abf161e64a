import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PAGES, ROOT } from './manual.ts';

function proseOf(page: URL) {
  return readFileSync(page, 'utf8').replace(/^( *)(`{3,})[^]*?^\1\2$/gm, '');
}

/** As GitHub names them. */
function anchorsOf(page: URL) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(
    ([, heading]) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-')}`,
  );
}

describe('the manual', () => {
  it.each(PAGES)('has no broken link in %s', (path) => {
    const page = new URL(path, ROOT);
    const links = [...proseOf(page).matchAll(/\]\(([^):\s]+)\)/g)].map((match) => match[1]);
    const broken = links.filter((link) => {
      const target = new URL(link, page);
      return !existsSync(target) || (target.hash && !anchorsOf(target).includes(decodeURI(target.hash)));
    });
    expect(broken).toEqual([]);
  });

  it('lists every page in its contents', () => {
    const contents = proseOf(new URL('docs/README.md', ROOT));
    const pages = PAGES.flatMap((path) => /^docs\/(.+\/.+)/.exec(path)?.[1] ?? []);
    expect(pages.filter((page) => !contents.includes(`](${page})`))).toEqual([]);
  });

  it('has every page that the source names', () => {
    const named = readdirSync(new URL('src', ROOT), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.tsx?$/.test(name))
      .flatMap(
        (name) => readFileSync(new URL(`src/${name}`, ROOT), 'utf8').match(/docs\/[\w/-]+\.md/g) ?? [],
      );
    expect(named).not.toEqual([]);
    expect(named.filter((path) => !PAGES.includes(path))).toEqual([]);
  });
});
