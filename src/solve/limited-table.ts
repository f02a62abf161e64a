// The table of a game under a quiet limit. Tiers hold the values at clock 0, and this adjusts them to each position's clock.
import type { QuietLimit } from '../core/game.ts';
import { valueAtClock, type Clocked, type LimitedSpace } from '../core/quiet-limit.ts';
import type { Section, TierValues } from '../core/space.ts';
import type { Table } from '../core/table.ts';
import { SolvingTable } from './solving-table.ts';

/** Wraps the table if its game has a quiet limit, and otherwise returns it as it is. */
export function againstClock<P>(held: Table<P>): Table<P> {
  const { game, space } = held;
  return game.quietLimit ? limitedTable(held, game.quietLimit, space as LimitedSpace<P>) : held;
}

function limitedTable<P>(held: Table<P>, limit: QuietLimit<P>, space: LimitedSpace<P>): Table<P> {
  const { game, maxMemory } = held;
  /** This table is asked only what is reachable and what is stuck. Neither depends on values, so it solves nothing. */
  const unlimited = new SolvingTable(limit.base, space.base, { maxMemory });
  const baseOf = (section: Section<P>): Section => space.base.sections()[space.sections().indexOf(section)];
  const atClock = <Values extends Pick<TierValues, 'palette'>>(values: Values): Values => ({
    ...values,
    palette: values.palette.map((value) => value && valueAtClock(value, limit.plies, limit.clock)),
  });
  return {
    game,
    space,
    maxMemory,
    value: async (position) => valueAtClock(await held.value(position), limit.plies, limit.clockOf(position)),
    tierValues: async (tier) => atClock(await held.tierValues(tier)),
    async reader(tier) {
      const reader = await held.reader?.(tier);
      return reader && atClock(reader);
    },
    async load(tiers) {
      const loaded = await held.load(tiers);
      return {
        game,
        space,
        value: (position) => valueAtClock(loaded.value(position), limit.plies, limit.clockOf(position)),
        tierValues: (tier) => atClock(loaded.tierValues(tier)),
      };
    },
    async reachable(supervision) {
      const reachable = await unlimited.reachable(supervision);
      if (!reachable) return undefined;
      const { includes, marksRepeats } = reachable;
      return {
        ...(reachable.prepare && { prepare: (section) => reachable.prepare!(baseOf(section)) }),
        classesOf: (section) => reachable.classesOf(baseOf(section)),
        marksRepeats,
        includes: includes && ((now) => includes((now as Clocked).position)),
      };
    },
    markStuck: (section) => unlimited.markStuck(baseOf(section)),
  };
}
