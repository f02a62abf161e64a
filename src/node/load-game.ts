import { extname, resolve } from 'node:path';
import { splitGameName, variantOf, type GameDefinition, type GameSource } from '../core/definition.ts';
import type { Game } from '../core/game.ts';
import { definitionFrom } from '../games/catalogue.ts';
import { MOST_GRAPH_BYTES } from '../games/graph/limits.ts';
import { MOST_RULES_BYTES } from '../rules/limits.ts';
import { readTextFile } from './files.ts';

/** What a name on the command line stands for: a file, going by its extension, or else a built-in game. */
export function sourceOf(name: string): GameSource {
  if (/^\.(ya?ml|json)$/i.test(extname(name)))
    return { kind: 'rules', name, text: readTextFile(name, MOST_RULES_BYTES) };
  if (/^\.(dot|gv)$/i.test(extname(name)))
    return { kind: 'graph', name, text: readTextFile(name, MOST_GRAPH_BYTES) };
  if (/^\.[cm]?[jt]s$/i.test(extname(name))) return { kind: 'module', name, path: resolve(name) };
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
