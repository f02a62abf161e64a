// From the flags to everything that the command reports.
import { InputError } from '../../../core/errors.ts';
import { quotedPosition } from '../../../core/game.ts';
import type { Table } from '../../../core/table.ts';
import type { VertexSet } from '../../../graph/digraph.ts';
import { readTextFile } from '../../../node/files.ts';
import { buildClassGraph, graphOver, type ClassGraph } from '../../../studies/stable-sets/class-graph.ts';
import { compareGroups, distinctGroups, type GroupRow } from '../../../studies/stable-sets/compare-groups.ts';
import { describeGroup, findCoverage, type SymmetryChoice } from '../../../studies/stable-sets/coverage.ts';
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
import type { Searcher, SearchOptions } from '../../../studies/stable-sets/search/search.ts';
import {
  findStableSets,
  type PartialResults,
  type StableSets,
} from '../../../studies/stable-sets/stable-sets.ts';
import { counted } from '../../../text/words.ts';
import { supervision, type SolvingFlags } from '../../flags.ts';

export interface StableSetsFlags extends SolvingFlags, Partial<SymmetryChoice>, PartialResults {
  readonly wholeGraph?: boolean;
  readonly reachable?: boolean;
  readonly timeLimit?: number;
  readonly search?: Searcher;
  readonly list?: number;
  readonly set?: number;
  readonly sheet?: string;
  readonly graph?: string;
  readonly out?: string;
  readonly rule?: string;
  readonly dimacs?: string;
  readonly model?: string;
  readonly play?: boolean;
  readonly games?: number;
  readonly cap?: number;
  readonly seed?: number;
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
    ...supervision(),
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
  const options = { ...flags, ...supervision() };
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
  const graph = await buildClassGraph(table, { ...rule, ...supervision() });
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
    rule && flags.play ? await playStableRule(table, rule, { ...flags, ...supervision() }) : undefined;
  return { found, rows, chosen, rule, opening, trials };
}
