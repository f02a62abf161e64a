import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(new URL(folder, ROOT))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`),
);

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
});
