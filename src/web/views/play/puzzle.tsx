import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { valueWords } from '../../board/badge.tsx';
import { Headline, turnText } from '../../board/headline.tsx';
import { Stage } from '../../board/stage.tsx';
import { Anchor } from '../../parts/anchor.tsx';
import { Pending } from '../../parts/pending.tsx';
import { useAnswer } from '../../use-answer.ts';
import { solver } from '../../workers.ts';
import type { ViewProps } from '../view.ts';
import { goToPlay, Modes } from './modes.tsx';

export function Puzzle({ reference, description, seed }: ViewProps & { seed: number }): JSX.Element {
  const { data: position, fault } = useAnswer(solver, 'puzzle', { ...reference, seed });
  const posed = useAnswer(solver, 'assess', position === undefined ? undefined : { ...reference, position });
  const [attempt, setAttempt] = useState<string>();
  const [isShown, setShown] = useState(false);
  const tried = posed.data?.moves.find(({ move }) => move === attempt);
  const isSolved = tried !== undefined && tried === posed.data?.moves[0];
  const after = useAnswer(
    solver,
    'assess',
    isSolved ? { ...reference, position, moves: [tried.move] } : undefined,
  );
  if (!posed.data) {
    return (
      <div class="column">
        <Modes />
        <Pending fault={fault ?? posed.fault} title="Finding a puzzle" />
      </div>
    );
  }
  const { value, chooser, moves, caption } = posed.data;
  const task =
    value.value === 'win' ? 'Find the only move that wins' : 'Find the only move that holds the draw';
  const headline = isSolved ? (
    <Headline
      title="That is the move"
      details={[
        `${tried.move} ${valueWords(tried.value)}, and none of the other ${moves.length - 1} does as well`,
      ]}
    />
  ) : (
    <Headline
      title={task}
      details={[
        turnText(posed.data, description.players),
        caption,
        tried && `Not ${tried.move}, which ${valueWords(tried.value)}`,
      ]}
    />
  );
  return (
    <Stage
      description={description}
      situation={after.data ?? posed.data}
      showsValues={isShown && !isSolved}
      listsMoves={isShown || moves.some(({ points }) => points.length === 0)}
      onMove={isSolved ? undefined : setAttempt}
      headline={headline}
    >
      <Modes />
      <div class="row">
        <button class={isSolved ? 'primary' : ''} onClick={() => goToPlay('puzzle')}>
          Next puzzle
        </button>
        {isSolved ? (
          <Anchor
            class="button"
            to={{
              ...reference,
              view: 'play',
              position,
              moves: [tried.move],
              side: chooser === 1 ? 'second' : undefined,
            }}
          >
            Play it out
          </Anchor>
        ) : (
          <button disabled={isShown} onClick={() => setShown(true)}>
            Show the answer
          </button>
        )}
      </div>
    </Stage>
  );
}
