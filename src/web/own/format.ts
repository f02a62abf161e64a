// One of the visitor's own games, as a browser or `explore` keeps it:
//
//   {"format":2,"game":"my-game:size=4","rules":"name: Elbow\n…","changed":1798502400000,"history":[…],"deleted":0,"restored":0}
//
// Format 1 has only `game`, `rules` and `changed`. Times are in milliseconds since 1970.

const FORMAT = 2;
const MAX_VERSIONS = 50;
/** Of a whole history, whose latest version stays however long it is. */
const MAX_HISTORY_CHARACTERS = 100_000;
/** Typing changes fewer characters at once. */
const SUDDEN_CHARACTERS = 20;
const PAUSE_MILLISECONDS = 30_000;
/** Typing without a pause leaves a version so often. */
const INTERVAL_MILLISECONDS = 120_000;

/** An id is part of a file's name. */
export const GAME_ID = /^[a-z\d-]{1,40}$/;

export interface OwnGame {
  /** As in a link: a name with options. */
  readonly game: string;
  readonly rules: string;
}

export interface Version extends OwnGame {
  readonly changed: number;
}

export interface KeptGame extends Version {
  readonly id: string;
  /** The earlier versions, the latest first. */
  readonly history: readonly Version[];
  /** When it was last put in the bin, and when it was last taken out; otherwise 0. */
  readonly deleted: number;
  readonly restored: number;
}

/** An edit takes a game out of the bin too. */
export function isInBin({ deleted, restored, changed }: KeptGame): boolean {
  return deleted > Math.max(restored, changed);
}

function isVersion(data: Partial<Version> | null): boolean {
  return typeof data?.game === 'string' && typeof data.rules === 'string' && Number.isFinite(data.changed);
}

/** Undefined if the text is damaged or in a newer format. */
export function parseGame(id: string, text: string): KeptGame | undefined {
  try {
    const data = JSON.parse(text) as Version & Partial<KeptGame> & { format: unknown };
    const { format, game, rules, changed, history = [], deleted = 0, restored = 0 } = data;
    const isSound = [data, ...history].every(isVersion) && [deleted, restored].every(Number.isFinite);
    return (format === 1 || format === FORMAT) && isSound && GAME_ID.test(id)
      ? { id, game, rules, changed, history, deleted, restored }
      : undefined;
  } catch {
    return undefined;
  }
}

export function formatGame({ game, rules, changed, history, deleted, restored }: KeptGame): string {
  return JSON.stringify({ format: FORMAT, game, rules, changed, history, deleted, restored });
}

/** How many characters of one text are gone in the next, between the beginning and the end that they share. */
function charactersLost(before: string, after: string): number {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

function isWorthKeeping(older: KeptGame, newer: Version): boolean {
  return (
    older.rules !== newer.rules &&
    (charactersLost(older.rules, newer.rules) >= Math.min(SUDDEN_CHARACTERS, older.rules.length) ||
      newer.changed - older.changed >= PAUSE_MILLISECONDS ||
      older.changed - (older.history.at(0)?.changed ?? 0) >= INTERVAL_MILLISECONDS)
  );
}

/**
 * Two states of one game as one: an edit and what it edits, or the copies of two tabs. The later rules win. The earlier
 * go into the history, unless they are only a moment in the typing of the later.
 */
export function merged(one: KeptGame | undefined, other: KeptGame): KeptGame {
  if (!one) return other;
  const [older, newer] = one.changed > other.changed ? [other, one] : [one, other];
  const { game, rules, changed } = older;
  const versions = [
    ...(isWorthKeeping(older, newer) ? [{ game, rules, changed }] : []),
    ...older.history,
    ...newer.history,
  ];
  const history: Version[] = [];
  let room = MAX_HISTORY_CHARACTERS;
  for (const version of versions.sort((a, b) => b.changed - a.changed)) {
    if (history.some((later) => later.rules === version.rules)) continue;
    room -= version.rules.length;
    if (history.length === MAX_VERSIONS || (room < 0 && history.length > 0)) break;
    history.push(version);
  }
  return {
    ...newer,
    history,
    deleted: Math.max(one.deleted, other.deleted),
    restored: Math.max(one.restored, other.restored),
  };
}
