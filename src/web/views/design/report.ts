// The verdict for a designer, in words.
import { wilsonInterval } from '../../../analysis/random.ts';
import { winnerFrom } from '../../../core/value.ts';
import { counted, formatCount, listed } from '../../../text/words.ts';
import type { Assessment } from '../../worker/assessment.ts';
import type { Overview } from '../../worker/design.ts';
import type { LegalMove } from '../../worker/situation.ts';

const MAX_MOVES_NAMED = 8;
const COVERED = {
  reachable: ' that play reaches',
  undecided: ' that are not won at once',
  contested: ' that the table holds',
};

export function percent(share: number): string {
  const rounded = (100 * share).toFixed(1);
  return share > 0 && rounded === '0.0' ? 'under 0.1%' : `${rounded}%`;
}

export function named(moves: readonly LegalMove[]): string {
  const names = moves.slice(0, MAX_MOVES_NAMED).map(({ move }) => move);
  return listed(moves.length > names.length ? [...names, `${moves.length - names.length} more`] : names);
}

function winnerText({ value, chooser }: Assessment, players: readonly string[]): string {
  if (!value) return 'Not known.';
  const winner = winnerFrom(value.value, chooser);
  if (winner === undefined) return 'Nobody: best play is a draw.';
  return `${players[winner]}, who ${winner === chooser ? 'begins' : 'plays second'}${value.margin ? `, by ${Math.abs(value.margin)}` : ''}.`;
}

function lengthText({ value }: Assessment, overview: Overview | undefined): string {
  const { longestWin } = overview?.stats ?? {};
  const longest = longestWin ? ` The longest win from any position takes ${counted(longestWin, 'ply')}.` : '';
  if (typeof value?.plies === 'number') return `${counted(value.plies, 'ply')} with best play.${longest}`;
  if (!overview) return value?.value === 'draw' ? 'A draw has no fixed length.' : 'Not known.';
  const { plies, ends } = overview.line;
  const line = ends ? `ends after ${counted(plies, 'ply')}` : `is still going after ${counted(plies, 'ply')}`;
  return `One game of best play ${line}.${longest}`;
}

function firstMovesText({ value, moves }: Assessment): string {
  if (moves.length === 0) return 'There are none.';
  if (!value) return 'Not known.';
  if (value.margin !== undefined)
    return `The margin is kept by ${named(moves.filter((move) => move.value?.margin === value.margin))}.`;
  if (value.value === 'loss') {
    const longest = moves.filter((move) => value.plies !== null && move.value?.plies === value.plies);
    return longest.length % moves.length === 0 ? 'All lose.' : `All lose, and most slowly ${named(longest)}.`;
  }
  const keeping = moves.filter((move) => move.value?.value === value.value);
  if (keeping.length === moves.length) return `Every one keeps the ${value.value}.`;
  const count = `${moves.every((move) => move.value) ? '' : 'At least '}${keeping.length} of ${moves.length}`;
  return `${count} ${keeping.length === 1 ? 'keeps' : 'keep'} the ${value.value}: ${named(keeping)}.`;
}

function drawsText({ stats: { draw, positions, coverage } }: Overview): string {
  return `${draw === 0 ? 'None' : percent(draw / positions)} of the ${counted(positions, 'position')}${coverage ? COVERED[coverage] : ''}.`;
}

function onlyMovesText({ onlyMoves: { only, choices, isSample }, line }: Overview): string {
  if (choices === 0)
    return `No player${isSample ? ' in a sample of positions' : ''} has a win or a draw to keep and a choice of moves.`;
  const { low, high } = wilsonInterval(only, choices);
  const share = isSample ? `${Math.floor(100 * low)}% to ${Math.ceil(100 * high)}%` : percent(only / choices);
  const inLine =
    line.choices > 0
      ? ` In one game of best play, that is so at ${line.only} of ${counted(line.choices, 'turn')}.`
      : '';
  return `Where a player has a win or a draw and a choice, only one move keeps it ${share} of the time${isSample ? `, by a sample of ${formatCount(choices)}` : ''}.${inLine}`;
}

/** Questions and their answers. Two of them need a table, and wait for its `overview`. */
export function reportOf(
  start: Assessment,
  players: readonly string[],
  overview: Overview | undefined,
): [string, string][] {
  const missing = start.search ? 'Not known without a table.' : '…';
  return [
    ['Winner', winnerText(start, players)],
    ['Length', lengthText(start, overview)],
    ['Draws', overview ? drawsText(overview) : missing],
    ['First moves', firstMovesText(start)],
    ['Only moves', overview ? onlyMovesText(overview) : missing],
  ];
}
