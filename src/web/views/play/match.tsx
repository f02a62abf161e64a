import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Player } from '../../../core/value.ts';
import { BrokenLine, Headline, turnText } from '../../board/headline.tsx';
import { History } from '../../board/history.tsx';
import { Stage } from '../../board/stage.tsx';
import { useSituation } from '../../board/use-situation.ts';
import { amend, link } from '../../navigation.ts';
import { Anchor } from '../../parts/anchor.tsx';
import { Segments, Switch } from '../../parts/controls.tsx';
import { Icon } from '../../parts/icon.tsx';
import { Pending } from '../../parts/pending.tsx';
import { freshSeed } from '../../seed.ts';
import { useAnswer, useSettled } from '../../use-answer.ts';
import type { Line, Situation } from '../../worker/situation.ts';
import { solver } from '../../workers.ts';
import type { ViewProps } from '../view.ts';
import { Modes } from './modes.tsx';

/** An instant answer would hide the visitor's own move. */
const THINKING_MILLISECONDS = 450;

/** Plays the opponent's move whenever it is due. It shares one step of Back with the move that it answers. */
function useOpponent(line: Line, isDue: boolean, slips: number): ReturnType<typeof useAnswer<'reply'>> {
  const key = JSON.stringify(line);
  const seed = useMemo(freshSeed, [key]);
  const reply = useAnswer(solver, 'reply', isDue ? { ...line, slips, seed } : undefined);
  const hasWaited = useSettled(key, THINKING_MILLISECONDS);
  useEffect(() => {
    if (reply.data !== undefined && hasWaited) amend({ moves: [...line.moves!, reply.data] }, 'replace');
  }, [reply.data, hasWaited]);
  return reply;
}

function statusOf({ ending, chooser }: Situation, visitor: Player): string {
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
        <Switch
          label="Hints"
          isOn={hints === 'on'}
          onChange={(isOn) => amend({ hints: isOn ? 'on' : undefined }, 'replace')}
        />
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
