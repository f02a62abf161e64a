// The visitor's own games. Every change is written at once to the browser's local storage, as an item named PREFIX and
// the game's id. Under `explore` it then goes to a file, and the item is removed once the server has it.
import { computed, signal } from '@preact/signals';
import { messageOf, type RetrosolveError } from '../../core/errors.ts';
import { withStorage } from '../storage.ts';
import { formatGame, isInBin, merged, parseGame, type KeptGame, type OwnGame } from './format.ts';
import { hasFiles, readFiles, removeFile, writeFile, type GameFiles } from './game-files.ts';

const PREFIX = 'retrosolve-game-';
const RETRY_MILLISECONDS = 3000;

const games = signal<ReadonlyMap<string, KeptGame>>(new Map());
/** How many are damaged or in a newer format. They are left as they are. */
export const unread = signal(0);
/** False until the server has been asked for its files. */
export const isRead = signal(false);
/** Where the server keeps the games, if it does. */
export const folder = signal<string | undefined>(undefined);
/** Whether the browser has promised not to clear its storage unasked. */
export const isPersistent = signal(false);
/** The ids whose latest change the browser would not store. */
const refused = new Set<string>();
/** Why the latest change is not where it should be. */
export const keepingFault = signal<string | undefined>(undefined);

export const keptOrInBin = computed(() => [...games.value.values()].sort((a, b) => b.changed - a.changed));
export const kept = computed(() => keptOrInBin.value.filter((game) => !isInBin(game)));
export const bin = computed(() => keptOrInBin.value.filter(isInBin));

export function keptAs(id: string | undefined): KeptGame | undefined {
  return id === undefined ? undefined : games.value.get(id);
}

export function keptWith(rules: string | undefined): KeptGame | undefined {
  return kept.value.find((game) => game.rules === rules);
}

function readItems(): (KeptGame | undefined)[] {
  const items = withStorage((storage) => Object.entries<string>(storage)) ?? [];
  return items
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => parseGame(key.slice(PREFIX.length), text));
}

/** The browser's items, together with the server's files and what only this page holds. */
function gather(files: GameFiles['games'] = {}): void {
  const found = [
    ...Object.entries(files).map(([id, text]) => parseGame(id, text)),
    ...readItems(),
    ...[...refused].map(keptAs),
  ];
  const all = new Map<string, KeptGame>();
  for (const game of found) if (game) all.set(game.id, merged(all.get(game.id), game));
  // Another tab may have moved a later state from its item to its file, since the files were read.
  games.value = new Map([...all].map(([id, game]) => [id, merged(keptAs(id), game)]));
  unread.value = found.filter((game) => !game).length;
}

let lastExchange = Promise.resolve();
let isExchangeDue = false;

/** Gives the server what only the browser holds, and takes its files. */
async function exchange(): Promise<void> {
  const files = await readFiles();
  if (!files) return;
  folder.value = files.folder;
  const faults: unknown[] = [];
  const sent: KeptGame[] = [];
  for (const game of [...readItems(), ...[...refused].map(keptAs)]) {
    if (!game) continue;
    try {
      const text = files.games[game.id] ?? '';
      if (text !== formatGame(merged(parseGame(game.id, text), game)))
        files.games[game.id] = await writeFile(game);
      sent.push(game);
    } catch (error) {
      faults.push(error);
    }
  }
  // What has been typed meanwhile must stay. So does an item of format 1, for the release that wrote it.
  for (const game of sent) {
    const [key, text] = [PREFIX + game.id, formatGame(game)];
    if (formatGame(keptAs(game.id) ?? game) === text) refused.delete(game.id);
    withStorage((storage) => storage.getItem(key) === text && storage.removeItem(key));
  }
  gather(files.games);
  if (faults.length > 0) throw faults[0];
  keepingFault.value = undefined;
}

let retry: ReturnType<typeof setTimeout> | undefined;

function noteFault(error: unknown): void {
  const isWaiting = refused.size > 0 || readItems().length > 0;
  // A static site that does not answer is no danger to the games.
  if (!hasFiles() || (!isWaiting && (error as RetrosolveError).code === 'unreachable')) return;
  const state = !isWaiting
    ? 'Your games cannot be read'
    : refused.size > 0
      ? 'Not kept'
      : 'Kept only in this browser for now';
  keepingFault.value = `${state}: ${messageOf(error)}`;
  clearTimeout(retry);
  retry = setTimeout(() => void requestExchange(), RETRY_MILLISECONDS);
}

/** Exchanges take turns, and one serves all the changes that were made while it waited. */
function requestExchange(): Promise<void> {
  if (!isExchangeDue)
    lastExchange = lastExchange.then(() => ((isExchangeDue = false), exchange())).catch(noteFault);
  isExchangeDue = true;
  return lastExchange;
}

let hasAskedToPersist = false;

/** Unless it is asked not to, a browser clears a site's storage when it likes; Safari does after a week. */
function askToPersist(): void {
  if (hasAskedToPersist || folder.value !== undefined || games.value.size === 0) return;
  hasAskedToPersist = true;
  // A page that is served without TLS cannot ask.
  void (navigator.storage as StorageManager | undefined)?.persist().then(
    (isGranted) => (isPersistent.value = isGranted),
    () => {},
  );
}

function refresh(): void {
  if (folder.value === undefined) gather();
  void requestExchange();
}

gather();
void requestExchange().then(() => {
  isRead.value = true;
  askToPersist();
});
// Another tab, or the page of another port, may have changed them.
addEventListener('storage', refresh);
addEventListener('focus', refresh);

function store(game: KeptGame): KeptGame {
  const isStored = withStorage((storage) => (storage.setItem(PREFIX + game.id, formatGame(game)), true));
  games.value = new Map(games.value).set(game.id, game);
  if (isStored) refused.delete(game.id);
  else refused.add(game.id);
  void requestExchange();
  if (folder.value === undefined)
    keepingFault.value =
      refused.size > 0 ? 'This browser has no room to keep the game, or allows no storage.' : undefined;
  if (isRead.value) askToPersist();
  return game;
}

/** The present time, or just after all that has happened to a game, in case the clock has been set back. */
function nowFor(game: KeptGame | undefined): number {
  return Math.max(Date.now(), game ? 1 + Math.max(game.changed, game.deleted, game.restored) : 0);
}

/** Keeps a version of the game with this id, or else a new game. */
export function keep({ game, rules }: OwnGame, id?: string): KeptGame {
  const earlier = keptAs(id);
  const edit = { game, rules, changed: nowFor(earlier), history: [], deleted: 0, restored: 0 };
  return store(
    merged(earlier, { ...edit, id: earlier?.id ?? crypto.getRandomValues(new Uint32Array(2)).join('-') }),
  );
}

/** Goes back to an earlier version. The present one enters the history, however little they differ. */
export function revert(present: KeptGame, to: OwnGame): void {
  const { game, rules, changed, history } = present;
  store({ ...present, history: [{ game, rules, changed }, ...history] });
  keep(to, present.id);
}

export function putInBin(game: KeptGame): void {
  store({ ...game, deleted: nowFor(game) });
}

export function takeFromBin(game: KeptGame): void {
  store({ ...game, restored: nowFor(game) });
}

export async function deleteForGood(doomed: readonly KeptGame[]): Promise<void> {
  await lastExchange;
  for (const { id } of doomed) {
    if (folder.value !== undefined) await removeFile(id);
    withStorage((storage) => storage.removeItem(PREFIX + id));
    refused.delete(id);
    games.value = new Map([...games.value].filter(([other]) => other !== id));
  }
}
