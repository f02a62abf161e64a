import { listed } from '../../core/words.ts';
import { Fault, type Path } from './fault.ts';

/** Which of `keys` a field has, where it must have exactly one. */
export function soleKey<Field, Key extends keyof Field & string>(
  field: Field,
  keys: readonly Key[],
  path: Path,
  noun: string,
): Key {
  const present = keys.filter((key) => field[key] !== undefined);
  if (present.length === 0) throw new Fault(path, `${noun} needs one of ${listed(keys, 'or')}.`);
  if (present.length > 1) {
    throw new Fault(
      [...path, present[1]],
      `${noun} has ${present[0]} or ${present[1]}, not both. Begin each item of a list with "- ".`,
      true,
    );
  }
  return present[0];
}
