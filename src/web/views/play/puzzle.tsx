import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Headline, turnText } from '../../board/headline.tsx';
import { History, Stepper } from '../../board/history.tsx';
import { valueWords } from '../../board/move-list.tsx';
import { Stage, type ViewProps } from '../../board/stage.tsx';
import { Anchor } from '../../parts/controls.tsx';
import { Pending } from '../../parts/notice.tsx';
import { useShownLine } from '../../place.ts';
import type { LegalMove } from '../../worker/situation.ts';
import { reader, solver, useAnswer } from '../../workers.ts';

interface PuzzleProps extends ViewProps {
  readonly seed: number;
  readonly modes: ComponentChildren;
  readonly onNext: () => void;
}

/** Why a move is not the answer, given the best play that follows it. */
function objectionTo({ move, value }: LegalMove, refutation: readonly string[] | undefined): string[] {
  const verdict = `${move} ${value!.value === 'draw' ? 'only ' : ''}${valueWords(value!)}`;
  return refutation?.length ? [verdict, `It is refuted by ${refutation[0]}`] : [verdict];
}

export function Puzzle({ reference, description, seed, modes, onNext }: PuzzleProps): JSX.Element {
  const { data: position, fault } = useAnswer(solver, 'puzzle', { ...reference, seed });
  const posed = useAnswer(solver, 'assess', position === undefined ? undefined : { ...reference, position });
  /** The move that was tried, and how many plies of what follows are on the board. */
  const [attempt, setAttempt] = useState<{ move: string; ply: number }>();
  const [isShown, setShown] = useState(false);
  const tried = posed.data?.moves.find(({ move }) => move === attempt?.move);
  const isSolved = tried !== undefined && tried === posed.data?.moves[0];
  const isFailed = tried !== undefined && !isSolved;
  const { data: refutation, fault: refutationFault } = useAnswer(
    solver,
    'bestMoves',
    isFailed ? { ...reference, position, moves: [tried.move] } : undefined,
  );
  const line = tried && [tried.move, ...(refutation ?? [])];
  const after = useAnswer(
    reader,
    'situate',
    line && { ...reference, position, moves: line, ply: attempt!.ply },
  );
  const side = posed.data?.chooser === 1 ? 'second' : undefined;
  useShownLine(
    posed.data && { position, moves: line, ply: attempt && line && Math.min(attempt.ply, line.length), side },
  );
  if (!posed.data) {
    return (
      <div class="column">
        {modes}
        <Pending fault={fault ?? posed.fault} title="Finding a puzzle" command="find --only-move" />
      </div>
    );
  }
  const { value, moves, caption } = posed.data;
  const isAfter = tried && after.latest?.line[0].move === tried.move;
  const situation = isAfter ? after.latest : posed.data;
  const goTo = (ply: number): void => setAttempt({ move: tried!.move, ply });
  const task = `Find the only move that ${value!.value === 'win' ? 'wins' : 'holds the draw'}`;
  const praise = (move: LegalMove): string =>
    `${move.move} ${valueWords(move.value!)}, and none of the other ${moves.length - 1} does as well`;
  const headline = !tried ? (
    <Headline title={task} details={[turnText(posed.data, description.players), caption]} />
  ) : isSolved ? (
    <Headline title="That is the move" details={[praise(tried)]} />
  ) : (
    <Headline title={`Not ${tried.move}`} details={objectionTo(tried, refutation)} />
  );
  return (
    <Stage
      description={description}
      situation={situation}
      showsValues={isShown && !tried}
      listsMoves={isShown || moves.some(({ ways }) => ways.length === 0)}
      onMove={tried ? undefined : (move) => setAttempt({ move, ply: 2 })}
      headline={headline}
      tools={isFailed && <Stepper ply={situation.ply} plies={line!.length} onGo={goTo} />}
    >
      {modes}
      <div class="row">
        {isFailed && (
          <button class="primary" onClick={() => setAttempt(undefined)}>
            Try again
          </button>
        )}
        <button class={isSolved ? 'primary' : ''} onClick={onNext}>
          Next puzzle
        </button>
        {isSolved ? (
          <Anchor class="button" to={{ ...reference, view: 'play', position, moves: [tried.move], side }}>
            Play it out
          </Anchor>
        ) : (
          <button disabled={isShown && !tried} onClick={() => (setShown(true), setAttempt(undefined))}>
            Show the answer
          </button>
        )}
      </div>
      {refutationFault && <Pending fault={refutationFault} />}
      {isFailed && <History line={situation.line} ply={situation.ply} onGo={goTo} />}
    </Stage>
  );
}
