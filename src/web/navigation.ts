import { signal } from '@preact/signals';
import { messageOf } from '../core/errors.ts';
import { formatLink, parseLink, type Link } from './link.ts';

/** The link in the address bar. It changes only through `go` and the browser's own buttons. */
export const link = signal<Link>({});
/** Why the address bar holds no link. */
export const linkFault = signal<string | undefined>(undefined);

function readAddress(): void {
  try {
    link.value = parseLink(location);
    linkFault.value = undefined;
  } catch (error) {
    link.value = {};
    linkFault.value = messageOf(error);
  }
}

export function followAddress(): void {
  readAddress();
  addEventListener('popstate', readAddress);
}

export function addressOf(target: Link): string {
  return location.pathname + formatLink(target);
}

/** A `push` is a step that Back undoes. */
export type HistoryStep = 'push' | 'replace';

export function go(target: Link, entry: HistoryStep = 'push'): void {
  linkFault.value = undefined;
  link.value = target;
  history[`${entry}State`](null, '', addressOf(target));
}

/** Goes to the present link with some fields changed. */
export function amend(changes: Link, entry: HistoryStep = 'push'): void {
  go({ ...link.value, ...changes }, entry);
}

/** Short, since it may stand in a link. */
export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
