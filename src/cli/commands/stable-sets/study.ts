// From the flags to everything that the command reports.
import { InputError } from '../../../core/errors.ts';
import { quotedPosition } from '../../../core/game.ts';
import type { Supervision } from '../../../core/supervision.ts';
import type { Table } from '../../../core/table.ts';
import type { VertexSet } from '../../../graph/digraph.ts';
import { readTextFile } from '../../../node/files.ts';
import { defaultMemory, stoppingGuard } from '../../../node/machine.ts';
import { buildClassGraph, graphOver, type ClassGraph } from '../../../studies/stable-sets/class-graph.ts';
import { compareGroups, distinctGroups, type GroupRow } from '../../../studies/stable-sets/compare-groups.ts';
import {
  describeGroup,
  findCoverage,
  MAX_LISTED_SETS,
  SYMMETRY_NAMES,
} from '../../../studies/stable-sets/coverage.ts';
import { readModel } from '../../../studies/stable-sets/dimacs.ts';
import { parseStableRule } from '../../../studies/stable-sets/rule-file.ts';
import {
  openingOf,
  playStableRule,
  type Opening,
  type RuleTrial,
  type StableRule,
} from '../../../studies/stable-sets/rule.ts';
import { findUnstableVertex } from '../../../studies/stable-sets/search/assignment.ts';
import { SEARCHERS, type SearchOptions } from '../../../studies/stable-sets/search/search.ts';
import {
  findStableSets,
  type PartialResults,
  type StableSets,
} from '../../../studies/stable-sets/stable-sets.ts';
import { counted } from '../../../text/words.ts';
import {
  choice,
  numberBetween,
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type FlagsOf,
} from '../../command.ts';
import { SOLVING_FLAGS, supervision } from '../../flags.ts';

const sets = wholeNumber(1, MAX_LISTED_SETS);

export const FLAGS = {
  symmetry: choice('<group>', 'the symmetries that make positions the same', SYMMETRY_NAMES),
  colourBlind: toggle('also exchange the colours, together with the turn'),
  wholeGraph: toggle('take the won and lost positions too'),
  reachable: toggle('take only the classes that play can reach from the start'),
  timeLimit: parsed(
    '<seconds>',
    'for the whole command; 0 only skips the search (default: 60 for the search alone)',
    numberBetween(0, 1e9),
  ),
  search: choice('<method>', 'what looks for a set (default: both)', SEARCHERS),
  list: parsed('[n]', 'list up to n sets', sets, { preset: '20' }),
  set: parsed('<n>', 'which of the listed sets to show, save and play (default: 1)', sets),
  sheet: textual('<file>', "draw the rule's shapes as SVG"),
  graph: textual('<file>', 'write the class graph, as SVG or DOT by its extension'),
  out: textual('<file>', 'save the rule as JSON'),
  rule: textual('<file>', 'check and use a saved rule', { conflicts: 'model' }),
  dimacs: textual('<file>', 'write the question for another SAT solver'),
  model: textual('<file>', "check and use that solver's answer"),
  play: toggle('play the rule against a perfect and a random opponent'),
  games: parsed('<n>', 'against each (default: 200)', wholeNumber(1, 1e6), { implies: { play: true } }),
  cap: parsed('<plies>', 'the length of a game (default: 300)', wholeNumber(1, 1e6), {
    implies: { play: true },
  }),
  seed: parsed('<n>', 'for play and local search (default: 1)', seedNumber),
  ...SOLVING_FLAGS,
};

export type StableSetsFlags = FlagsOf<typeof FLAGS> & PartialResults;

/** How much memory the graph and its search take is not known beforehand. */
function supervisionOf({ maxMemory = defaultMemory() }: StableSetsFlags): Supervision {
  return { ...supervision(), guard: stoppingGuard(maxMemory) };
}

interface SearchOutcome<P> {
  readonly found: StableSets<P>;
  /** Where groups were compared. `found` is then that of the last. */
  readonly rows?: readonly GroupRow<P>[];
}

export interface StableSetsStudy<P> extends SearchOutcome<P> {
  /** The set that is shown, counted from 0. */
  readonly chosen: number;
  readonly rule: StableRule<P> | undefined;
  readonly opening: Opening | undefined;
  readonly trials: readonly RuleTrial<P>[] | undefined;
}

const MAX_FILE_BYTES = 2 ** 28;

function searchOptionsOf(flags: StableSetsFlags): SearchOptions & PartialResults {
  const { timeLimit, search, seed, list = 1, set = 1, onPartial } = flags;
  const deadline = timeLimit ? 1000 * timeLimit : undefined;
  return {
    timeLimit,
    deadline,
    seed,
    searcher: search,
    list: Math.max(list, set),
    onPartial,
    ...supervisionOf(flags),
  };
}

function checkStable<P>(graph: ClassGraph<P>, set: VertexSet, file: string, advice = ''): VertexSet {
  const vertex = findUnstableVertex(graph, set);
  if (vertex === undefined) return set;
  const shape = quotedPosition(graph.game, graph.shapeOf(vertex));
  const fault = set[vertex] ? 'is shaded, and has a move' : 'is not shaded, and has no move';
  throw new InputError('bad-file', `this is no stable set: ${shape} ${fault} to a shaded shape.${advice}`, {
    file,
  });
}

async function searchFromModel<P>(
  table: Table<P>,
  flags: StableSetsFlags,
  file: string,
): Promise<SearchOutcome<P>> {
  const text = readTextFile(file, MAX_FILE_BYTES);
  const options = { ...flags, ...supervisionOf(flags) };
  const coverage = await findCoverage(table, options);
  const group = flags.symmetry ? {} : distinctGroups(table, coverage, flags.colourBlind).at(-1);
  const graph = await graphOver(table, coverage, { ...options, ...group });
  const advice = ' Use the game and the flags that wrote the DIMACS file.';
  const known = checkStable(graph, readModel(text, graph.size, file), file, advice);
  return { found: await findStableSets(table, graph, { ...searchOptionsOf(flags), known }) };
}

async function searchFromRule<P>(
  table: Table<P>,
  flags: StableSetsFlags,
  file: string,
): Promise<SearchOutcome<P>> {
  const { game } = table;
  const rule = parseStableRule(game, readTextFile(file, MAX_FILE_BYTES), file);
  const settings = ['symmetry', 'colourBlind', 'wholeGraph', 'reachable'] as const;
  if (settings.some((key) => flags[key] !== undefined && flags[key] !== rule[key]))
    throw new InputError(
      'bad-file',
      `the rule is under ${describeGroup(rule)}, and its settings differ from the flags. Leave those out.`,
      { file },
    );
  const graph = await buildClassGraph(table, { ...rule, ...supervisionOf(flags) });
  const stray = [...rule.shaded, ...rule.unshaded].find((shape) => graph.classOf(shape) < 0);
  if (stray !== undefined)
    throw new InputError(
      'bad-file',
      `${quotedPosition(game, stray)} is not among the positions that the rule is to cover.`,
      { file },
    );
  const known = new Uint8Array(graph.size);
  for (const shape of rule.shaded) known[graph.classOf(shape)] = 1;
  return {
    found: await findStableSets(table, graph, {
      ...searchOptionsOf(flags),
      known: checkStable(graph, known, file),
    }),
  };
}

async function search<P>(table: Table<P>, flags: StableSetsFlags): Promise<SearchOutcome<P>> {
  if (flags.rule !== undefined) return searchFromRule(table, flags, flags.rule);
  if (flags.model !== undefined) return searchFromModel(table, flags, flags.model);
  const options = { ...flags, ...searchOptionsOf(flags) };
  if (flags.symmetry)
    return { found: await findStableSets(table, await buildClassGraph(table, options), options) };
  const rows = await compareGroups(table, options);
  return { found: rows[rows.length - 1].found!, rows };
}

export async function study<P>(table: Table<P>, flags: StableSetsFlags): Promise<StableSetsStudy<P>> {
  const { found, rows } = await search(table, flags);
  const chosen = (flags.set ?? 1) - 1;
  if (chosen > 0 && found.exists && chosen >= found.sets.length)
    throw new InputError(
      'bad-argument',
      `--set cannot be ${flags.set}: the search found ${counted(found.sets.length, 'set')}.`,
    );
  const rule = found.graph.size > 0 ? found.rules.at(chosen) : undefined;
  const opening = rule && (await openingOf(table, rule));
  const trials =
    rule && flags.play ? await playStableRule(table, rule, { ...flags, ...supervisionOf(flags) }) : undefined;
  return { found, rows, chosen, rule, opening, trials };
}
