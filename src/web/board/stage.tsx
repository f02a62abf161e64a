import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { writtenPicture } from '../../pictures/board.ts';
import type { Picture } from '../../pictures/svg.ts';
import { downloadPicture } from '../parts/figure.tsx';
import { IconButton } from '../parts/icon.tsx';
import type { LegalMove } from '../worker/legal-move.ts';
import { Board, type BoardProps } from './board.tsx';
import { groundPicture } from './ground.ts';
import { MoveList } from './move-list.tsx';

interface Props extends Omit<BoardProps, 'preview'> {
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
export function Stage({ headline, tools, listsMoves = true, children, ...board }: Props): JSX.Element {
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
