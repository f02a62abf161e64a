// The class graph as SVG and as DOT, with a stable set shaded and a shortest odd cycle picked out.
import type { ClassGraph } from '../analysis/stable-sets/class-graph.ts';
import { successorsOf, type VertexSet } from '../analysis/stable-sets/graph/digraph.ts';
import { describeGroup } from '../analysis/stable-sets/groups.ts';
import { InputError } from '../core/errors.ts';
import { counted, formatCount } from '../core/words.ts';
import { COLOURS, paint } from './colours.ts';
import { titled } from './sheet.ts';
import { shapeCard } from './stable-rule.ts';
import { arrowhead, element, placed, pointList, text, toward, type Picture, type Spot } from './svg.ts';

export const MOST_DRAWN_ARCS = 800;

const CARD_WIDTH = 68;
const CAPTION_HEIGHT = 16;
const ARROW_SIZE = 9;

/** For each vertex of the odd cycle, the next. */
function cycleArcs<P>({ oddCycle }: ClassGraph<P>): Map<number, number> {
  const vertices = oddCycle?.vertices ?? [];
  return new Map(vertices.map((vertex, place) => [vertex, vertices[(place + 1) % vertices.length]]));
}

function arrow(points: readonly Spot[], isMarked: boolean): string {
  const [before, tip] = points.slice(-2);
  const colour = isMarked ? 'loss' : 'muted';
  const bends = points.slice(1, -1).map((point, i, all) => {
    const next = all[i + 1];
    return `Q${pointList([point, next ? { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 } : toward(tip, before, ARROW_SIZE)])}`;
  });
  const path = element('path', {
    d: `M${pointList([points[0]])}${bends.join('')}`,
    ...paint(undefined, colour, isMarked ? 3 : 1.2),
  });
  return path + arrowhead(before, tip, isMarked ? 1.3 * ARROW_SIZE : ARROW_SIZE, colour);
}

/** A self-arc, to the right of a box. */
function loopBeside({ x, y }: Spot, width: number): Spot[] {
  const right = x + width / 2;
  return [
    [0, -8],
    [24, -20],
    [24, 20],
    [0, 8],
  ].map(([across, down]) => ({ x: right + across, y: y + down }));
}

function cardOf<P>(graph: ClassGraph<P>, vertex: number, shaded: boolean, marked: boolean): Picture {
  const { game, colourBlind } = graph;
  const shape = graph.shapeOf(vertex);
  const card = shapeCard(game, shape, { shaded, marked });
  const scale = game.diagram ? CARD_WIDTH / card.width : 0.6;
  const [width, height] = [scale * card.width, scale * card.height];
  const body = placed(card, { x: 0, y: 0 }, scale);
  const side = colourBlind ? undefined : game.turn?.(shape);
  if (side === undefined) return { width, height, body };
  const caption = text({ x: width / 2, y: height + CAPTION_HEIGHT / 2 }, `${game.players[side]} to move`, {
    size: 10,
  });
  return { width, height: height + CAPTION_HEIGHT, body: body + caption };
}

export function checkDrawable<P>({ size, targets }: ClassGraph<P>): void {
  if (Math.max(size, targets.length) <= MOST_DRAWN_ARCS) return;
  const sizes = `${counted(size, 'class', 'classes')} and ${counted(targets.length, 'arc')}`;
  const limit = `a picture holds ${formatCount(MOST_DRAWN_ARCS)} of each. DOT has no limit`;
  throw new InputError('too-large', `the graph has ${sizes}, and ${limit}.`);
}

export async function classGraphPicture<P>(graph: ClassGraph<P>, set?: VertexSet): Promise<Picture> {
  checkDrawable(graph);
  const { graphlib, layout } = await import('@dagrejs/dagre');
  const cycle = cycleArcs(graph);
  const cards = Array.from({ length: graph.size }, (_, vertex) =>
    cardOf(graph, vertex, set?.[vertex] === 1, cycle.has(vertex)),
  );
  const arcs = cards.flatMap((_, from) => [...successorsOf(graph, from)].map((to) => ({ from, to })));
  const plan = new graphlib.Graph().setGraph({
    nodesep: 30,
    ranksep: 36,
    edgesep: 14,
    marginx: 24,
    marginy: 4,
  });
  cards.forEach(({ width, height }, vertex) => plan.setNode(String(vertex), { width, height }));
  for (const { from, to } of arcs)
    if (from !== to) plan.setEdge(String(from), String(to), { weight: cycle.get(from) === to ? 8 : 1 });
  if (graph.size > 0) layout(plan);

  const centreOf = (vertex: number): Spot => plan.node(String(vertex));
  const arrows = arcs.map(({ from, to }) => {
    const points: Spot[] =
      from === to
        ? loopBeside(centreOf(from), cards[from].width)
        : plan.edge(String(from), String(to)).points;
    return arrow(points, cycle.get(from) === to);
  });
  const nodes = cards.map((card, vertex) =>
    placed(card, { x: centreOf(vertex).x - card.width / 2, y: centreOf(vertex).y - card.height / 2 }),
  );
  const { width = 0, height = 0 } = plan.graph();
  const notes = [
    set && ' A stable set is shaded.',
    cycle.size > 0 && ` An odd cycle of ${counted(cycle.size, 'move')} is in red.`,
  ];
  return titled(
    { width, height, body: [...arrows, ...nodes].join('') },
    {
      title: `${graph.game.title}: ${counted(graph.size, 'class', 'classes')} and ${counted(arcs.length, 'arc')}`,
      subtitle: `Under ${describeGroup(graph)}.${notes.filter(Boolean).join('')}`,
    },
  );
}

function dotString(content: string): string {
  return `"${content.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/** The graph in Graphviz's language, a line at a time. Vertices are numbered from 1, as in the DIMACS file. */
export function* classGraphDot<P>(graph: ClassGraph<P>, set?: VertexSet): Generator<string> {
  const cycle = cycleArcs(graph);
  const marked = `color="${COLOURS.loss}", penwidth=3`;
  yield `digraph ${dotString(graph.game.title)} {\n  node [shape=box, fontname=monospace];\n`;
  for (let vertex = 0; vertex < graph.size; vertex++) {
    const attributes = [
      `label=${dotString(graph.game.notation.format(graph.shapeOf(vertex)))}`,
      set?.[vertex] && `style=filled, fillcolor="${COLOURS.shade}"`,
      cycle.has(vertex) && marked,
    ];
    yield `  ${vertex + 1} [${attributes.filter(Boolean).join(', ')}];\n`;
    for (const target of successorsOf(graph, vertex))
      yield `  ${vertex + 1} -> ${target + 1}${cycle.get(vertex) === target ? ` [${marked}]` : ''};\n`;
  }
  yield '}\n';
}
