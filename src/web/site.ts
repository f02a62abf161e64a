import type { GameSource } from '../core/definition.ts';
import { RetrosolveError } from '../core/errors.ts';
import type { Origin } from '../games/module/guard.ts';

export const SITE_FILE = 'site.json';
export const TABLE_FOLDER = 'tables';
export const GAME_FOLDER = 'games';

/** What the server, or the export, adds to the page. Code comes from here alone, never from a link. */
export interface Site {
  /** Marks a folder as an export, which a later one may write over. */
  readonly generator: 'retrosolve';
  /** A game from outside the catalogue. The path of a module is an address within the site. */
  readonly source?: GameSource;
  /** For a module, what gives its tiers the fingerprints that they have on the command line. */
  readonly seal?: Pick<Origin, 'identity' | 'isSealed'>;
  /** In place of `source`, where the game's file cannot be read just now. */
  readonly faulty?: { readonly name: string; readonly reason: string; readonly line?: number };
  /** The files in the table folder. */
  readonly tables: readonly string[];
  /** Whether the server keeps the visitor's games. */
  readonly keepsGames?: true;
}

/** `page` is the address of the page. */
export async function fetchSite(page: string): Promise<Site> {
  const response = await fetch(new URL(SITE_FILE, page), { cache: 'no-store' });
  if (!response.ok) throw new RetrosolveError('no-site', await response.text());
  return (await response.json()) as Site;
}
