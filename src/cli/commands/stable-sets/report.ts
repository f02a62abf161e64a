import type { Game } from '../../../core/game.ts';
import type { ClassGraph } from '../../../studies/stable-sets/class-graph.ts';
import type { GroupRow } from '../../../studies/stable-sets/compare-groups.ts';
import { describeGroup, MAX_LIFTED_POSITIONS } from '../../../studies/stable-sets/coverage.ts';
import {
  TRIAL_DEFAULTS,
  type Opening,
  type RuleTrial,
  type RuleTrialOptions,
} from '../../../studies/stable-sets/rule.ts';
import type { Effort } from '../../../studies/stable-sets/search/sat.ts';
import type { StableSets } from '../../../studies/stable-sets/stable-sets.ts';
import { counted, formatCount, listed } from '../../../text/words.ts';
import { alignColumns, tableLines } from '../../columns.ts';
import { exact, styled } from '../../output.ts';
import type { StableSetsFlags, StableSetsStudy } from './study.ts';

const MAX_CYCLE_LINES = 15;

const SETTLED_BY = {
  propagation: 'Propagation alone settled it.',
  'no-odd-cycle': 'What propagation left has no odd cycle, so a set exists without any search.',
  sat: 'The SAT solver settled whether there is one.',
  'local-search': 'Local search found the first.',
  given: 'The first was given, and has been checked.',
};

function classes(count: number): string {
  return counted(count, 'class');
}

function countText<P>({ exists, count, atLeast }: StableSets<P>): string {
  if (exists === null) return 'undecided';
  return count === null ? `at least ${formatCount(atLeast)}` : count === 0n ? 'none' : formatCount(count);
}

function groupLines<P>(rows: readonly GroupRow<P>[]): string[] {
  const cells = rows.map(({ symmetry, colourBlind, found }) => {
    const group = [symmetry, colourBlind ? 'exchanged' : 'kept'];
    if (!found) return [...group, 'too many'];
    const { size, targets, selfArcs, bipartite, oddCycle } = found.graph;
    const cycle = oddCycle ? `${oddCycle.isShortest ? '' : '≤ '}${oddCycle.vertices.length}` : '-';
    return [
      ...group,
      ...[size, targets.length, selfArcs].map(formatCount),
      bipartite ? 'yes' : 'no',
      cycle,
      formatCount(found.effort.branches),
      countText(found),
    ];
  });
  const heading = [
    'Symmetry',
    'Colours',
    'Classes',
    'Arcs',
    'Self-arcs',
    'Bipartite',
    'Odd cycle',
    'Branches',
    'Stable sets',
  ];
  return tableLines([heading, ...cells], 'llrrrrrrr');
}

function cycleLines<P>({ game, bipartite, oddCycle, shapeOf }: ClassGraph<P>): string[] {
  if (bipartite) return ['The graph is bipartite.'];
  if (!oddCycle) return ['The graph is not bipartite, but no odd cycle follows the arcs.'];
  const { vertices, isShortest } = oddCycle;
  const shapes = vertices
    .slice(0, MAX_CYCLE_LINES)
    .map((vertex) => `  ${game.notation.format(shapeOf(vertex))}`);
  const which = isShortest ? 'A shortest odd cycle' : 'The shortest odd cycle found';
  return [
    `The graph is not bipartite. ${which} has ${counted(vertices.length, 'move')}:`,
    ...shapes,
    ...(vertices.length > shapes.length ? ['  ...'] : []),
  ];
}

function effortLines(effort: Effort): string[] {
  const { open, components, largestComponent, branches, solverCalls, learnedClauses } = effort;
  const { sweeps, fewestFaults, repaired } = effort;
  const largest = components > 1 ? ` of up to ${formatCount(largestComponent)}` : '';
  const repair = repaired > 0 ? `, and a repair among ${classes(repaired)}` : '';
  const faults = fewestFaults ? `; at best ${classes(fewestFaults)} at fault` : '';
  const rows = [
    ['Propagation', `left ${classes(open)}, in ${counted(components, 'strong component')}${largest}`],
    sweeps > 0 && ['Local search', `${counted(sweeps, 'sweep')}${repair}${faults}`],
    solverCalls > 0 && [
      'SAT solver',
      `${counted(solverCalls, 'call')}, ${counted(learnedClauses, 'clause')} learned`,
    ],
    branches > 0 && ['Counting', counted(branches, 'branch')],
    ['Time', `${effort.seconds.toFixed(2)} s`],
  ].filter((row) => row !== false);
  return alignColumns(
    rows.map(([name, work]) => [styled('dim', name), work]),
    'll',
  ).map((line) => `  ${line}`);
}

function answerLines<P>(found: StableSets<P>): string[] {
  const { settledBy, count, effort } = found;
  return [
    `${styled('bold', `Stable sets: ${countText(found)}.`)}${settledBy ? ` ${SETTLED_BY[settledBy]}` : ''}`,
    ...(effort.open > 0 ? effortLines(effort) : []),
    ...(count === null
      ? ['The search did not finish. See --time-limit, and --dimacs for another solver.']
      : []),
  ];
}

function openingText<P>(game: Game<P>, opening: Opening | undefined): string {
  if (!opening)
    return 'The opening is outside the graph, so the rule is for whoever is first handed an unshaded shape.';
  const { shaded, player, throughDrops } = opening;
  const state = `${throughDrops ? 'Carried back through the drops, the' : 'The'} opening is ${shaded ? 'shaded' : 'not shaded'}`;
  const name = game.turn ? `, ${game.players[player]}` : '';
  return `${state}, so the rule is for the ${shaded ? 'second' : 'first'} player${name}.`;
}

function ruleLines<P>({ found, chosen, rule, opening }: StableSetsStudy<P>): string[] {
  const { graph, count, rules, sets } = found;
  if (sets.length === 0) return [];
  if (!rule && rules.length > 0) return [];
  const why =
    graph.positions > MAX_LIFTED_POSITIONS
      ? 'The positions are too many to lift a set to them'
      : 'No set has been lifted to the positions yet';
  if (!rule) return ['', `Both conditions hold on the classes. ${why}.`];
  const shades = `shades ${formatCount(rule.shaded.length)} of ${counted(graph.size, 'shape')}`;
  const which = rules.length > 1 ? `each of ${counted(rules.length, 'set')}` : 'it';
  return [
    '',
    `${count === 1n ? 'The rule' : `Rule ${chosen + 1}`} ${shades}: always move to a shaded one.`,
    `Both conditions hold for ${which} at ${graph.positions === 1 ? 'the one position' : `all ${formatCount(graph.positions)} positions`}.`,
    openingText(graph.game, opening),
  ];
}

function listLines<P>({ rules }: StableSets<P>, most: number): string[] {
  return rules
    .slice(0, most)
    .flatMap(({ game, shaded }, number) => [
      '',
      styled('bold', `Set ${number + 1}, of ${counted(shaded.length, 'shape')}`),
      ...shaded.map((shape) => `  ${game.notation.format(shape)}`),
    ]);
}

export function studyLines<P>(study: StableSetsStudy<P>, flags: StableSetsFlags): string[] {
  const { found, rows, trials } = study;
  const { graph } = found;
  const kind = `${graph.reachable ? 'reachable ' : ''}${graph.wholeGraph ? '' : 'drawn '}position`;

  if (graph.size === 0) return [`The ${graph.phase} phase has no ${kind}, so the one stable set is empty.`];
  const sizes = [
    classes(graph.size),
    counted(graph.targets.length, 'arc'),
    counted(graph.selfArcs, 'self-arc'),
  ];
  return [
    ...(rows && rows.length > 1 ? ['', ...groupLines(rows), ''] : []),
    `${counted(graph.positions, kind)}, under ${describeGroup(graph)}: ${listed(sizes)}.`,
    ...cycleLines(graph),
    '',
    ...answerLines(found),
    ...ruleLines(study),
    ...listLines(found, flags.list ?? 0),
    ...(trials ? trialLines(graph.game, trials, flags) : []),
  ];
}

function exitLines<P>({ notation }: Game<P>, { opponent, exits }: RuleTrial<P>): string[] {
  if (exits.length === 0) return [];
  const [{ from, to, ply }] = exits;
  const [median, latest] = [exits[(exits.length - 1) >>> 1].ply, exits[exits.length - 1].ply];
  const blunders = exits.filter(({ outcome }) => outcome === 'loss').length;
  const share = blunders === exits.length ? 'Every such move' : `${formatCount(blunders)} of those moves`;
  return [
    '',
    `The rule stops applying when the opponent leaves its shapes. The ${opponent} one did so at ply ${formatCount(ply)} at the`,
    `earliest, ${formatCount(median)} in the median and ${formatCount(latest)} at the latest: for example with ${notation.formatMove(from, to)} from ${notation.format(from)}.`,
    ...(blunders > 0 ? [`${share} gave away a win, which the rule does not say how to take.`] : []),
  ];
}

function trialLines<P>(game: Game<P>, trials: readonly RuleTrial<P>[], options: RuleTrialOptions): string[] {
  const { cap = TRIAL_DEFAULTS.cap, seed = TRIAL_DEFAULTS.seed } = options;
  const heading = [
    'Opponent',
    'Games',
    `Held for ${counted(cap, 'ply')}`,
    'Game over',
    'Opponent left',
    'Rule stuck',
  ];
  const rows = trials.map(({ opponent, games, held, finished, exits, stuck }) => [
    opponent,
    ...[games, held, finished, exits.length, stuck].map(formatCount),
  ]);
  return [
    '',
    `The rule in play, with seed ${seed}:`,
    ...tableLines([heading, ...rows], 'lrrrrr'),
    ...trials.flatMap((trial) => exitLines(game, trial)),
  ];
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

export function studyJson<P>(
  { found, rows, rule, opening, trials }: StableSetsStudy<P>,
  { list }: StableSetsFlags,
): object {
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
