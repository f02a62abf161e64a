import type { GameSource } from '../core/definition.ts';
import type { Origin } from '../games/module/guard.ts';

export const SITE_FILE = 'site.json';
export const TABLE_FOLDER = 'tables';

/** What the server, or the export, adds to the page. Code comes from here alone, never from a link. */
export interface Site {
  /** Marks a folder as an export, which a later one may write over. */
  readonly generator: 'retrosolve';
  /** A game from outside the catalogue. The path of a module is an address within the site. */
  readonly source?: GameSource;
  /** For a module, what gives its tiers the fingerprints that they have on the command line. */
  readonly seal?: Pick<Origin, 'identity' | 'isSealed'>;
  /** The files in the table folder. */
  readonly tables: readonly string[];
}
