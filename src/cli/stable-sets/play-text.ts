import { TRIAL_DEFAULTS, type RuleTrial, type RuleTrialOptions } from '../../studies/stable-sets/play.ts';
import type { Game } from '../../core/game.ts';
import { counted, formatCount } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { styled } from '../output.ts';

function exitLines<P>({ notation }: Game<P>, { opponent, exits }: RuleTrial<P>): string[] {
  if (exits.length === 0) return [];
  const [{ from, to, ply }] = exits;
  const [median, latest] = [exits[(exits.length - 1) >>> 1].ply, exits[exits.length - 1].ply];
  const blunders = exits.filter(({ outcome }) => outcome === 'loss').length;
  const share = blunders === exits.length ? 'Every such move' : `${formatCount(blunders)} of those moves`;
  return [
    '',
    `The rule stops applying when the opponent leaves its shapes. The ${opponent} one did so at ply ${formatCount(ply)} at the`,
    `earliest, ${formatCount(median)} in the median and ${formatCount(latest)} at the latest: for example with ${notation.formatMove(from, to)} from ${notation.format(from)}.`,
    ...(blunders > 0 ? [`${share} gave away a win, which the rule does not say how to take.`] : []),
  ];
}

export function trialLines<P>(
  game: Game<P>,
  trials: readonly RuleTrial<P>[],
  options: RuleTrialOptions,
): string[] {
  const { cap = TRIAL_DEFAULTS.cap, seed = TRIAL_DEFAULTS.seed } = options;
  const heading = [
    'Opponent',
    'Games',
    `Held for ${counted(cap, 'ply', 'plies')}`,
    'Game over',
    'Opponent left',
    'Rule stuck',
  ];
  const rows = trials.map(({ opponent, games, held, finished, exits, stuck }) => [
    opponent,
    ...[games, held, finished, exits.length, stuck].map(formatCount),
  ]);
  return [
    '',
    `The rule in play, with seed ${seed}:`,
    ...alignColumns([heading.map((word) => styled('dim', word)), ...rows], 'lrrrrr'),
    ...trials.flatMap((trial) => exitLines(game, trial)),
  ];
}
