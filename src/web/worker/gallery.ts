// The cards of the gallery.
import cards from 'virtual:cards';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Card } from './cards.ts';
import { entryOf } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';

function faultText(error: unknown): string {
  if (!(error instanceof InputError)) return `It cannot be opened: ${messageOf(error)}`;
  return `It has a mistake${error.place?.line ? ` in line ${error.place.line}` : ''}: ${error.reason}`;
}

/** The built-in games, after a bare card for the site's own. No game of a user's is run for this, so none can hold it up. */
export function catalogue(_: null, context: WorkerContext): Card[] {
  const { name: own } = context.site.source ?? context.site.faulty ?? {};
  return [
    ...(own === undefined ? [] : [{ name: own, title: own, group: 'site', summary: '' } as const]),
    ...cards.filter(({ name }) => name !== own),
  ];
}

/** The card of a user's game. Its time runs from the report of progress. */
export async function card(reference: Reference, context: WorkerContext): Promise<Omit<Card, 'group'>> {
  context.supervision.onProgress?.({ task: 'drawing a card', fraction: 0 });
  try {
    const { definition, game } = await context.variant(reference);
    return entryOf(definition, game);
  } catch (error) {
    return { name: reference.game, title: reference.game, summary: faultText(error) };
  }
}
