// What can be done with a game of one's own. A game's name is the `name` in its rules, which the reader finds and changes.
import { splitGameName } from '../../core/definition.ts';
import { RetrosolveError } from '../../core/errors.ts';
import { MAX_RULES_BYTES } from '../../program/limits.ts';
import { OWN_NAME, type Link } from '../link.ts';
import { go } from '../navigation.ts';
import { download, fileStem } from '../parts/figure.tsx';
import { readText } from '../parts/files.tsx';
import { reader, type Answer, type Question, type Subject } from '../workers.ts';
import type { KeptGame, OwnGame } from './format.ts';
import { keep, kept, keptWith } from './kept-games.ts';

async function asked<Name extends Question>(name: Name, subject: Subject<Name>): Promise<Answer<Name>> {
  reader.interrupt();
  const { data, fault } = await reader.ask(name, subject);
  if (!fault) return data!;
  throw new RetrosolveError(
    fault.code,
    fault.place ? `${fault.place.file}: ${fault.message}` : fault.message,
  );
}

export function inDesigner({ id, game, rules }: KeptGame): Link {
  return { game, rules, id, view: 'design' };
}

/** The title, or the first of "TITLE 2", "TITLE 3" and so on, that no kept game has. */
async function freeTitle(title: string): Promise<string> {
  const taken = await Promise.all(kept.value.map(({ rules }) => asked('titleOf', rules)));
  for (let number = 1; ; number++) {
    const next = number === 1 ? title : `${title} ${number}`;
    if (!taken.includes(next)) return next;
  }
}

/** Opens a new game in the designer. It begins as the game `from` of the catalogue, or else as an empty page. */
export async function createGame(title: string, from: string | undefined): Promise<void> {
  const text = from === undefined ? '' : await asked('starterFor', from);
  const rules = await asked('renamed', { rules: text, title: await freeTitle(title) });
  go(inDesigner(keep({ game: OWN_NAME, rules })));
  scrollTo(0, 0);
}

export async function renameGame({ id, game, rules }: KeptGame, title: string): Promise<void> {
  keep({ game, rules: await asked('renamed', { rules, title }) }, id);
}

export async function duplicateGame({ game, rules }: OwnGame): Promise<void> {
  const title = await freeTitle(`${await asked('titleOrUntitled', rules)} copy`);
  keep({ game, rules: await asked('renamed', { rules, title }) });
}

export async function importGame(file: File): Promise<KeptGame> {
  const text = await readText(file, MAX_RULES_BYTES);
  const rules = await asked('imported', { file: file.name, text });
  return keptWith(rules) ?? keep({ game: OWN_NAME, rules });
}

/** Downloads rules, under the name that they give the game. Returns what the visitor should know of the chosen options. */
export async function exportGame({ game, rules }: OwnGame): Promise<string | undefined> {
  // The rules must come out even when the reader cannot be had, as when the server is gone.
  const title = await asked('titleOf', rules).catch(() => undefined);
  const file = `${fileStem(title ?? '') ?? OWN_NAME}.yaml`;
  const asTheyAre = { text: rules, written: '', left: splitGameName(game).options };
  const { text, written, left } = await asked('withChosenOptions', { game, rules }).catch(() => asTheyAre);
  download(file, text, 'application/yaml');
  const notes = [
    written && `${file} has the chosen options as its defaults: ${written}.`,
    left && `The file does not hold ${left}. On the command line, name it as ${file}:${left}.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}
