// Which positions play can reach from the start: asked of an engine where one can say, and otherwise walked.
//
// The reachable set is closed only under the symmetries that fix the start. So the engine is given a *narrow* game,
// which has just those, and its classes are then gathered into the real game's.
import type { Game } from '../core/game.ts';
import { makeCheckpoint, type Checkpoint, type Supervision } from '../core/progress.ts';
import { allocateSymbols, type Section, type Space, type Symbols } from '../core/space.ts';
import { engineForAll } from '../engines/choose.ts';
import type { Engine } from '../engines/engine.ts';
import { rulesOf, withSymmetries } from '../rules/game.ts';
import { TASK, symmetriesFixingStart, walkReachable, type Reachable } from './reachable-walk.ts';

export type { Reachable };

const INDEXES_PER_CHECKPOINT = 2 ** 15;

/** Gathers what is reached in each section of a narrow space into the classes of the game's own. */
async function gather<P>(
  game: Game<P>,
  narrow: Space<P>,
  reached: readonly Uint8Array[],
  checkpoint: Checkpoint,
): Promise<Reachable<P>> {
  const members = new Map<Section<P>, Symbols>();
  const sections = game.space!.sections();
  for (const [i, section] of sections.entries()) {
    const [source, marks] = [narrow.sections()[i], reached[i]];
    const counts = allocateSymbols(game.symmetries.length + 1, section.end - section.begin);
    for (let at = 0; at < marks.length; at++) {
      if (at % INDEXES_PER_CHECKPOINT === 0)
        await checkpoint('sorting them into classes', (i + at / marks.length) / sections.length);
      const size = marks[at] && source.classSize(source.begin + at);
      if (size > 0)
        counts[section.tier.indexOf(source.positionAt(source.begin + at)) - section.begin] += size;
    }
    members.set(section, counts);
  }
  const byTier = new Map(narrow.sections().map(({ tier }) => [tier, [] as [Section<P>, Uint8Array][]]));
  narrow.sections().forEach((section, i) => byTier.get(section.tier)!.push([section, reached[i]]));
  function includes(position: P): boolean {
    const tier = narrow.tierOf(position)!;
    const [index, turn] = [tier.indexOf(position), game.turn?.(position)];
    return byTier
      .get(tier)!
      .some(
        ([{ side, begin, end }, marks]) =>
          side === turn && index >= begin && index < end && marks[index - begin] === 1,
      );
  }
  return { classesOf: (section) => members.get(section)!, includes };
}

/** The game with only the symmetries that fix its start. Only a rules file can be narrowed. */
export function narrowed<P>(game: Game<P>): Game<P> {
  const fixing = symmetriesFixingStart(game);
  return fixing.length < game.symmetries.length ? withSymmetries(game, fixing) : game;
}

/** `engine` must have `reach`, and be able to solve every tier of `narrow`. */
export async function reachByEngine<P>(
  game: Game<P>,
  narrow: Game<P>,
  engine: Engine,
  supervision: Supervision = {},
): Promise<Reachable<P>> {
  const checkpoint = makeCheckpoint(supervision);
  const reached = await engine.reach!(narrow, (fraction) => checkpoint(TASK, fraction));
  if (narrow !== game) return gather(game, narrow.space!, reached, checkpoint);
  const sections = game.space!.sections();
  return { classesOf: (section) => reached[sections.indexOf(section)], marksRepeats: true };
}

/** Finished positions count as reachable, and are not played on from. */
export async function findReachable<P>(
  game: Game<P>,
  space: Space<P>,
  supervision: Supervision = {},
): Promise<Reachable<P>> {
  if (rulesOf(game)) {
    const narrow = narrowed(game);
    const engine = await engineForAll(narrow, narrow.space!);
    if (engine?.reach) return reachByEngine(game, narrow, engine, supervision);
  }
  return walkReachable(game, space, supervision);
}
