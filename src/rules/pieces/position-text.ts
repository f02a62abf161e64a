// Positions of a game with pieces as text: the board, the side to move, the hands where the game has any, and what
// the board cannot show of the turns before. "gle/.c./.C./ELG S -"
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/value.ts';
import { findSpelling } from '../../text/spelling.ts';
import { clause, counted, listed, quoted } from '../../text/words.ts';
import { readBoard, writeBoard } from '../board-text.ts';
import { playerLetters } from '../diagram.ts';
import { countOn } from './conditions.ts';
import { sideByCount, type PieceMaterial } from './material.ts';
import { EMPTY, OPENING_PLIES, type BareRuleset, type PiecePosition, type Ruleset } from './ruleset.ts';
import { canTakeRoyal, turnsOf } from './turns.ts';

/** What reading and writing need. */
export interface PieceContext {
  readonly rules: Ruleset;
  readonly material: PieceMaterial;
  readonly players: readonly [string, string];
}

/** From this many, like pieces in hand are written as a number and a letter. */
const NUMBERED_FROM = 4;

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function keyOf({ cells, hands, side, ply, passes }: PiecePosition): string {
  return String.fromCharCode(side + 2 * ply + 8 * passes, ...hands, ...cells.map((content) => content + 1));
}

function hasHands({ material }: PieceContext): boolean {
  return material.mostInHand.some((most) => most > 0);
}

/** The start is taken for ply 0, and what one move makes of it for ply 1. */
function likelyPly({ rules }: PieceContext, position: PiecePosition): number {
  const { start } = rules;
  if (start.ply === OPENING_PLIES) return OPENING_PLIES;
  const isAt = (other: PiecePosition): boolean => keyOf({ ...position, ply: other.ply }) === keyOf(other);
  return isAt(start) ? 0 : turnsOf(rules, start).some((turn) => isAt(turn.position)) ? 1 : OPENING_PLIES;
}

export function formatPiecePosition(context: PieceContext, position: PiecePosition): string {
  const { types, layout, impartial } = context.rules;
  const hands = position.hands.map((count, type) =>
    count >= NUMBERED_FROM ? `${count}${types[type].letter}` : types[type].letter.repeat(count),
  );
  return [
    writeBoard(
      layout,
      position.cells.map((content) => types[content]),
    ),
    impartial ? '' : playerLetters(context.players)[position.side],
    hasHands(context) ? hands.join('') || '-' : '',
    position.ply === likelyPly(context, position) ? '' : `@${position.ply}`,
    ...Array<string>(position.passes).fill('pass'),
  ]
    .filter((part) => part !== '')
    .join(' ');
}

/** The type on each point of a board that is given as text. */
export function readCells(
  { layout, types, inPlay }: Pick<BareRuleset, 'layout' | 'types' | 'inPlay'>,
  text: string,
): number[] {
  return readBoard(layout, types, text).map((piece, point) => {
    if (piece && !inPlay.has(point))
      refuse(`point ${layout.points[point].name} is not in play, and holds ${piece.letter}.`);
    return piece ? types.indexOf(piece) : EMPTY;
  });
}

function readHands({ rules: { types } }: PieceContext, text: string): number[] {
  const hands = types.map(() => 0);
  for (const [item, digits, letter] of text.replace(/^[-–—]$/, '').matchAll(/(\d*)(\D|$)/gu)) {
    if (item === '') continue;
    const type = types.findIndex((one) => one.letter === letter);
    if (type < 0)
      refuse(
        `the hands hold ${listed(
          types.map((one) => one.letter),
          'or',
        )}, or are "-"; not ${quoted(letter || item)}.`,
      );
    hands[type] += digits === '' ? 1 : Number(digits);
  }
  return hands;
}

/** The hands that go with a board, as far as it tells. Undefined if it does not. */
export function impliedHands(
  { rules: { start }, material }: PieceContext,
  cells: readonly number[],
): number[] | undefined {
  if (start.hands.every((count) => count === 0)) return start.hands.slice();
  if (!material.isConserved && cells.some((content, point) => content !== start.cells[point]))
    return undefined;
  return start.hands.map((count, type) =>
    Math.max(0, count + countOn(start, [type]) - countOn({ cells, hands: [] }, [type])),
  );
}

function impliedSide(context: PieceContext, cells: readonly number[]): Player {
  const { rules, players } = context;
  if (rules.impartial || cells.every((content, point) => content === rules.start.cells[point])) return 0;
  return (
    sideByCount(rules, cells.filter((content) => content !== EMPTY).length) ??
    refuse(
      `either player could be to move here. Add ${listed(playerLetters(players), 'or')} after the board.`,
    )
  );
}

/** The position, if the rules allow it. Its ply is the likely one unless it is given. */
export function checkedPosition(
  context: PieceContext,
  given: Omit<PiecePosition, 'ply'>,
  ply?: number,
): PiecePosition {
  const { rules, material, players } = context;
  const position = { ...given, ply: OPENING_PLIES };
  rules.types.forEach(({ name }, type) => {
    const [inHand, total] = [position.hands[type], position.hands[type] + countOn(position, [type])];
    if (inHand > material.mostInHand[type])
      refuse(
        `the hand has ${counted(inHand, 'piece')} of the kind "${name}", and the game gives it only ${material.mostInHand[type]}.`,
      );
    if (total > material.most[type])
      refuse(
        `there are ${counted(total, 'piece')} of the kind "${name}", and the game gives only ${material.most[type]}.`,
      );
  });
  for (const { types, most } of material.limits) {
    const total = countOn(position, types) + types.reduce((sum, type) => sum + position.hands[type], 0);
    const kinds = listed(types.map((type) => `"${rules.types[type].name}"`));
    if (total > most)
      refuse(`there are ${counted(total, 'piece')} of ${kinds} together, and the game gives only ${most}.`);
  }
  if (position.passes > (rules.pass === 'free' ? 2 : 0)) refuse('the game does not count so many passes.');
  if (ply !== undefined && (ply < rules.start.ply || ply > OPENING_PLIES))
    refuse(`the game does not count plies as far as @${ply}.`);
  if (canTakeRoyal(rules, position))
    refuse(
      `${clause(players[position.side], 'is to move')} and can capture a royal piece, which the last move may not allow.`,
    );
  return { ...position, ply: ply ?? likelyPly(context, position) };
}

export function parsePiecePosition(context: PieceContext, typed: string): PiecePosition {
  const { rules, players } = context;
  const size = rules.layout.points.length;
  if (typed.length > 4 * size + 400) refuse(`${quoted(typed)} is far too long for a position.`);
  // Word processors make three dots into an ellipsis.
  const text = typed
    .trim()
    .replace(/^["']|["']$/g, '')
    .replaceAll('…', '...');
  const words = text.split(/\s+/);
  const cellsIn = (count: number): number =>
    Array.from(words.slice(0, count).join('').replace(/[/|]/g, '')).length;
  // The board may have spaces in it, so it is as many words as it takes. One that is too short is its first word.
  const whole = words.findIndex((_, i) => cellsIn(i + 1) === size) + 1;
  const boardWords = whole || Math.max(1, words.findLastIndex((word) => /[./|]/.test(word)) + 1);
  const cells = readCells(rules, words.slice(0, boardWords).join(' '));
  const rest = words.slice(boardWords).filter((word) => !/^[/|]$/.test(word));
  const take = (pattern: RegExp): string | undefined =>
    pattern.test(rest.at(-1) ?? '') ? rest.pop() : undefined;
  let passes = 0;
  while (take(/^pass$/i)) passes++;
  const ply = take(/^@\d+$/)?.slice(1);
  const letters = playerLetters(players);
  const named = ([0, 1] as const).find((player) =>
    [letters[player], players[player]].some((name) =>
      findSpelling(rest.slice(0, name.split(' ').length).join(' '), [name]),
    ),
  );
  if (named !== undefined && !rules.impartial)
    rest.splice(0, findSpelling(rest[0], [letters[named]]) ? 1 : players[named].split(' ').length);
  else if (rest.length > 0 && !rules.impartial)
    refuse(`the side to move is ${listed(letters, 'or')}, not ${quoted(rest[0])}.`);
  if (rest.length > 0 && !hasHands(context) && rest.join() !== '-')
    refuse(
      `${quoted(rest.join(' '))} is left over after the position${rules.impartial ? ', which has no side to move' : ''}.`,
    );
  const hands =
    rest.length > 0
      ? readHands(context, rest.join(''))
      : (impliedHands(context, cells) ??
        refuse('the board does not say what is in hand. Add the letters of those pieces, or "-" for none.'));
  const side = rules.impartial ? 0 : (named ?? impliedSide(context, cells));
  return checkedPosition(
    context,
    { cells, hands, side, passes },
    ply === undefined ? undefined : Number(ply),
  );
}
