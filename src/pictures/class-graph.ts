// The class graph as SVG and as DOT, with a stable set shaded and a shortest odd cycle picked out.
import type { ClassGraph } from '../studies/stable-sets/class-graph.ts';
import { successorsOf, type VertexSet } from '../graph/digraph.ts';
import { describeGroup } from '../studies/stable-sets/coverage.ts';
import { InputError } from '../core/errors.ts';
import { counted, formatCount } from '../text/words.ts';
import { COLOURS, paint } from './colours.ts';
import { titled } from './sheet.ts';
import { shapeCard } from './stable-rule.ts';
import { arrowhead, element, placed, pointList, text, type Picture, type Spot } from './svg.ts';

const MAX_DRAWN_ARCS = 800;

const CARD_WIDTH = 68;
const CAPTION_HEIGHT = 16;
const ARROW_SIZE = 9;

/** For each vertex of the odd cycle, the next. */
function cycleArcs<P>({ oddCycle }: ClassGraph<P>): Map<number, number> {
  const vertices = oddCycle?.vertices ?? [];
  return new Map(vertices.map((vertex, place) => [vertex, vertices[(place + 1) % vertices.length]]));
}

/** A box, by its centre. */
interface Box extends Spot {
  readonly width: number;
  readonly height: number;
}

/** A path that ends where its arrowhead begins. */
interface Route {
  readonly path: string;
  readonly end: Spot;
  readonly tip: Spot;
}

function arrow({ path, end, tip }: Route, isMarked: boolean): string {
  const colour = isMarked ? 'loss' : 'muted';
  const line = element('path', { d: path, ...paint(undefined, colour, isMarked ? 3 : 1.2) });
  return line + arrowhead(end, tip, isMarked ? 1.3 * ARROW_SIZE : ARROW_SIZE, colour);
}

/** A self-arc, to the right of a box. */
function loopBeside({ x, y, width }: Box): Route {
  const at = (across: number, down: number): Spot => ({ x: x + width / 2 + across, y: y + down });
  const end = at(ARROW_SIZE, 8);
  return {
    path: `M${pointList([at(0, -8)])}C${pointList([at(28, -16), at(28, 8), end])}`,
    end,
    tip: at(0, 8),
  };
}

/** An arc's path runs vertically through each row of boxes and turns only between rows, so that no box hides it. */
function routeBetween(from: Box, to: Box, crossings: readonly Spot[], rowHeight: number): Route {
  const down = Math.sign(to.y - from.y);
  // Arcs fan out toward where they go. Those that lead upward use the corners, apart from the others.
  const port = ({ x, width }: Box, other: Spot): number =>
    x + width * (down < 0 ? (other.x < x ? -0.38 : 0.38) : 0.24 * Math.tanh((other.x - x) / 200));
  const tip = { x: port(to, crossings.at(-1) ?? from), y: to.y - (down * to.height) / 2 };
  const end = { x: tip.x, y: tip.y - down * ARROW_SIZE };
  let last = { x: port(from, crossings[0] ?? to), y: from.y + (down * from.height) / 2 };
  let path = `M${pointList([last])}`;
  function bendTo(next: Spot): void {
    const y = (last.y + next.y) / 2;
    path += `C${pointList([{ x: last.x, y }, { x: next.x, y }, next])}`;
  }
  for (const { x, y } of crossings) {
    bendTo({ x, y: y - (down * rowHeight) / 2 });
    last = { x, y: y + (down * rowHeight) / 2 };
    path += `L${pointList([last])}`;
  }
  bendTo(end);
  return { path, end, tip };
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

function checkDrawable<P>({ size, targets }: ClassGraph<P>): void {
  if (Math.max(size, targets.length) <= MAX_DRAWN_ARCS) return;
  const sizes = `${counted(size, 'class')} and ${counted(targets.length, 'arc')}`;
  const limit = `a picture holds ${formatCount(MAX_DRAWN_ARCS)} of each. DOT has no limit`;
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
  const drawing = new graphlib.Graph().setGraph({
    nodesep: 30,
    ranksep: 44,
    edgesep: 14,
    marginx: 24,
    marginy: 4,
  });
  cards.forEach(({ width, height }, vertex) => drawing.setNode(String(vertex), { width, height }));
  for (const { from, to } of arcs)
    if (from !== to) drawing.setEdge(String(from), String(to), { weight: cycle.get(from) === to ? 8 : 1 });
  if (graph.size > 0) layout(drawing);

  const boxOf = (vertex: number): Box => drawing.node(String(vertex));
  const rowHeight = Math.max(0, ...cards.map(({ height }) => height));
  const arrows = arcs.map(({ from, to }) => {
    if (from === to) return arrow(loopBeside(boxOf(from)), cycle.get(from) === to);
    // dagre gives the two ends of an arc and, between them, points that lie alternately in a gap and in a row of boxes.
    const points: Spot[] = drawing.edge(String(from), String(to)).points;
    const crossings = points.slice(1, -1).filter((_, place) => place % 2 === 1);
    return arrow(routeBetween(boxOf(from), boxOf(to), crossings, rowHeight), cycle.get(from) === to);
  });
  const nodes = cards.map((card, vertex) =>
    placed(card, { x: boxOf(vertex).x - card.width / 2, y: boxOf(vertex).y - card.height / 2 }),
  );
  const { width = 0, height = 0 } = drawing.graph();
  const notes = [
    set && ' A stable set is shaded.',
    cycle.size > 0 && ` An odd cycle of ${counted(cycle.size, 'move')} is in red.`,
  ];
  return titled(
    { width, height, body: [...arrows, ...nodes].join('') },
    {
      title: `${graph.game.title}: ${counted(graph.size, 'class')} and ${counted(arcs.length, 'arc')}`,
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
