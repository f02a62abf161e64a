// How a move is made by hand: what is tapped, in which order, and what the board shows meanwhile.
import type { Gesture, Layout, Piece, SteppedTurn, TurnStep } from '../../core/diagram.ts';
import { roleOf } from '../../core/places.ts';
import {
  handOf,
  OFF_BOARD,
  type Choice,
  type Contents,
  type TapStep,
  type WayToMove,
} from '../board/taps.ts';

function pickUp(point: number): TapStep {
  return { wants: 'piece', targets: [point] };
}

// Games whose diagram lists the steps of each turn.

const TURNINGS = [
  ['cw', 'clockwise'],
  ['half', 'half way round'],
  ['ccw', 'anticlockwise'],
];

function choiceOf({ label = '', piece, covered }: TurnStep): Choice {
  if (label.startsWith('>')) return { words: `Hand over ${piece!.name}`, piece };
  const [, block, way] = /^(\d+)(\D+)$/.exec(label) ?? [];
  const quarters = 1 + TURNINGS.findIndex(([short]) => short === way);
  if (quarters > 0)
    return { words: `Turn block ${block} ${TURNINGS[quarters - 1][1]}`, block: covered, quarters };
  return {
    words: label
      .replace(/^roll(.+)to(.+)$/, 'Roll $1 to $2')
      .replace(/^=/, 'Capture ')
      .replace(/^pass$/, 'Pass'),
  };
}

function chosen(step: TurnStep): TapStep {
  return {
    wants: 'choice',
    targets: [`choice ${step.label}`],
    choice: choiceOf(step),
    contents: step.contents,
  };
}

/** `at` is where the piece that has just acted stands. It need not be picked up again. */
function stepsOf(step: TurnStep, at?: number): TapStep[] {
  const { does, from, to, covered = [to!], piece, contents } = step;
  if (does === 'other') return [chosen(step)];
  if (does === 'remove') return [{ wants: 'capture', targets: [from!], contents }];
  if (does === 'sow') return [{ wants: 'pile', targets: [from!], contents }];
  if (does === 'drop')
    return [{ wants: covered.length > 1 ? 'cover' : 'drop', targets: covered, piece, contents }];
  const wants = does === 'shoot' ? 'shot' : 'destination';
  const arrival: TapStep = { wants, targets: [to ?? OFF_BOARD], from, piece, contents };
  return from === at ? [arrival] : [pickUp(from!), arrival];
}

/**
 * The taps of a step that `rivals` make too, with other captures. The piece arrives first. Then comes a tap on a piece
 * that only this step takes or, failing one, a button.
 */
function withCaptureChosen(
  taps: readonly TapStep[],
  step: TurnStep,
  rivals: readonly TurnStep[],
  before: Contents,
): TapStep[] {
  const taken = changedPoints(before, step.contents).filter(
    (point) => point !== step.from && point !== step.to,
  );
  const telling = taken.find((point) => rivals.every(({ contents }) => contents[point] === before[point]));
  const contents = step.contents.map((piece, point) => (taken.includes(point) ? before[point] : piece));
  return [
    ...taps.with(-1, { ...taps.at(-1)!, contents }),
    telling === undefined ? chosen(step) : { wants: 'capture', targets: [telling], contents: step.contents },
  ];
}

function wayThrough<P>(
  { steps }: SteppedTurn<P>,
  turns: readonly SteppedTurn<P>[],
  start: Contents,
): TapStep[] {
  const isAlike = (a: TurnStep | undefined, b: TurnStep): boolean =>
    a?.does === b.does && a.from === b.from && a.to === b.to;
  let at: number | undefined;
  return steps.flatMap((step, index) => {
    const taps = stepsOf(step, at);
    if (step.does !== 'remove' && step.does !== 'other') at = step.does === 'shoot' ? step.from : step.to;
    if (step.does === 'other' || step.label === undefined) return taps;
    const rivals = turns
      .filter((turn) =>
        steps
          .slice(0, index)
          .every((own, i) => isAlike(turn.steps[i], own) && turn.steps[i].label === own.label),
      )
      .map((turn) => turn.steps[index])
      .filter((other) => isAlike(other, step) && other.label !== step.label);
    return rivals.length === 0
      ? taps
      : withCaptureChosen(taps, step, rivals, steps[index - 1]?.contents ?? start);
  });
}

/** A wall is laid by tapping its gaps. The crossing between two of them is too small to ask for, and adds nothing. */
export function withoutCrossings<P>(layout: Layout, turn: SteppedTurn<P>): SteppedTurn<P> {
  const steps = turn.steps.map((step) => {
    const covered = step.covered?.filter((point) => roleOf(layout, point) !== 'crossing') ?? [];
    return covered.length > 1 ? { ...step, covered } : step;
  });
  return { ...turn, steps };
}

/** For each turn, its ways. A piece in hand is picked up first, unless dropping it is all that can be done. */
export function waysOfTurns<P>(
  turns: readonly SteppedTurn<P>[],
  before: Contents,
  held: readonly Piece[],
): WayToMove[][] {
  const firsts = turns.flatMap(({ steps }) => steps.slice(0, 1));
  const isOnlyDrop = firsts.every(({ does, piece }) => does === 'drop' && piece === firsts[0].piece);
  return turns.map((turn) => {
    const [first, way] = [turn.steps.at(0), wayThrough(turn, turns, before)];
    if (first?.does !== 'drop' || !held.includes(first.piece!)) return [way];
    const fromHand: WayToMove = [{ wants: 'held', targets: [handOf(first.piece!)] }, ...way];
    return isOnlyDrop ? [way, fromHand] : [fromHand];
  });
}

// Other games, which give only a gesture and the board after the move.

/** Whether a mark or an arrow can show the move. */
export function isDropOrStep({ from, to }: Gesture, before: Contents, after: Contents): boolean {
  if (to === undefined || from === undefined) return to !== undefined;
  return after[from] === undefined && after[to] !== undefined && after[to].owner === before[from]?.owner;
}

export function changedPoints(before: Contents, after: Contents): number[] {
  return [...after.keys()].filter((point) => before[point] !== after[point]);
}

/** One piece that goes elsewhere, or else all the points that change. */
function stepsBetween(before: Contents, after: Contents): TapStep[] {
  const changed = changedPoints(before, after);
  const [from, to] = [after, before].map((board) => changed.find((point) => !board[point]));
  if (changed.length === 2 && from !== undefined && to !== undefined)
    return [pickUp(from), { wants: 'destination', targets: [to], from, piece: after[to], contents: after }];
  return changed.length === 0 ? [] : [{ wants: 'change', targets: changed, contents: after }];
}

/** A piece that covers several points is laid first, and whatever else changes follows. */
function wayOfShape(piece: Piece, before: Contents, after: Contents): WayToMove {
  const contents = before.map((old, point) =>
    after[point] === piece ? piece : old === piece ? undefined : old,
  );
  const targets = [...after.keys()].filter((point) => after[point] === piece);
  return [{ wants: 'cover', targets, piece, contents }, ...stepsBetween(contents, after)];
}

/**
 * The ways to make a move, given its gesture. There are none if the board does not show it. A capture is asked for
 * only if it `isChoice`.
 */
export function waysOfGesture(
  gesture: Gesture,
  before: Contents,
  after: Contents,
  isChoice: boolean,
): WayToMove[] {
  const { from, to, removed } = gesture;
  if (to === undefined) return [stepsBetween(before, after)].filter(({ length }) => length > 0);
  if (after[to] === undefined) {
    const taking = (...points: number[]): WayToMove =>
      points.map((point, i) => ({
        wants: 'take',
        targets: [point],
        contents: i === points.length - 1 ? after : undefined,
      }));
    return from === undefined ? [taking(to)] : [taking(from, to), taking(to, from)];
  }
  if (from !== undefined && after[from] === after[to]) return [wayOfShape(after[to], before, after)];
  const asksCapture = isChoice && removed !== undefined;
  const contents = asksCapture ? after.with(removed, before[removed]) : after;
  const arrival: TapStep[] =
    from === undefined
      ? [{ wants: 'drop', targets: [to], piece: after[to], contents }]
      : [pickUp(from), { wants: 'destination', targets: [to], from, piece: before[from], contents }];
  return [asksCapture ? [...arrival, { wants: 'capture', targets: [removed], contents: after }] : arrival];
}
