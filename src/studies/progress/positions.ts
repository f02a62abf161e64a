// Who wins a position, who chooses in it, and which position stands for its class.
import {
  forEachSelected,
  selectedSections,
  type SelectedSection,
  type Selection,
} from '../../analysis/selection.ts';
import { InputError } from '../../core/errors.ts';
import type { Game, Key } from '../../core/game.ts';
import type { Supervision } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import { otherPlayer, type Player, type Value } from '../../core/value.ts';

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
export function leaderFinder<P>({ game, space }: LoadedTable<P>): (position: P) => P {
  if (space.bySymmetry || game.symmetries.length === 1) return (position) => position;
  return (position) => {
    let [leader, leastName, leastIndex] = [position, '', Infinity];
    for (const symmetry of game.symmetries) {
      const image = symmetry.apply(position);
      const tier = space.tierOf(image);
      if (!tier) continue;
      const index = tier.indexOf(image);
      if (index < leastIndex || (index === leastIndex && tier.name < leastName))
        [leader, leastName, leastIndex] = [image, tier.name, index];
    }
    return leader;
  };
}

/** The tiers of a selection and all into which they lead. */
export function loadSelection<P>(table: Table<P>, { phase }: Selection): Promise<LoadedTable<P>> {
  return table.load([...new Set(selectedSections(table, { phase }).map(({ tier }) => tier))]);
}

/** Visits the decided positions of a selection, whose `side` is here the winner, whoever is to move. */
export async function forEachDecided<P>(
  table: Table<P>,
  selection: Selection & Supervision,
  visit: (index: number, weight: number, part: SelectedSection<P>, winner: Player | undefined) => void,
): Promise<void> {
  const { side, reachable, phase, classes } = selection;
  // This refuses a side in a game that has none.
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

/** The shortest way from a position back to itself, with that position at both ends. There must be one. */
export function loopThrough<P>(game: Game<P>, start: P, nextOf: (position: P) => P[]): P[] {
  const queue = [{ position: start, parent: -1 }];
  const seen = new Set<Key>();
  for (let head = 0; ; head++) {
    for (const position of nextOf(queue[head].position)) {
      const key = game.key(position);
      if (seen.has(key)) continue;
      seen.add(key);
      queue.push({ position, parent: head });
      if (key !== game.key(start)) continue;
      const loop: P[] = [];
      for (let at = queue.length - 1; at >= 0; at = queue[at].parent) loop.push(queue[at].position);
      return loop.reverse();
    }
  }
}
