// Reads the built declaration files. The compiler writes them regularly: each statement begins in the first column.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Each entry of the package, with its declaration file. */
export const ENTRIES = Object.entries<{ types?: string }>(
  JSON.parse(readFileSync('package.json', 'utf8')).exports,
).flatMap(([path, { types }]) => (types ? [[`retrosolve${path.slice(1)}`, resolve(types)]] : []));

/** A name in the file that declares it. */
interface Declared {
  readonly file: string;
  readonly name: string;
}

const statementsOf = (file: string) =>
  readFileSync(file, 'utf8')
    .replace(/\/\*\*[^]*?\*\/\s*/g, '')
    .split(/\n(?=(?:import|export|declare|interface|type) )/);
const fileOf = (from: string, path: string) => resolve(dirname(from), path.replace(/\.[jt]s$/, '.d.ts'));
const nameIn = (statement: string) =>
  /^(?:export )?(?:declare )?(?:abstract )?(?:interface|type|class|function|const) (\w+)/.exec(
    statement,
  )?.[1];

/** The names that a file declares or takes from others; with `isExported`, only those that it passes on. */
function namesIn(file: string, isExported: boolean) {
  const names = new Map<string, () => Declared>();
  for (const statement of statementsOf(file).filter((text) => !isExported || text.startsWith('export'))) {
    const [, list, path] =
      /^(?:import|export) (?:type )?(\*.*?|\{[^}]*\}) from ['"](\..*)['"]/.exec(statement) ?? [];
    const name = nameIn(statement);
    if (name) names.set(name, () => ({ file, name }));
    else if (list?.startsWith('*')) {
      const prefix = list === '*' ? '' : `${list.slice('* as '.length)}.`;
      for (const [other, find] of exportsOf(fileOf(file, path)))
        if (!names.has(prefix + other)) names.set(prefix + other, find);
    } else
      for (const [, theirs, ours = theirs] of list?.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g) ?? [])
        names.set(ours, () => namesIn(fileOf(file, path), false).get(theirs)!());
  }
  return names;
}

export const exportsOf = (file: string): Map<string, () => Declared> => namesIn(file, true);

/** Without comments or paths, and sorted, so that moving code changes nothing. */
export function declarationsBehind(entries: string[]) {
  const pending = entries.flatMap((file) => [...exportsOf(file).values()].map((find) => find()));
  const texts = new Map<string, string>();
  for (const { file, name } of pending) {
    if (texts.has(`${name} ${file}`)) continue;
    const text = statementsOf(file)
      .filter((statement) => nameIn(statement) === name)
      .map((statement) => statement.replace(/^(export )?(declare )?/, '').trim())
      .join('\n');
    texts.set(`${name} ${file}`, text);
    const known = namesIn(file, false);
    for (const [word] of text.matchAll(/\b(?:[a-z]+\.)?[A-Z]\w*/g))
      if (known.has(word)) pending.push(known.get(word)!());
  }
  return [...texts.values()].sort();
}
