import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withHands, writtenPicture } from '../../pictures/board.ts';
import { withMarkLegend } from '../../pictures/marked-points.ts';
import { titled } from '../../pictures/sheet.ts';
import type { Picture } from '../../pictures/svg.ts';
import { IconButton } from '../parts/controls.tsx';
import { downloadPicture, variantLabel } from '../parts/figure.tsx';
import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import { Board, type BoardProps } from './board.tsx';
import { useKeptFocus } from './focus.ts';
import { turnText } from './headline.tsx';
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
  const { contents, beneath, marks = [], decisive, laid, stores, lastPoints: highlights } = situation;
  const ground = groundPicture(board, {
    flipped,
    contents,
    beneath,
    marks,
    decisive,
    laid,
    stores,
    players,
    moves,
    highlights,
  });
  const picture = withMarkLegend(ground, marks, players);
  return situation.hands ? withHands(picture, board.pieces, players, situation.hands) : picture;
}

/** The layout of every view that has a board: the board and its tools, a headline, a panel and the moves. */
export function Stage({ headline, tools, listsMoves = true, children, ...board }: StageProps): JSX.Element {
  const { description, situation, showsValues, onMove } = board;
  const [isTurned, setTurned] = useState(false);
  /** The position that the move under the pointer leads to. */
  const [hovered, setHovered] = useState<string>();
  const frame = useKeptFocus();
  const flipped = isTurned !== (board.flipped ?? false);
  const preview = situation.moves.find(({ position }) => position === hovered);
  const save = (): void =>
    downloadPicture(
      titled(diagramOf({ ...board, flipped }), {
        title: variantLabel(description),
        subtitle: [turnText(situation, description.players), situation.caption, situation.position]
          .filter(Boolean)
          .join('\n'),
      }),
      `${description.title}: ${situation.position}`,
    );
  return (
    <div ref={frame} class="stage">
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
            onMove={(move) => (setHovered(undefined), onMove(move))}
            onPreview={(move) => setHovered(move?.position)}
          />
        )}
      </div>
    </div>
  );
}

export interface ViewProps {
  readonly reference: Reference;
  readonly description: Description;
}
