import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { splitGameName } from '../../core/definition.ts';
import { serverAnswers, tryAgain } from '../loading.ts';
import { link } from '../navigation.ts';
import type { WorkerFault } from '../worker/questions.ts';
import { reader, solver, useSettled } from '../workers.ts';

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

const ASKING_MILLISECONDS = 2000;

/** Whether the server answers, asked again and again. Undefined until it has first been asked. */
function useServerState(): boolean | undefined {
  const [state, setState] = useState<{ answers?: boolean }>({});
  useEffect(() => {
    const ask = (): void => void serverAnswers().then((answers) => setState({ answers }));
    const timer = setTimeout(ask, state.answers === undefined ? 0 : ASKING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [state]);
  return state.answers;
}

export function Breakdown({ fault: { code, message } }: { fault: WorkerFault }): JSX.Element {
  const answers = useServerState();
  const [isRefused, setRefused] = useState(false);
  const title =
    answers === false ? 'The server does not answer' : code === 'unreachable' ? 'Not loaded' : 'No answer';
  const advice =
    answers === false ? (
      <>
        If the page came from <code>retrosolve explore</code>, see that it is still running. Otherwise check
        the connection.
      </>
    ) : (
      answers && 'The server answers now. Trying again loads the page anew, where you are.'
    );
  return (
    <Notice title={title} message={message} advice={advice}>
      <button onClick={() => void tryAgain().then((isBack) => setRefused(!isBack))}>Try again</button>
      {isRefused && !answers && <span class="fault">It still does not answer.</span>}
    </Notice>
  );
}

/** A command for the game of the link. Any flags or quoted arguments in `command` follow the game. */
export function Command({ command }: { command: string }): JSX.Element {
  const { game, rules } = link.value;
  const [name, ...rest] = command.split(/ (?=--|")/);
  const { options } = splitGameName(game ?? '');
  const words = [name, rules === undefined ? game : `FILE${options && `:${options}`}`, ...rest];
  return (
    <>
      <code>retrosolve {words.join(' ')}</code>
      {rules !== undefined && ', on the rules that Design downloads,'}
    </>
  );
}

/** For a table that a terminal has stored meanwhile. */
export function LookAgain(): JSX.Element {
  return (
    <button class="plain inline" onClick={() => void tryAgain()}>
      Look for the table again
    </button>
  );
}

/** How to get a table that the tab cannot make. */
export function TableAdvice(): JSX.Element {
  const { position } = link.value;
  return (
    <>
      A terminal has more room: <Command command={position === undefined ? 'solve' : `probe "${position}"`} />{' '}
      stores the table if it fits there, and <code>retrosolve explore</code> then serves it to this page.
    </>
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
  const { code, message, isTableStored } = fault;
  if (isBreakdown(fault)) return <Breakdown fault={fault} />;
  if (code === 'cancelled') {
    return (
      <Notice title="Not solved" message={message}>
        <button onClick={() => (solver.isHalted.value = false)}>Resume solving</button>
      </Notice>
    );
  }
  if (code !== 'too-large')
    return <Notice title={code === 'not-applicable' ? 'Not for this game' : 'No answer'} message={message} />;
  const advice = (
    <>
      {isTableStored && 'The table is stored, and the board reads it in parts, but this needs more at once. '}
      {command !== undefined && (
        <>
          <Command command={command} /> may answer it in a terminal, where there is more room.{' '}
        </>
      )}
      {!isTableStored && command === undefined && <TableAdvice />}
    </>
  );
  return (
    <Notice title="Too large for this tab" message={message} advice={advice}>
      {!isTableStored && <LookAgain />}
    </Notice>
  );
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
        <button onClick={() => (solver.cancel(), reader.interrupt())}>Cancel</button>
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

/** Rules can take any time to give a board or its moves, and a module may never return. */
export function SlowRules(): JSX.Element | null {
  if (!reader.isSlow.value) return null;
  return (
    <div class="slow-rules card row" role="status">
      Still working out the board and its moves…
      <button onClick={() => reader.interrupt()}>Stop</button>
    </div>
  );
}
