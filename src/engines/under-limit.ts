// Lets an engine solve the tiers of a game under a quiet limit. It is shown the game without the limit.
//
// Where the clock is reset only by leaving a tier, the distance to a reset is an ordinary distance to the end, once the
// values beyond the resets have lost their own. So any engine can find it, from dependencies with other palettes.
import { afterReset, heldValue, type LimitedSpace, type LimitedTier } from '../core/quiet-limit.ts';
import type { Tier, TierValues } from '../core/space.ts';
import type { Value } from '../core/value.ts';
import type { Engine, Solver, Task } from './engine.ts';

type WithPalette = Pick<TierValues, 'palette'>;

const baseOf = <P>(tier: Tier<P>): Tier => (tier as LimitedTier<P>).base;

function mapped<Values extends WithPalette>(values: Values, change: (value: Value) => Value): Values {
  return { ...values, palette: values.palette.map((value) => value && change(value)) };
}

function baseTask<P>(task: Task<P>, { countsQuietPlies }: Engine): Task<unknown> {
  const { plies, base } = task.game.quietLimit!;
  const tier = baseOf(task.tier);
  const limited = new Map(task.tier.dependencies().map((one) => [baseOf(one), one]));
  const seen = <Values extends WithPalette>(dependency: Tier, values: Values): Values =>
    !countsQuietPlies && tier.resetsInto!(dependency)
      ? mapped(values, (value) => afterReset(value, plies))
      : values;
  return {
    game: base,
    space: (task.space as LimitedSpace<P>).base,
    tier,
    quietLimit: countsQuietPlies && plies,
    spareBytes: task.spareBytes,
    tick: task.tick,
    valuesOf: (dependency) => seen(dependency, task.valuesOf(limited.get(dependency)!)),
    readerOf: async (dependency) => seen(dependency, await task.readerOf(limited.get(dependency)!)),
  };
}

function held<P, Values extends WithPalette>(
  { game }: Task<P>,
  values: Values | undefined,
): Values | undefined {
  // There are no Grundy values under a limit.
  return (
    values &&
    mapped(values, ({ value, plies, plan }) =>
      heldValue({ value, plies, ...(plan && { plan }) }, game.quietLimit!.plies),
    )
  );
}

function solverUnderLimit(engine: Engine, solver: Solver): Solver {
  return {
    solve: async (task) => held(task, await solver.solve(baseTask(task, engine))),
    async shard(task, scratch, shardSize) {
      const sharded = await solver.shard?.(baseTask(task, engine), scratch, shardSize);
      return (
        sharded && {
          shards: sharded.shards,
          isOver: (history) => sharded.isOver(history),
          work: (shard, history) => sharded.work(shard, history),
          result: async (history) => held(task, await sharded.result(history)),
        }
      );
    },
    close: () => solver.close(),
  };
}

/** Plans tell engines apart by identity. */
const known = new WeakMap<Engine, Engine>();

export function underLimit(engine: Engine): Engine {
  if (!known.has(engine))
    known.set(engine, {
      name: engine.name,
      streams: engine.streams,
      estimate({ quietLimit }, tier, shardSize) {
        const { base, plies } = quietLimit!;
        if (engine.countsQuietPlies) return engine.estimate(base, baseOf(tier), shardSize, plies);
        return baseOf(tier).resetsInto && engine.estimate(base, baseOf(tier), shardSize);
      },
      open: async (threads) => solverUnderLimit(engine, await engine.open(threads)),
    });
  return known.get(engine)!;
}
