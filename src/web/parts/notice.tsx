import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { tryAgain } from '../loading.ts';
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

/** For a fault that lies with the server or the worker, and not with the question. */
export function isBreakdown({ code }: WorkerFault): boolean {
  return code === 'unreachable' || code === 'worker-failed';
}

export function Breakdown({ fault: { code, message } }: { fault: WorkerFault }): JSX.Element {
  const [isStillDown, setStillDown] = useState(false);
  const advice = (
    <>
      If the page came from <code>retrosolve explore</code>, see that it is still running. Otherwise check the
      connection.
    </>
  );
  return (
    <Notice
      title={code === 'unreachable' ? 'The server does not answer' : 'No answer'}
      message={message}
      advice={advice}
    >
      <button onClick={() => void tryAgain().then((answers) => setStillDown(!answers))}>Try again</button>
      {isStillDown && <span class="fault">It still does not answer.</span>}
    </Notice>
  );
}

interface PendingProps {
  readonly fault: WorkerFault | undefined;
  readonly title?: string;
  /** The command that answers the same question, for when it is too large for the tab. */
  readonly command?: string;
  /** Offered once solving has taken a while. */
  readonly onSearch?: () => void;
}

function SolverFault({ fault, command }: PendingProps & { fault: WorkerFault }): JSX.Element {
  const { code, message } = fault;
  if (isBreakdown(fault)) return <Breakdown fault={fault} />;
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

function Progress({ title = 'Solving', onSearch }: PendingProps): JSX.Element {
  const { task = '', fraction = 0 } = solver.progress.value ?? {};
  const isSlow = useSettled(title, 150);
  const isLong = useSettled(title, 2500);
  return (
    <section class="pending" style={{ visibility: isSlow ? 'visible' : 'hidden' }}>
      <h2 aria-live="polite">{title}…</h2>
      <div class="row">
        {onSearch && isLong && <button onClick={onSearch}>Search instead</button>}
        <button onClick={() => solver.cancel()}>Cancel</button>
      </div>
      <progress aria-label={title} max={1} value={fraction} />
      <p class="muted small">{task && `${Math.floor(100 * fraction)}% · ${task}`}&nbsp;</p>
    </section>
  );
}

/** What stands in for an answer of the solver: its progress, or why there is none. */
export function Pending(props: PendingProps): JSX.Element {
  return props.fault ? <SolverFault {...props} fault={props.fault} /> : <Progress {...props} />;
}
