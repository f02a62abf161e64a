// The two text formats: an aligned table for people, and Steele's plain lines.
import { stripVTControlCharacters } from 'node:util';
import { momentsAt } from '../../../analysis/annotate/annotate.ts';
import type { AnnotatedMove, Annotation } from '../../../analysis/annotate/annotation.ts';
import { isMistake, type Mark } from '../../../analysis/annotate/marks.ts';
import type { FileSummary } from '../../../analysis/annotate/summary.ts';
import * as words from '../../../analysis/annotate/words.ts';
import type { Game } from '../../../core/game.ts';
import { keyedBoardLines } from '../../board-text.ts';
import { alignColumns, printable, tableLines } from '../../columns.ts';
import { styled } from '../../output.ts';
import type { Report, ReportOptions } from './report.ts';

/** The diagrams and `*` lines that were asked for, by the ply that they follow. */
function insertsOf<P>(
  game: Game<P>,
  annotation: Annotation<P>,
  { diagrams = [] }: ReportOptions,
): Map<number, string[]> {
  const inserts = new Map(
    momentsAt(annotation, diagrams).map(({ ply, position }) => [ply, keyedBoardLines(game, position)]),
  );
  for (const line of annotation.lines) {
    const text = line.moves.length > 0 ? words.starLineText(game, line) : 'No one move is best here.';
    inserts.set(line.ply, [...(inserts.get(line.ply) ?? []), text]);
  }
  return inserts;
}

function headLines<P>(game: Game<P>, annotation: Annotation<P>): string[] {
  const { record, start } = annotation;
  return [
    styled('bold', printable(words.gameTitle(game, annotation))),
    ...(record.start === undefined || record.start === game.pgn?.start
      ? []
      : [`Start: ${game.notation.format(start)}`]),
    ...words.openingSentences(game, annotation),
  ];
}

function figureLines(rows: readonly (readonly string[])[], hasHeads: boolean): string[] {
  return (hasHeads ? tableLines : alignColumns)(
    rows.map((row) => row.map(printable)),
    'lrrrrrr',
  );
}

function summaryLines<P>(game: Game<P>, annotation: Annotation<P>): string[] {
  const players =
    annotation.moves.length === 0
      ? []
      : ['', ...figureLines(words.playerRows(annotation.summary.players), true)];
  return [...words.gameSentences(game, annotation).map(printable), ...players];
}

function totalLines(summary: FileSummary): string[] {
  const { games, players, audit } = summary;
  const totals = [
    styled('bold', 'In all'),
    words.fileSentence(summary),
    '',
    ...figureLines(words.playerRows(players), true),
    '',
  ];
  return [
    ...(games > 1 ? totals : []),
    ...(audit ? [styled('bold', 'The commentary'), ...figureLines(words.auditRows(audit), false), ''] : []),
  ];
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function markText(mark: Mark): string {
  return mark === '' ? '' : styled(isMistake(mark) ? 'red' : mark.startsWith('?') ? 'yellow' : 'green', mark);
}

/** What stands to the right of a move, a remark a line. */
function remarksOn<P>(game: Game<P>, move: AnnotatedMove<P>): string[] {
  const { best, claims, comments, side, chooser } = move;
  const answer = words.refutationText(move);
  return [
    ...(chooser === side ? [] : [styled('dim', `chosen by ${game.players[chooser]}`)]),
    ...[words.lossText(move) ?? []].flat(),
    ...(best ? [`best: ${best.moves.join(', ')} (${words.standingText(game, best)})`] : []),
    ...(answer ? [answer] : []),
    ...comments.map((comment) => styled('dim', `"${printable(comment)}"`)),
    ...claims.map((claim) => styled(claim.holds ? 'dim' : 'magenta', words.claimText(claim))),
  ];
}

function moveTable<P>(game: Game<P>, annotation: Annotation<P>, options: ReportOptions): string[] {
  const { moves, opening } = annotation;
  const inserts = insertsOf(game, annotation, options);
  const insertAfter = (ply: number): string[] =>
    inserts.has(ply) ? ['', ...inserts.get(ply)!.map((line) => `     ${line}`), ''] : [];
  if (moves.length === 0) return insertAfter(opening.length);
  const groups = moves.map((move) => {
    const [remark = '', ...more] = remarksOn(game, move);
    const cells = [
      String(move.ply),
      game.players[move.side],
      styled('bold', words.numberedMove(game, move)),
      markText(move.mark),
    ];
    return [
      [...cells, words.standingText(game, move), remark],
      ...more.map((text) => ['', '', '', '', '', text]),
    ];
  });
  const start = [
    String(opening.length),
    '',
    '',
    '',
    words.standingText(game, { after: moves[0].before, next: moves[0].side }),
  ];
  const aligned = alignColumns([['Ply', 'Side', 'Move', '', 'Value'], start, ...groups.flat()], 'r');
  let row = 2;
  const body = groups.flatMap(({ length }, i) => [
    ...aligned.slice(row, (row += length)),
    ...insertAfter(moves[i].ply),
  ]);
  return [styled('dim', aligned[0]), aligned[1], ...insertAfter(opening.length), ...body];
}

export function tableReport<P>(game: Game<P>, options: ReportOptions): Report<P> {
  return {
    opening: '',
    game: (annotation) =>
      joined([
        ...headLines(game, annotation),
        ...moveTable(game, annotation, options),
        '',
        ...summaryLines(game, annotation),
        '',
      ]),
    closing: (summary) => joined(totalLines(summary)),
  };
}

/** Programs read these, so the values are in Steele's words for every game. */
function plainLine<P>({ players }: Game<P>, move: AnnotatedMove<P>): string {
  const best = move.best
    ? ` (best: ${move.best.moves.join(', ')} ${words.standingText({ players }, move.best)})`
    : '';
  return `${words.markedMove(move)} ${words.standingText({ players }, move)}${best}`;
}

function commented(lines: readonly string[] = []): string[] {
  return lines.filter(Boolean).map((line) => `# ${stripVTControlCharacters(line)}`);
}

/** One line a ply. Every other line starts with `#`. */
export function plainReport<P>(game: Game<P>, options: ReportOptions): Report<P> {
  function gameLines(annotation: Annotation<P>): string[] {
    const inserts = insertsOf(game, annotation, options);
    return [
      ...commented(headLines(game, annotation)),
      ...commented(inserts.get(annotation.opening.length)),
      ...annotation.moves.flatMap((move) => [plainLine(game, move), ...commented(inserts.get(move.ply))]),
      ...commented(summaryLines(game, annotation)),
    ];
  }
  return {
    opening: '',
    game: (annotation) => joined(gameLines(annotation)),
    closing: (summary) => joined(commented(totalLines(summary))),
  };
}
