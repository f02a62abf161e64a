// Lets an engine solve the tiers of a game under a quiet limit, by showing it the game without the limit.
//
// Where only a move out of the tier resets the clock, treat each position after a reset as a finished game with the same
// outcome. The distance to zeroing is then an ordinary distance to the end. So any engine can find it, if the palettes of the
// dependencies are rewritten in that way.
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
    solve: async (task) => held(task, await solver.solve?.(baseTask(task, engine))),
    stream: async (task) => held(task, await solver.stream?.(baseTask(task, engine))),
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

/** The memory planner tells engines apart by identity, so each is wrapped only once. */
const known = new WeakMap<Engine, Engine>();

function wrap(engine: Engine): Engine {
  const applies = <P>(tier: Tier<P>): boolean =>
    engine.countsQuietPlies ?? baseOf(tier).resetsInto !== undefined;
  return {
    name: engine.name,
    estimate({ quietLimit }, tier) {
      const { base, plies } = quietLimit!;
      return applies(tier)
        ? engine.estimate?.(base, baseOf(tier), engine.countsQuietPlies && plies)
        : undefined;
    },
    estimateStreaming({ quietLimit }, tier, shardSize) {
      const { base, plies } = quietLimit!;
      return applies(tier)
        ? engine.estimateStreaming?.(base, baseOf(tier), shardSize, engine.countsQuietPlies && plies)
        : undefined;
    },
    open: async (threads) => solverUnderLimit(engine, await engine.open(threads)),
  };
}

export function underLimit(engine: Engine): Engine {
  if (!known.has(engine)) known.set(engine, wrap(engine));
  return known.get(engine)!;
}
