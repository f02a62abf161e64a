// The text of a rules file as a tree in which every value knows its place.
import {
  LineCounter,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  type Document,
  type YAMLError,
} from 'yaml';
import { InputError, type Place } from '../../core/errors.ts';
import { decodeText } from '../../text/decode.ts';
import { formatBytes, formatCount, quoted } from '../../text/words.ts';
import { MAX_NESTING, MAX_RULES_BYTES, MAX_VALUES } from '../../program/limits.ts';
import type { MapEntry, RulesDocument, Scalar, Tree } from './document.ts';
import { spacingHint, type RulesFault } from './fault.ts';

/** What word processors and web pages put in place of quotes and spaces. */
function plainPunctuation(text: string): string {
  const spaced = text.replace(/[\u00a0\u2007\u202f]/g, ' ').replace(/^( *)[–—−•] /gm, '$1- ');
  return spaced.replace(/([:,[{-] *|^ *)[“”]([^“”"\n]*)[“”](?= *([:,\]}#]|$))/gm, '$1"$2"');
}

/** Empties the lines that come along when a file is pasted: a Markdown fence, and the comments of lenient JSON. */
function withoutWrapping(text: string): string {
  return text.replace(/^(```.*|[ \t]*\/\/.*)$/gm, '');
}

/** Stands for a comma within the brackets of a function while YAML is parsed, which would end the value there. */
const HIDDEN_COMMA = '\ue02c';

/** Lets `{ if: groups(own, king) == 1 }` do without quotes. */
function withCommasHidden(text: string): string {
  const characters = text.split('');
  let open: { isCall: boolean; commas: number[] }[] = [];
  for (const { 0: sign, index } of text.matchAll(/[(),[\]{}"#]|: /g)) {
    if (sign === '(') open.push({ isCall: /[\p{L}\p{N}]/u.test(text[index - 1] ?? ''), commas: [] });
    else if (sign === ',') open.at(-1)?.commas.push(index);
    else if (sign !== ')') open = [];
    else {
      const { isCall, commas = [] } = open.pop() ?? {};
      for (const comma of isCall ? commas : []) characters[comma] = HIDDEN_COMMA;
    }
  }
  return characters.join('');
}

/** The parser recurses, so depth is checked before it runs. */
function findDeepNesting(text: string): number {
  let depth = 0;
  for (let offset = 0; offset < text.length; offset++) {
    if ('[{'.includes(text[offset]) && ++depth > 4 * MAX_NESTING) return offset;
    if (']}'.includes(text[offset])) depth = Math.max(0, depth - 1);
  }
  return text.search(new RegExp(`(?:[-?] +){${4 * MAX_NESTING}}`));
}

function syntaxReason({ code, message }: YAMLError): string {
  if (code === 'TAB_AS_INDENT') return 'a tab is used for indentation. YAML takes only spaces there.';

  if (code === 'MULTIPLE_DOCS') return 'a second document begins here. A rules file holds one game.';
  const [, bracket] = /must be sufficiently indented and end with a (.)$/.exec(message) ?? [];
  if (bracket) return `a closing ${bracket} is missing before this, or this line is indented too little.`;
  if (message.startsWith('Implicit map keys')) return 'a key needs a colon and a value, as in "drop: 3".';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'a value runs into the next key. Check the indentation, and put text with ": " in quotes.';
  return `${message.charAt(0).toLowerCase()}${message.slice(1).replace(/\.?$/, '.')}`;
}

function toTree(document: Document, text: string, errorAt: RulesDocument['errorAt']): Tree {
  let values = 0;
  const anchors = new Map<string, unknown>();
  // An alias means the last anchor of its name before it in the text. A node is met again wherever an alias
  // expands it, so anchors and aliases count only when they are first met, which is in the order of the text.
  const defined = new Set<unknown>();
  const targets = new Map<unknown, unknown>();
  const convert = (node: unknown, depth: number, outerOffset: number): Tree => {
    const { range, anchor, tag } = (node ?? {}) as { range?: number[]; anchor?: string; tag?: string };
    const offset = range?.[0] ?? outerOffset;
    // YAML takes "!word" for a tag and drops it, which would turn a negation into its opposite.
    const bang = tag === undefined ? -1 : text.lastIndexOf('!', offset);
    if (depth > 0 && bang > 0 && text[bang - 1] !== '!')
      throw errorAt(
        bang,
        'a value cannot begin with "!". Write "not" before a condition or ~ before a set, and put other text in quotes.',
      );
    if (anchor !== undefined && !defined.has(node)) {
      defined.add(node);
      anchors.set(anchor, node);
    }
    if (depth > MAX_NESTING)
      throw errorAt(offset, `the file is nested more than ${MAX_NESTING} levels deep.`);
    if (++values > MAX_VALUES) {
      throw errorAt(
        offset,
        `the file has more than ${formatCount(MAX_VALUES)} values, with its aliases expanded.`,
      );
    }
    if (isAlias(node)) {
      if (!anchors.has(node.source)) throw errorAt(offset, `no anchor is named ${quoted(node.source)}.`);
      if (!targets.has(node)) targets.set(node, anchors.get(node.source));
      return convert(targets.get(node), depth, offset);
    }
    if (isSeq(node))
      return { kind: 'list', offset, items: node.items.map((item) => convert(item, depth + 1, offset)) };
    if (!isMap(node)) {
      const value = isScalar(node) ? node.value : null;
      if (typeof value === 'string')
        return { kind: 'scalar', offset, value: value.replaceAll(HIDDEN_COMMA, ',') };
      return { kind: 'scalar', offset, value: typeof value === 'object' ? null : (value as Scalar) };
    }
    const entries = node.items.map(({ key, value }): MapEntry => {
      const name = convert(key, depth + 1, offset);
      if (name.kind !== 'scalar') throw errorAt(name.offset, 'a key must be a plain word or number.');
      const word = String(name.value);
      if (value === null) throw errorAt(name.offset, `${quoted(word)} has no value.${spacingHint(word)}`);
      return {
        key: word,
        keyOffset: name.offset,
        value: convert(value, depth + 1, name.offset),
      };
    });
    return { kind: 'map', offset, entries };
  };
  return convert(document.contents, 0, 0);
}

/** Reads YAML, and so JSON too. */
export function readDocument(contents: string | Uint8Array, file: string): RulesDocument {
  if (contents.length > MAX_RULES_BYTES) {
    throw new InputError('too-large', `a rules file may have at most ${formatBytes(MAX_RULES_BYTES)}.`, {
      file,
    });
  }
  const text = plainPunctuation(withoutWrapping(decodeText(contents)));
  const placeOf = (offset: number): Place => {
    const lines = new LineCounter();
    lines.addNewLine(0);
    for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
    const { line, col } = lines.linePos(offset);
    return { file, line, column: col };
  };
  const errorAt = (offset: number, reason: string): InputError =>
    new InputError('bad-rules', reason, placeOf(offset));

  const deep = findDeepNesting(text);
  if (deep >= 0) throw errorAt(deep, `the file is nested more than ${MAX_NESTING} levels deep.`);
  // Keys are compared later, where letter case is ignored; the parser's own test takes quadratic time.
  const document = parseDocument(withCommasHidden(text), { prettyErrors: false, uniqueKeys: false });
  const error = document.errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? document.errors.at(0);
  if (error) throw errorAt(error.pos[0], syntaxReason(error));
  const errorOf = (tree: Tree, fault: RulesFault): InputError =>
    errorAt(offsetOf(text, tree, fault), fault.message);
  return { tree: toTree(document, text, errorAt), errorAt, errorOf };
}

/** Where a character of a scalar stands in the file. Quotes and folded lines come between them, so each is looked for in turn. */
function offsetWithin(text: string, offset: number, value: string, at: number): number {
  let found = offset - 1;
  for (const character of value
    .slice(0, at + 1)
    .replace(/\s/g, '')
    .split(''))
    found = text.indexOf(character, found + 1);
  return Math.max(offset, found + Number(at >= value.length));
}

/** Where a fault lies: at its value, or else at the nearest value around it that the file has. */
function offsetOf(text: string, tree: Tree, { path, inKey, at }: RulesFault): number {
  let here = tree;
  for (const [depth, step] of path.entries()) {
    const entry = here.kind === 'map' ? here.entries.find(({ key }) => key === String(step)) : undefined;
    if (entry && inKey && depth === path.length - 1) return entry.keyOffset;
    const next = here.kind === 'list' ? here.items[Number(step)] : entry?.value;
    if (!next) break;
    here = next;
  }
  return at > 0 && here.kind === 'scalar'
    ? offsetWithin(text, here.offset, String(here.value), at)
    : here.offset;
}
