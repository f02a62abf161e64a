import type { GroupRow } from '../../studies/stable-sets/compare-groups.ts';
import type { RuleTrial } from '../../studies/stable-sets/play.ts';
import type { StableSets } from '../../studies/stable-sets/stable-sets.ts';
import type { Game } from '../../core/game.ts';
import type { Flags, Study } from './study.ts';

/** Most readers of JSON would round a number past 2⁵³, so that is given as its digits. */
function exact(count: bigint): number | string {
  return count <= Number.MAX_SAFE_INTEGER ? Number(count) : String(count);
}

function foundJson<P>({ graph, exists, count, atLeast, settledBy, rules, effort }: StableSets<P>): object {
  const { game, symmetry, colourBlind, positions, selfArcs, bipartite, oddCycle } = graph;
  const shapes = oddCycle?.vertices.map((vertex) => game.notation.format(graph.shapeOf(vertex)));
  return {
    symmetry,
    colourBlind,
    positions,
    classes: graph.size,
    arcs: graph.targets.length,
    selfArcs,
    bipartite,
    oddCycle: oddCycle ? { length: oddCycle.vertices.length, shortest: oddCycle.isShortest, shapes } : null,
    exists,
    count: count === null ? null : exact(count),
    atLeast: exact(atLeast),
    settledBy,
    checkedPositions: rules.length > 0 ? positions : 0,
    effort,
  };
}

function rowJson<P>({ found, ...group }: GroupRow<P>): object {
  return found ? foundJson(found) : { ...group, tooLarge: true, exists: null, count: null };
}

function trialJson<P>({ notation }: Game<P>, { exits, ...trial }: RuleTrial<P>): object {
  const written = exits.map(({ ply, from, to, outcome }) => ({
    ply,
    position: notation.format(from),
    move: notation.formatMove(from, to),
    outcome,
  }));
  return { ...trial, left: exits.length, exits: written };
}

export function studyJson<P>({ found, rows, rule, opening, trials }: Study<P>, { list }: Flags): object {
  const { game } = found.graph;
  return {
    ...foundJson(found),
    shaded: rule?.shaded.length ?? null,
    opening: opening ? { ...opening, player: game.players[opening.player] } : null,
    sets:
      list &&
      found.rules.slice(0, list).map(({ shaded }) => shaded.map((shape) => game.notation.format(shape))),
    play: trials?.map((trial) => trialJson(game, trial)),
    rows: rows?.map(rowJson),
  };
}
