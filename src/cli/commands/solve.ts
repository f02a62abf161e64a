import type { Game } from '../../core/game.ts';
import { loadGame } from '../../node/load-game.ts';
import type { NodeSearchOptions } from '../../node/search.ts';
import { planSolve, solve, type NodeSolveOptions } from '../../node/solve.ts';
import type { Plan, UnexploredPlan } from '../../solve/solve.ts';
import { counted, formatBytes, formatCount, wrapped } from '../../text/words.ts';
import { tableLines } from '../columns.ts';
import { toggle, type CommandSpec, type FlagsOf } from '../command.ts';
import {
  CLUSTER_FLAG,
  costOf,
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  limitedName,
  SEARCH_FLAG,
  searchInstead,
  solveOnCluster,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { styled, terminalWidth } from '../output.ts';
import { report, valueText } from '../report.ts';

const MAX_ROWS = 40;

function positionsIn({ tiers }: Plan): number {
  return tiers.reduce((sum, { positions }) => sum + positions, 0);
}

function unexploredLines({ positionsFound, obstacle }: UnexploredPlan): string[] {
  const text = `There is no estimate: only exploring can tell how many positions play reaches. It was broken off after ${formatCount(positionsFound)}, and there may be any number more.`;
  return ['', ...wrapped(text, terminalWidth()), ...(obstacle === null ? [] : [styled('red', obstacle)])];
}

function planLines(plan: Plan): string[] {
  const { tiers, obstacle } = plan;
  if (tiers.length === 0) return ['Every tier is stored: there is nothing to solve.'];
  const largest = new Set(tiers.toSorted((a, b) => b.positions - a.positions).slice(0, MAX_ROWS));
  const rows = tiers
    .filter((tier) => largest.has(tier))
    .map((tier) => [
      tier.name,
      formatCount(tier.positions),
      (tier.engine ?? 'none') + (tier.shardSize ? ', in shards' : ''),
      formatBytes(tier.bytes),
    ]);
  const heading = ['Tier', 'Positions', 'Engine', 'Memory'];
  const work = `${counted(positionsIn(plan), 'position')} in ${counted(tiers.length, 'tier')} to solve`;
  return [
    '',
    ...tableLines([heading, ...rows], 'lrlr', 'bold'),
    ...(tiers.length > MAX_ROWS ? [`and ${counted(tiers.length - MAX_ROWS, 'smaller tier')}`] : []),
    '',
    ...(obstacle === null ? [`${work}, with ${costOf(plan)}.`] : [`${work}.`, styled('red', obstacle)]),
  ];
}

const FLAGS = {
  dryRun: toggle('only print the tiers, engines, time, memory and disk that solving would take', {
    ignores: ['searchTime', 'cluster'],
  }),
  ...SEARCH_FLAG,
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
  ...CLUSTER_FLAG,
};

type SolveFlags = FlagsOf<typeof FLAGS>;

async function showPlan(game: Game, options: NodeSolveOptions, { json }: SolveFlags): Promise<void> {
  const plan = await planSolve(game, options);
  if (plan.bytes === null) report(game, { json }, { positions: null, ...plan }, () => unexploredLines(plan));
  else report(game, { json }, { positions: positionsIn(plan), ...plan }, () => planLines(plan));
}

async function search(game: Game, options: NodeSearchOptions, flags: SolveFlags): Promise<undefined> {
  const { searching, verdictText } = await import('../searching.ts');
  const { position: _, ...proof } = await searching(game, options, (prover) => prover.prove());
  report(game, flags, { ...proof, searched: true }, () => [
    `${verdictText(game, proof, game.turn?.(game.start) ?? 0)}.`,
  ]);
}

async function run(typed: string, flags: SolveFlags): Promise<void> {
  const name = limitedName(nameWithMaterial(typed, flags), flags);
  const game = await loadGame(name);
  const options = { ...solveOptionsOf(flags), retain: false };
  if (flags.dryRun) return showPlan(game, options, flags);
  if (flags.cluster !== undefined) await solveOnCluster(flags.cluster, name, options, () => [game.options]);
  const table = await solve(game, options).catch((error: unknown) =>
    search(game, searchInstead(error, game, flags), flags),
  );
  if (!table) return;
  const value = await table.value(game.start);
  const notes = game.caveats?.(game.start, value).notes ?? [];
  report(game, flags, value, () => [`${valueText(game, value, game.turn?.(game.start) ?? 0)}.`, ...notes]);
}

export const command: CommandSpec = {
  usage: 'solve <game>',
  description: 'Solve a game, and print the value of its start.',
  examples: ['solve teeko:goals=58', 'solve teeko:size=6 --dry-run'],
  flags: FLAGS,
  run,
};
