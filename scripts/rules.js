// Embeds games/*.yaml in the library, so that the catalogue needs no file system. So too the starters, which are what
// the explorer offers for editing in place of a game that is code.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';

function embed(folder, module, name) {
  const texts = readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => [file.slice(0, -'.yaml'.length), readFileSync(`${folder}/${file}`, 'utf8')]);
  writeFileSync(
    `src/generated/${module}.ts`,
    `export const ${name}: Record<string, string> = ${JSON.stringify(Object.fromEntries(texts), null, 2)};\n`,
  );
}

export function embedRules() {
  mkdirSync('src/generated', { recursive: true });
  embed('games', 'rules-files', 'rulesFiles');
  embed('src/games/starters', 'starter-files', 'starterFiles');
}
