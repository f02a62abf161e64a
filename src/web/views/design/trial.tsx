import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../text/words.ts';
import { Board } from '../../board/board.tsx';
import { useKeptFocus } from '../../board/focus.ts';
import { turnText } from '../../board/headline.tsx';
import { takeBackTurn } from '../../board/turn.ts';
import { IconButton } from '../../parts/controls.tsx';
import { Alert, sentence } from '../../parts/notice.tsx';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { BoardState } from '../../worker/situation.ts';
import { reader, useAnswer } from '../../workers.ts';

interface TrialProps {
  readonly reference: Reference;
  /** Undefined while the rules are being read, and if they have a mistake. The last sound ones then stay, faded. */
  readonly description: Description | undefined;
}

/** The board and the rules in words, which need no solving. Both sides can be played, and any piece shows its moves. */
export function Trial({ reference, description }: TrialProps): JSX.Element {
  const [moves, setMoves] = useState<readonly string[]>([]);
  const [touched, setTouched] = useState<number>();
  const line = { ...reference, moves };
  const { data, fault } = useAnswer(reader, 'situate', description && line);
  const point = touched !== undefined && data?.contents[touched] ? touched : undefined;
  const idle = useAnswer(reader, 'pieceMoves', point === undefined ? undefined : { ...line, point });
  const frame = useKeptFocus();
  const shown = useRef<{ description: Description; situation: BoardState }>(null);
  if (description && data) shown.current = { description, situation: data };
  // An edit may have made the moves illegal.
  useEffect(() => {
    if (fault && moves.length > 0) setMoves([]);
  }, [fault]);
  if (!shown.current) return <div ref={frame}>{fault && <Alert>{sentence(fault.message)}</Alert>}</div>;

  const { situation, description: sound } = shown.current;
  const goTo = (next: readonly string[]): void => (setTouched(undefined), setMoves(next));
  const remarkOn = (name: string, count: number): string =>
    `${sentence(name)}: ${count === 0 ? 'no move here' : `${counted(count, 'move')} on its own turn`}.`;
  const aside =
    point !== undefined && idle.data
      ? { point, moves: idle.data, remark: remarkOn(situation.contents[point]!.name, idle.data.length) }
      : undefined;
  const caption = situation.hands ? undefined : situation.caption;
  return (
    <div ref={frame} class={description && !fault ? 'trial' : 'trial stale'}>
      <div hidden={!sound.board}>
        <div class="toolbar">
          <b role="status">{turnText(situation, sound.players)}</b>
          <span class="spacer" />
          <IconButton
            icon="first"
            label="To the beginning"
            disabled={moves.length === 0}
            onClick={() => goTo([])}
          />
          <IconButton
            icon="back"
            label="Undo"
            disabled={moves.length === 0 && !takeBackTurn.value}
            onClick={takeBackTurn.value ?? (() => goTo(moves.slice(0, -1)))}
          />
        </div>
        <Board
          description={sound}
          situation={situation}
          showsValues={false}
          aside={aside}
          onMove={(move) => data && goTo([...moves, move])}
          onTouch={(at) => setTouched(at === touched ? undefined : at)}
        />
        {caption && <p class="muted small">{caption}</p>}
      </div>
      <section class="words">
        <h3 class="eyebrow">The rules in words</h3>
        <ul>
          {(sound.rules.length > 0 ? sound.rules : [sound.summary]).map((rule) => (
            <li>{rule}</li>
          ))}
        </ul>
      </section>
    </div>
  );
}
