import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Piece } from '../../core/diagram.ts';
import type { Player } from '../../core/value.ts';
import { Segments } from '../parts/controls.tsx';
import { sentence } from '../parts/notice.tsx';
import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import type { BoardState } from '../worker/situation.ts';
import { reader, useAnswer } from '../workers.ts';
import { Headline } from './headline.tsx';
import { PieceIcon } from './pieces.tsx';
import { Surface } from './surface.tsx';
import type { Contents } from './taps.ts';

/** What was changed last: the board, or the notation. */
interface EditorState {
  readonly contents: Contents;
  readonly held: readonly Piece[];
  readonly side: Player;
  readonly typed?: string;
  /** The last whole position, from which comes what the board does not show. */
  readonly from: string;
}

interface PaletteProps {
  readonly description: Description;
  readonly brush: Piece | undefined;
  readonly onChoose: (piece: Piece) => void;
}

function Palette({ description: { board, players }, brush, onChoose }: PaletteProps): JSX.Element {
  return (
    <div class="palette" role="group" aria-label="Piece to place">
      {board!.pieces.map((piece) => (
        <button
          type="button"
          aria-label={piece.name}
          title={piece.name}
          aria-pressed={piece.letter === brush?.letter}
          onClick={() => onChoose(piece)}
        >
          <PieceIcon piece={piece} players={players} />
        </button>
      ))}
    </div>
  );
}

function heldIn({ hands = [] }: BoardState): Piece[] {
  return hands.flatMap(({ piece, count }) => Array<Piece>(count).fill(piece));
}

interface HeldProps {
  readonly held: readonly Piece[];
  readonly brush: Piece;
  readonly players: readonly string[];
  readonly onChange: (held: readonly Piece[]) => void;
}

function Held({ held, brush, players, onChange }: HeldProps): JSX.Element {
  return (
    <div class="row" role="group" aria-label="Pieces in hand">
      <button type="button" onClick={() => onChange([...held, brush])}>
        Add to the hand
      </button>
      <div class="palette">
        {held.map((piece, i) => (
          <button
            type="button"
            aria-label={`Remove ${piece.name} from the hand`}
            title="Remove from the hand"
            onClick={() => onChange(held.toSpliced(i, 1))}
          >
            <PieceIcon piece={piece} players={players} />
          </button>
        ))}
      </div>
    </div>
  );
}

interface PositionEditorProps {
  readonly reference: Reference;
  readonly description: Description;
  readonly from: BoardState;
  /** Without a position, nothing is to change. */
  readonly onDone: (position?: string) => void;
}

export function PositionEditor({ reference, description, from, onDone }: PositionEditorProps): JSX.Element {
  const { board, players, impartial } = description;
  const [draft, setDraft] = useState<EditorState>({
    contents: from.contents,
    held: heldIn(from),
    side: from.side,
    typed: from.position,
    from: from.position,
  });
  const [brush, setBrush] = useState(board?.pieces[0]);
  const { typed } = draft;
  const letters = draft.contents.map((piece) => piece?.letter ?? null);
  const parsed = useAnswer(
    reader,
    'situate',
    typed === undefined ? undefined : { ...reference, position: typed },
  );
  const arranged = useAnswer(
    reader,
    'arrange',
    typed === undefined
      ? {
          ...reference,
          letters,
          held: draft.held.map(({ letter }) => letter),
          side: draft.side,
          from: draft.from,
        }
      : undefined,
  );
  const { contents, side } = parsed.data ?? draft;
  const held = parsed.data ? heldIn(parsed.data) : draft.held;
  const { position, caption } = parsed.data ?? arranged.data ?? {};
  const fault = parsed.fault ?? arranged.fault;
  const change = (changes: Partial<EditorState>): void =>
    setDraft({ contents, held, side, from: parsed.data?.position ?? draft.from, ...changes });
  const place = (point: number): void =>
    change({ contents: contents.with(point, contents[point]?.letter === brush!.letter ? undefined : brush) });
  const advice = board?.canArrange
    ? 'Choose a piece and tap points to place or remove it, or drag pieces about'
    : 'Type a position';
  return (
    <div class="stage">
      <div class="headline">
        <Headline title="Edit the position" details={[advice]} />
      </div>
      <div class="table">
        {board ? (
          <div class={`board ${board.layout.style}`}>
            <Surface
              board={board}
              players={players}
              contents={contents}
              actionAt={() => (board.canArrange ? '' : undefined)}
              canDrag={(point) => board.canArrange && contents[point] !== undefined}
              onTap={(point) => board.canArrange && place(point)}
              onDrop={(origin, to) =>
                change({ contents: contents.with(to, contents[origin]).with(origin, undefined) })
              }
            />
          </div>
        ) : (
          <div class="board written">
            <output>{position}</output>
          </div>
        )}
      </div>
      <form class="panel" onSubmit={(event) => (event.preventDefault(), onDone(position))}>
        {board?.canArrange && <Palette description={description} brush={brush} onChoose={setBrush} />}
        {board?.canArrange && board.hasFreeHands && (
          <Held held={held} brush={brush!} players={players} onChange={(next) => change({ held: next })} />
        )}
        {board?.canArrange && (
          <div class="row">
            {!impartial && (
              <Segments<Player>
                label="Side to move"
                choices={[
                  [0, `${players[0]} to move`],
                  [1, `${players[1]} to move`],
                ]}
                isChosen={(player) => player === side}
                onChoose={(player) => change({ side: player })}
              />
            )}
            <button
              type="button"
              onClick={() => change({ contents: contents.map(() => undefined), held: [] })}
            >
              Clear
            </button>
          </div>
        )}
        <label class="field">
          Position
          <input
            class="notation"
            value={typed ?? (fault ? '' : (arranged.latest?.position ?? from.position))}
            autocapitalize="off"
            spellcheck={false}
            onInput={({ currentTarget }) => change({ typed: currentTarget.value })}
          />
        </label>
        <p class={fault ? 'fault' : 'muted'} role="status">
          {fault ? sentence(fault.message) : caption}
        </p>
        <div class="row">
          <button class="primary" disabled={position === undefined}>
            Use this position
          </button>
          <button type="button" onClick={() => onDone()}>
            Cancel
          </button>
        </div>
      </form>
    </div>
  );
}
