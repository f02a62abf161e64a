import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { BrokenLine, Headline, turnText, verdictDetails } from '../board/headline.tsx';
import { History, Stepper } from '../board/history.tsx';
import { PositionEditor } from '../board/position-editor.tsx';
import { SearchStatus } from '../board/search-status.tsx';
import { useSituation } from '../board/situation.ts';
import { Stage, type ViewProps } from '../board/stage.tsx';
import { amend, link } from '../navigation.ts';
import { Icon } from '../parts/controls.tsx';
import { Pending } from '../parts/notice.tsx';
import { FiftyMoveSwitch, HintsSwitch } from '../parts/switches.tsx';
import { solver } from '../workers.ts';

export function BoardView({ reference, description }: ViewProps): JSX.Element | null {
  const { position, moves = [], hints } = link.value;
  const ply = Math.min(link.value.ply ?? Infinity, moves.length);
  const line = { ...reference, position, moves, ply };
  const { situation, assessment, isCurrent, lineFault, solverFault, controls } = useSituation(line);
  const [isEditing, setEditing] = useState(false);
  if (lineFault) return <BrokenLine fault={lineFault} />;
  if (!situation) return null;

  const goTo = (next: number): void => amend({ ply: next === moves.length ? undefined : next }, 'replace');

  function play(move: string): void {
    if (!isCurrent) return;
    if (move === situation!.line[ply]?.move) goTo(ply + 1);
    else amend({ moves: [...moves.slice(0, ply), move], ply: undefined });
  }

  async function showBestLine(): Promise<void> {
    const from = link.value;
    const { data: best } = await solver.ask('bestMoves', line);
    if (best && link.value === from) amend({ moves: [...moves.slice(0, ply), ...best], ply: ply + 1 });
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
      tools={<Stepper ply={ply} plies={moves.length} onGo={goTo} />}
    >
      {showsValues && <SearchStatus assessment={assessment} controls={controls} />}
      <div class="row">
        <button
          disabled={!assessment?.value || situation.ending !== undefined}
          onClick={() => void showBestLine()}
        >
          Best line
        </button>
        <button onClick={() => setEditing(true)}>
          <Icon name="edit" /> Edit position
        </button>
        <span class="spacer" />
        <FiftyMoveSwitch description={description} />
        <HintsSwitch usually="on" />
      </div>
      <History line={situation.line} ply={situation.ply} onGo={goTo} />
    </Stage>
  );
}
