import { stripVTControlCharacters } from 'node:util';
import type { Command } from 'commander';
import { stats } from '../../analysis/stats.ts';
import { loadGame } from '../../node/load-game.ts';
import { openTable } from '../../node/solve.ts';
import { depthChart } from '../../pictures/depth-chart.ts';
import { formatCount } from '../../text/words.ts';
import { addCommand, addSolvingFlags, solveOptionsOf, type SolvingFlags } from '../flags.ts';
import { savePicture } from '../output-file.ts';
import {
  addSelectionFlags,
  describeSelection,
  selectionOf,
  type SelectionFlags,
} from '../selection-flags.ts';
import { statsLines } from '../stats-text.ts';
import { report, variantTitle } from '../value-text.ts';

type Flags = SolvingFlags & SelectionFlags & { readonly svg?: string };

async function run(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const [selection, options] = [selectionOf(game, flags), solveOptionsOf(flags)];
  const counts = await stats(await openTable(game, options), selection, options);
  if (flags.svg) {
    const subtitle = `${formatCount(counts.positions)} ${describeSelection(game, selection)}, of which ${formatCount(counts.draw)} are drawn`;
    const chart = depthChart(
      counts,
      { title: stripVTControlCharacters(variantTitle(game)), subtitle },
      selection.classes ? 'Classes' : 'Positions',
    );
    await savePicture(flags.svg, chart, `The depth of wins and losses in ${game.title}`);
  }
  report(game, flags, counts, () => statsLines(counts, describeSelection(game, selection)));
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'stats <game>',
    'Count wins, losses and draws, with a histogram of their depth.',
    'stats tic-tac-toe --reachable --classes',
    'stats teeko --phase move --side black',
  );
  addSolvingFlags(addSelectionFlags(command).option('--svg <file>', 'also draw the histogram')).action(run);
}
