// A rules file as a tree in which every value knows its place.
import { InputError } from '../../core/errors.ts';
import type { RulesFault, Path } from './fault.ts';

export type Scalar = string | number | boolean | null;

export interface MapEntry {
  readonly key: string;
  readonly keyOffset: number;
  readonly value: Tree;
}

/** `offset` counts characters from the start of the file. */
export type Tree = { readonly offset: number } & (
  | { readonly kind: 'scalar'; readonly value: Scalar }
  | { readonly kind: 'list'; readonly items: readonly Tree[] }
  | { readonly kind: 'map'; readonly entries: readonly MapEntry[] }
);

export interface RulesDocument {
  readonly tree: Tree;
  errorAt(offset: number, reason: string): InputError;
  /** For a fault in this tree, or in one that was made from it. */
  errorOf(tree: Tree, fault: RulesFault): InputError;
}

/** The keys of the map at a path, in the file's order. Plain data puts keys that are numbers first. */
export function keysInOrder(tree: Tree | undefined, path: Path): string[] {
  const entries = tree?.kind === 'map' ? tree.entries : [];
  if (path.length === 0) return entries.map(({ key }) => key);
  return keysInOrder(entries.find(({ key }) => key === path[0])?.value, path.slice(1));
}

/** The tree as plain data. */
export function dataOf(tree: Tree): unknown {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(dataOf);
  return Object.fromEntries(tree.entries.map(({ key, value }) => [key, dataOf(value)]));
}

/** A tree without its places, as JSON. Each key has a mark before it, or those that are numbers would come first. */
export function packed(tree: Tree): unknown {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(packed);
  return Object.fromEntries(tree.entries.map(({ key, value }) => [`.${key}`, packed(value)]));
}

function unpacked(data: unknown): Tree {
  if (Array.isArray(data)) return { kind: 'list', offset: 0, items: data.map(unpacked) };
  if (data === null || typeof data !== 'object') return { kind: 'scalar', offset: 0, value: data as Scalar };
  const entries = Object.entries(data).map(([key, value]) => ({
    key: key.slice(1),
    keyOffset: 0,
    value: unpacked(value),
  }));
  return { kind: 'map', offset: 0, entries };
}

/** A built-in file, which the build has parsed and packed, so that playing it needs no YAML parser. */
export function packedDocument(json: string, file: string): RulesDocument {
  const errorAt = (_: number, reason: string): InputError => new InputError('bad-rules', reason, { file });
  return { tree: unpacked(JSON.parse(json)), errorAt, errorOf: (_, fault) => errorAt(0, fault.message) };
}
