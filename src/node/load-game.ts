import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { splitGameName, variantOf, type GameDefinition, type GameSource } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { builtInNames, definitionFrom, MAX_GRAPH_BYTES } from '../games/catalogue.ts';
import { MAX_RULES_BYTES } from '../program/limits.ts';
import { findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';
import { readTextFile } from './files.ts';

const EXTENSIONS = ['.yaml', '.json', '.ts', '.js', '.mjs', '.dot'];

/** Refuses a name that looks like a file of an unknown kind. Otherwise the error would list the built-in games. */
function refuseOtherFiles(name: string): void {
  if (findSpelling(name, builtInNames())) return;
  const meant = EXTENSIONS.map((extension) => name + extension).find((path) => existsSync(path));
  if (!meant && !/[./\\]/.test(name)) return;
  const hint = meant
    ? `Did you mean ${quoted(meant)}?`
    : `The name of a game's file ends in ${listed(EXTENSIONS, 'or')}.`;
  throw new InputError('unknown-game', `unknown game ${quoted(name)}. ${hint}`);
}

export function isModule(name: string): boolean {
  return /^\.[cm]?[jt]s$/i.test(extname(name));
}

/** What a name on the command line stands for: a file, going by its extension, or else a built-in game. */
export function sourceOf(name: string): GameSource {
  if (/^\.(ya?ml|json)$/i.test(extname(name)))
    return { kind: 'rules', name, text: readTextFile(name, MAX_RULES_BYTES) };
  if (/^\.(dot|gv)$/i.test(extname(name)))
    return { kind: 'graph', name, text: readTextFile(name, MAX_GRAPH_BYTES) };
  if (isModule(name)) return { kind: 'module', name, path: resolve(name) };
  refuseOtherFiles(name);
  return { kind: 'built-in', name };
}

/** The game of a source, with its options still open. */
export async function loadDefinition(given: GameSource | string): Promise<GameDefinition> {
  const source = typeof given === 'string' ? sourceOf(given) : given;
  if (source.kind !== 'module') return definitionFrom(source);
  return (await import('./load-module.ts')).loadModule(source.name, source.path);
}

/** A built-in game or a file, with options after a colon: `teeko:goals=58`, `./mine.yaml:size=4`. */
export async function loadGame(text: string): Promise<Game> {
  const { name, options } = splitGameName(text);
  return variantOf(await loadDefinition(name), options);
}
