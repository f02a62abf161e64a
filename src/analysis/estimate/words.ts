// Estimates in words. None of these uses a phrase of a proved value, such as "Red wins" or "Draw".
import { counted, formatCount } from '../../text/words.ts';
import type { Interval } from '../random.ts';
import type { Estimate } from './estimate.ts';
import type { Balance, EstimatedOpening } from './figures.ts';
import type { MoveEstimate } from './opponent.ts';
import type { RecordEstimates } from './turning-points.ts';

/** A decimal is shown only where the interval is narrow enough to give it a meaning. */
export function shareText(share: number, { low, high }: Interval): string {
  const percent = (part: number): string => (100 * part).toFixed(high - low < 0.04 ? 1 : 0);
  return `${percent(share)}% (${percent(low)}–${percent(high)})`;
}

export function meanText(mean: number, interval: Interval | null): string {
  return (
    mean.toFixed(1) +
    (interval
      ? ` (${interval.low.toFixed(1)}${interval.low < 0 ? ' to ' : '–'}${interval.high.toFixed(1)})`
      : '')
  );
}

/** "about 62% (58–66) in 1,200 playouts", or only "100%" where every line was followed to its end. */
function sampledText(estimate: MoveEstimate): string {
  const { share, low, high, playouts } = estimate;
  return low === high
    ? `${100 * share}%`
    : `about ${shareText(share, estimate)} in ${counted(playouts, 'playout')}`;
}

export function moveEstimateText(estimate: MoveEstimate, chooser = 'the player to move'): string {
  return estimate.high - estimate.low === 1 ? 'not tried' : `for ${chooser}, ${sampledText(estimate)}`;
}

/** "leans to Red", "looks level" or "too close to call". */
export function leaningText({ favours }: Balance, sides: readonly string[]): string {
  if (favours === 'neither') return 'looks level';
  return favours === 'unclear' ? 'too close to call' : `leans to ${sides[favours === 'first' ? 0 : 1]}`;
}

export function turningSentences({ turningPoints }: RecordEstimates, players: readonly string[]): string[] {
  if (turningPoints.length === 0) return ['By estimate, none of them stands out as a turning point.'];
  return turningPoints.map(
    ({ ply, move, chooser, from, to, preferred }) =>
      `A likely turning point is ply ${ply}, where ${players[chooser]} chose ${move} and ${preferred} looks better: from ${sampledText(from)} to ${sampledText(to)}.`,
  );
}

export function methodSentence({ games, playouts, seed }: Estimate): string {
  const players =
    playouts === null ? 'random players' : `players with ${counted(playouts, 'playout')} a move`;
  return `An estimate from ${counted(games, 'game')} between ${players} (seed ${seed}), with 95% intervals.`;
}

/** Rows of a name and a figure. */
export function balanceRows(estimate: Estimate): string[][] {
  const { sides, intervals, meanPlies, lead, choices, thought, unfinished, cap } = estimate;
  const rows = [
    [`Won by ${sides[0]}`, shareText(estimate.win, intervals.win)],
    [`Won by ${sides[1]}`, shareText(estimate.loss, intervals.loss)],
    ['Drawn', shareText(estimate.draw, intervals.draw)],
    unfinished > 0 && [`Cut off at ${counted(cap, 'ply')}`, shareText(unfinished, intervals.unfinished)],
    lead && [`Final lead of ${sides[0]}`, meanText(lead.mean, lead.interval)],
    meanPlies !== null && [
      unfinished > 0 ? 'Plies in a finished game' : 'Plies in a game',
      meanText(meanPlies, intervals.meanPlies),
    ],
    choices && [
      'Moves at a turn',
      `${meanText(choices.mean, choices.interval)}, in ${counted(choices.sample, 'game')}`,
    ],
    thought && [
      'More thought beats less',
      `${shareText(thought.share, thought)}, in ${counted(thought.sample, 'game')}`,
    ],
  ];
  return rows.filter((row) => Array.isArray(row));
}

/** The first row holds the column headings, as in `openingRows`. */
export function endingRows({ endings, sides }: Estimate): string[][] {
  const winners = { win: sides[0], loss: sides[1], draw: 'nobody' };
  return [
    ['How the games end', 'Won by', 'Games'],
    ...endings.map((ending) => [ending.reason, winners[ending.outcome], shareText(ending.share, ending)]),
  ];
}

function openingCells(opening: EstimatedOpening): string[] {
  if (opening.proved) return [opening.move, `a proved ${opening.proved}`, ''];
  return [
    opening.move,
    opening.sample > 0 ? shareText(opening.share, opening) : 'not tried',
    formatCount(opening.sample),
  ];
}

export function openingRows({ openings, opener, playouts }: Estimate): string[][] {
  return [
    ['Opening', `For ${opener}`, playouts === null ? 'Games' : 'Playouts'],
    ...openings.map(openingCells),
  ];
}
