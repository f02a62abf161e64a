import { signal } from '@preact/signals';
import { messageOf } from '../core/errors.ts';
import { formatLink, parseLink, type Link } from './link.ts';

/** Safari throws at more than 100 changes of history in 30 seconds. After a burst of 60, one a second stays below that. */
const HISTORY = { burst: 60, windowMilliseconds: 30_000, gapMilliseconds: 1000 };

/** The link that is shown. It changes only through `go` and the browser's own buttons, and the address bar follows it. */
export const link = signal<Link>({});
/** Why the address bar holds no link. */
export const linkFault = signal<string | undefined>(undefined);

/** A `push` is a step that Back undoes. */
export type HistoryStep = 'push' | 'replace';

/** Where the visitor left the gallery. */
export interface GalleryPlace {
  readonly find?: string;
  readonly scroll: number;
}

export const galleryPlace = signal<GalleryPlace>({ scroll: 0 });

let changeTimes: number[] = [];
/** The change that the address bar has yet to follow. Several become one. */
let waiting: { step: HistoryStep; timer: ReturnType<typeof setTimeout> } | undefined;
let scroll: number | undefined;

function changeHistory(step: HistoryStep, state: GalleryPlace | null, address: string): void {
  changeTimes.push(performance.now());
  history[`${step}State`](state, '', address);
}

function writeAddress(step: HistoryStep): void {
  changeTimes = changeTimes.filter((time) => performance.now() - time < HISTORY.windowMilliseconds);
  if (waiting) waiting.step = step === 'push' ? step : waiting.step;
  else if (changeTimes.length < HISTORY.burst) changeHistory(step, null, addressOf(link.value));
  else waiting = { step, timer: setTimeout(writeWaiting, HISTORY.gapMilliseconds) };
}

function writeWaiting(): void {
  const { step } = waiting!;
  waiting = undefined;
  changeHistory(step, null, addressOf(link.value));
}

function isGallery({ game, rules }: Link): boolean {
  return game === undefined && rules === undefined;
}

function readAddress(): void {
  clearTimeout(waiting?.timer);
  waiting = undefined;
  scroll = (history.state as GalleryPlace | null)?.scroll;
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

/** Scrolls to where the gallery was left, if the visitor has come back to it. A browser tries that too soon. */
export function restoreScroll(): void {
  if (scroll !== undefined) scrollTo(0, scroll);
  scroll = undefined;
}

/** The same rules stay the same game of the visitor's, through every view. */
function withIdentity(target: Link): Link {
  const { id, rules } = link.value;
  return id !== undefined && rules !== undefined && target.rules === rules ? { id, ...target } : target;
}

export function addressOf(target: Link): string {
  return location.pathname + formatLink(withIdentity(target));
}

/** `scrollTop` is for the gallery. */
export function go(target: Link, step: HistoryStep = 'push', scrollTop?: number): void {
  if (isGallery(link.value) && !isGallery(target)) {
    galleryPlace.value = { find: link.value.find, scroll: scrollY };
    if (changeTimes.length < HISTORY.burst) changeHistory('replace', galleryPlace.value, location.href);
  }
  scroll = scrollTop;
  linkFault.value = undefined;
  link.value = withIdentity(target);
  writeAddress(step);
}

/** Goes to the present link with some fields changed. Other moves are no longer those of the record. */
export function amend(changes: Link, step: HistoryStep = 'push'): void {
  const isOtherLine = 'moves' in changes || 'position' in changes;
  go({ ...link.value, ...(isOtherLine && { record: undefined, number: undefined }), ...changes }, step);
}

/** Short, since it may stand in a link. */
export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
