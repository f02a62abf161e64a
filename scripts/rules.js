// Embeds games/*.yaml in the library, so that the catalogue needs no file system: all of them parsed, and the text of each in
// a module of its own. So too the starters, which are what the explorer offers for editing in place of a game that is code.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { importSource } from './source.js';

function textsIn(folder) {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => [file.slice(0, -'.yaml'.length), readFileSync(`${folder}/${file}`, 'utf8')]);
}

function embed(module, name, texts) {
  writeFileSync(
    `src/generated/${module}.ts`,
    `export const ${name}: Record<string, string> = ${JSON.stringify(Object.fromEntries(texts), null, 2)};\n`,
  );
}

function embedApart(texts) {
  rmSync('src/generated/rules', { recursive: true, force: true });
  mkdirSync('src/generated/rules');
  for (const [name, text] of texts)
    writeFileSync(`src/generated/rules/${name}.ts`, `export default ${JSON.stringify(text)} as string;\n`);
  const entries = texts.map(([name]) => `  '${name}': () => import('./rules/${name}.ts'),\n`);
  writeFileSync(
    'src/generated/rules-files.ts',
    `export const rulesFiles: Record<string, () => Promise<{ default: string }>> = {\n${entries.join('')}};\n`,
  );
}

export async function embedRules() {
  mkdirSync('src/generated', { recursive: true });
  const { packed, readDocument } = await importSource(
    'src/rules/language/yaml.ts',
    'src/rules/language/document.ts',
  );
  const games = textsIn('games');
  embed(
    'packed-rules',
    'packedRules',
    games.map(([name, text]) => [name, JSON.stringify(packed(readDocument(text, name).tree))]),
  );
  embedApart(games);
  embed('starter-files', 'starterFiles', textsIn('src/games/starters'));
}
