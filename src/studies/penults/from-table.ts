import type { Game } from '../../core/game.ts';
import { openTable, type SolveOptions } from '../../solve/solve.ts';
import type { Table } from '../../core/table.ts';
import { makeTick } from '../../core/supervision.ts';
import { select, type SelectedSection } from '../../analysis/selection.ts';
import { isPartizan, isPenultForOtherSide, mateIn } from '../../analysis/kinds.ts';
import { tokensOn } from './placement.ts';
import type { PenultSource } from './source.ts';

const INDEXES_PER_TICK = 2 ** 16;

/** The penults of one size: the indexes that hold them, and how many come before each. */
interface Group<P> {
  readonly parts: SelectedSection<P>[];
  readonly indexes: number[];
  readonly ranks: number[];
  total: number;
  classes: number;
}

async function forEachPenult<P>(
  table: Table<P>,
  classes: boolean,
  options: SolveOptions,
  visit: (part: SelectedSection<P>, index: number, weight: number) => void,
): Promise<void> {
  const tick = makeTick(options);
  for await (const part of select(table, { classes }, options)) {
    const { section, values } = part;
    const isWanted = values.palette.map((value) => value !== undefined && mateIn(value) === 1);
    for (let index = section.begin; index < section.end; index++) {
      if (index % INDEXES_PER_TICK === 0) await tick(`reading ${section.tier.name}`, index / section.end);
      const weight = isWanted[values.symbols[index]] ? part.weightAt(index) : 0;
      if (weight > 0) visit(part, index, weight);
    }
  }
}

function penultIn<P>({ parts, indexes, ranks }: Group<P>, rank: number): P {
  let [low, high] = [0, ranks.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (ranks[middle] <= rank) low = middle;
    else high = middle;
  }
  return parts[low].positionsAt(indexes[low])[rank - ranks[low]];
}

export async function penultsFromTable<P>(game: Game<P>, options: SolveOptions): Promise<PenultSource<P>> {
  const table = await openTable(game, options);
  await table.load();
  const groups: Group<P>[] = [];
  const groupOf = (position: P): Group<P> =>
    (groups[tokensOn(game, position) ?? 0] ??= { parts: [], indexes: [], ranks: [], total: 0, classes: 0 });
  const partizan = isPartizan(game) ? { left: 0n, right: 0n, both: 0n } : undefined;
  await forEachPenult(table, false, options, (part, index, weight) => {
    const position = part.section.positionAt(index);
    const group = groupOf(position);
    group.parts.push(part);
    group.indexes.push(index);
    group.ranks.push(group.total);
    group.total += weight;
    if (!partizan) return;
    const favoured = game.turn!(position) === 0 ? 'right' : 'left';
    partizan[favoured] += BigInt(weight);
    if (favoured === 'left' && isPenultForOtherSide(game, position)) partizan.both += BigInt(weight);
  });
  await forEachPenult(
    table,
    true,
    options,
    ({ section }, index) => groupOf(section.positionAt(index)).classes++,
  );
  return {
    sizes: groups.flatMap(({ total, classes }, tokens) => [
      { tokens, total: BigInt(total), classes: BigInt(classes) },
    ]),
    partizan,
    penultAt: (tokens, rank) => penultIn(groups[tokens], Number(rank)),
  };
}
