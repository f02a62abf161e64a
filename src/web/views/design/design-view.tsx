import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { splitGameName } from '../../../core/definition.ts';
import { TEMPLATE } from '../../examples.ts';
import { amend } from '../../navigation.ts';
import { Anchor, Icon } from '../../parts/controls.tsx';
import { download } from '../../parts/figure.tsx';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { WorkerFault } from '../../worker/questions.ts';
import type { Asked } from '../../workers.ts';
import { Comparison } from './comparison.tsx';
import { Findings } from './findings.tsx';
import { RulesEditor } from './rules-editor.tsx';

const PAUSE_MILLISECONDS = 450;

const REMINDERS = [
  ['Boards', 'board: { grid: [5, 4] }\nboard: { hex: 3 }\nboard: { star: 8 }'],
  ['Tokens', 'drop: 4\ndrop: { gravity: true }\nsetup: { Black: [a1, b1], White: [a3, b3] }\nshared: true'],
  [
    'Moves',
    'move: { step: king }\nmove: { slide: orthogonal, farthest: true }\nmove: [{ leap: [1, 2] }, { hop: king }]\nmove: { fly: true }',
  ],
  ['Captures', 'mills: { line: 3 }'],
  [
    'Goals',
    'goals:\n  - { line: 3, along: orthogonal }\n  - { square: any, result: loss }\n  - { shape: [XX, X?] }\n  - { connect: [top, bottom] }\n  - { fewer: 3 }',
  ],
  ['A player with no move', 'stuck: draw'],
] as const;

interface WorkbenchProps {
  readonly reference: Reference;
  /** The rules that the link holds, or else the game's own. */
  readonly text: string;
  readonly fault: WorkerFault | undefined;
}

/** The editor. A pause in typing puts the text in the link, and all else follows from that. */
function Workbench({ reference, text, fault }: WorkbenchProps): JSX.Element {
  const [draft, setDraft] = useState(text);
  useEffect(() => setDraft(text), [text]);
  useEffect(() => {
    if (draft === text || draft.trim() === '') return undefined;
    const changes = { rules: draft, position: undefined, moves: undefined, ply: undefined, over: undefined };
    const timer = setTimeout(
      () => amend(changes, reference.rules === undefined ? 'push' : 'replace'),
      PAUSE_MILLISECONDS,
    );
    return () => clearTimeout(timer);
  }, [draft, text]);
  const fileName = splitGameName(reference.game).name.replace(/(\.(ya?ml|json))?$/, '.yaml');
  return (
    <div class="column">
      <RulesEditor text={draft} fault={draft === text ? fault : undefined} onChange={setDraft} />
      <div class="row">
        <button onClick={() => download(fileName, draft, 'application/yaml')}>
          <Icon name="download" /> Download rules
        </button>
        <button
          disabled={reference.rules === undefined}
          onClick={() => amend({ rules: undefined, over: undefined })}
        >
          Undo all edits
        </button>
      </div>
      <details class="reminders">
        <summary>What a rules file can say</summary>
        <dl>
          {REMINDERS.map(([about, example]) => (
            <>
              <dt>{about}</dt>
              <dd>{example}</dd>
            </>
          ))}
        </dl>
      </details>
    </div>
  );
}

interface DesignViewProps {
  readonly reference: Reference;
  /** Rules with a mistake have no description, and this view must still show them. */
  readonly described: Asked<Description>;
}

function NoRulesFile({ title, rules }: Description): JSX.Element {
  return (
    <section class="card column">
      <h3>{title} has no rules file to edit</h3>
      {rules.map((rule) => (
        <span class="muted">{rule}</span>
      ))}
      <div class="row">
        <Anchor class="button" to={TEMPLATE}>
          Start a game of your own
        </Anchor>
      </div>
    </section>
  );
}

export function DesignView({ reference, described: { data, latest, fault } }: DesignViewProps): JSX.Element {
  const text = reference.rules ?? latest?.text;
  return (
    <div class="design">
      <div class="column">
        {text === undefined ? (
          data && <NoRulesFile {...data} />
        ) : (
          <Workbench reference={reference} text={text} fault={fault} />
        )}
        {data && data.options.length > 0 && (
          <div class="comparison">
            <Comparison key={JSON.stringify(reference)} reference={reference} description={data} />
          </div>
        )}
      </div>
      <div class="column">
        <Findings reference={reference} description={data} isFaulty={fault !== undefined} />
      </div>
    </div>
  );
}
