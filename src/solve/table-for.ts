// Which table answers a question about a position: that of the whole game, or those of an ending.
import type { Game } from '../core/game.ts';
import type { Table } from '../core/table.ts';
import { againstClock } from './limited-table.ts';
import { openTable, type SolveOptions } from './solve.ts';
import { SolvingTable } from './solving-table.ts';

/** An ending is solved unasked if it is expected to take no longer than this. */
const ENDING_SECONDS = 300;

/** Makes a function that gives the table of a position's ending, if that is the one to take. */
async function endingChooser<P>(
  game: Game<P>,
  options: SolveOptions,
): Promise<(position: P) => Promise<Table<P> | undefined>> {
  const [{ endingsOf }, { compiledSpace }, { SMALL_BYTES }] = await Promise.all([
    import('../engines/material/endings.ts'),
    import('../engines/compiled/engine.ts'),
    import('../engines/compiled/discover.ts'),
  ]);
  const endings = endingsOf(game);
  let held: SolvingTable<P> | undefined;
  let whole: Promise<unknown> | undefined;
  return async (position) => {
    if (!endings?.hasFewPieces(position)) return undefined;
    const base = game.quietLimit?.base ?? (game as Game);
    if (await (whole ??= compiledSpace(base, { ...options, onWarning: undefined }, SMALL_BYTES)))
      return undefined;
    held ??= new SolvingTable(game, endings.open(), options);
    const tier = held.space.tierOf(position);
    const isCovered = tier ? await held.isAtHand(tier, ENDING_SECONDS) : held.space.evident?.(position);
    return isCovered ? againstClock(held) : undefined;
  };
}

/**
 * Makes a function that gives a table which covers a position. The whole game's is taken if it is stored or small, and
 * otherwise only for a position that is in no ending.
 */
export function tableChooser<P>(
  game: Game<P>,
  options: SolveOptions = {},
): (position: P) => Promise<Table<P>> {
  const base = game.quietLimit?.base ?? game;
  const hasEndings = !base.space && base.endings !== undefined;
  let whole: Promise<Table<P>> | undefined;
  let endingFor: ReturnType<typeof endingChooser<P>> | undefined;
  return async (position) => {
    const mayBeEnding = hasEndings && position !== game.start;
    const ending = mayBeEnding
      ? await (
          await (endingFor ??= endingChooser(game, options))
        )(position)
      : undefined;
    return ending ?? (whole ??= openTable(game, options));
  };
}
