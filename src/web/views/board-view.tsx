import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../text/words.ts';
import { BrokenLine, Headline, turnText, verdictDetails } from '../board/headline.tsx';
import { History, Stepper } from '../board/history.tsx';
import { SearchStatus } from '../board/search-status.tsx';
import { useSituation, withPreference } from '../board/situation.ts';
import { Stage, type ViewProps } from '../board/stage.tsx';
import type { Link } from '../link.ts';
import { amend, link } from '../navigation.ts';
import { Icon } from '../parts/controls.tsx';
import { Pending } from '../parts/notice.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { FiftyMoveSwitch, HintsSwitch } from '../parts/switches.tsx';
import { solver, useAnswer } from '../workers.ts';

const PositionEditor = onDemand(async () => (await import('../board/position-editor.tsx')).PositionEditor);

export function BoardView({ reference, description }: ViewProps): JSX.Element | null {
  const { position, moves = [], hints } = link.value;
  const ply = Math.min(link.value.ply ?? Infinity, moves.length);
  const line = { ...reference, position, moves, ply };
  const { situation, assessment, isCurrent, lineFault, solverFault, controls } = useSituation(
    line,
    hints === 'off' ? 0 : undefined,
  );
  const [isEditing, setEditing] = useState(false);
  /** The link at which the best line was asked for. */
  const [asker, setAsker] = useState<Link>();
  const isLineWanted = asker === link.value;
  const best = useAnswer(solver, 'bestMoves', isLineWanted ? withPreference(line) : undefined);
  useEffect(() => {
    if (best.data?.length) amend({ moves: [...moves.slice(0, ply), ...best.data], ply: ply + 1 });
  }, [best.data]);
  if (lineFault) return <BrokenLine fault={lineFault} />;
  if (!situation) return null;

  // A quiet limit may end the game before the link's last move.
  const beyond = isCurrent ? moves.length - situation.line.length : 0;
  const plies = moves.length - beyond;
  const goTo = (next: number): void => amend({ ply: next === moves.length ? undefined : next }, 'replace');

  function play(move: string): void {
    if (!isCurrent) return;
    if (move === situation!.line[ply]?.move) goTo(ply + 1);
    else amend({ moves: [...moves.slice(0, ply), move], ply: undefined });
  }

  function finishEditing(edited?: string): void {
    setEditing(false);
    if (edited !== undefined) amend({ position: edited, moves: undefined, ply: undefined });
  }

  if (isEditing)
    return (
      <PositionEditor
        reference={reference}
        description={description}
        from={situation}
        onDone={finishEditing}
      />
    );
  const showsValues = hints !== 'off';
  const turn = turnText(situation, description.players);
  const headline = !assessment ? (
    <Pending fault={solverFault} onSearch={description.quietLimit ? undefined : controls.takeOver} />
  ) : showsValues || situation.ending ? (
    <Headline title={assessment.verdict} details={[turn, situation.caption, ...verdictDetails(assessment)]} />
  ) : (
    <Headline title={turn} details={[situation.caption, 'Hints are hidden']} />
  );
  return (
    <Stage
      description={description}
      situation={situation}
      showsValues={showsValues}
      onMove={play}
      headline={headline}
      tools={<Stepper ply={Math.min(ply, plies)} plies={plies} onGo={goTo} />}
    >
      {showsValues && <SearchStatus assessment={assessment} controls={controls} />}
      <div class="row">
        <button
          disabled={!assessment?.value || situation.ending !== undefined}
          onClick={() => setAsker(link.value)}
        >
          Best line
        </button>
        <button onClick={() => setEditing(true)}>
          <Icon name="edit" /> Edit position
        </button>
        <span class="spacer" />
        <HintsSwitch usually="on" />
        <FiftyMoveSwitch description={description} />
      </div>
      {isLineWanted && !best.data && <Pending fault={best.fault} title="Finding the best line" />}
      {best.data?.length === 0 && <p role="status">The search did not prove a best move in time.</p>}
      <History line={situation.line} ply={situation.ply} onGo={goTo} />
      {beyond > 0 && (
        <p class="muted small">
          The link has {counted(beyond, 'more ply', 'more plies')}, which can be played only without the
          limit.
        </p>
      )}
    </Stage>
  );
}
