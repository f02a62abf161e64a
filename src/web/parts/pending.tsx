import type { JSX } from 'preact';
import { link } from '../navigation.ts';
import { useSettled } from '../use-answer.ts';
import type { Fault } from '../worker/questions.ts';
import { solver } from '../workers.ts';
import { Notice } from './notice.tsx';

interface Props {
  readonly fault: Fault | undefined;
  readonly title?: string;
  /** The command that answers the same question, for when it is too large for the tab. */
  readonly command?: string;
}

function SolverFault({ fault: { code, message }, command }: Props & { fault: Fault }): JSX.Element {
  if (code === 'cancelled') {
    return (
      <Notice title="Not solved" message={message} advice="The tiers that were finished are kept.">
        <button onClick={() => (solver.isHalted.value = false)}>Resume solving</button>
      </Notice>
    );
  }
  if (code !== 'too-large')
    return <Notice title={code === 'not-applicable' ? 'Not for this game' : 'No answer'} message={message} />;
  const { game, rules } = link.value;
  const advice = (
    <>
      Choose smaller options, or try{' '}
      <code>
        retrosolve {command ?? 'solve'} {rules === undefined ? game : 'FILE'}
      </code>{' '}
      in a terminal, where there is more room.
      {command === undefined && (
        <>
          {' '}
          <code>retrosolve explore</code> then serves its tables.
        </>
      )}
    </>
  );
  return <Notice title="Too large for this tab" message={message} advice={advice} />;
}

function Progress({ title }: { title: string }): JSX.Element {
  const { task = '', fraction = 0 } = solver.progress.value ?? {};
  const isSlow = useSettled(title, 150);
  return (
    <section class="pending" style={{ visibility: isSlow ? 'visible' : 'hidden' }}>
      <h2 aria-live="polite">{title}…</h2>
      <button onClick={() => solver.cancel()}>Cancel</button>
      <progress aria-label={title} max={1} value={fraction} />
      <p class="muted small">{task && `${Math.floor(100 * fraction)}% · ${task}`}&nbsp;</p>
    </section>
  );
}

/** What stands in for an answer of the solver: its progress, or why there is none. */
export function Pending({ fault, title = 'Solving', command }: Props): JSX.Element {
  return fault ? <SolverFault fault={fault} command={command} /> : <Progress title={title} />;
}
