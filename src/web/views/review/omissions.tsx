import type { JSX } from 'preact';
import { formatDuration } from '../../../text/words.ts';
import { Command, LookAgain } from '../../parts/notice.tsx';
import type { Review } from '../../worker/review.ts';

/** The endings that a review has left out, and a way to have them. */
export function Omissions({
  review: { omissions },
  onSolve,
}: {
  review: Review;
  onSolve: () => void;
}): JSX.Element | null {
  if (omissions.length === 0) return null;
  const solvable = omissions.find(({ seconds }) => seconds !== undefined);
  return (
    <section class="card column omissions" aria-label="Left out">
      <h3>Left out of this review</h3>
      <p>
        {omissions.map(({ tier, ply, seconds }) => {
          const cost =
            seconds === undefined
              ? 'is too large for this tab'
              : `takes about ${formatDuration(seconds)} of one processor to solve`;
          return `After ply ${ply} the ending is ${tier}, whose table ${cost}. `;
        })}
        The game may have been won or thrown away there.
      </p>
      {solvable !== omissions[0] && (
        <p class="muted small">
          A terminal has more room: <Command command='annotate "RECORD"' /> solves and stores what the game
          needs, and <code>retrosolve explore</code> then serves it to this page. <LookAgain />
        </p>
      )}
      {solvable && (
        <div class="row">
          <button class="primary" onClick={onSolve}>
            Solve {solvable.tier} and review it
          </button>
        </div>
      )}
    </section>
  );
}
