import type { Game } from '../../core/game.ts';
import { colourSides } from '../../core/record-formats.ts';
import type { GameRecord } from '../record.ts';
import { gameTypeOf, komiOf, pointText, requireSgf, transposed } from './points.ts';
import { TAG_PROPERTIES } from './read.ts';
import { nodeWith, type SgfNode } from './tree.ts';

/** The points that a move visits, in order. */
function routeOf<P>(game: Game<P>, from: P, to: P): number[] {
  const turn = game.diagram!.turns?.(from).find(({ position }) => game.key(position) === game.key(to));
  const route = (turn?.steps ?? [game.diagram!.gesture(from, to)]).flatMap((step) => [step.from, step.to]);
  return route.filter((point) => point !== undefined).filter((point, i, all) => point !== all[i - 1]);
}

/** A node for each of some moves, each the child of the last. `sidesSwapped` is for a file that has `swap-sides` before them. */
export function moveNodes<P>(
  game: Game<P>,
  start: P,
  moves: readonly string[],
  sidesSwapped = false,
): SgfNode[] {
  const [type, grid] = [gameTypeOf(requireSgf(game)), game.diagram!.layout.grid!];
  let from = start;
  const nodes = moves.map((move) => {
    const to = game.notation.parseMove(from, move);
    const colour = (game.turn!(from) === colourSides(game.players).B) === sidesSwapped ? 'W' : 'B';
    const words: Record<string, string> = { pass: '', swap: 'swap-pieces' };
    const value =
      words[game.notation.formatMove(from, to)] ??
      routeOf(game, from, to)
        .map((point) => pointText(grid, type, sidesSwapped ? transposed(grid, point) : point))
        .join(type.points === 'letters' ? '' : '-');
    from = to;
    return nodeWith({ [colour]: [value] });
  });
  nodes.slice(1).forEach((node, i) => nodes[i].children.push(node));
  return nodes;
}

function setupOf<P>(game: Game<P>, position: P): Record<string, string[]> {
  const [type, { diagram }, sides] = [gameTypeOf(requireSgf(game)), game, colourSides(game.players)];
  const [first, contents] = [diagram!.contents(game.start), diagram!.contents(position)];
  const where = (test: (point: number) => boolean | undefined): string[] =>
    [...contents.keys()].filter(test).map((point) => pointText(diagram!.layout.grid!, type, point));
  return {
    AB: where((point) => contents[point]?.owner === sides.B),
    AW: where((point) => contents[point]?.owner === sides.W),
    AA: where((point) => contents[point] && contents[point].owner === undefined),
    AE: where((point) => first[point] && !contents[point]),
    PL: [game.turn!(position) === sides.B ? 'B' : 'W'],
  };
}

/** The tree of a record that did not come from SGF, and the node of each of `moves`, which are legal from `start`. */
export function treeOf<P>(
  game: Game<P>,
  record: GameRecord,
  start: P,
  moves: readonly string[],
): NonNullable<GameRecord['sgf']> {
  const [{ width, height }, sides] = [game.diagram!.layout.grid!, colourSides(game.players)];
  const tags = Object.entries({ ...TAG_PROPERTIES, PB: game.players[sides.B], PW: game.players[sides.W] });
  const joined = (comments: readonly string[] = []): string[] =>
    comments.length > 0 ? [comments.join('\n')] : [];
  const root = nodeWith({
    FF: ['4'],
    GM: [String(requireSgf(game).gameType)],
    CA: ['UTF-8'],
    SZ: [width === height ? String(width) : `${width}:${height}`],
    KM: komiOf(game) === 0 ? [] : [String(komiOf(game))],
    ...Object.fromEntries(tags.map(([property, tag]) => [property, [record.tags[tag]].filter(Boolean)])),
    ...(game.key(start) !== game.key(game.start) && setupOf(game, start)),
    C: joined(record.comments),
  });
  const nodes = moveNodes(game, start, moves);
  nodes.forEach(({ properties }, ply) => properties.set('C', joined(record.moves[ply].comments)));
  root.children.push(...nodes.slice(0, 1));
  return { root, moveNodes: nodes };
}
