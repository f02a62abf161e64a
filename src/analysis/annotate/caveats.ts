import type { Game } from '../../core/game.ts';
import type { Annotation } from './annotation.ts';

/** What a reader should know about the value after a ply. */
export interface Caveat {
  readonly ply: number;
  readonly notes: readonly string[];
}

/** The game's caveats, each kind where it first applies. The caveat's keys tell its kind. */
export function caveatsIn<P>(game: Game<P>, { opening, moves }: Annotation<P>): Caveat[] {
  const firsts = new Map<string, Caveat>();
  const valued = [
    ...moves.slice(0, 1).map(({ from, before }) => ({ ply: opening.length, position: from, after: before })),
    ...moves,
  ];
  for (const { ply, position, after } of valued) {
    const { notes = [], keys } = game.caveats?.(position, after) ?? {};
    const kind = JSON.stringify(keys);
    if (notes.length > 0 && !firsts.has(kind)) firsts.set(kind, { ply, notes });
  }
  return [...firsts.values()];
}
