// `progress classes --check FILE`.
import { MAX_LABELLING_BYTES } from '../../studies/progress/classes/labelling-file.ts';
import { checkLabelling, type LabellingCheck } from '../../studies/progress/classes/replay.ts';
import type { Game } from '../../core/game.ts';
import { counted } from '../../text/words.ts';
import { readStandardInput, readTextFile } from '../../node/files.ts';
import { EXIT, styled } from '../output.ts';
import { loopLines, movesOf } from './loop-text.ts';
import type { Subject } from './subject.ts';

function checkLines(game: Game, { classes, labelled, longestPlay, cycle }: LabellingCheck): string[] {
  const size = `It sorts ${counted(labelled, 'position')} into ${counted(classes, 'class', 'classes')}`;
  if (!cycle)
    return [
      `${styled('green', 'The labelling wins.')} ${size}, and its longest play takes ${counted(longestPlay!, 'move')}.`,
    ];
  const loop = cycle.map(({ position }) => position);
  const labelAt = (index: number): string =>
    cycle[index].label === null ? '' : `into class ${cycle[index].label}`;
  return [
    `${styled('red', 'The labelling does not win.')} ${size}, and allows this cycle:`,
    '',
    ...loopLines(game, loop, labelAt),
  ];
}

export async function replay(subject: Subject, path: string): Promise<void> {
  const { game, table, options } = subject;
  const text =
    path === '-' ? await readStandardInput(MAX_LABELLING_BYTES) : readTextFile(path, MAX_LABELLING_BYTES);
  const check = await checkLabelling(table, text, {
    ...options,
    file: path === '-' ? 'standard input' : path,
  });
  const cycle = check.cycle && {
    position: game.notation.format(check.cycle[0].position),
    moves: movesOf(
      game,
      check.cycle.map(({ position }) => position),
    ),
    labels: check.cycle.slice(1).map(({ label }) => label),
  };
  subject.report({ ...check, cycle }, () => checkLines(game, check));
  if (!check.wins) process.exitCode = EXIT.fault;
}
