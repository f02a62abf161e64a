// Checks data against the schema, and says in an author's terms what is wrong.
import * as z from 'zod/mini';
import { didYouMean } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { RulesFault, spacingHint, type Path } from './fault.ts';

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};

function describeInput(input: unknown): string {
  if (typeof input === 'string') return quoted(input);
  if (typeof input === 'number' || typeof input === 'boolean') return String(input);
  return input === null || input === undefined
    ? 'nothing'
    : Array.isArray(input)
      ? 'a list'
      : 'keys with values';
}

/** What would have been taken, if the issue is that the value is of the wrong kind altogether. */
function expectations(issue: Issue): string[] | undefined {
  if (issue.path.length > 0) return undefined;
  if (issue.code === 'invalid_type') return [TYPE_WORDS[issue.expected] ?? issue.expected];
  if (issue.code === 'invalid_value') return issue.values.map(String);
  if (issue.code !== 'invalid_union') return undefined;
  const branches = issue.errors.map(([first]) => expectations(first));
  return branches.includes(undefined) ? undefined : [...new Set(branches.flat() as string[])];
}

/** The keys that the schema knows at a path, through any of its unions. */
function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  if (schema instanceof z.ZodMiniOptional) return keysAt(schema.def.innerType, path);
  if (schema instanceof z.ZodMiniUnion) return schema.def.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodMiniObject) {
    if (path.length === 0) return Object.keys(schema.shape);
    return Object.hasOwn(schema.shape, path[0])
      ? keysAt(schema.shape[path[0]] as z.core.$ZodType, path.slice(1))
      : [];
  }
  if (typeof path[0] === 'number' && schema instanceof z.ZodMiniArray)
    return keysAt(schema.def.element, path.slice(1));
  return path.length > 0 && schema instanceof z.ZodMiniRecord
    ? keysAt(schema.def.valueType, path.slice(1))
    : [];
}

function unknownKey(key: string, known: readonly string[], path: Path): RulesFault {
  const hint =
    spacingHint(key) ||
    didYouMean(key, known) ||
    ` The keys here are ${listed(known.filter((name) => name !== '$schema'))}.`;
  return new RulesFault([...path, key], `unknown key ${quoted(key)}.${hint}`, true);
}

/** A misspelt key explains a missing one, so it is reported first. */
function firstIssue(issues: readonly Issue[]): Issue {
  return issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
}

function faultOf(issue: Issue, outer: Path, schema: z.core.$ZodType, data: unknown): RulesFault {
  const path = [...outer, ...(issue.path as Path)];
  const input = path.reduce<unknown>(
    (value, step) => (value as Record<string, unknown> | undefined)?.[step],
    data,
  );
  const name = path.findLast((step) => typeof step === 'string') ?? 'the file';
  const expected = expectations({ ...issue, path: [] });
  if (expected && input === undefined) return new RulesFault(path, `${quoted(name)} is missing.`);
  if (expected) {
    const words = expected.filter((word) => !Object.values(TYPE_WORDS).includes(word));
    const keys = [...new Set([...keysAt(schema, path), ...keysAt(schema, [...path, 0])])];
    const hint =
      (typeof input === 'string' && (spacingHint(input) || didYouMean(input, words))) ||
      (keys.length > 0 ? ` Its keys are ${listed(keys)}.` : '');
    return new RulesFault(
      path,
      `${name} takes ${listed(expected, 'or')}, not ${describeInput(input)}.${hint}`,
    );
  }
  switch (issue.code) {
    case 'invalid_union': {
      const fitting = issue.errors.filter(([first]) => !expectations(first));
      return faultOf(firstIssue(fitting.reduce((a, b) => (b.length < a.length ? b : a))), path, schema, data);
    }
    case 'unrecognized_keys':
      return unknownKey(issue.keys[0], [...new Set(keysAt(schema, path))], path);
    case 'too_small':
    case 'too_big': {
      const bound = issue.code === 'too_small' ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
      if (issue.origin !== 'array' && issue.origin !== 'string')
        return new RulesFault(path, `${name} must be ${bound}, not ${describeInput(input)}.`);
      const amount = issue.exact ? bound.replace(/^at \w+/, 'exactly') : bound;
      return new RulesFault(
        path,
        `${name} must have ${amount} ${issue.origin === 'array' ? 'items' : 'characters'}.`,
      );
    }
    default:
      return new RulesFault(path, `${name} cannot be ${describeInput(input)}.`);
  }
}

export function validate<Schema extends z.ZodMiniType>(schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw faultOf(firstIssue(result.error.issues), [], schema, data);
}
