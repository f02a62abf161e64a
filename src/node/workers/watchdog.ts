// The watchdog's own thread: see ../watchdog.ts.
import { Session } from 'node:inspector';
import { BroadcastChannel, workerData } from 'node:worker_threads';

const POLL_MILLISECONDS = 200;
const POLL = { expression: 'globalThis.retrosolvePoll?.()' };

const { deadline, channel } = workerData as { deadline: number; channel: string };

/** A process cannot end while a session is connected, so each is short. */
function connected(): Session {
  const session = new Session();
  session.connectToMainThread();
  return session;
}

function stop(message?: string): void {
  clearInterval(polling);
  const session = connected();
  session.post('Runtime.evaluate', { expression: `retrosolveStop(${JSON.stringify(message)})` });
  session.disconnect();
}

const polling = setInterval(() => {
  if (Date.now() >= deadline) return stop();
  const session = connected();
  const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: POLL });
  session.on('NodeWorker.attachedToWorker', ({ params: { sessionId } }) =>
    session.post('NodeWorker.sendMessageToWorker', { sessionId, message }),
  );
  session.post('Runtime.evaluate', POLL);
  session.post('NodeWorker.enable', { waitForDebuggerOnStart: false }, () => session.disconnect());
}, POLL_MILLISECONDS);

new BroadcastChannel(channel).onmessage = (event) => stop((event as { data: string }).data);
