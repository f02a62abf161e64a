// The visitor's own games, in the browser's local storage. Each is one item, named PREFIX and an id:
//
//   {"format":1,"game":"my-game:size=4","rules":"name: Elbow\n…","changed":1798502400000}
//
// A link does not say which game it came from. The game that is being edited is the one whose rules are the editor's, so
// editing an old or a foreign link makes a new game, and never writes over later work.
import { signal } from '@preact/signals';
import { withStorage } from './storage.ts';

const PREFIX = 'retrosolve-game-';
const FORMAT = 1;

/** What a link calls a game that is all in its rules. */
export const OWN_NAME = 'my-game';

export interface OwnGame {
  /** As in a link: a name with options. */
  readonly game: string;
  readonly rules: string;
}

export interface KeptGame extends OwnGame {
  readonly id: string;
  /** In milliseconds since 1970. */
  readonly changed: number;
}

export interface KeptGames {
  /** The latest first. */
  readonly games: readonly KeptGame[];
  /** The items that are damaged or in a newer format. They are left as they are. */
  readonly unread: number;
}

function gameIn(storage: Storage, key: string): KeptGame | undefined {
  try {
    const { format, game, rules, changed } = JSON.parse(storage.getItem(key)!) as Record<string, unknown>;
    const isSound = typeof game === 'string' && typeof rules === 'string' && typeof changed === 'number';
    return format === FORMAT && isSound ? { id: key.slice(PREFIX.length), game, rules, changed } : undefined;
  } catch {
    return undefined;
  }
}

function readAll(): KeptGames {
  const items = withStorage((storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => gameIn(storage, key)),
  );
  const games = (items ?? []).filter((game) => game !== undefined).sort((a, b) => b.changed - a.changed);
  return { games, unread: (items?.length ?? 0) - games.length };
}

export const kept = signal(readAll());

// Another tab has changed them.
addEventListener('storage', () => (kept.value = readAll()));

export function keptWith(rules: string | undefined): KeptGame | undefined {
  return kept.value.games.find((game) => game.rules === rules);
}

/** Keeps a game, in place of the one whose rules were `earlier`. False if the browser would not store it. */
export function keep({ game, rules }: OwnGame, earlier?: string): boolean {
  const id =
    (keptWith(earlier) ?? keptWith(rules))?.id ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
  const item = JSON.stringify({ format: FORMAT, game, rules, changed: Date.now() });
  const isStored = withStorage((storage) => (storage.setItem(PREFIX + id, item), true));
  kept.value = readAll();
  return isStored ?? false;
}

export function forget({ id }: KeptGame): void {
  withStorage((storage) => storage.removeItem(PREFIX + id));
  kept.value = readAll();
}
