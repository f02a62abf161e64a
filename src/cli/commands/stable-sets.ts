import { extname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { requirePlainValues } from '../../core/quiet-limit.ts';
import { loadGame } from '../../node/load-game.ts';
import { openTable } from '../../node/solve.ts';
import { classGraphDot, classGraphPicture } from '../../pictures/class-graph.ts';
import { stableRulePicture } from '../../pictures/stable-rule.ts';
import type { ClassGraph } from '../../studies/stable-sets/class-graph.ts';
import { describeGroup } from '../../studies/stable-sets/coverage.ts';
import { dimacsLines } from '../../studies/stable-sets/dimacs.ts';
import { formatStableRule } from '../../studies/stable-sets/rule-file.ts';
import type { StableSets } from '../../studies/stable-sets/stable-sets.ts';
import { listed } from '../../text/words.ts';
import type { CommandSpec } from '../command.ts';
import { solveOptionsOf } from '../flags.ts';
import { checkOutputFile } from '../destination.ts';
import { protectInput, saveLines, savePicture } from '../output-file.ts';
import { printWarning } from '../output.ts';
import { report, reportIfStopped } from '../report.ts';
import { studyJson, studyLines } from './stable-sets/report.ts';
import { FLAGS, study, type StableSetsFlags, type StableSetsStudy } from './stable-sets/study.ts';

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
  requirePlainValues(game, 'stable sets');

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

export const command: CommandSpec = {
  usage: 'stable-sets <game>',
  description:
    'Find the stable sets of the drawn positions: lists of shapes such that a player who always moves to one is never stuck. Without --symmetry, compare all the groups, and go on with the largest.',
  examples: [
    'stable-sets mu-torere',
    'stable-sets mu-torere --symmetry board --colour-blind --sheet rule.svg --out rule.json --play',
    'stable-sets l-game --symmetry board --colour-blind --dimacs l-game.cnf',
  ],
  flags: FLAGS,
  run,
};
