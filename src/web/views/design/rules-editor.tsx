// A transparent text area lies over a coloured copy of its text, so typing, selecting and undoing are the
// browser's own. The two must wrap alike.
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { sentence } from '../../parts/notice.tsx';
import type { WorkerFault } from '../../worker/questions.ts';

const TOKEN = /(?<comment>(?<=^|\s)#.*)|(?<key>[\w-]{1,40}(?=:(?:\s|$)))|(?<option>\$[\w-]+)/g;

function coloured(line: string): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let end = 0;
  for (const { 0: token, index, groups } of line.matchAll(TOKEN)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined);
    parts.push(line.slice(end, index), <span class={kind}>{token}</span>);
    end = index + token.length;
  }
  return [...parts, line.slice(end)];
}

/** Underlines the word at a column. */
function underlined(line: string, column: number): ComponentChildren[] {
  const rest = line.slice(column - 1);
  const [word] = /^[\w$-]+|^.?/.exec(rest)!;
  return [coloured(line.slice(0, column - 1)), <u>{word}</u>, coloured(rest.slice(word.length))];
}

interface RulesEditorProps {
  readonly text: string;
  readonly fault: WorkerFault | undefined;
  readonly onChange: (text: string) => void;
}

export function RulesEditor({ text, fault, onChange }: RulesEditorProps): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  // The message covers the lines below its own, until the author clicks to go on.
  const [dismissed, setDismissed] = useState<WorkerFault>();
  const lines = text.split('\n');
  const { line: faultLine, column = 1 } = fault?.place ?? {};
  const faulty = faultLine === undefined ? -1 : Math.min(faultLine, lines.length) - 1;

  function goToFault(): void {
    const offset = lines.slice(0, faulty).reduce((sum, line) => sum + line.length + 1, column - 1);
    area.current!.focus();
    area.current!.setSelectionRange(offset, offset);
  }

  return (
    <div class="editor">
      <div class="source">
        <div aria-hidden="true">
          {lines.map((line, i) => (
            <div class={i === faulty ? 'line faulty' : 'line'}>
              {i === faulty ? underlined(line, column) : coloured(line)}
              {i === faulty && dismissed !== fault && <p class="callout">{sentence(fault!.message)}</p>}
            </div>
          ))}
        </div>
        <textarea
          ref={area}
          aria-label="Rules"
          aria-invalid={fault !== undefined}
          aria-describedby="rules-fault"
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
          onClick={() => setDismissed(fault)}
        />
      </div>
      <p id="rules-fault" class="fault small" role="alert">
        {faulty >= 0 && (
          <button class="plain" onClick={goToFault}>
            Line {faulty + 1}, column {column}:
          </button>
        )}
        {fault && ` ${faulty >= 0 ? fault.message : sentence(fault.message)}`}
      </p>
    </div>
  );
}
