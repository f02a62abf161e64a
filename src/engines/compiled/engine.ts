import type { Game } from '../../core/game.ts';
import type { Space } from '../../core/space.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { Reachable } from '../../core/table.ts';
import { rulesetOf } from '../../rules/compilable.ts';
import type { PiecePosition, Ruleset } from '../../rules/pieces/ruleset.ts';
import type { Engine, Task } from '../engine.ts';
import { canCompile } from './code/program.ts';
import { CompiledRules } from './compiled-rules.ts';
import { BYTES_PER_POSITION, SMALL_BYTES, graphBytes, tooLarge } from './discovery.ts';
import { guessLeastPositions } from './sampling.ts';
import { ReachedSpace, type ReachedOptions } from './space.ts';

const SECONDS_PER_POSITION = { exploring: 4e-7, solving: 1e-7 };

/** Solves the tiers of a game with pieces, on the graph that exploring it left. */
export const compiledEngine: Engine = {
  name: 'compiled',
  estimate: (_, { size }) => ({ seconds: size * SECONDS_PER_POSITION.solving, bytes: size }),
  open() {
    const spaces = new Set<ReachedSpace>();
    return Promise.resolve({
      solve<P>(task: Task<P>) {
        const space = task.space as Space as ReachedSpace;
        spaces.add(space);
        return space.solve(task as Task<unknown> as Task<PiecePosition>);
      },
      close: () => spaces.forEach((space) => space.stopThreads()),
    });
  },
};

/** The rules of a game that this engine explores: one that has no index, and whose rules can be compiled. */
export function exploredRules<P>(game: Game<P>): Ruleset | undefined {
  const rules = game.space ? undefined : rulesetOf(game)?.rules;
  return rules && canCompile(rules) ? rules : undefined;
}

/** The space of a game whose rules can be compiled, and otherwise undefined. With `bytes`, as `ReachedSpace.open`. */
export async function compiledSpace<P>(
  game: Game<P>,
  options: ReachedOptions,
  bytes?: number,
): Promise<Space<P> | undefined> {
  const rules = exploredRules(game);
  if (!rules) return undefined;
  return (await ReachedSpace.open(game as Game as Game<PiecePosition>, rules, options, bytes)) as
    Space | undefined as Space<P> | undefined;
}

/** For a space that `compiledSpace` gave. */
export function reachableIn<P>(space: Space<P>, supervision: Supervision): Promise<Reachable<P>> {
  return (space as Space as ReachedSpace).reachable(supervision) as Promise<Reachable<never>> as Promise<
    Reachable<P>
  >;
}

/** What can be said of a game without exploring it at length. Each figure is likely to be too low. */
export interface Forecast {
  readonly positions: number;
  readonly bytes: number;
  readonly seconds: number;
  readonly obstacle: string | undefined;
}

/** The space if it is stored or small, and else a forecast. Undefined for a game whose rules cannot be compiled. */
export async function spaceOrForecast<P>(
  game: Game<P>,
  options: ReachedOptions,
): Promise<Space<P> | Forecast | undefined> {
  const rules = exploredRules(game);
  if (!rules) return undefined;
  const space = await compiledSpace(game, options, SMALL_BYTES);
  if (space) return space;
  const [compiled, most] = [new CompiledRules(rules, rules.colourSwap !== undefined), graphBytes(options)];
  const enough = (2 * most) / BYTES_PER_POSITION;
  const positions = Math.max(
    SMALL_BYTES / BYTES_PER_POSITION / 4,
    guessLeastPositions(compiled, compiled.keyOf(rules.start).slice(), enough),
  );
  return {
    positions,
    bytes: positions * BYTES_PER_POSITION,
    seconds: positions * (SECONDS_PER_POSITION.exploring + SECONDS_PER_POSITION.solving),
    obstacle: positions > enough ? tooLarge(game.title, positions, most).message : undefined,
  };
}
