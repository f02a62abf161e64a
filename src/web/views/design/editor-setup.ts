// CodeMirror, set up for rules files.
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import type { Diagnostic } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, MatchDecorator, placeholder } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
// oxlint-disable-next-line import/default -- the suffix makes Vite export the file's text
import schemaText from '../../../../rules.schema.json?raw';
import { sentence } from '../../parts/notice.tsx';
import type { WorkerFault } from '../../worker/questions.ts';
import { suggestionsAt, type Schema, type Suggestion } from './suggestions.ts';

const SCHEMA = JSON.parse(schemaText) as Schema;

function completionOf({ word: label, kind, about: info }: Suggestion): Completion {
  if (kind === 'value') return { label, type: kind };
  if (kind === 'key') return { label, type: kind, info, apply: `${label}: ` };
  return snippetCompletion(`{ ${label}: \${} }`, { label, type: 'key', info, boost: -1 });
}

/** Unasked, it stays out of the way of Enter: after a whole word, and where a value may begin on the next line. */
function complete(context: CompletionContext): CompletionResult | null {
  const { from, text: typed } = context.matchBefore(/[\w$-]*/)!;
  const all = suggestionsAt(SCHEMA, context.state.doc.toString(), from);
  const values = all.filter(({ kind }) => kind === 'value');
  if (context.explicit) return { from, options: all.map(completionOf) };
  if (typed === '') return context.matchBefore(/: $/) && { from, options: values.map(completionOf) };
  const isWhole = /^(\d|-)/.test(typed) || values.some(({ word }) => word === typed);
  return isWhole ? null : { from, options: all.filter(({ word }) => word.includes(typed)).map(completionOf) };
}

/** YAML's grammar takes every plain word alike, so options and numbers are found by their look. */
const settings = new MatchDecorator({
  regexp: /(\$[a-z][\w-]*)|(?<![\w-])(?:\d+|true|false)(?![\w-])/gi,
  decoration: ([, option]) => Decoration.mark({ class: option ? 'option' : 'literal' }),
});

/** The rest of a wrapped line hangs to the right of its beginning, since in YAML indentation has a meaning. */
const hangingLines = new MatchDecorator({
  regexp: /^( *)\S/g,
  decorate(add, from, _, [, { length }]) {
    const style = `padding-left: calc(${length + 2}ch + 6px); text-indent: -${length + 2}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

function decorating(matcher: MatchDecorator): Extension {
  return EditorView.decorations.of((view) => matcher.createDeco(view));
}

export const RULES_EDITING: Extension = [
  lineNumbers(),
  history(),
  yaml(),
  bracketMatching(),
  closeBrackets(),
  decorating(settings),
  decorating(hangingLines),
  syntaxHighlighting(
    tagHighlighter([
      { tag: tags.propertyName, class: 'key' },
      { tag: tags.comment, class: 'comment' },
      { tag: tags.punctuation, class: 'punctuation' },
    ]),
  ),
  autocompletion({
    override: [complete],
    icons: false,
    // Beside the list there is no room on a phone, so what a key means stands under it.
    positionInfo: () => ({ style: 'position: static' }),
    activateOnCompletion: ({ type }) => type === 'key',
  }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
  placeholder('name: My game\nboard: { grid: 3 }\n…'),
  EditorView.lineWrapping,
  // A dropped file is another game, which the view imports. CodeMirror would splice it into this one.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  EditorView.contentAttributes.of({ 'aria-label': 'Rules', 'aria-describedby': 'rules-fault' }),
];

/** The word at a fault's place, or the last character of the line where there is none. */
export function diagnosticOf({ message, place }: WorkerFault, text: Text): Diagnostic | undefined {
  if (place?.line === undefined) return undefined;
  const line = text.line(Math.min(place.line, text.lines));
  const from = Math.max(line.from, Math.min(line.from + (place.column ?? 1), line.to) - 1);
  const [word] = /^[\p{L}\d$-]+|^"[^"]*"|^.?/u.exec(text.sliceString(from, line.to))!;
  return { from, to: from + word.length, severity: 'error', message: sentence(message) };
}
