// What can be done with a game of one's own. A game's name is the `name` in its rules, which the reader finds and changes.
import { RetrosolveError } from '../core/errors.ts';
import { MAX_RULES_BYTES } from '../program/limits.ts';
import { keep, kept, OWN_NAME, type OwnGame } from './kept-games.ts';
import { go } from './navigation.ts';
import { download, fileStem } from './parts/figure.tsx';
import { readText } from './parts/files.tsx';
import { reader, type Answer, type Question, type Subject } from './workers.ts';

export const NOT_KEPT = 'This browser has no room to keep the game, or allows no storage.';

async function asked<Name extends Question>(name: Name, subject: Subject<Name>): Promise<Answer<Name>> {
  const { data, fault } = await reader.ask(name, subject);
  if (!fault) return data!;
  throw new RetrosolveError(
    fault.code,
    fault.place ? `${fault.place.file}: ${fault.message}` : fault.message,
  );
}

function store(game: OwnGame, earlier?: string): void {
  if (!keep(game, earlier)) throw new RetrosolveError('not-saved', NOT_KEPT);
}

/** The title, or the first of "TITLE 2", "TITLE 3" and so on, that no kept game has. */
async function freeTitle(title: string): Promise<string> {
  const taken = await Promise.all(kept.value.games.map(({ rules }) => asked('titleOf', rules)));
  for (let number = 1; ; number++) {
    const next = number === 1 ? title : `${title} ${number}`;
    if (!taken.includes(next)) return next;
  }
}

/** Opens a new game in the designer. It begins as the game `from` of the catalogue, or else as an empty page. */
export async function createGame(title: string, from: string | undefined): Promise<void> {
  const text = from === undefined ? '' : await asked('starterFor', from);
  const game = {
    game: OWN_NAME,
    rules: await asked('renamed', { rules: text, title: await freeTitle(title) }),
  };
  // If it cannot be kept, the designer says so.
  keep(game);
  go({ ...game, view: 'design' });
  scrollTo(0, 0);
}

export async function renameGame({ game, rules }: OwnGame, title: string): Promise<void> {
  store({ game, rules: await asked('renamed', { rules, title }) }, rules);
}

export async function duplicateGame({ game, rules }: OwnGame): Promise<void> {
  const title = await freeTitle(`${(await asked('titleOf', rules)) ?? 'Untitled'} copy`);
  store({ game, rules: await asked('renamed', { rules, title }) });
}

export async function importGame(file: File): Promise<OwnGame> {
  const text = await readText(file, MAX_RULES_BYTES);
  const game = { game: OWN_NAME, rules: await asked('imported', { file: file.name, text }) };
  store(game);
  return game;
}

/** Downloads rules, under the name that they give the game. */
export async function exportGame(rules: string): Promise<void> {
  const { data: title } = await reader.ask('titleOf', rules);
  download(`${fileStem(title ?? '') ?? OWN_NAME}.yaml`, rules, 'application/yaml');
}
