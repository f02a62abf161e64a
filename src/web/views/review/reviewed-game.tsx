import type { ComponentChildren, JSX } from 'preact';
import { isMistake, MARK_MEANINGS } from '../../../analysis/annotate/marks.ts';
import { claimText, playerRows, refutationText } from '../../../analysis/annotate/words.ts';
import { valueChart } from '../../../pictures/result-charts.ts';
import { listed } from '../../../text/words.ts';
import { BrokenLine, Headline, turnText } from '../../board/headline.tsx';
import { History, Stepper } from '../../board/history.tsx';
import { SearchStatus } from '../../board/search-status.tsx';
import { useSituation } from '../../board/situation.ts';
import { Stage, type ViewProps } from '../../board/stage.tsx';
import type { Link } from '../../link.ts';
import { amend, go, link } from '../../navigation.ts';
import { Anchor } from '../../parts/controls.tsx';
import { Chart, Figure, Rows } from '../../parts/figure.tsx';
import { Alert, Pending } from '../../parts/notice.tsx';
import { FiftyMoveSwitch, HintsSwitch } from '../../parts/switches.tsx';
import { useShownLine } from '../../place.ts';
import type { Review, ReviewedMove } from '../../worker/review.ts';

const MAX_BEST_MOVES = 6;

function Marked({ move, mark }: ReviewedMove): JSX.Element {
  const tone = isMistake(mark) ? 'mistake' : mark.startsWith('!') ? 'praised' : '';
  return (
    <span class={tone}>
      {move}
      {mark && <b> {mark}</b>}
    </span>
  );
}

interface RemarksProps {
  readonly played: ReviewedMove;
  /** Where moves are not numbered by ply. */
  readonly number: string | undefined;
  readonly players: readonly [string, string];
  /** The board, with these moves in the place of the one that was played. */
  readonly instead: (moves: readonly string[]) => Link;
}

function Remarks({ played, number, players, instead }: RemarksProps): JSX.Element {
  const { ply, move, mark, chooser, legal, best, refutation, comments, claims } = played;
  const meaning = mark ? MARK_MEANINGS[mark] : legal === 1 ? 'the only legal move' : 'one of the best moves';
  const answer = refutationText(played);
  const better = best?.moves.slice(0, MAX_BEST_MOVES) ?? [];
  return (
    <section class="card remarks" aria-label="This move" aria-live="polite">
      <p>
        <b>
          {number ?? `${ply}.`} {players[chooser]}: <Marked {...played} />
        </b>{' '}
        <span class="muted">{meaning}</span>
      </p>
      {best && (
        <p>
          Best was <Anchor to={instead([better[0]])}>{listed(better, 'or')}</Anchor>
          {best.moves.length > better.length && ' and others'}: {played.bestVerdict}.
        </p>
      )}
      {answer && (
        <p>
          It is <Anchor to={instead([move, ...refutation!.moves])}>{answer}</Anchor>
          {answer.endsWith('…') ? '' : '.'}
        </p>
      )}
      {claims.map((claim) => (
        <p>In the record it is {claimText(claim)}.</p>
      ))}
      {comments.map((comment) => (
        <q class="muted">{comment}</q>
      ))}
    </section>
  );
}

/** Which game of the record is reviewed. */
export function GameChoice({ titles }: { titles: readonly string[] }): JSX.Element {
  if (titles.length < 2) return <b>{titles.at(0)}</b>;
  return (
    <select
      aria-label="Game"
      value={link.value.number ?? 1}
      onChange={({ currentTarget }) => amend({ number: Number(currentTarget.value), ply: undefined })}
    >
      {titles.map((title, i) => (
        <option value={i + 1}>{title}</option>
      ))}
    </select>
  );
}

interface ReviewedGameProps extends ViewProps {
  readonly review: Review;
  /** What heads the panel. */
  readonly children: ComponentChildren;
}

export function ReviewedGame({
  reference,
  description,
  review,
  children,
}: ReviewedGameProps): JSX.Element | null {
  const { position, moves: played, skipped } = review;
  const { hints } = link.value;
  const moves = played.map(({ move }) => move);
  // The link's own moves are counted from their beginning, and a record's from where its review begins.
  const offset = link.value.record === undefined ? skipped : 0;
  const ply = Math.max(0, Math.min((link.value.ply ?? 0) - offset, moves.length));
  useShownLine(link.value.record === undefined ? { ply: offset + ply } : { position, moves, ply });
  const { situation, assessment, lineFault, solverFault, controls } = useSituation({
    ...reference,
    position,
    moves,
    ply,
  });
  if (lineFault) return <BrokenLine fault={lineFault} />;
  if (!situation) return null;

  const { players } = description;
  const goTo = (next: number): void => amend({ ply: offset + next || undefined }, 'replace');
  const branch = (at: number, more: readonly string[]): Link => ({
    ...reference,
    position,
    moves: [...moves.slice(0, at), ...more],
    ply: at + 1,
  });
  const chart = (width?: number, current?: number): ReturnType<typeof valueChart> =>
    valueChart(description, { opening: { length: skipped }, moves: played }, { width, height: 170 }, current);
  const table = playerRows(review.players);
  return (
    <Stage
      description={description}
      situation={situation}
      showsValues={hints === 'on'}
      listsMoves={false}
      onMove={(move) => (move === moves[ply] ? goTo(ply + 1) : go(branch(ply, [move])))}
      headline={
        solverFault ? (
          <Pending fault={solverFault} />
        ) : (
          <Headline
            title={assessment?.verdict ?? '\u00a0'}
            details={[turnText(situation, players), situation.caption]}
          />
        )
      }
      tools={
        <>
          <Stepper ply={ply} plies={moves.length} onGo={goTo} />
          <HintsSwitch usually="off" />
        </>
      }
    >
      {children}
      {controls.isRunning && <SearchStatus assessment={assessment} controls={controls} />}
      <FiftyMoveSwitch description={description} />
      {review.faults.map((fault) => (
        <Alert>{fault}</Alert>
      ))}
      {ply > 0 ? (
        <Remarks
          played={played[ply - 1]}
          number={situation.line.at(ply - 1)?.number}
          players={players}
          instead={(more) => branch(ply - 1, more)}
        />
      ) : (
        <p class="card remarks muted">Step through the game with the arrow keys, or pick a move.</p>
      )}
      <History
        line={situation.line}
        moves={played.map((move) => (
          <Marked {...move} />
        ))}
        skipped={skipped}
        ply={ply}
        onGo={goTo}
      />
      {moves.length > 0 && (
        <Figure title="Value by ply" picture={chart}>
          <Chart label="The value of the game after each ply" draw={(width) => chart(width, skipped + ply)} />
        </Figure>
      )}
      <Figure title="Summary" about={review.sentences.join(' ')}>
        <Rows label="Accuracy" rows={table[0].map((_, column) => table.map((row) => row[column]))} />
      </Figure>
    </Stage>
  );
}
