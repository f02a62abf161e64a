import {
  ALLOWS_CAPTURE,
  OTHER_DRAW,
  SPOILS,
  totalWeight,
  wonNodes,
  type Spoil,
  type WinGraph,
} from './graph.ts';

/** Numbers of moves are means over the won positions. */
export interface Freedom {
  readonly won: number;
  readonly legal: number;
  /** Moves that keep the win, those that finish it included. */
  readonly keeping: number;
  /** Moves that bring the end a ply nearer. */
  readonly fastest: number;
  /** In a game without a diagram a capture cannot be told, so `allowsCapture` and `otherDraw` are NaN. */
  readonly spoiling: Readonly<Record<Spoil, number>>;
  /** The sum of those two, which is always known. */
  readonly drawing: number;
  /** The share of won positions with just one fastest move. */
  readonly oneFastestShare: number;
  /** The share of won positions with just one move that keeps the win. */
  readonly oneKeepingShare: number;
}

/** How much choice a winner has. */
export function measureFreedom<P>(graph: WinGraph<P>): Freedom {
  const { arcs, plies, weights, spoils } = graph;
  const nodes = wonNodes(graph);
  const won = totalWeight(graph, nodes);
  let [keeping, fastest, oneKeeping, oneFastest] = [0, 0, 0, 0];
  for (const node of nodes) {
    const [begin, end, weight] = [arcs.starts[node], arcs.starts[node + 1], weights[node]];
    let nearer = 0;
    for (let arc = begin; arc < end; arc++) if (plies[arcs.targets[arc]] < plies[node]) nearer++;
    keeping += weight * (end - begin);
    fastest += weight * nearer;
    if (end - begin === 1) oneKeeping += weight;
    if (nearer === 1) oneFastest += weight;
  }
  const drawing = (spoils[ALLOWS_CAPTURE] + spoils[OTHER_DRAW]) / won;
  const isUnknown = (spoil: number): boolean =>
    !graph.table.game.diagram && drawing > 0 && (spoil === ALLOWS_CAPTURE || spoil === OTHER_DRAW);
  return {
    won,
    legal: spoils.reduce((sum, count) => sum + count, keeping) / won,
    keeping: keeping / won,
    fastest: fastest / won,
    spoiling: Object.fromEntries(
      SPOILS.map((name, i) => [name, isUnknown(i) ? NaN : spoils[i] / won]),
    ) as Freedom['spoiling'],
    drawing,
    oneFastestShare: oneFastest / won,
    oneKeepingShare: oneKeeping / won,
  };
}
