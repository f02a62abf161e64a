// The cards of the built-in games, and the groups into which the structure of their rules sorts them. The build works them
// out, so that the gallery loads no rules.
import { variantOf } from '../../core/definition.ts';
import type { Game } from '../../core/game.ts';
import { builtInNames, definitionFrom } from '../../games/catalogue.ts';
import type { Picture } from '../../pictures/svg.ts';
import { hasGoals } from '../../program/program.ts';
import { programOf } from '../../program/source.ts';
import { effectsFrom } from '../../program/walk.ts';
import { LEADING_GAMES } from '../examples.ts';
import { entryOf } from './catalogue.ts';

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

export function builtInCards(): Promise<Card[]> {
  const cards = [...new Set([...LEADING_GAMES, ...builtInNames()])].map(async (name) => {
    const definition = await definitionFrom({ kind: 'built-in', name });
    const game = variantOf(definition);
    return { ...entryOf(definition, game), group: groupOf(game) };
  });
  return Promise.all(cards);
}
