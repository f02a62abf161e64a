import type { GameDefinition } from '../core/definition.ts';
import { definitionOf } from './definition.ts';
import { readDocument } from './language/yaml.ts';

/**
 * The game of a rules file, in YAML or JSON. `name` is what errors call the file. Mistakes are
 * `InputError`s with a line and a column; those below the options show when a variant is made.
 */
export function readRules(contents: string | Uint8Array, name = 'rules'): GameDefinition {
  return definitionOf(readDocument(contents, name), name);
}
