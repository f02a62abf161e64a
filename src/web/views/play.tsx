import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Player } from '../../core/value.ts';
import { BrokenLine, Headline, turnText } from '../board/headline.tsx';
import { History } from '../board/history.tsx';
import { valueWords } from '../board/move-list.tsx';
import { Stage, useSituation, type ViewProps } from '../board/stage.tsx';
import { amend, freshSeed, go, link } from '../navigation.ts';
import { Anchor, HintsSwitch, Icon, Segments } from '../parts/controls.tsx';
import { Pending } from '../parts/notice.tsx';
import type { PlayedLine, BoardState } from '../worker/situation.ts';
import { solver, useAnswer, useSettled } from '../workers.ts';

function goToPlay(mode: 'game' | 'puzzle'): void {
  const { game, rules } = link.value;
  go({ game, rules, view: 'play', puzzle: mode === 'puzzle' ? freshSeed() : undefined });
}

function Modes(): JSX.Element {
  const current = link.value.puzzle === undefined ? 'game' : 'puzzle';
  return (
    <Segments<'game' | 'puzzle'>
      label="Mode"
      choices={[
        ['game', 'Game'],
        ['puzzle', 'Puzzles'],
      ]}
      isChosen={(mode) => mode === current}
      onChoose={(mode) => mode !== current && goToPlay(mode)}
    />
  );
}

/** The opponent waits so long, or the visitor could not see the board after their own move. */
const THINKING_MILLISECONDS = 450;

/** Plays the opponent's move whenever it is due. It shares one step of Back with the move that it answers. */
function useOpponent(line: PlayedLine, isDue: boolean, slips: number): ReturnType<typeof useAnswer<'reply'>> {
  const key = JSON.stringify(line);
  const seed = useMemo(freshSeed, [key]);
  const reply = useAnswer(solver, 'reply', isDue ? { ...line, slips, seed } : undefined);
  const hasWaited = useSettled(key, THINKING_MILLISECONDS);
  useEffect(() => {
    if (reply.data !== undefined && hasWaited) amend({ moves: [...line.moves!, reply.data] }, 'replace');
  }, [reply.data, hasWaited]);
  return reply;
}

function statusOf({ ending, chooser }: BoardState, visitor: Player): string {
  if (!ending) return chooser === visitor ? 'Your move' : 'Thinking…';
  return ending.winner === undefined ? 'A draw' : ending.winner === visitor ? 'You win' : 'You lose';
}

function Opposition({ players, slips }: { players: readonly string[]; slips: number }): JSX.Element {
  const strength =
    slips === 0 ? 'perfect' : slips === 100 ? 'plays at random' : `plays ${slips}% of its moves at random`;
  return (
    <div class="card settings">
      <span>You play</span>
      <Segments<'first' | 'second'>
        label="You play"
        choices={[
          ['first', players[0]],
          ['second', players[1]],
        ]}
        isChosen={(side) => side === (link.value.side ?? 'first')}
        onChoose={(side) => amend({ side: side === 'first' ? undefined : side })}
      />
      <label for="strength">Opponent</label>
      <div>
        <input
          id="strength"
          type="range"
          step={5}
          value={100 - slips}
          aria-valuetext={strength}
          onInput={({ currentTarget }) =>
            amend({ slips: 100 - currentTarget.valueAsNumber || undefined }, 'replace')
          }
        />
        <p class="muted small" aria-hidden="true">
          {strength}
        </p>
      </div>
    </div>
  );
}

export function Match({ reference, description }: ViewProps): JSX.Element | null {
  const { position, moves = [], hints, side, slips = 0 } = link.value;
  const visitor = side === 'second' ? 1 : 0;
  const line = { ...reference, position, moves };
  const { situation, assessment, isCurrent, lineFault, solverFault } = useSituation(line);
  const isOpen = isCurrent && situation !== undefined && !situation.ending;
  const reply = useOpponent(line, isOpen && situation.chooser !== visitor, slips);
  if (lineFault) return <BrokenLine fault={lineFault} />;
  if (!situation) return null;

  const isVisitorsTurn = situation.chooser === visitor;
  const lastChoice = situation.line.findLastIndex(({ chooser }) => chooser === visitor);
  const last = situation.line.at(-1);
  const details = [
    last && last.chooser !== visitor ? `${description.players[last.chooser]} played ${last.move}` : undefined,
    turnText(situation, description.players),
    hints === 'on' && !situation.ending ? assessment?.verdict : undefined,
    situation.caption,
  ];
  const fault = solverFault ?? reply.fault;
  return (
    <Stage
      description={description}
      situation={situation}
      showsValues={hints === 'on' && isVisitorsTurn}
      flipped={visitor === 1 && description.board?.layout.style === 'chequered'}
      onMove={isVisitorsTurn ? (move) => isOpen && amend({ moves: [...moves, move] }) : undefined}
      listsMoves={hints === 'on' || situation.moves.some(({ points }) => points.length === 0)}
      headline={
        assessment && !fault ? (
          <Headline title={statusOf(situation, visitor)} details={details} />
        ) : (
          <Pending fault={fault} />
        )
      }
      tools={
        <>
          <button
            class="quiet"
            disabled={lastChoice < 0}
            onClick={() => amend({ moves: moves.slice(0, lastChoice) })}
          >
            <Icon name="back" /> Undo
          </button>
          <button class="quiet" disabled={moves.length === 0} onClick={() => amend({ moves: undefined })}>
            New game
          </button>
        </>
      }
    >
      <div class="row">
        <Modes />
        <span class="spacer" />
        <HintsSwitch usually="off" />
      </div>
      <Opposition players={description.players} slips={slips} />
      <History line={situation.line} ply={situation.ply} />
      {situation.ending && moves.length > 0 && (
        <div class="row">
          <Anchor class="button primary" to={{ ...reference, view: 'review', position, moves }}>
            Review this game
          </Anchor>
        </div>
      )}
    </Stage>
  );
}

function Puzzle({ reference, description, seed }: ViewProps & { seed: number }): JSX.Element {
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

export function PlayView(props: ViewProps): JSX.Element {
  const { puzzle } = link.value;
  return puzzle === undefined ? <Match {...props} /> : <Puzzle key={puzzle} seed={puzzle} {...props} />;
}
