import { NumberList, numbersWhere, reversed, type Arcs } from '../arcs.ts';
import { DEFENDER, OVER, WINNER, type WinGraph } from '../graph.ts';

/**
 * The graph in two layers. At a *choice* the winner picks among *targets*, which are what gets a label.
 *
 *     choice ──options──▶ target ──replies──▶ choice
 *     choice ◀─choosers── target ◀─sources─── choice
 *
 * Where one player chooses twice running, a node is both: a target whose only reply is itself, or a choice
 * whose only option is itself. No arc is repeated, and a finished game is a target with no reply.
 */
export interface Choices {
  readonly choiceCount: number;
  readonly targetCount: number;
  readonly options: Arcs;
  readonly replies: Arcs;
  readonly choosers: Arcs;
  readonly sources: Arcs;
  readonly choiceNodes: Uint32Array;
  readonly targetNodes: Uint32Array;
}

/** The nodes of one layer: those that `belongs` accepts, and those of `kind` that follow their own kind. */
function layerOf(
  { kinds, arcs }: WinGraph,
  belongs: (kind: number) => boolean,
  repeating: number,
): Uint32Array {
  const isMember = kinds.map((kind) => (belongs(kind) ? 1 : 0));
  kinds.forEach((kind, node) => {
    if (kind !== repeating) return;
    for (let arc = arcs.first[node]; arc < arcs.first[node + 1]; arc++)
      if (kinds[arcs.to[arc]] === kind) isMember[arcs.to[arc]] = 1;
  });
  return numbersWhere(kinds.length, (node) => isMember[node] === 1);
}

/** The arcs from one layer to the other. Nodes of kind `mover` have their own arcs, and the rest lead to themselves. */
function arcsBetween({ kinds, arcs }: WinGraph, from: Uint32Array, into: Uint32Array, mover: number): Arcs {
  const numbers = new Int32Array(kinds.length).fill(-1);
  into.forEach((node, number) => (numbers[node] = number));
  const lastFrom = new Int32Array(into.length).fill(-1);
  const first = new Uint32Array(from.length + 1);
  const to = new NumberList(from.reduce((sum, node) => sum + 1 + arcs.first[node + 1] - arcs.first[node], 0));
  from.forEach((node, number) => {
    if (kinds[node] === mover) {
      for (let arc = arcs.first[node]; arc < arcs.first[node + 1]; arc++) {
        const next = numbers[arcs.to[arc]];
        if (next < 0 || lastFrom[next] === number) continue;
        lastFrom[next] = number;
        to.push(next);
      }
    } else if (kinds[node] !== OVER) to.push(numbers[node]);
    first[number + 1] = to.length;
  });
  return { first, to: to.items() };
}

export function choicesOf(graph: WinGraph): Choices {
  const choiceNodes = layerOf(graph, (kind) => kind === WINNER, DEFENDER);
  const targetNodes = layerOf(graph, (kind) => kind !== WINNER, WINNER);
  const [choiceCount, targetCount] = [choiceNodes.length, targetNodes.length];
  const options = arcsBetween(graph, choiceNodes, targetNodes, WINNER);
  const replies = arcsBetween(graph, targetNodes, choiceNodes, DEFENDER);
  return {
    choiceCount,
    targetCount,
    options,
    replies,
    choiceNodes,
    targetNodes,
    choosers: reversed(options, targetCount),
    sources: reversed(replies, choiceCount),
  };
}

export function replyCounts({ targetCount, replies: { first } }: Choices): Uint32Array {
  const counts = new Uint32Array(targetCount);
  for (let target = 0; target < targetCount; target++) counts[target] = first[target + 1] - first[target];
  return counts;
}
