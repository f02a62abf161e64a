// The turn that is being made on a board.
import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { BoardState, LegalMove } from '../worker/situation.ts';
import {
  afterTap,
  contentsSoFar,
  isPickUp,
  looseTaps,
  narrow,
  settledMove,
  type Contents,
  type Narrowing,
  type TapTarget,
} from './taps.ts';

/** A move stays on the board until its position arrives, or for so long if the view has not taken it. */
const HOLDING_MILLISECONDS = 1500;
const NO_TAPS: readonly TapTarget[] = [];

/** Set while the board shows a half-made turn. Undo takes that back, and not the move before it. */
export const takeBackTurn = signal<(() => void) | undefined>(undefined);

export interface TurnInProgress {
  readonly narrowing: Narrowing<LegalMove>;
  /** The board as far as the turn has been made. */
  readonly contents: Contents;
  /** Whether the move has been made, and its position is awaited. */
  readonly isMade: boolean;
  readonly tap: (target: TapTarget) => void;
  /** Picks up a piece in place of any that is held, even one that the held piece could capture. */
  readonly pickUp: (target: TapTarget) => void;
  readonly play: (move: LegalMove) => void;
  /** Keeps so many taps, or with −1 all but the last. */
  readonly rewind: (count: number) => void;
}

/** Without `onMove`, nothing can be tapped. */
export function useTurn(situation: BoardState, onMove?: (move: string) => void): TurnInProgress {
  const key = `${situation.ply} ${situation.position} ${onMove !== undefined}`;
  const [state, setState] = useState<{ key?: string; taps?: readonly TapTarget[]; made?: LegalMove }>({});
  const { taps = NO_TAPS, made } = state.key === key ? state : {};
  useLayoutEffect(() => setState({}), [key]);
  useEffect(() => {
    const timer = made && setTimeout(() => setState({}), HOLDING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [made]);
  const isOpen = onMove !== undefined && !made;
  const narrowing = useMemo(() => {
    const moves = isOpen ? situation.moves : [];
    const found = narrow(moves, taps);
    // The rules may have been edited under a half-made turn.
    return found.candidates.length > 0 ? found : narrow(moves, NO_TAPS);
  }, [situation, isOpen, taps]);
  const soFar = useMemo(() => contentsSoFar(narrowing, situation.contents), [narrowing]);
  const isHalfMade =
    narrowing.taps.length > Number(narrowing.candidates.some(({ done }) => isPickUp(done.at(0))));
  useLayoutEffect(() => {
    if (!isHalfMade) return undefined;
    takeBackTurn.value = () => setState({});
    return () => void (takeBackTurn.value = undefined);
  }, [isHalfMade]);

  function play(move: LegalMove): void {
    setState({ key, made: move });
    onMove!(move.move);
  }

  function tap(target: TapTarget): void {
    if (!isOpen) return;
    const next = afterTap(situation.moves, narrowing, target);
    const move = settledMove(next);
    if (move) play(move);
    else setState({ key, taps: next.taps });
  }

  function pickUp(target: TapTarget): void {
    const played = narrowing.taps.slice(0, narrowing.taps.length - looseTaps(narrowing).length);
    setState({ key, taps: [...played, target] });
  }

  const rewind = (count: number): void => setState({ key, made, taps: taps.slice(0, count) });
  return {
    narrowing,
    contents: made?.contents ?? soFar,
    isMade: made !== undefined,
    tap,
    pickUp,
    play,
    rewind,
  };
}
