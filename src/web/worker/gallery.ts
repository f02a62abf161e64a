// The cards of the gallery, and the groups into which the structure of their rules sorts them.
import { variantOf } from '../../core/definition.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { builtInNames } from '../../games/catalogue.ts';
import type { Picture } from '../../pictures/svg.ts';
import { hasGoals } from '../../program/program.ts';
import { programOf } from '../../program/source.ts';
import { effectsFrom } from '../../program/walk.ts';
import { LEADING_GAMES } from '../examples.ts';
import { entryOf } from './catalogue.ts';
import type { Reference, WorkerContext } from './context.ts';

export type GalleryGroup = 'site' | 'patterns' | 'kinds' | 'captures' | 'placing' | 'blocking' | 'shared';

export interface Card {
  readonly name: string;
  readonly title: string;
  readonly group: GalleryGroup;
  /** A game that cannot be opened has no picture, and this says why. */
  readonly summary: string;
  readonly picture?: Picture;
}

interface Traits {
  readonly captures: boolean;
  readonly moves: boolean;
  readonly hasGoals: boolean;
}

/** Undefined for a game that is code. */
function traitsOf(game: Game): Traits | undefined {
  const program = programOf(game)?.program;
  if (!program) return undefined;
  const forms = effectsFrom(program.sides[0].turn).map(({ form }) => form);
  return {
    captures: forms.includes('take') || forms.includes('convert'),
    moves: forms.includes('move'),
    hasGoals: hasGoals(program),
  };
}

/** A game that is code shows only its pieces. With one kind each, it is taken for a game of blocking. */
export function groupOf(game: Game): GalleryGroup {
  if (game.impartial) return 'shared';
  if ((game.diagram?.pieces.filter(({ owner }) => owner === 0).length ?? 0) > 1) return 'kinds';
  const { captures = false, moves = true, hasGoals: hasAims = false } = traitsOf(game) ?? {};
  return captures ? 'captures' : !moves ? 'placing' : hasAims ? 'patterns' : 'blocking';
}

function faultText(error: unknown): string {
  if (!(error instanceof InputError)) return `It cannot be opened: ${messageOf(error)}`;
  return `It has a mistake${error.place?.line ? ` in line ${error.place.line}` : ''}: ${error.reason}`;
}

/** The built-in games, after a bare card for the site's own. No game of a user's is run for this, so none can hold it up. */
export async function catalogue(_: null, context: WorkerContext): Promise<Card[]> {
  const { name: own } = context.site.source ?? context.site.faulty ?? {};
  const names = [...new Set([...LEADING_GAMES, ...builtInNames()])].filter((name) => name !== own);
  const cards = names.map(async (name) => {
    const definition = await context.definitionOf({ kind: 'built-in', name });
    const game = variantOf(definition);
    return { ...entryOf(definition, game), group: groupOf(game) };
  });
  return [
    ...(own === undefined ? [] : [{ name: own, title: own, group: 'site', summary: '' } as const]),
    ...(await Promise.all(cards)),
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
