import type { ComponentChildren, JSX } from 'preact';
import { link } from '../navigation.ts';
import type { WorkerFault } from '../worker/questions.ts';
import { solver, useSettled } from '../workers.ts';

/** Messages are written to follow a place and a colon. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

interface NoticeProps {
  readonly title: string;
  readonly message: string;
  readonly advice?: ComponentChildren;
  /** What can be done about it. */
  readonly children?: ComponentChildren;
}

export function Notice({ title, message, advice, children }: NoticeProps): JSX.Element {
  return (
    <section class="notice" role="alert">
      <h2>{title}</h2>
      <p>{sentence(message)}</p>
      {advice && <p class="muted">{advice}</p>}
      {children && <div class="row">{children}</div>}
    </section>
  );
}

/** A fault beside the control that it concerns. Screen readers announce it. */
export function Alert({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="fault" role="alert">
      {children}
    </p>
  );
}

interface PendingProps {
  readonly fault: WorkerFault | undefined;
  readonly title?: string;
  /** The command that answers the same question, for when it is too large for the tab. */
  readonly command?: string;
}

function SolverFault({
  fault: { code, message },
  command,
}: PendingProps & { fault: WorkerFault }): JSX.Element {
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
export function Pending({ fault, title = 'Solving', command }: PendingProps): JSX.Element {
  return fault ? <SolverFault fault={fault} command={command} /> : <Progress title={title} />;
}
