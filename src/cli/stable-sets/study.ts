// From the flags to everything that the command reports.
import { InputError } from '../../core/errors.ts';
import type { Table } from '../../core/table.ts';
import { findUnstableVertex, type VertexSet } from '../../graph/digraph.ts';
import { readTextFile } from '../../node/files.ts';
import { buildClassGraph, graphOver, type ClassGraph } from '../../studies/stable-sets/class-graph.ts';
import { compareGroups, distinctGroups, type GroupRow } from '../../studies/stable-sets/compare-groups.ts';
import { findCoverage } from '../../studies/stable-sets/coverage.ts';
import { readModel } from '../../studies/stable-sets/dimacs.ts';
import { describeGroup, type Group } from '../../studies/stable-sets/groups.ts';
import { playStableRule, type RuleTrial } from '../../studies/stable-sets/play.ts';
import { parseStableRule } from '../../studies/stable-sets/rule-file.ts';
import { openingOf, type Opening, type StableRule } from '../../studies/stable-sets/rule.ts';
import type { Searcher } from '../../studies/stable-sets/search/find.ts';
import type { SearchOptions } from '../../studies/stable-sets/search/search.ts';
import {
  findStableSets,
  type PartialResults,
  type StableSets,
} from '../../studies/stable-sets/stable-sets.ts';
import { counted, quoted } from '../../text/words.ts';
import { supervision, type SolvingFlags } from '../flags.ts';

export interface Flags extends SolvingFlags, Partial<Group>, PartialResults {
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

interface Search<P> {
  readonly found: StableSets<P>;
  /** Where groups were compared. `found` is then that of the last. */
  readonly rows?: readonly GroupRow<P>[];
}

export interface Study<P> extends Search<P> {
  /** The set that is shown, counted from 0. */
  readonly chosen: number;
  readonly rule: StableRule<P> | undefined;
  readonly opening: Opening | undefined;
  readonly trials: readonly RuleTrial<P>[] | undefined;
}

const MAX_FILE_BYTES = 2 ** 28;

function searchOptionsOf(flags: Flags): SearchOptions & PartialResults {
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
  const shape = quoted(graph.game.notation.format(graph.shapeOf(vertex)));
  const fault = set[vertex] ? 'is shaded, and has a move' : 'is not shaded, and has no move';
  throw new InputError('bad-file', `this is no stable set: ${shape} ${fault} to a shaded shape.${advice}`, {
    file,
  });
}

async function searchFromModel<P>(table: Table<P>, flags: Flags, file: string): Promise<Search<P>> {
  const text = readTextFile(file, MAX_FILE_BYTES);
  const options = { ...flags, ...supervision() };
  const coverage = await findCoverage(table, options);
  const group = flags.symmetry ? {} : distinctGroups(table, coverage, flags.colourBlind).at(-1);
  const graph = await graphOver(table, coverage, { ...options, ...group });
  const advice = ' Use the game and the flags that wrote the DIMACS file.';
  const known = checkStable(graph, readModel(text, graph.size, file), file, advice);
  return { found: await findStableSets(table, graph, { ...searchOptionsOf(flags), known }) };
}

async function searchFromRule<P>(table: Table<P>, flags: Flags, file: string): Promise<Search<P>> {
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
      `${quoted(game.notation.format(stray))} is not among the positions that the rule is to cover.`,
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

async function search<P>(table: Table<P>, flags: Flags): Promise<Search<P>> {
  if (flags.rule !== undefined) return searchFromRule(table, flags, flags.rule);
  if (flags.model !== undefined) return searchFromModel(table, flags, flags.model);
  const options = { ...flags, ...searchOptionsOf(flags) };
  if (flags.symmetry)
    return { found: await findStableSets(table, await buildClassGraph(table, options), options) };
  const rows = await compareGroups(table, options);
  return { found: rows[rows.length - 1].found!, rows };
}

export async function study<P>(table: Table<P>, flags: Flags): Promise<Study<P>> {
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
