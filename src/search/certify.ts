// Writes out the strategy that a search has proved.
import { InputError } from '../core/errors.ts';
import { settingsText } from '../core/options.ts';
import { WIN } from '../core/ordering.ts';
import { refuseQuietLimit } from '../core/quiet-limit.ts';
import type { Supervision, Timer } from '../core/supervision.ts';
import type { Outcome } from '../core/value.ts';
import { CERTIFICATE_HEADING, claimLine, claimsOf, followStrategy } from './certificate.ts';
import { isSettled } from './proof.ts';
import type { Prover } from './prover.ts';

function outOfTime(): InputError {
  return new InputError('too-large', 'the time ran out before the strategy was written.');
}

async function provedMargin<P>(prover: Prover<P>, root: P, timer: Timer): Promise<number> {
  const bounds = await prover.boundsOf(root, timer);
  await prover.refine(root, bounds, true, timer);
  if (!isSettled(bounds, true)) throw outOfTime();
  return bounds.lower;
}

/**
 * The lines of a certificate for a position whose outcome is proved. In a game with a score, it is of the margin. Writing it counts against the same time limit as the
 * proof.
 */
export async function certify<P>(
  prover: Prover<P>,
  root: P,
  outcome: Outcome,
  supervision: Supervision = {},
): Promise<string[]> {
  const { game } = prover;
  refuseQuietLimit(game, 'certificates');
  const timer = prover.timer();
  const margin = game.score && (await provedMargin(prover, root, timer));
  const lines = [
    CERTIFICATE_HEADING,
    `# ${`${game.title} ${settingsText(game.options)}`.replace(/\s+/g, ' ').trim()}`,
    `position\t${game.notation.format(root)}`,
    `value\t${outcome}`,
    ...(margin === undefined ? [] : [`margin\t${margin}`]),
  ];
  for (const claim of claimsOf(outcome, margin)) {
    lines.push(claimLine(claim));
    const choose = async (position: P, isMover: boolean): Promise<P> => {
      const goal = claim.margin ?? (claim.wins ? 1 : 0);
      let bounds = isMover ? { lower: goal, upper: WIN } : { lower: -WIN, upper: -goal };
      // Where play can go round, only the fastest win is sure to make progress.
      const needsDistance = claim.wins && !prover.isFinite;
      if (needsDistance)
        await prover.refine(position, (bounds = await prover.boundsOf(position)), true, timer);
      const to =
        timer.isOver || (needsDistance && !isSettled(bounds, true))
          ? undefined
          : await prover.moveFor(position, bounds, timer);
      if (to === undefined) throw outOfTime();
      lines.push(`${game.notation.format(position)}\t${game.notation.formatMove(position, to)}`);
      return to;
    };
    await followStrategy(game, root, claim, choose, supervision);
  }
  return lines;
}
