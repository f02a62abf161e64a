import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Puts the licences of the packages that a bundle holds beside it. */
export function writeLicences(directory, packages) {
  const notices = packages
    .toSorted((a, b) => a.localeCompare(b))
    .map((name) => {
      const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
    });
  writeFileSync(`${directory}/THIRD-PARTY-LICENSES.txt`, notices.join('\n\n'));
}
