// Who wins a position, who chooses in it, and which position stands for its class.
import { valuedMoves } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import {
  forEachSelected,
  select,
  selectedSections,
  type SelectedSection,
  type Selection,
} from '../../analysis/selection.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { MemoryBudget } from '../../core/memory.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { otherPlayer, type Player, type Value } from '../../core/value.ts';
import { withEvidentTiers } from './evident-tiers.ts';
import { formatBytes, formatCount } from '../../text/words.ts';

/** Only for a decided value. */
export function winnerChooses<P>(game: Game<P>, position: P, { value }: Value): boolean {
  return (value === 'win') !== (game.dictated?.(position) ?? false);
}

function winnerFor(side: Player | undefined, { value }: Value): Player | undefined {
  return side === undefined || value === 'win' ? side : otherPlayer(side);
}

/** Only for a decided value. Undefined where positions do not say whose turn it is. */
export function winnerOf<P>(game: Game<P>, position: P, value: Value): Player | undefined {
  return winnerFor(game.turn?.(position), value);
}

/** Maps all positions of a class to positions with one and the same index. */
export function canonicaliser<P>({ game, space }: LoadedTable<P>): (position: P) => P {
  if (space.bySymmetry || game.symmetries.length === 1) return (position) => position;
  return (position) => {
    let [canonical, leastName, leastIndex] = [position, '', Infinity];
    for (const symmetry of game.symmetries) {
      const image = symmetry.apply(position);
      const tier = space.tierOf(image);
      if (!tier) continue;
      const index = tier.indexOf(image);
      if (index < leastIndex || (index === leastIndex && tier.name < leastName))
        [canonical, leastName, leastIndex] = [image, tier.name, index];
    }
    return canonical;
  };
}

/** The tiers of a selection and all into which they lead. */
export async function loadSelection<P>(table: Table<P>, { phase }: Selection): Promise<LoadedTable<P>> {
  return withEvidentTiers(
    await table.load([...new Set(selectedSections(table, { phase }).map(({ tier }) => tier))]),
  );
}

/** Visits the decided positions of a selection, whose `side` is here the winner, whoever is to move. */
export async function forEachDecided<P>(
  table: Table<P>,
  selection: Selection & Supervision,
  visit: (index: number, weight: number, part: SelectedSection<P>, winner: Player | undefined) => void,
): Promise<void> {
  const { side, reachable, phase, classes } = selection;
  // Called only for its error, if a side is asked for in a game that has none.
  selectedSections(table, selection);
  function visitIfDecided(index: number, weight: number, part: SelectedSection<P>): void {
    const value = part.values.palette[part.values.symbols[index]]!;
    if (value.plies === null) return;
    const winner = winnerFor(part.section.side, value);
    if (side === undefined || side === winner) visit(index, weight, part, winner);
  }
  await forEachSelected(table, { reachable, phase, classes }, visitIfDecided, selection);
}

export function noWinError<P>(game: Game<P>, { side, reachable, phase }: Selection): InputError {
  const positions = `${reachable ? 'reachable ' : ''}position${phase ? ` in the ${phase} phase` : ''}`;
  const winner = side === undefined ? 'a player' : game.players[side];
  return new InputError(
    'not-applicable',
    `${game.title} has no ${positions} where ${winner} is to move and wins, so there is no progress to measure.`,
  );
}

// How large a graph will be, and whether it fits.

/** The size of a graph, or the bytes that a piece of work takes for each of its nodes and arcs. */
export interface Size {
  readonly nodes: number;
  readonly arcs: number;
}

const MAX_ARCS = 2 ** 31;
const SAMPLES_PER_SECTION = 300;

/** From a sample of the selection, reachable or not. What follows from it in other tiers is left out. */
export async function estimateSize<P>(
  source: Table<P>,
  table: LoadedTable<P>,
  { side, phase }: Selection,
): Promise<Size> {
  const random = new Random(1);
  const counted = new Set<string>();
  let [nodes, arcs] = [0, 0];
  for await (const { section, weightAt } of select(source, { phase, classes: true })) {
    const { tier, begin, end } = section;
    // Where both colours share a range, they share its nodes.
    const range = `${tier.name} ${begin} ${side === undefined ? '' : section.side}`;
    if (counted.has(range)) continue;
    counted.add(range);
    const stride = Math.ceil((end - begin) / SAMPLES_PER_SECTION);
    for (let from = begin; from < end; from += stride) {
      const index = from + random.below(stride);
      if (index >= end || weightAt(index) === 0) continue;
      const position = section.positionAt(index);
      const value = table.value(position);
      if (value.plies === null || (side !== undefined && side !== winnerOf(table.game, position, value)))
        continue;
      nodes += stride;
      arcs += stride * valuedMoves(table, position).filter((move) => move.value === value.value).length;
    }
  }
  return { nodes, arcs };
}

export function bytesOf(size: Size, footprint: Size): number {
  return size.nodes * footprint.nodes + size.arcs * footprint.arcs;
}

function roughly(count: number): string {
  return formatCount(Number(count.toPrecision(2)));
}

export function requireRoom<P>(
  { title }: Game<P>,
  { nodes, arcs }: Size,
  bytes: number,
  maxMemory: number,
): void {
  const budget = new MemoryBudget(maxMemory);
  if (budget.holds(bytes) && arcs < MAX_ARCS) return;
  const limit = !budget.holds(bytes)
    ? `That takes ${formatBytes(budget.needFor(bytes))} of memory, and the limit is ${formatBytes(maxMemory)}`
    : `The limit is ${formatCount(MAX_ARCS)} moves`;
  throw new InputError(
    'too-large',
    `the move graph of ${title} is too large, with about ${roughly(nodes)} classes and ${roughly(arcs)} moves. ` +
      `${limit}. Select fewer positions, or a smaller variant.`,
  );
}
