import { extname, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { loadGame } from '../../node/load-game.ts';
import { openTable } from '../../node/solve.ts';
import { classGraphDot, classGraphPicture } from '../../pictures/class-graph.ts';
import { stableRulePicture } from '../../pictures/stable-rule.ts';
import type { ClassGraph } from '../../studies/stable-sets/class-graph.ts';
import { describeGroup, MAX_LISTED_SETS, SYMMETRY_NAMES } from '../../studies/stable-sets/coverage.ts';
import { dimacsLines } from '../../studies/stable-sets/dimacs.ts';
import { formatStableRule } from '../../studies/stable-sets/rule-file.ts';
import { SEARCHERS } from '../../studies/stable-sets/search/search.ts';
import type { StableSets } from '../../studies/stable-sets/stable-sets.ts';
import { listed } from '../../text/words.ts';
import {
  addCommand,
  addSolvingFlags,
  choiceFlag,
  numberBetween,
  seedNumber,
  solveOptionsOf,
  wholeNumber,
} from '../flags.ts';
import { checkOutputFile, protectInput, saveLines, savePicture } from '../output-file.ts';
import { printWarning } from '../output.ts';
import { report, reportIfStopped } from '../report.ts';
import { studyJson, studyLines } from './stable-sets/report.ts';
import { study, type StableSetsFlags, type StableSetsStudy } from './stable-sets/study.ts';

function* dimacsComments<P>(graph: ClassGraph<P>): Generator<string> {
  const { title, notation } = graph.game;
  yield `Stable sets of ${title} under ${describeGroup(graph)}. A true variable is a shaded shape.`;
  for (let vertex = 0; vertex < graph.size; vertex++)
    yield `shape ${vertex + 1} ${notation.format(graph.shapeOf(vertex))}`;
}

function isDot(file: string): boolean {
  const extension = extname(file).toLowerCase();
  if (['.svg', '.dot', '.gv'].includes(extension)) return extension !== '.svg';
  throw new InputError('bad-argument', 'the name for --graph must end in .svg, .dot or .gv.', { file });
}

function checkFiles(game: string, { dimacs, out, graph, sheet, rule, model }: StableSetsFlags): void {
  if (graph !== undefined) isDot(graph);
  const outputs = [dimacs, out, graph, sheet].filter((path) => path !== undefined);
  const paths = outputs.map((path) => resolve(path));
  const twice = outputs.find((_, place) => paths.indexOf(paths[place]) < place);
  if (twice !== undefined) throw new InputError('bad-argument', 'two flags name this file.', { file: twice });
  for (const path of outputs) checkOutputFile(path);
  for (const input of [game, rule, model]) if (input !== undefined) protectInput(input, ...outputs);
}

/** The pictures come last, since they can be refused as too large. */
async function saveFiles<P>(
  { found, chosen, rule }: StableSetsStudy<P>,
  flags: StableSetsFlags,
): Promise<void> {
  const { graph, sets } = found;
  const { title } = graph.game;
  if (flags.dimacs !== undefined) await saveLines(flags.dimacs, dimacsLines(graph, dimacsComments(graph)));
  if (rule && flags.out !== undefined) await saveLines(flags.out, [formatStableRule(rule)]);
  if (flags.graph !== undefined) {
    if (isDot(flags.graph)) await saveLines(flags.graph, classGraphDot(graph, sets.at(chosen)));
    else
      await savePicture(
        flags.graph,
        await classGraphPicture(graph, sets.at(chosen)),
        `The class graph of ${title}`,
      );
  }
  if (rule && flags.sheet !== undefined)
    await savePicture(flags.sheet, stableRulePicture(rule), `A rule for ${title}`);
}

export async function run(name: string, flags: StableSetsFlags): Promise<void> {
  const game = await loadGame(name);

  checkFiles(game.name, flags);
  const undecided = { classes: null, arcs: null, bipartite: null, exists: null, count: null };
  reportIfStopped(game, flags, undecided, () => ['Stable sets: undecided. The graph was not completed.']);
  function onPartial<P>(found: StableSets<P>): void {
    const soFar = { found, chosen: 0, rule: found.rules.at(0), opening: undefined, trials: undefined };
    reportIfStopped(game, flags, studyJson(soFar, flags), () =>
      studyLines({ ...soFar, rule: undefined }, flags),
    );
  }
  const studied = await study(await openTable(game, solveOptionsOf(flags)), { ...flags, onPartial });
  try {
    await saveFiles(studied, flags);
  } finally {
    report(game, flags, studyJson(studied, flags), () => studyLines(studied, flags));
  }
  const unmet = (['out', 'sheet', 'play'] as const)
    .filter((flag) => flags[flag] !== undefined)
    .map((flag) => `--${flag}`);
  if (!studied.rule && unmet.length > 0) printWarning(`there is no rule for ${listed(unmet)} to use.`);
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'stable-sets <game>',
    'Find the stable sets of the drawn positions: lists of shapes such that a player who always moves to one is never stuck. Without --symmetry, compare all the groups, and go on with the largest.',
    'stable-sets mu-torere',
    'stable-sets mu-torere --symmetry board --colour-blind --sheet rule.svg --out rule.json --play',
    'stable-sets l-game --symmetry board --colour-blind --dimacs l-game.cnf',
  );
  const sets = wholeNumber(1, MAX_LISTED_SETS);
  command
    .addOption(
      choiceFlag('--symmetry <group>', 'the symmetries that make positions the same', SYMMETRY_NAMES),
    )
    .option('--colour-blind', 'also exchange the colours, together with the turn')
    .option('--whole-graph', 'take the won and lost positions too')
    .option('--reachable', 'take only the classes that play can reach from the start')
    .option(
      '--time-limit <seconds>',
      'for the whole command; 0 only skips the search (default: 60 for the search alone)',
      numberBetween(0, 1e9),
    )
    .addOption(choiceFlag('--search <method>', 'what looks for a set (default: both)', SEARCHERS))
    .addOption(new Option('--list [n]', 'list up to n sets').argParser(sets).preset('20'))
    .option('--set <n>', 'which of the listed sets to show, save and play (default: 1)', sets)
    .option('--sheet <file>', "draw the rule's shapes as SVG")
    .option('--graph <file>', 'write the class graph, as SVG or DOT by its extension')
    .option('--out <file>', 'save the rule as JSON')
    .addOption(new Option('--rule <file>', 'check and use a saved rule').conflicts('model'))
    .option('--dimacs <file>', 'write the question for another SAT solver')
    .option('--model <file>', "check and use that solver's answer")
    .option('--play', 'play the rule against a perfect and a random opponent')
    .addOption(
      new Option('--games <n>', 'against each (default: 200)')
        .argParser(wholeNumber(1, 1e6))
        .implies({ play: true }),
    )
    .addOption(
      new Option('--cap <plies>', 'the length of a game (default: 300)')
        .argParser(wholeNumber(1, 1e6))
        .implies({ play: true }),
    )
    .option('--seed <n>', 'for play and local search (default: 1)', seedNumber);
  addSolvingFlags(command).action(run);
}
