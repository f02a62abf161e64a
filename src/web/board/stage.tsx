import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { writtenPicture } from '../../pictures/board.ts';
import type { Picture } from '../../pictures/svg.ts';
import { IconButton } from '../parts/controls.tsx';
import { downloadPicture } from '../parts/figure.tsx';
import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import type { WorkerFault } from '../worker/questions.ts';
import type { Assessment, LegalMove, PlayedLine, BoardState } from '../worker/situation.ts';
import { reader, solver, useAnswer, useSettled } from '../workers.ts';
import { Board, type BoardProps } from './board.tsx';
import { MoveList } from './move-list.tsx';
import { groundPicture } from './pieces.tsx';

interface StageProps extends Omit<BoardProps, 'preview'> {
  /** What stands beside the top of the board, or above it on a narrow screen. */
  readonly headline: ComponentChildren;
  /** Buttons under the board. */
  readonly tools?: ComponentChildren;
  readonly listsMoves?: boolean;
  readonly children?: ComponentChildren;
}

/** The board as a still picture. */
export function diagramOf({
  description: { board, players },
  situation,
  showsValues,
  flipped,
}: BoardProps): Picture {
  if (!board) return writtenPicture(situation.position);
  const moves = showsValues ? situation.moves.filter(({ value }) => value) : [];
  return groundPicture(board, {
    flipped,
    contents: situation.contents,
    players,
    moves,
    highlights: situation.lastPoints,
  });
}

/** The layout of every view that has a board: the board and its tools, a headline, a panel and the moves. */
export function Stage({ headline, tools, listsMoves = true, children, ...board }: StageProps): JSX.Element {
  const { description, situation, showsValues, onMove } = board;
  const [isTurned, setTurned] = useState(false);
  const [hovered, setHovered] = useState<LegalMove>();
  const flipped = isTurned !== (board.flipped ?? false);
  const preview = hovered && situation.moves.includes(hovered) ? hovered : undefined;
  const save = (): void =>
    downloadPicture(diagramOf({ ...board, flipped }), `${description.title}: ${situation.position}`);
  return (
    <div class="stage">
      <div class="headline">{headline}</div>
      <div class="table">
        <Board {...board} flipped={flipped} preview={preview} />
        <div class="tools">
          {tools}
          <span class="spacer" />
          {description.board && (
            <IconButton icon="flip" label="Turn the board round" onClick={() => setTurned(!isTurned)} />
          )}
          <IconButton icon="download" label="Download the diagram as SVG" onClick={save} />
        </div>
      </div>
      <div class="panel">
        {children}
        {listsMoves && onMove && situation.moves.length > 0 && (
          <MoveList
            moves={situation.moves}
            showsValues={showsValues}
            onMove={onMove}
            onPreview={setHovered}
          />
        )}
      </div>
    </div>
  );
}

/** How long the board waits for its values, so as not to flash without them. */
const PATIENCE_MILLISECONDS = 120;

export interface Shown {
  readonly situation?: BoardState;
  /** The same situation, once it has values. */
  readonly assessment?: Assessment;
  /** False for the moment in which the previous position is still shown. */
  readonly isCurrent: boolean;
  /** The line cannot be played. */
  readonly lineFault?: WorkerFault;
  readonly solverFault?: WorkerFault;
}

/** The position that a line has reached: with values if they come quickly, and meanwhile without. */
export function useSituation(line: PlayedLine): Shown {
  const plain = useAnswer(reader, 'situate', line);
  const valued = useAnswer(solver, 'assess', line);
  const isLate = useSettled(JSON.stringify(line), PATIENCE_MILLISECONDS);
  const shown = useRef<Pick<Shown, 'situation' | 'assessment'>>({});
  const canWait = shown.current.assessment && !isLate && !valued.fault;
  const situation = valued.data ?? (canWait ? undefined : plain.data);
  if (situation) shown.current = { situation, assessment: valued.data };
  return {
    ...shown.current,
    isCurrent: situation !== undefined,
    lineFault: plain.fault,
    solverFault: valued.fault,
  };
}

export interface ViewProps {
  readonly reference: Reference;
  readonly description: Description;
}
