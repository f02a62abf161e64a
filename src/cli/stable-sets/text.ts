import type { Game } from '../../core/game.ts';
import type { ClassGraph } from '../../studies/stable-sets/class-graph.ts';
import type { GroupRow } from '../../studies/stable-sets/compare-groups.ts';
import { describeGroup } from '../../studies/stable-sets/groups.ts';
import { MAX_LIFTED_POSITIONS } from '../../studies/stable-sets/limits.ts';
import type { Opening } from '../../studies/stable-sets/rule.ts';
import type { Effort } from '../../studies/stable-sets/search/budget.ts';
import type { StableSets } from '../../studies/stable-sets/stable-sets.ts';
import { counted, formatCount, listed } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { styled } from '../output.ts';
import { trialLines } from './play-text.ts';
import type { Flags, Study } from './study.ts';

const MAX_CYCLE_LINES = 15;

const SETTLED_BY = {
  propagation: 'Propagation alone settled it.',
  'no-odd-cycle': 'What propagation left has no odd cycle, so a set exists without any search.',
  sat: 'The SAT solver settled whether there is one.',
  'local-search': 'Local search found the first.',
  given: 'The first was given, and has been checked.',
};

function classes(count: number): string {
  return counted(count, 'class', 'classes');
}

function countText<P>({ exists, count, atLeast }: StableSets<P>): string {
  if (exists === null) return 'undecided';
  return count === null ? `at least ${formatCount(atLeast)}` : count === 0n ? 'none' : formatCount(count);
}

function tableLines<P>(rows: readonly GroupRow<P>[]): string[] {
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
  return alignColumns([heading.map((word) => styled('dim', word)), ...cells], 'llrrrrrrr');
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
    branches > 0 && ['Counting', counted(branches, 'branch', 'branches')],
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

function ruleLines<P>({ found, chosen, rule, opening }: Study<P>): string[] {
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

export function studyLines<P>(study: Study<P>, flags: Flags): string[] {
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
    ...(rows && rows.length > 1 ? ['', ...tableLines(rows), ''] : []),
    `${counted(graph.positions, kind)}, under ${describeGroup(graph)}: ${listed(sizes)}.`,
    ...cycleLines(graph),
    '',
    ...answerLines(found),
    ...ruleLines(study),
    ...listLines(found, flags.list ?? 0),
    ...(trials ? trialLines(graph.game, trials, flags) : []),
  ];
}
