// What the planner asks of the rules, in choosing between exploring a game and numbering all its arrangements.
import { CompiledRules } from '../../compile/compiled-rules.ts';
import type { Game } from '../../core/game.ts';
import type { Space } from '../../core/space.ts';
import { changesOf } from '../../program/facts/material.ts';
import { EMPTY, hasGoals, hasNormalPlay, type Position } from '../../program/program.ts';
import { materialOf, sumOf } from '../../spaces/material/material.ts';
import { exploredRules } from '../compiled/engine.ts';
import { guessLeastPositions } from '../compiled/sampling.ts';

/** A game with fewer indexes is explored, which is quick and tells what play reaches. */
export const LEAST_SIZE = 100_000_000;
/** Random games must show at least one position for so many indexes. They always show far fewer than there are. */
const INDEXES_PER_SAMPLED = 2000;

/**
 * A quick test, which spares nearly every game the search for its materials. No piece may be made, and none but a single
 * one lost for good.
 */
export function mayBeLarge<P>(game: Game<P>): boolean {
  const program = exploredRules(game)?.program;
  if (!program) return false;
  const { marks, counters, inPlay, start } = program;
  const { onBoard, hands } = materialOf(program, start);
  return (
    (inPlay.length + 1) ** sumOf([...onBoard, ...hands]) >= LEAST_SIZE &&
    marks.length + counters.length === 0 &&
    hasGoals(program) &&
    !hasNormalPlay(program) &&
    changesOf(program).every(({ from, to }) => from !== EMPTY && (to !== EMPTY || onBoard[from] === 1))
  );
}

/** Undefined if the game is too large to index. */
export async function wholeSpace<P>(game: Game<P>): Promise<Space<P> | undefined> {
  if (!exploredRules(game)) return undefined;
  const { wholeSpaceOf } = await import('../../spaces/material/whole-space.ts');
  return wholeSpaceOf(game as Game as Game<Position>, LEAST_SIZE) as Space | undefined as
    Space<P> | undefined;
}

/** Whether random games suggest that play reaches a good share of so many indexes. */
export function spreadsWidely<P>(game: Game<P>, size: number): boolean {
  const rules = new CompiledRules(exploredRules(game)!);
  const enough = size / INDEXES_PER_SAMPLED;
  return guessLeastPositions(rules, rules.keyOf(rules.program.start).slice(), enough) > enough;
}
