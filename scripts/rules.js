// Embeds games/*.yaml in the library, so that the catalogue needs no file system.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';

export function embedRules() {
  const texts = readdirSync('games')
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => [file.slice(0, -'.yaml'.length), readFileSync(`games/${file}`, 'utf8')]);
  mkdirSync('src/generated', { recursive: true });
  writeFileSync(
    'src/generated/rules-files.ts',
    `export const rulesFiles: Record<string, string> = ${JSON.stringify(Object.fromEntries(texts), null, 2)};\n`,
  );
}
