import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';

export const EXIT = { done: 0, fault: 1, badInput: 2, failure: 3 } as const;

const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];

/** Whether the terminal's last line holds a status, which must be erased before anything else is written. */
let isStatusShown = false;

/** Whether there is a terminal on which `showStatus` can draw. */
export function canShowStatus(): boolean {
  return isatty(STANDARD_ERROR) && process.env.TERM !== 'dumb';
}

function clearStatus(): void {
  showStatus('');
}

/** Shows one line on the terminal, until the next status or any other output replaces it. */
export function showStatus(text: string): void {
  if (text === '' && !isStatusShown) return;
  isStatusShown = text !== '';
  process.off('exit', clearStatus);
  if (isStatusShown) process.on('exit', clearStatus);
  const line = text.replace(/\p{Cc}/gu, ' ').slice(0, (process.stderr.columns || 80) - 1);
  process.stderr.write(`\r${line}\x1b[K`);
}

/** The columns of output that goes to a file or a pipe. */
export const USUAL_WIDTH = 110;

/** The columns of the terminal, or the usual number where output goes elsewhere. */
export function terminalWidth(): number {
  return (isatty(STANDARD_OUTPUT) && process.stdout.columns) || USUAL_WIDTH;
}

let statusIfUnread: number = EXIT.done;

/**
 * Sets the exit status of a command that gives a verdict. Call it before printing. If the reader has closed the pipe, a
 * fault still exits with 1, and a success that could not be printed exits with 3.
 */
export function giveVerdict(isPassed: boolean): void {
  if (!isPassed) process.exitCode = EXIT.fault;
  statusIfUnread = EXIT.failure;
}

/** Writes to standard output and waits, so that a slow reader never makes output pile up in memory. */
export function write(data: string | Uint8Array): void {
  clearStatus();
  // A Windows console shows bytes in its own code page, and only the stream converts text for it.
  if (isatty(STANDARD_OUTPUT)) return void process.stdout.write(data);
  writeTo(STANDARD_OUTPUT, data);
}

/** Writes all of the data to an open file or pipe. A closed pipe ends the command quietly, with the status that it has so far. */
export function writeTo(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EPIPE' || code === 'ECONNRESET') process.exit(process.exitCode || statusIfUnread);
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function print(...lines: string[]): void {
  write(`${lines.join('\n')}\n`);
}

/** One line of JSON. */
export function printJson(data: unknown): void {
  print(JSON.stringify(data));
}

export function printError(message: string): void {
  clearStatus();
  process.stderr.write(`retrosolve: ${message}\n`);
}

export function printWarning(message: string): void {
  printError(`warning: ${message}`);
}

const STYLES = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
};

export type Style = keyof typeof STYLES;

/** Coloured on a terminal, unless `NO_COLOR` is set. */
export function styled(style: Style, text: string): string {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isColoured =
    !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isatty(STANDARD_OUTPUT) && TERM !== 'dumb');
  return isColoured ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

export const OUTCOME_STYLES = { win: 'green', loss: 'red', draw: 'yellow' } as const;

/** Most readers of JSON round a number beyond 2^53, so such a count is a string of digits. */
export function exact(count: bigint): number | string {
  return count <= Number.MAX_SAFE_INTEGER ? Number(count) : String(count);
}
