import type { Game } from '../../../core/game.ts';
import type { LoadedTable } from '../../../core/table.ts';
import { DEFAULT_EXAMPLES, findStayWon, type StayWon } from '../../../studies/progress/stay-won.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { parsed, textual, wholeNumber, type CommandSpec, type FlagsOf } from '../../command.ts';
import { diagramRows, foundPicture } from '../../gallery.ts';
import { checkOutputs, savePicture } from '../../output-file.ts';
import { terminalWidth } from '../../output.ts';
import { valueText } from '../../report.ts';
import { loopLines, movesOf, openSubject, SUBJECT_FLAGS, type SelectedWins } from './subject.ts';

const MAX_EXAMPLES = 10_000;

function verdict(subject: SelectedWins, { won, exceptions }: StayWon): string {
  const wins = subject.describe(won);
  if (exceptions === won)
    return `The winner cannot stay won for ever in any of ${wins}: the defender can force the end.`;
  const share = exceptions === 0 ? 'all' : `${formatCount(won - exceptions)} of`;
  return `The winner can stay won for ever, without finishing, in ${share} ${wins}.`;
}

function exceptionsText({ exceptions, exceptionClasses, examples }: StayWon): string {
  if (exceptions === 0) return 'There are no exceptions';
  const shown = examples.length < exceptionClasses && examples.length > 0;
  return (
    `${counted(exceptions, 'exception')} in ${counted(exceptionClasses, 'class')}` +
    (shown ? `, the longest ${examples.length} shown` : '')
  );
}

function exceptionLines(game: Game, found: StayWon): string[] {
  if (found.examples.length === 0) return [`${exceptionsText(found)}.`, ''];
  return ['', `${exceptionsText(found)}:`, '', ...diagramRows(game, found.examples, 1, terminalWidth())];
}

function exampleLoopLines(table: LoadedTable, { loop }: StayWon): string[] {
  if (!loop) return ['There is no loop that the winner can keep to.'];
  const { game } = table;
  const valueAt = (index: number): string =>
    valueText(game, table.value(loop[index]), game.turn?.(loop[index]));
  return [`A loop of ${counted(loop.length - 1, 'ply')}:`, '', ...loopLines(game, loop, valueAt)];
}

const FLAGS = {
  limit: parsed('<n>', 'the most exceptions to show', wholeNumber(0, MAX_EXAMPLES), {
    default: DEFAULT_EXAMPLES,
  }),
  svg: textual('<file>', 'also draw the exceptions'),
  ...SUBJECT_FLAGS,
};

type StayWonFlags = FlagsOf<typeof FLAGS>;

async function runStayWon(name: string, flags: StayWonFlags): Promise<void> {
  checkOutputs(name, flags.svg);
  const subject = await openSubject(name, flags);
  const { game } = subject;
  const graph = await subject.graph();
  const found = findStayWon(graph, { examples: flags.limit });
  const { examples, loop } = found;
  if (flags.svg) {
    const heading = {
      title: `${subject.title}: wins that cannot be put off`,
      subtitle: exceptionsText(found),
    };
    await savePicture(flags.svg, foundPicture(game, examples, heading), heading.title);
  }
  const data = {
    ...found,
    examples: examples.map((example) => ({ ...example, position: game.notation.format(example.position) })),
    loop: loop && { position: game.notation.format(loop[0]), moves: movesOf(game, loop) },
  };
  subject.report(data, () => [
    verdict(subject, found),
    ...exceptionLines(game, found),
    ...exampleLoopLines(graph.table, found),
  ]);
}

export const stayWonCommand: CommandSpec = {
  usage: 'stay-won <game>',
  description: 'Find where the winner can keep the win for ever without finishing.',
  examples: ['progress stay-won chess:KBBK --svg exceptions.svg'],
  flags: FLAGS,
  run: runStayWon,
};
