// What the analyses of progress share on the command line: their flags, the graph, and the frame of a report.
import { stripVTControlCharacters } from 'node:util';
import type { Command } from 'commander';
import type { Game } from '../../core/game.ts';
import type { Table } from '../../core/table.ts';
import { loadGame } from '../../node/load-game.ts';
import { defaultMemory } from '../../node/memory.ts';
import { openTable } from '../../node/solve.ts';
import { buildWinGraph, type WinGraphOptions } from '../../studies/progress/build-graph.ts';
import type { WinGraph } from '../../studies/progress/graph.ts';
import { counted } from '../../text/words.ts';
import { addSolvingFlags, solveOptionsOf, type SolvingFlags } from '../flags.ts';
import { addSelectionFlags, selectionOf, type SelectionFlags } from '../selection-flags.ts';
import { report, variantTitle } from '../value-text.ts';

export type SubjectFlags = SolvingFlags & SelectionFlags;

/** The wins that a command is asked about. */
export interface Subject {
  readonly game: Game;
  readonly table: Table;
  readonly options: WinGraphOptions;
  /** The variant, for the heading of a picture. */
  readonly title: string;
  graph(): Promise<WinGraph>;
  /** Such as "175,168 positions won by White". */
  describe(count: number): string;
  /** Prints the data as JSON, or else the lines under the game's title. */
  report(data: object, lines: () => string[]): void;
}

export function addSubjectFlags(command: Command): Command {
  return addSolvingFlags(addSelectionFlags(command, 'only the wins of this player'));
}

export async function openSubject(name: string, flags: SubjectFlags): Promise<Subject> {
  const game = await loadGame(name);
  const [selection, solving] = [selectionOf(game, flags), solveOptionsOf(flags)];
  const table = await openTable(game, solving);
  const options = {
    ...selection,
    onProgress: solving.onProgress,
    maxMemory: flags.maxMemory ?? defaultMemory(),
  };
  return {
    game,
    table,
    options,
    title: stripVTControlCharacters(variantTitle(game)),
    graph: () => buildWinGraph(table, options),
    describe(count) {
      const { reachable, phase, side, classes } = selection;
      const [one, many] = classes ? ['class', 'classes'] : ['position', 'positions'];
      const adjectives = `${reachable ? 'reachable ' : ''}${side === undefined ? 'won ' : ''}`;
      const words = [
        counted(count, adjectives + one, adjectives + many),
        phase && `of the ${phase} phase`,
        side !== undefined && `won by ${game.players[side]}`,
      ];
      return words.filter(Boolean).join(' ');
    },
    report: (data, lines) => report(game, flags, data, lines),
  };
}
