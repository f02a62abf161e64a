import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { MAX_LEVEL } from '../../../analysis/estimate/effort.ts';
import type { Player } from '../../../core/value.ts';
import { BrokenLine, Headline, turnText } from '../../board/headline.tsx';
import { History } from '../../board/history.tsx';
import { SearchStatus } from '../../board/search-status.tsx';
import { useSituation, withPreference } from '../../board/situation.ts';
import { Stage, type ViewProps } from '../../board/stage.tsx';
import { takeBackTurn } from '../../board/turn.ts';
import { amend, freshSeed, link, type HistoryStep } from '../../navigation.ts';
import { Anchor, Icon, Segments } from '../../parts/controls.tsx';
import { Pending } from '../../parts/notice.tsx';
import { FiftyMoveSwitch, HintsSwitch } from '../../parts/switches.tsx';
import type { PlayedLine, BoardState } from '../../worker/situation.ts';
import { solver, useAnswer, useSettled } from '../../workers.ts';

/** The opponent waits so long, or the visitor could not see the board after their own move. */
const THINKING_MILLISECONDS = 450;
const USUAL_LEVEL = 4;
const LEVELS = Array.from({ length: MAX_LEVEL }, (_, i) => String(i + 1));

/** Moves that were undone on the board stay in the link only until the game goes another way. */
function playTo(moves: readonly string[] | undefined, step?: HistoryStep): void {
  amend({ moves, ply: undefined }, step);
}

/** Plays the opponent's move whenever it is due. It shares one step of Back with the move that it answers. */
function useOpponent(line: PlayedLine, isDue: boolean, slips: number): ReturnType<typeof useAnswer<'reply'>> {
  const key = JSON.stringify(line);
  const seed = useMemo(freshSeed, [key]);
  const { level = USUAL_LEVEL } = link.value;
  const reply = useAnswer(
    solver,
    'reply',
    isDue ? withPreference({ ...line, slips, level, seed }) : undefined,
  );
  const hasWaited = useSettled(key, THINKING_MILLISECONDS);
  useEffect(() => {
    if (reply.data !== undefined && hasWaited) playTo([...line.moves!, reply.data], 'replace');
  }, [reply.data, hasWaited]);
  return reply;
}

/** A game between players also ends where they would agree that it is drawn. */
function asPlayed(situation: BoardState): BoardState {
  const { deadlock } = situation;
  return deadlock ? { ...situation, ending: { reason: deadlock }, moves: [] } : situation;
}

function statusOf({ ending, chooser }: BoardState, visitor: Player): string {
  if (!ending) return chooser === visitor ? 'Your move' : 'Thinking…';
  return ending.winner === undefined ? 'A draw' : ending.winner === visitor ? 'You win' : 'You lose';
}

interface OppositionProps {
  readonly players: readonly string[];
  readonly isSearched: boolean;
  /** A game that is over keeps its result, so taking the other side begins a new one. */
  readonly isOver: boolean;
}

function Opposition({ players, isSearched, isOver }: OppositionProps): JSX.Element {
  const { side: chosen = 'first', slips = 0, level = USUAL_LEVEL } = link.value;
  const best = isSearched ? 'plays by estimate, and keeps what it has proved' : 'perfect';
  const strength =
    slips === 0 ? best : slips === 100 ? 'plays at random' : `plays ${slips}% of its moves at random`;
  return (
    <div class="card settings">
      <span>You play</span>
      <Segments<'first' | 'second'>
        label="You play"
        choices={[
          ['first', players[0]],
          ['second', players[1]],
        ]}
        isChosen={(side) => side === chosen}
        onChoose={(side) =>
          side !== chosen &&
          amend({
            side: side === 'first' ? undefined : side,
            ...(isOver && { moves: undefined, ply: undefined }),
          })
        }
      />
      {isSearched && (
        <>
          <span>Level</span>
          <Segments
            label="Level"
            choices={LEVELS.map((choice) => [choice, choice])}
            isChosen={(choice) => Number(choice) === level}
            onChoose={(choice) => amend({ level: Number(choice) }, 'replace')}
          />
        </>
      )}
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

export function Match({
  reference,
  description,
  modes,
}: ViewProps & { modes: ComponentChildren }): JSX.Element | null {
  const { position, ply, hints, side, slips = 0 } = link.value;
  const moves = link.value.moves?.slice(0, ply) ?? [];
  const visitor = side === 'second' ? 1 : 0;
  const line = { ...reference, position, moves };
  const shown = useSituation(line, hints === 'on' ? undefined : 0);
  const { assessment, isCurrent, lineFault, solverFault, controls } = shown;
  const situation = useMemo(() => shown.situation && asPlayed(shown.situation), [shown.situation]);
  const isOpen = isCurrent && situation !== undefined && !situation.ending;
  const reply = useOpponent(line, isOpen && assessment !== undefined && situation.chooser !== visitor, slips);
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
      flipped={visitor === 1 && description.board?.isFacing}
      onMove={isVisitorsTurn ? (move) => isOpen && playTo([...moves, move]) : undefined}
      listsMoves={hints === 'on' || situation.moves.some(({ ways }) => ways.length === 0)}
      headline={
        (assessment || situation.ending) && !fault ? (
          <Headline title={statusOf(situation, visitor)} details={details} />
        ) : (
          <Pending fault={fault} onSearch={description.quietLimit ? undefined : controls.takeOver} />
        )
      }
      tools={
        <>
          <button
            class="quiet"
            disabled={lastChoice < 0 && !takeBackTurn.value}
            onClick={takeBackTurn.value ?? (() => playTo(moves.slice(0, lastChoice)))}
          >
            <Icon name="back" /> Undo
          </button>
          <button class="quiet" disabled={moves.length === 0} onClick={() => playTo(undefined)}>
            New game
          </button>
        </>
      }
    >
      <div class="row">
        {modes}
        <span class="spacer" />
        <HintsSwitch usually="off" />
        <FiftyMoveSwitch description={description} />
      </div>
      {hints === 'on' && isVisitorsTurn && <SearchStatus assessment={assessment} controls={controls} />}
      <Opposition
        players={description.players}
        isSearched={assessment?.search !== undefined}
        isOver={situation.ending !== undefined}
      />
      <History line={situation.line} ply={situation.ply} />
      {situation.ending && moves.length > 0 && (
        <div class="row">
          <Anchor class="button primary" to={{ ...reference, view: 'review', position, moves, side }}>
            Review this game
          </Anchor>
        </div>
      )}
    </Stage>
  );
}
