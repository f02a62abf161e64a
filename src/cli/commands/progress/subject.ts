// What the analyses of progress share on the command line: their flags, the graph, and the frame of a report.
import { stripVTControlCharacters } from 'node:util';
import type { Interval } from '../../../analysis/random.ts';
import type { Game } from '../../../core/game.ts';
import { requirePlainValues } from '../../../core/quiet-limit.ts';
import type { Table } from '../../../core/table.ts';
import { loadGame } from '../../../node/load-game.ts';
import { defaultMemory } from '../../../node/machine.ts';
import { openTable } from '../../../node/solve.ts';
import { buildWinGraph, type WinGraphOptions } from '../../../studies/progress/build-graph.ts';
import type { WinGraph } from '../../../studies/progress/graph.ts';
import { counted } from '../../../text/words.ts';
import { boardLines, notationLines } from '../../board-text.ts';
import { alignColumns } from '../../columns.ts';
import { textual, type FlagsOf } from '../../command.ts';
import {
  MATERIAL_FLAG,
  nameWithMaterial,
  SELECTION_FLAGS,
  selectionOf,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../../flags.ts';
import { styled } from '../../output.ts';
import { report, variantTitle } from '../../report.ts';

export const SUBJECT_FLAGS = {
  ...SELECTION_FLAGS,
  side: textual('<name>', 'only the wins of this player'),
  ...MATERIAL_FLAG,
  ...SOLVING_FLAGS,
};

export type SubjectFlags = FlagsOf<typeof SUBJECT_FLAGS>;

/** The wins that a command is asked about. */
export interface SelectedWins {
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

export async function openSubject(name: string, flags: SubjectFlags): Promise<SelectedWins> {
  const game = await loadGame(nameWithMaterial(name, flags));
  requirePlainValues(game, 'progress');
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

/** A share as a percentage, which never rounds to none or all. */
export function shareText(share: number): string {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share > 0.9995) return 'over 99.9%';
  if (share < 1e-4) return 'under 0.01%';
  return `${share < 0.01 ? (100 * share).toPrecision(2) : (100 * share).toFixed(1)}%`;
}

export function intervalText({ low, high }: Interval, format: (end: number) => string): string {
  return `${format(low)} to ${format(high)}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

const MAX_MOVES = 60;

/** The moves that lead from each position to the next. */
export function movesOf<P>({ notation }: Game<P>, positions: readonly P[]): string[] {
  return positions.slice(1).map((to, i) => notation.formatMove(positions[i], to));
}

/** A loop's first position and its moves. `noteOn` remarks on the position at an index. */
export function loopLines<P>(game: Game<P>, loop: readonly P[], noteOn: (index: number) => string): string[] {
  const moves = movesOf(game, loop);
  const rows = moves.slice(0, MAX_MOVES).map((move, i) => {
    const side = game.turn?.(loop[i]);
    return [`${i + 1}.`, ...(side === undefined ? [] : [game.players[side]]), move, noteOn(i + 1)];
  });
  return [
    ...boardLines(game, loop[0]),
    ...notationLines(game, loop[0]).map((line) => styled('dim', line)),
    '',
    ...alignColumns(rows, 'r'),
    ...(moves.length > MAX_MOVES ? [`and ${moves.length - MAX_MOVES} more, which --json lists`] : []),
  ];
}
