import { measureFreedom, type Freedom } from '../../../studies/progress/freedom.ts';
import { SPOILS, type Spoil } from '../../../studies/progress/graph.ts';
import { alignColumns } from '../../columns.ts';
import type { CommandSpec } from '../../command.ts';
import {
  indented,
  openSubject,
  shareText,
  SUBJECT_FLAGS,
  type SelectedWins,
  type SubjectFlags,
} from './subject.ts';

const SPOIL_WORDS: Record<Spoil, string> = {
  endsInDraw: 'end the game in a draw',
  allowsCapture: 'allow a capture that draws',
  otherDraw: 'lead to a draw',
  loses: 'lose',
};

function freedomLines(subject: SelectedWins, freedom: Freedom): string[] {
  const { won, legal, keeping, fastest, spoiling } = freedom;
  const row = (name: string, mean: number): string[] => [
    name,
    mean > 0 && mean < 0.005 ? 'under 0.01' : mean.toFixed(2),
    shareText(mean / legal),
  ];
  const spoils = SPOILS.filter((spoil) => spoiling[spoil] > 0);
  const words = {
    ...SPOIL_WORDS,
    ...(spoiling.endsInDraw + spoiling.allowsCapture > 0 && { otherDraw: 'lead to another draw' }),
  };
  const rows = [
    row('are legal', legal),
    row('keep the win', keeping),
    row('  and shorten it', fastest),
    row('spoil the win', legal - keeping),
    ...spoils.map((spoil) => row(`  ${words[spoil]}`, spoiling[spoil])),
    ...(Number.isNaN(spoiling.otherDraw)
      ? [row('  lead to a draw (whether by a capture is not known for this game)', freedom.drawing)]
      : []),
  ];
  return [
    `The winner's moves, as means over ${subject.describe(won)}:`,
    '',
    ...indented(alignColumns(rows, 'lrr')),
    '',
    `Just one move shortens the win in ${shareText(freedom.oneFastestShare)} of them, ` +
      `and just one keeps it in ${shareText(freedom.oneKeepingShare)}.`,
  ];
}

async function run(name: string, flags: SubjectFlags): Promise<void> {
  const subject = await openSubject(name, flags);
  const freedom = measureFreedom(await subject.graph());
  subject.report(freedom, () => freedomLines(subject, freedom));
}

export const freedomCommand: CommandSpec = {
  usage: 'freedom <game>',
  description: 'Count the moves that keep a win, shorten it or spoil it.',
  examples: ['progress freedom chess:KRK', 'progress freedom teeko --phase move'],
  flags: SUBJECT_FLAGS,
  run,
};
