// Loads the bundled command line with the bytecode that the build saved, which halves its start-up. V8 accepts
// bytecode from another release of Node and then runs it wrongly, so the file is named after the one that wrote it.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

type MainModule = typeof import('./main.ts');

/** The function in which scripts/bundle.js wraps the program. */
type Wrapper = (
  require: NodeJS.Require,
  importOutside: (name: string) => Promise<unknown>,
  url: string,
) => MainModule;

export const BYTECODE = join(
  import.meta.dirname,
  `program-${[process.version, process.versions.v8, process.platform, process.arch].join('-')}.bytecode`,
);

export function launch(): MainModule & { script: Script } {
  const path = join(import.meta.dirname, 'program.cjs');
  const script = new Script(readFileSync(path, 'latin1'), {
    filename: path,
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  const wrapper = script.runInThisContext() as Wrapper;
  return { script, ...wrapper(createRequire(path), (name) => import(name), pathToFileURL(path).href) };
}
