// Which positions play can reach from the start, as an engine finds them.
//
// The reachable set is closed only under the symmetries that fix the start. So the engine is given a *narrow* game,
// which has just those, and its classes are then gathered into the real game's.
import { symmetriesFixingStart, type Game } from '../core/game.ts';
import { MemoryBudget } from '../core/memory.ts';
import {
  allocateSymbols,
  tiersOf,
  type Section,
  type Space,
  type Symbols,
  type Reachable,
} from '../core/space.ts';
import { makeTick, type Supervision, type Tick } from '../core/supervision.ts';
import type { Engine } from '../engines/engine.ts';
import { engineForAll } from './choose.ts';

const INDEXES_PER_TICK = 2 ** 15;
/** Finding what is reachable takes up to this many times the memory of a solve. */
const WORKING_FACTOR = 1.5;

/** Gathers what is reached in each section of a narrow space into the classes of the game's own. */
async function gather<P>(
  game: Game<P>,
  narrow: Space<P>,
  reached: readonly Uint8Array[],
  tick: Tick,
): Promise<Reachable<P>> {
  const members = new Map<Section<P>, Symbols>();
  const sections = game.space!.sections();
  for (const [i, section] of sections.entries()) {
    const source = narrow.sections()[i];
    const marks = reached[i];
    const counts = allocateSymbols(game.symmetries.length + 1, section.end - section.begin);
    for (let at = 0; at < marks.length; at++) {
      if (at % INDEXES_PER_TICK === 0)
        await tick('sorting them into classes', (i + at / marks.length) / sections.length);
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
    const index = tier.indexOf(position);
    const turn = game.turn?.(position);
    return byTier
      .get(tier)!
      .some(
        ([{ side, begin, end }, marks]) =>
          side === turn && index >= begin && index < end && marks[index - begin] === 1,
      );
  }
  return { classesOf: (section) => members.get(section)!, includes };
}

/** The game with only the symmetries that fix its start. */
export function narrowGameOf<P>(game: Game<P>): Game<P> {
  const fixing = symmetriesFixingStart(game);
  return fixing.length < game.symmetries.length ? game.withSymmetries!(fixing) : game;
}

/** `engine` must have `reach`, and be able to solve every tier of `narrow`. */
export async function reachByEngine<P>(
  game: Game<P>,
  narrow: Game<P>,
  engine: Engine,
  supervision: Supervision = {},
): Promise<Reachable<P>> {
  const tick = makeTick(supervision);
  const reached = await engine.reach!(narrow, (fraction) => tick('finding reachable positions', fraction));
  if (narrow !== game) return gather(game, narrow.space!, reached, tick);
  const sections = game.space!.sections();
  return { classesOf: (section) => reached[sections.indexOf(section)], marksRepeats: true };
}

/** As `Table.reachable`. Finished positions count as reachable, and are not played on from. */
export async function reachableByEngine<P>(
  game: Game<P>,
  supervision: Supervision = {},
  maxMemory = Infinity,
): Promise<Reachable<P> | undefined> {
  if (!game.withSymmetries) return undefined;
  const narrow = narrowGameOf(game);
  const engine = await engineForAll(narrow, narrow.space!);
  if (!engine?.reach) return undefined;
  const working = tiersOf(narrow.space!).reduce(
    (most, tier) => Math.max(most, engine.estimate!(narrow, tier)!.bytes),
    0,
  );
  const marks = [...new Set([game, narrow])]
    .flatMap(({ space }) => tiersOf(space!))
    .reduce((sum, { size }) => sum + size, 0);
  new MemoryBudget(maxMemory).require(
    `finding the reachable positions of ${game.title}`,
    WORKING_FACTOR * working + marks,
  );
  return reachByEngine(game, narrow, engine, supervision);
}
