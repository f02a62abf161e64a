// What games of tokens and of pieces share in their notation.
import type { Game } from '../core/game.ts';
import type { SgfFormat } from '../core/record-formats.ts';
import { allActions, type Ruleset } from './ruleset.ts';

const POINTS_OR_PASSES = /[a-z]\d+|pass|p[as]|--/gi;

/**
 * Where every move is one point, players run moves together: columns or pits as in "3322", or coordinates as in "f5d6c3". A column
 * needs a single digit for that.
 */
export function moveSplitter(rules: Ruleset): Game['splitMoves'] {
  const { grid } = rules.layout;
  const actions = allActions(rules);
  const byDigits = (word: string): string[] | undefined =>
    grid!.width <= 9 && new RegExp(`^[1-${grid!.width}]+$`).test(word) ? word.split('') : undefined;
  if (rules.names.layout.naming === 'pits') return byDigits;
  if (!grid || !actions.every(({ way, placements, sequel }) => way === 'drop' && !placements && !sequel))
    return undefined;
  if (actions.length > 0 && actions.every(({ gravity }) => gravity)) return byDigits;
  return (word) => {
    const isList = /^[a-z]\d/i.test(word) && /^-*$/.test(word.replace(POINTS_OR_PASSES, ''));
    return isList && rules.armies[0].mills.length === 0 ? word.match(POINTS_OR_PASSES)! : undefined;
  };
}

export function sgfFormatOf({ file: { notation } }: Ruleset): SgfFormat | undefined {
  return notation?.sgf === undefined ? undefined : { name: 'sgf', gameType: notation.sgf };
}

/** Whether moves may have been stored by the numbers of cells, which are not the game's own names. */
export function hasOwnNames({ names: { layout, moves } }: Ruleset): boolean {
  return (layout.naming !== undefined && layout.naming !== 'pits') || moves !== 'plain';
}
