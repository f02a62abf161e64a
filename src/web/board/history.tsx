import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { IconButton } from '../parts/controls.tsx';
import type { BoardState } from '../worker/situation.ts';
import { takeBackTurn } from './turn.ts';

interface StepperProps {
  readonly ply: number;
  readonly plies: number;
  readonly onGo: (ply: number) => void;
}

/** Buttons that step through a line. So do the arrow keys, wherever they have no other use. */
export function Stepper({ ply, plies, onGo }: StepperProps): JSX.Element {
  const undo = takeBackTurn.value ?? (ply > 0 ? () => onGo(ply - 1) : undefined);
  useEffect(() => {
    function step(event: KeyboardEvent): void {
      const isTaken =
        event.defaultPrevented || (event.target as Element).closest('input, textarea, select, dialog');
      if (isTaken || event.altKey || event.metaKey) return;
      if (event.key === 'ArrowLeft') undo?.();
      else if (event.key === 'ArrowRight' && ply < plies) onGo(ply + 1);
    }
    addEventListener('keydown', step);
    return () => removeEventListener('keydown', step);
  });
  return (
    <div class="stepper">
      <IconButton icon="first" label="To the beginning" disabled={ply === 0} onClick={() => onGo(0)} />
      <IconButton icon="back" label="Undo" disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon="forward" label="Redo" disabled={ply === plies} onClick={() => onGo(ply + 1)} />
      <IconButton icon="last" label="To the end" disabled={ply === plies} onClick={() => onGo(plies)} />
    </div>
  );
}

interface HistoryProps {
  readonly line: BoardState['line'];
  /** What to show for each move, if not its name. */
  readonly moves?: readonly ComponentChildren[];
  /** How many plies came before the first of these. */
  readonly skipped?: number;
  readonly ply: number;
  readonly onGo?: (ply: number) => void;
}

/** The moves of a line, numbered as the game's players do, or else by ply. */
export function History({
  line,
  moves = line.map(({ move }) => move),
  skipped = 0,
  ply,
  onGo,
}: HistoryProps): JSX.Element | null {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Unlike `scrollIntoView`, this leaves the page where it is.
    const current = list.current?.querySelector<HTMLElement>('[aria-current]');
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [ply]);
  if (moves.length === 0) return null;
  return (
    <ol ref={list} class="history" aria-label="Moves of the game">
      {moves.map((move, i) => (
        <li>
          <button
            class={i < ply ? '' : 'ahead'}
            aria-current={i + 1 === ply ? 'step' : undefined}
            disabled={!onGo}
            onClick={() => onGo?.(i + 1)}
          >
            <small>{line.at(i)?.number ?? `${skipped + i + 1}.`}</small> {move}
          </button>
        </li>
      ))}
    </ol>
  );
}
