import { listed } from '../../text/words.ts';

/** The way from the top of a rules file to one of its values. */
export type Path = readonly (string | number)[];

/** The keys of the map at a path, in the order in which the file has them. */
export type KeyOrder = (path: Path) => string[];

/** A sentence for text that YAML would have read as a key and its value, but for a missing space. */
export function spacingHint(text: string): string {
  return /^\w+:\S/.test(text) ? ' Put a space after the colon.' : '';
}

/** A mistake in a rules file. The reader turns its path into a line and a column. */
export class RulesFault extends Error {
  readonly path: Path;
  /** The mistake is in the last key of the path, not in its value. */
  readonly inKey: boolean;
  /** In an expression, how many characters come before the mistake. */
  readonly at: number;

  constructor(path: Path, reason: string, inKey = false, at = 0) {
    super(reason);
    this.path = path;
    this.inKey = inKey;
    this.at = at;
  }
}

/** The items of a field that takes one item or a list of them, each with its path. */
export function itemsAt<Item>(field: Item | readonly Item[] | undefined, path: Path): [Item, Path][] {
  if (field === undefined) return [];
  return Array.isArray(field) ? field.map((item: Item, i) => [item, [...path, i]]) : [[field as Item, path]];
}

/** Which of `keys` a field has, where it must have exactly one. */
export function soleKey<Field, Key extends keyof Field & string>(
  field: Field,
  keys: readonly Key[],
  path: Path,
  noun: string,
): Key {
  const present = keys.filter((key) => field[key] !== undefined);
  if (present.length === 0) throw new RulesFault(path, `${noun} needs one of ${listed(keys, 'or')}.`);
  if (present.length > 1) {
    throw new RulesFault(
      [...path, present[1]],
      `${noun} has ${present[0]} or ${present[1]}, not both. Begin each item of a list with "- ".`,
      true,
    );
  }
  return present[0];
}
