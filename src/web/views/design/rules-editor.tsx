import { startCompletion } from '@codemirror/autocomplete';
import { redo, undo } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../parts/controls.tsx';
import { sentence } from '../../parts/notice.tsx';
import type { WorkerFault } from '../../worker/questions.ts';
import { diagnosticOf, RULES_EDITING } from './editor-setup.ts';

interface RulesEditorProps {
  /** A text that the editor does not hold is another file, and begins a new history. */
  readonly text: string;
  readonly fault: WorkerFault | undefined;
  readonly onChange: (text: string) => void;
  readonly onLeave: () => void;
  /** The end of the toolbar. */
  readonly children: ComponentChildren;
}

export function RulesEditor(props: RulesEditorProps): JSX.Element {
  const { text, fault, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  function stateOf(doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) latest.current.onChange(state.doc.toString());
    });
    return EditorState.create({ doc, extensions: [RULES_EDITING, listener] });
  }

  useLayoutEffect(() => {
    view.current = new EditorView({ state: stateOf(text), parent: frame.current! });
    return () => view.current!.destroy();
  }, []);
  useLayoutEffect(() => {
    if (view.current!.state.doc.toString() !== text) view.current!.setState(stateOf(text));
  }, [text]);
  useLayoutEffect(() => {
    const { state } = view.current!;
    const diagnostic = fault && diagnosticOf(fault, state.doc);
    view.current!.dispatch(setDiagnostics(state, diagnostic ? [diagnostic] : []));
  }, [fault]);

  function run(command: (target: EditorView) => unknown): void {
    view.current!.focus();
    command(view.current!);
  }

  function goToFault(target: EditorView): void {
    const { from, to } = diagnosticOf(fault!, target.state.doc)!;
    target.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }

  const { line, column = 1 } = fault?.place ?? {};
  return (
    <div class="editor">
      <div class="toolbar">
        <IconButton icon="undo" label="Undo the edit" onClick={() => run(undo)} />
        <IconButton icon="redo" label="Redo the edit" onClick={() => run(redo)} />
        <button
          class="quiet"
          title="What can be written here (Ctrl+Space)"
          onClick={() => run(startCompletion)}
        >
          Suggest
        </button>
        <span class="spacer" />
        {children}
      </div>
      <div ref={frame} class="source" onFocusOut={props.onLeave} />
      <p id="rules-fault" class="fault small" role="alert">
        {line !== undefined && (
          <button class="plain" onClick={() => run(goToFault)}>
            Line {line}, column {column}:
          </button>
        )}
        {fault && ` ${line === undefined ? sentence(fault.message) : fault.message}`}
      </p>
    </div>
  );
}
