// Moves as text: a drop "13", a step "14-9", and after either a capture "x5".
import type { Gesture } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import { listed, quoted } from '../text/words.ts';
import { describePointNames, findPoint, gestureOf } from './diagram.ts';
import type { Rules } from '../spaces/tokens/model.ts';
import type { MoveGenerator } from '../spaces/tokens/moves.ts';
import { has, sizeOf } from '../program/point-set.ts';
import type { RulesContext } from './position-text.ts';
import { startOf, type Position } from '../spaces/tokens/position.ts';
import { bannedPoints } from '../spaces/tokens/steps.ts';

export function formatMove(rules: Rules, before: Position, after: Position): string {
  const { from, to, removed } = gestureOf(rules, before, after);
  const name = (point: number): string => rules.layout.points[point].name;
  return `${from === undefined ? '' : `${name(from)}-`}${name(to!)}${removed === undefined ? '' : `x${name(removed)}`}`;
}

/** Under gravity a column is named by its letter or its top cell, and means the cell where a token would land. */
function landing(
  { gravity, layout }: Rules,
  { mover, opponent }: Position,
  text: string,
): number | undefined {
  let point = findPoint(layout, gravity && /^[a-z]$/i.test(text) ? `${text}${layout.grid!.height}` : text);
  if (!gravity || point === undefined || point >= layout.grid!.width) return point;
  const isFree = (cell: number): boolean =>
    cell < layout.points.length && !has(mover, cell) && !has(opponent, cell);
  while (isFree(point + layout.grid!.width)) point += layout.grid!.width;
  return point;
}

/** A name may have an x in it, so each x is tried as the sign of a capture. */
function readGesture(rules: Rules, position: Position, text: string): Gesture | undefined {
  const ends = text.trim().split(/\s*(?:[-‐-―−]+>?|→|\bto\b)\s*/i);
  const joined =
    (rules.layout.grid ?? rules.layout.places) && ends.length === 1
      ? /^([a-z]{1,2}\d+)([a-wyz][a-z]?\d+.*)$/i.exec(ends[0])?.slice(1)
      : undefined;
  const [last, first, ...more] = (joined ?? ends).toReversed();
  const from = first === undefined ? undefined : findPoint(rules.layout, first);
  if (more.length > 0 || (first !== undefined && from === undefined)) return undefined;
  const whole = landing(rules, position, last);
  if (whole !== undefined) return { from, to: whole };
  for (const { index } of last.matchAll(/[x×]/gi)) {
    const [to, removed] = [last.slice(0, index), last.slice(index + 1)].map((name) =>
      findPoint(rules.layout, name),
    );
    if (to !== undefined && removed !== undefined) return { from, to, removed };
  }
  return undefined;
}

/** Why a move that names real points cannot be played. `alike` are the legal moves between the same two points. */
function whyIllegal(
  context: RulesContext,
  generator: MoveGenerator,
  position: Position,
  gesture: Gesture,
  alike: Gesture[],
): string {
  const { rules, players } = context;
  const { side, mover, opponent, moverHand } = position;
  const [from, to] = [gesture.from, gesture.to!];
  const name = (point: number): string => rules.layout.points[point].name;
  const player = rules.shared ? 'the player' : players[side];
  if (context.checker.endingTest(position)) return 'the game is over';
  if (alike.length > 0) {
    if (alike[0].removed === undefined) return 'it completes no mill';
    return `it completes a mill, and must end in ${listed(
      alike.map(({ removed }) => `x${name(removed!)}`),
      'or',
    )}`;
  }
  if (moverHand > 0 && from !== undefined) return `${player} still has a token to drop`;
  if (moverHand === 0 && from === undefined) return `${player} has no token left to drop`;
  if (from !== undefined && !has(mover, from)) return `${player} has no token on ${name(from)}`;
  if (has(mover, to) || has(opponent, to))
    return rules.gravity && to < rules.layout.grid!.width
      ? `column ${to + 1} is full`
      : `${name(to)} is occupied`;
  if (from === undefined) {
    return bannedPoints(rules, side, moverHand).includes(to)
      ? `the first token may not go on ${name(to)}`
      : `the cell below ${name(to)} is empty`;
  }
  const isStep = generator.stepLists(side, sizeOf(mover)).leaving[from].some((step) => step.to === to);
  return isStep
    ? `the condition for moving from ${name(from)} to ${name(to)} is not met`
    : `no move leads from ${name(from)} to ${name(to)}`;
}

export function parseMove(
  context: RulesContext,
  generator: MoveGenerator,
  position: Position,
  text: string,
): Position {
  const { rules } = context;
  const gesture = text.length <= 100 ? readGesture(rules, position, text) : undefined;
  if (!gesture)
    throw new InputError('bad-move', `${quoted(text)} is not a move. ${describePointNames(rules.layout)}`);
  const alike = generator
    .moves(position)
    .map((after) => ({ after, ...gestureOf(rules, position, after) }))
    .filter(({ from, to }) => from === gesture.from && to === gesture.to);
  const match = alike.find(({ removed }) => removed === gesture.removed);
  if (match) return match.after;
  throw new InputError(
    'bad-move',
    `${text.trim()} cannot be played: ${whyIllegal(context, generator, position, gesture, alike)}.`,
  );
}

/** Under gravity, players write a game as its columns run together. That needs a single digit for each column. */
export function columnsIn({ layout }: Rules, word: string): string[] | undefined {
  const { width } = layout.grid!;
  return width <= 9 && new RegExp(`^[1-${width}]+$`).test(word) ? word.split('') : undefined;
}

/** The position after the columns in `word` have been played from the start. */
export function playColumns(context: RulesContext, generator: MoveGenerator, word: string): Position {
  const { width } = context.rules.layout.grid!;
  const columns = columnsIn(context.rules, word);
  if (!columns) {
    const cause = width > 9 ? 'the board has more than nine' : `they are numbered from 1 to ${width}`;
    throw new InputError('bad-position', `${quoted(word)} is not a list of columns: ${cause}.`);
  }
  return columns.reduce((position, column, ply) => {
    try {
      return parseMove(context, generator, position, column);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError('bad-position', `at move ${ply + 1} of ${quoted(word)}, ${error.reason}`);
    }
  }, startOf(context.rules));
}
