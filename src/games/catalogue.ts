import { splitGameName, variantOf, type GameDefinition, type GameSource } from '../core/definition.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { quoted } from '../text/words.ts';
import { packedRules } from '../generated/packed-rules.ts';
import { packedDocument } from '../rules/language/document.ts';

/** The built-in games that are written as code. Each loads on demand. */
const MODULES: Record<string, () => Promise<GameDefinition>> = {
  chess: async () => (await import('./chess/game.ts')).chess,
  'hare-and-hounds': async () => (await import('./hare-and-hounds.ts')).hareAndHounds,
  'l-game': async () => (await import('./l-game.ts')).lGame,
  nim: async () => (await import('./heaps.ts')).nim,
  subtract: async () => (await import('./heaps.ts')).subtract,
  wythoff: async () => (await import('./heaps.ts')).wythoff,
};

export function builtInNames(): string[] {
  return [...Object.keys(packedRules), ...Object.keys(MODULES)].sort();
}

/** The game of any source that needs no file system. */
export async function definitionFrom(source: GameSource): Promise<GameDefinition> {
  if (source.kind === 'rules') return (await import('../rules/read.ts')).readRules(source.text, source.name);
  if (source.kind === 'graph') return (await import('./graph.ts')).readGraph(source.text, source.name);
  if (source.kind === 'module')
    throw new InputError('not-applicable', 'a module can be loaded only by "retrosolve/node".', {
      file: source.name,
    });
  const name = findSpelling(source.name, builtInNames());
  if (name === undefined) {
    const hint = didYouMean(source.name, builtInNames()) || ' "retrosolve games" lists the built-in games.';
    throw new InputError('unknown-game', `unknown game ${quoted(source.name)}.${hint}`);
  }
  if (Object.hasOwn(MODULES, name)) return MODULES[name]();
  return (await import('../rules/definition.ts')).definitionOf(packedDocument(packedRules[name], name), name);
}

/** A built-in game, with options after a colon: `teeko:goals=58`. */
export async function loadGame(text: string): Promise<Game> {
  const { name, options } = splitGameName(text);
  return variantOf(await definitionFrom({ kind: 'built-in', name }), options);
}

export const MAX_GRAPH_BYTES = 2 ** 26;
