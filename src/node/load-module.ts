// Loads a game's module. It is bundled with all that it imports: that makes TypeScript run on any version of
// Node, and gives one text whose hash changes whenever the rules do.
import { realpathSync } from 'node:fs';
import { createRequire, SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildFailure, type BuildOptions, type Plugin } from 'esbuild';
import type { GameDefinition } from '../core/definition.ts';
import { InputError, type Place } from '../core/errors.ts';
import { quotedPosition } from '../core/game.ts';
import { describedDefinition, type GameDescription } from '../games/module.ts';
import { moduleError, watched, type Origin } from '../games/module/guard.ts';
import { hashOfText } from '../store/fingerprint.ts';
import type { Situation, StrategyFunction } from '../studies/strategy/strategy.ts';
import { readTextFile } from './files.ts';
import { isSealed } from './sealed.ts';
import { running } from './watchdog.ts';

const MAX_MODULE_BYTES = 2 ** 24;
/** The bundle's name in stack traces. */
const SCRIPT = 'retrosolve-game.mjs';

const requireHere = createRequire(import.meta.url);

type Overrides = Omit<BuildOptions, 'write' | 'metafile'>;

interface Bundle {
  readonly code: string;
  readonly map: string;
  /** The modules that are not bundled, and are imported when the code runs. */
  readonly imports: readonly string[];
}

/** 'retrosolve' is this installation, wherever the module lies. The author's files may be in any encoding. */
const PLUGIN: Plugin = {
  name: 'retrosolve',
  setup(bundler) {
    bundler.onResolve({ filter: /^retrosolve(\/[a-z]+)?$/ }, ({ path }) => ({
      path: pathToFileURL(requireHere.resolve(path)).href,
      external: true,
    }));
    bundler.onLoad({ filter: /\.([cm]?[jtJT][sS]|json)$/ }, ({ path }) => ({
      contents: readTextFile(path, MAX_MODULE_BYTES),
      loader: /ts$/i.test(path) ? 'ts' : path.endsWith('.json') ? 'json' : 'js',
    }));
  },
};

/** The place of a file of the bundle, as the user would name it. */
function placeBeside(name: string, file: string, line: number, column: number): Place {
  return { file: file === basename(name) ? name : join(dirname(name), file), line, column: column + 1 };
}

async function bundle(name: string, path: string, overrides: Overrides = {}): Promise<Bundle> {
  const [filename, folder, url] = [path, dirname(path), pathToFileURL(path).href].map((text) =>
    JSON.stringify(text),
  );
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [path],
      absWorkingDir: dirname(path),
      outfile: SCRIPT,
      write: false,
      metafile: true,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      plugins: [PLUGIN],
      define: {
        'import.meta.url': url,
        'import.meta.dirname': folder,
        'import.meta.filename': filename,
        __dirname: folder,
        __filename: filename,
      },
      ...overrides,
    });
    const [map, code] = outputFiles.map(({ text }) => text);
    const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
    return { code, map, imports: imports.map((imported) => imported.path) };
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.[0];
    if (!first) throw error;
    if (first.detail instanceof InputError) throw first.detail;
    const { location: at, text } = first;
    const place = at ? placeBeside(name, at.file, at.line, at.column) : { file: name };
    throw new InputError('bad-module', `${text}.`, place, { cause: error });
  }
}

/** The innermost line of the author's code in an exception's stack. */
function locate(name: string, { map }: Bundle, error: unknown): Place | undefined {
  const frame = error instanceof Error && error.stack?.split(`${SCRIPT}:`)[1]?.match(/^(\d+):(\d+)/);
  if (!frame) return undefined;
  // Lines of a stack count from 1, and one line was put before the bundle.
  const entry = new SourceMap(JSON.parse(map) as SourceMapPayload).findEntry(
    Number(frame[1]) - 2,
    Number(frame[2]) - 1,
  );
  if (!('originalSource' in entry)) return undefined;
  return placeBeside(
    name,
    decodeURIComponent(entry.originalSource),
    entry.originalLine + 1,
    entry.originalColumn,
  );
}

/** Part of the table format. "0.1.0" names this way of bundling and hashing, and does not follow the package's version. */
async function sealOf({ code, imports }: Bundle): Promise<{ identity: string; isSealed: boolean }> {
  return { identity: `module 0.1.0 ${hashOfText(code)}`, isSealed: await isSealed(code, imports) };
}

async function evaluate({ code }: Bundle, path: string): Promise<Record<string, unknown>> {
  const prelude = `import { createRequire as __makeRequire } from 'node:module'; const require = __makeRequire(${JSON.stringify(path)});`;
  const script = Buffer.from(`${prelude}\n${code}\n//# sourceURL=${SCRIPT}`).toString('base64');
  return (await import(/* @vite-ignore */ `data:text/javascript;base64,${script}`)) as Record<
    string,
    unknown
  >;
}

/** Runs a user's module, and returns what it exports. */
async function importModule(
  name: string,
  path: string,
): Promise<{ exports: Record<string, unknown>; origin: Origin }> {
  // The file is read here only so that a missing or oversized one gets our usual error.
  readTextFile(resolve(name) === path ? name : path, MAX_MODULE_BYTES);
  const bundled = await bundle(name, realpathSync(path));
  const origin = { name, locate: (error: unknown) => locate(name, bundled, error), running };
  Object.assign(running, {
    count: running.count + 1,
    describe: () => `${name}: the module has not finished loading`,
  });
  const exports = await evaluate(bundled, path)
    .catch((error: unknown) => {
      throw moduleError(origin, 'the module failed to load', error);
    })
    .finally(() => (running.describe = undefined));
  return { exports, origin: { ...origin, ...(await sealOf(bundled)) } };
}

/** The default export, or the only one, or else the module itself. */
function describedIn(exports: Record<string, unknown>): unknown {
  const [only, ...others] = Object.values(exports);
  return exports.default ?? (others.length === 0 && typeof only === 'object' ? only : exports);
}

/** The game that a module describes. */
export async function loadModule(name: string, path: string): Promise<GameDefinition> {
  const { exports, origin } = await importModule(name, path);
  return describedDefinition(describedIn(exports) as GameDescription<unknown>, origin);
}

/** A module as one script for a browser, with the identity that `loadModule` gives it. */
export async function browserModule(
  name: string,
  path: string,
): Promise<{ code: string; identity: string; isSealed: boolean }> {
  const forNode = await bundle(name, realpathSync(path));
  const library: Plugin = {
    name: 'library',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^retrosolve(\/[a-z]+)?$/ }, ({ path }) =>
        path === 'retrosolve/node' ? undefined : { path: requireHere.resolve(path) },
      ),
  };
  const forBrowser: Overrides = {
    platform: 'browser',
    target: 'es2023',
    minify: true,
    define: {},
    // The library loads its SAT solver on demand, and a game has no use for it.
    external: ['cadical-wasm'],
    plugins: [library, PLUGIN],
  };
  const { code } = await bundle(name, realpathSync(path), forBrowser).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError('bad-module', `the module cannot run in a browser: ${error.reason}`, error.place);
  });
  return { code, ...(await sealOf(forNode)) };
}

/** The function that a module exports by default, or as `strategy`. Its exceptions name their line. */
export async function loadStrategy(name: string): Promise<StrategyFunction> {
  const { exports, origin } = await importModule(name, resolve(name));
  const strategy = [exports.strategy, exports.default].find((item) => typeof item === 'function');
  if (!strategy) {
    const reason = 'a strategy module exports a function, by default or under the name "strategy".';
    throw new InputError('bad-module', reason, { file: name });
  }
  const placeOf = ({ game, position }: Situation): string => quotedPosition(game, position);
  const choose = watched(
    origin,
    (at: Situation) => `${name}: the strategy has not returned at ${placeOf(at)}`,
    strategy as StrategyFunction,
  );
  return (situation) => {
    try {
      return choose(situation);
    } catch (error) {
      throw moduleError(origin, `the strategy failed at ${placeOf(situation)}`, error);
    }
  };
}
