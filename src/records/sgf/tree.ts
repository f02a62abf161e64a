// The syntax of SGF (FF[4]): trees of nodes, each with properties. Nothing here recurses, since some programs open a
// bracket for every move.
import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/words.ts';

export interface SgfNode {
  /** The values of each property, with their escapes undone. */
  readonly properties: Map<string, string[]>;
  /** The main line goes on with the first. */
  readonly children: SgfNode[];
  readonly line?: number;
}

export interface SgfTree {
  readonly root: SgfNode;
  /** Why the text after the last node could not be read. */
  readonly error?: InputError;
  /** With an error, the tree as it was written. */
  readonly broken?: string;
}

/** Text may come before and between the trees, as in an e-mail. */
export const TREE_START = /\(\s*;\s*(?:;\s*)*[A-Za-z]+\s*\[/;

export function nodeWith(properties: Readonly<Record<string, readonly string[]>>): SgfNode {
  const entries = Object.entries(properties).filter(([, values]) => values.length > 0);
  return { properties: new Map(entries.map(([name, values]) => [name, [...values]])), children: [] };
}

export function mainLine(root: SgfNode): SgfNode[] {
  const nodes = [root];
  while (nodes.at(-1)!.children.length > 0) nodes.push(nodes.at(-1)!.children[0]);
  return nodes;
}

/** The index of the bracket that closes the value which opens at `start`, or -1. */
function valueEnd(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at += text[at] === '\\' ? 2 : 1) if (text[at] === ']') return at;
  return -1;
}

/** An escaped colon stays so, since a bare one parts the two halves of a value. */
function unescaped(value: string): string {
  return value.replace(/\\([^])/g, (whole, letter: string) =>
    letter === '\n' ? '' : letter === ':' ? whole : letter,
  );
}

/** The trees of a file. A fault ends only its own tree. */
export function* treesIn(text: string, file: string): Generator<SgfTree> {
  const [starts, name] = [new RegExp(TREE_START, 'g'), /[A-Za-z]+/y];
  let [at, line] = [0, 1];
  function moveTo(end: number): void {
    for (; at < end; at++) if (text[at] === '\n') line++;
  }
  for (let start = starts.exec(text); start; starts.lastIndex = at, start = starts.exec(text)) {
    moveTo(start.index);
    const top = nodeWith({});
    /** For each open bracket, the node from which it branches. */
    const forks: SgfNode[] = [];
    let [node, values, fault]: [SgfNode, string[]?, string?] = [top];
    let takesProperties = false;
    do {
      const letter = text.at(at);
      name.lastIndex = at;
      const word = takesProperties ? name.exec(text)?.[0] : undefined;
      let end = at + (word?.length ?? 1);
      if (word) {
        // Older files spell names out, as in "AddBlack", and only their capitals count.
        const key = word.replace(/[a-z]/g, '') || word.toUpperCase();
        values = node.properties.get(key) ?? [];
        node.properties.set(key, values);
      } else if (letter === '[' && values) {
        end = valueEnd(text, at) + 1;
        if (end > 0) values.push(unescaped(text.slice(at + 1, end - 1)));
        else fault = 'this "[" is never closed.';
      } else if (letter === '(' || letter === ')' || letter === ';') {
        if (letter === '(') forks.push(node);
        else if (letter === ')') node = forks.pop()!;
        else node = node.children[node.children.push({ ...nodeWith({}), line }) - 1];
        [values, takesProperties] = [undefined, letter === ';'];
      } else if (letter === undefined) fault = 'the file ends before its last ")".';
      else if (!/\s/.test(letter))
        fault = `${quoted(text.slice(at, at + 20))} is no part of SGF. Is a "]" in a comment not written "\\]"?`;
      if (!fault) moveTo(end);
    } while (forks.length > 0 && !fault);
    const error = fault === undefined ? undefined : new InputError('bad-file', fault, { file, line });
    if (error) {
      // The variations that remain look like trees, but only a game names its type, its format or its size.
      const next = text.slice(at).search(/\(\s*;[^;()]{0,500}\b(GM|FF|SZ)\[/);
      moveTo(next < 0 ? text.length : at + next);
    }
    yield { root: top.children[0], error, broken: error && `${text.slice(start.index, at).trimEnd()}\n` };
  }
}

function nodeText({ properties }: SgfNode): string {
  const written = [...properties].map(([name, values]) =>
    values.length === 0
      ? ''
      : name + values.map((value) => `[${value.replace(/\\(?!:)|\]/g, '\\$&')}]`).join(''),
  );
  return `;${written.join('')}`;
}

export function formatTree(root: SgfNode): string {
  let text = '';
  const waiting: (SgfNode | string)[] = [')\n', root, '('];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    text += typeof next === 'string' ? next : nodeText(next);
    if (typeof next === 'string') continue;
    if (next.children.length === 1) waiting.push(next.children[0], '\n');
    else for (const child of next.children.toReversed()) waiting.push(')', child, '\n(');
  }
  return text;
}
