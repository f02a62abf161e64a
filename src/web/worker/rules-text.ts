// The text of a designer's rules, which may have mistakes and must keep its comments and layout.
import { isMap, isNode, isScalar, parseDocument, stringify, type Pair, type YAMLMap } from 'yaml';
import { attempt, InputError, refuseFile } from '../../core/errors.ts';
import { starterFiles } from '../../generated/starter-files.ts';
import { readDocument } from '../../rules/language/document.ts';
import { rulesSchema } from '../../rules/language/schema.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { rulesText } from './catalogue.ts';
import type { WorkerContext } from './context.ts';

/** The top level, as far as it can be read. A Markdown fence and a comment of lenient JSON are blanked, in place. */
function topOf(rules: string): YAMLMap | undefined {
  const { contents } = parseDocument(
    rules.replace(/^(```.*|[ \t]*\/\/.*)$/gm, ({ length }) => ' '.repeat(length)),
  );
  return isMap(contents) ? contents : undefined;
}

function keyOf({ key }: Pair): string {
  return plainSpelling(String(key));
}

export function titleOf(rules: string): string | undefined {
  const { value } = topOf(rules)?.items.find((pair) => keyOf(pair) === 'name') ?? {};
  return isScalar(value) && value.value !== null ? String(value) : undefined;
}

export function renamed({ rules, title }: { rules: string; title: string }): string {
  const top = topOf(rules);
  const name = top?.flow ? JSON.stringify(title) : stringify(title, { lineWidth: 0 }).trimEnd();
  const { key, value } = top?.items.find((pair) => keyOf(pair) === 'name') ?? {};
  if (isNode(key) && isNode(value)) {
    const end = rules.slice(0, value.range![1]).trimEnd().length;
    return `${rules.slice(0, key.range![1])}: ${name}${rules.slice(end)}`;
  }
  const start = top?.range![0] ?? 0;
  if (top?.flow) return `${rules.slice(0, start + 1)} "name": ${name},${rules.slice(start + 1)}`;
  const indent = /[ ]*$/.exec(rules.slice(0, start))![0];
  return `${rules.slice(0, start)}name: ${name}\n${indent}${rules.slice(start)}`;
}

/** A file's rules as they are kept. They may have mistakes, but must be meant as rules. Without a name they get the file's. */
export function imported({ file, text }: { file: string; text: string }): string {
  if (!topOf(text)?.items.some((pair) => Object.hasOwn(rulesSchema.shape, keyOf(pair)))) {
    const document = attempt(() => readDocument(text, file));
    const isUnread = document instanceof InputError && /\.(ya?ml|json)$/i.test(file);
    refuseFile(
      isUnread
        ? `line ${document.place?.line ?? 1}: ${document.reason}`
        : 'it is not a rules file, which is made of keys with values, such as "board: { grid: 3 }".',
      { file },
    );
  }
  return titleOf(text) === undefined ? renamed({ rules: text, title: file.replace(/\.\w+$/, '') }) : text;
}

/** The rules with which a game that starts from this one begins. For a game that is code, they come close to it. */
export function starterFor(name: string, context: WorkerContext): string {
  const text =
    rulesText(context.sourceOf(name), name) ??
    (Object.hasOwn(starterFiles, name) ? starterFiles[name] : undefined);
  if (text === undefined) throw new InputError('not-applicable', `${name} has no rules file to start from.`);
  return text;
}
