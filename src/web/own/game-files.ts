// The files in which `explore` keeps the visitor's games. A static site has none.
import { RetrosolveError } from '../../core/errors.ts';
import { fetchSite, GAME_FOLDER } from '../site.ts';
import { formatGame, type KeptGame } from './format.ts';

export interface GameFiles {
  /** The directory, for the visitor to know. */
  readonly folder: string;
  /** The text of each file, by id. */
  readonly games: Record<string, string>;
}

async function request(path: string, init?: RequestInit): Promise<string> {
  const response = await fetch(GAME_FOLDER + path, init).catch(() => {
    throw new RetrosolveError('unreachable', 'the server does not answer.');
  });
  if (response.ok) return response.text();
  throw new RetrosolveError('not-saved', await response.text());
}

let keepsGames: boolean | undefined;

/** False too until the site has said. */
export function hasFiles(): boolean {
  return keepsGames === true;
}

/** Undefined where the site keeps no games. */
export async function readFiles(): Promise<GameFiles | undefined> {
  keepsGames ??= (await fetchSite(document.baseURI)).keepsGames ?? false;
  return keepsGames ? (JSON.parse(await request('')) as GameFiles) : undefined;
}

/** The server merges the game with its file, and returns what that then holds. */
export function writeFile(game: KeptGame): Promise<string> {
  return request(`/${game.id}`, { method: 'PUT', body: formatGame(game) });
}

export async function removeFile(id: string): Promise<void> {
  await request(`/${id}`, { method: 'DELETE' });
}
