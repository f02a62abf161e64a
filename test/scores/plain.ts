// A plain solver that carries the score in the position, and knows nothing of tiers, gains or cycles.

/** Every position that play reaches, with its moves, or undefined if there are more than `most`. */
export function graphOf(game, most: number) {
  const nodes = new Map([[game.key(game.start), { position: game.start }]]);
  for (const node of nodes.values()) {
    node.moves = game.moves(node.position).map((position) => {
      if (!nodes.has(game.key(position))) nodes.set(game.key(position), { position });
      return nodes.get(game.key(position));
    });
    if (nodes.size > most) return undefined;
    const [first, second] = game.score.banked(node.position);
    node.sign = game.turn(node.position) === 0 ? 1 : -1;
    node.lead = node.moves.length === 0 ? node.sign * game.ending(node.position).margin : first - second;
  }
  return [...nodes.values()];
}

/** The positions from which the first player can have a lead of at least `least` again and again, or at the end. */
function securing(nodes, least: number) {
  const forces = (node, set) =>
    node.moves.length === 0
      ? set.has(node)
      : node.moves[node.sign > 0 ? 'some' : 'every']((next) => set.has(next));
  for (let outer = new Set(nodes); ;) {
    const inner = new Set(nodes.filter((node) => node.lead >= least && forces(node, outer)));
    for (let size = -1; size < inner.size;) {
      size = inner.size;
      for (const node of nodes.toReversed()) if (forces(node, inner)) inner.add(node);
    }
    if (inner.size === outer.size) return inner;
    outer = inner;
  }
}

/** Gives each node its `margin`, for the player to move. */
export function solvePlainly(nodes) {
  for (const least of [...new Set(nodes.map(({ lead }) => lead))].sort((a, b) => a - b))
    for (const node of securing(nodes, least)) node.margin = node.sign * least + 0;
}

export function hasCycle(nodes) {
  const ended = new Set();
  for (let size = -1; size < ended.size;) {
    size = ended.size;
    for (const node of nodes.toReversed()) if (node.moves.every((next) => ended.has(next))) ended.add(node);
  }
  return ended.size < nodes.length;
}
