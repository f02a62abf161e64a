// How large a graph will be, and whether it fits.
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { formatBytes, formatCount } from '../../text/words.ts';
import { valuedMoves } from '../../analysis/players.ts';
import { Random } from '../../analysis/random.ts';
import { select, type Selection } from '../../analysis/selection.ts';
import { winnerOf } from './positions.ts';

/** The size of a graph, or the bytes that a piece of work takes for each of its nodes and arcs. */
export interface Size {
  readonly nodes: number;
  readonly arcs: number;
}

export const DEFAULT_MEMORY = 2 ** 32;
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
  if (bytes <= maxMemory && arcs < MAX_ARCS) return;
  const limit =
    bytes > maxMemory
      ? `That takes ${formatBytes(bytes)} of memory, and the limit is ${formatBytes(maxMemory)}`
      : `The limit is ${formatCount(MAX_ARCS)} moves`;
  throw new InputError(
    'too-large',
    `the move graph of ${title} is too large, with about ${roughly(nodes)} classes and ${roughly(arcs)} moves. ` +
      `${limit}. Select fewer positions, or a smaller variant.`,
  );
}
