// Positions of a game with pieces as text: the board, the side to move, the hands where the game has any, and what
// the board cannot show of the turns before. "gle/.c./.C./ELG S -"
import { InputError } from '../../core/errors.ts';
import { stacksOf } from '../../program/position.ts';
import type { Position } from '../../program/program.ts';
import { findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { readStacks, withEmptiesSpelled, withTopsOnly, writeBoard } from '../board-text.ts';
import { playerLetters } from '../diagram.ts';
import type { LoweredRules } from '../lowered.ts';
import { LAST_PASS, SWAPPED_PLY } from '../lowering/state.ts';
import { OPENING_PLIES } from '../ruleset.ts';
import { fromFen } from './fen.ts';
import {
  checkedPosition,
  hasHands,
  impliedHands,
  impliedSide,
  likelyPly,
  withBoard,
  withCounter,
} from './legal-positions.ts';
import { hasPiles, readPiles, writePiles } from './piles.ts';
import { formatState, withState } from './state-text.ts';

/** From this many, like pieces in hand are written as a number and a letter. */
const NUMBERED_FROM = 4;

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function formatPiecePosition(lowered: LoweredRules, position: Position): string {
  const {
    rules: { types, layout, impartial, players },
    program,
    state,
  } = lowered;
  const hands = types.map(({ letter }, type) =>
    position.hands[type] >= NUMBERED_FROM
      ? `${position.hands[type]}${letter}`
      : letter.repeat(position.hands[type]),
  );
  const ply = state.ply === undefined ? OPENING_PLIES : position.counters[state.ply];
  const board = stacksOf(program, position).map((stack) =>
    stack.length < 2 ? types[stack[0]] : { letter: `(${stack.map((type) => types[type].letter).join('')})` },
  );
  return [
    hasPiles(lowered) ? writePiles(lowered, position) : writeBoard(layout, board),
    impartial ? '' : playerLetters(players)[position.side],
    hasHands(lowered) ? hands.join('') || '-' : '',
    ...formatState(lowered, position),
    ply === likelyPly(lowered, position) ? '' : `@${ply === SWAPPED_PLY ? 'swap' : ply}`,
    ...Array<string>(state.passes === undefined ? 0 : position.counters[state.passes]).fill('pass'),
  ]
    .filter((part) => part !== '')
    .join(' ');
}

/** Letters, or where each player has one kind of piece, two numbers as in `4+3`. */
function readHands({ rules: { types }, program }: LoweredRules, text: string): number[] {
  const hands = program.types.map(() => 0);
  if (/^\d+\+\d+$/.test(text) && types[0].counterpart === 1)
    return hands.map((_, type) => Number(text.split('+')[type] ?? 0));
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

function readPly({ state: { ply, counters } }: LoweredRules, word: string): number {
  const played = /^@swap$/i.test(word) ? SWAPPED_PLY : Number(word.slice(1));
  const isKnown =
    ply === undefined
      ? played === OPENING_PLIES
      : played <= (/\d/.test(word) ? OPENING_PLIES : counters[ply].most);
  return isKnown ? played : refuse(`the game does not count plies as far as ${word}.`);
}

/** The pieces with which the words of a position begin, and how many words they take. */
function readPieces(lowered: LoweredRules, words: readonly string[]): [Position, number] {
  const cellsIn = (count: number): number =>
    Array.from(withTopsOnly(words.slice(0, count).join('')).replace(/[/|]/g, '')).length;
  // The board may have spaces in it, so it is as many words as it takes. One that is too short is its first word.
  const whole = words.findIndex((_, i) => cellsIn(i + 1) === lowered.program.size) + 1;
  const count = whole || Math.max(1, words.findLastIndex((word) => /[./|]/.test(word)) + 1);
  return [withBoard(lowered, readStacks(lowered.rules, words.slice(0, count).join(' '))), count];
}

export function parsePiecePosition(lowered: LoweredRules, typed: string): Position {
  const { rules, state, stacks } = lowered;
  const [{ players }, size] = [rules, rules.layout.points.length];
  if (typed.length > (4 + stacks.height + 6 * state.marks.length) * size + 400 + 60 * state.counters.length)
    refuse(`${quoted(typed)} is far too long for a position.`);
  // Word processors make three dots into an ellipsis.
  const all = (hasPiles(lowered) ? typed : withEmptiesSpelled(fromFen(lowered, typed)))
    .trim()
    .replace(/^["']|["']$/g, '')
    .replaceAll('…', '...')
    .replace(/\s*([=,])\s*/g, '$1')
    .split(/\s+/);
  const words = all.filter((word) => !word.includes('='));
  const [board, boardWords] = (hasPiles(lowered) ? readPiles : readPieces)(lowered, words);
  const rest = words.slice(boardWords).filter((word) => !/^[/|]$/.test(word));
  const take = (pattern: RegExp): string | undefined =>
    pattern.test(rest.at(-1) ?? '') ? rest.pop() : undefined;
  let passes = 0;
  while (take(/^pass$/i)) passes++;
  if (passes > (state.passes === undefined ? 0 : LAST_PASS))
    refuse('the game does not count so many passes.');
  const ply = take(/^@(\d+|swap)$/i);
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
  if (rest.length > 0 && !hasHands(lowered) && !/^(-|0\+0)$/.test(rest.join('')))
    refuse(
      `${quoted(rest.join(' '))} is left over after the position${rules.impartial ? ', which has no side to move' : ''}.`,
    );
  const hands =
    rest.length > 0
      ? readHands(lowered, rest.join(''))
      : (impliedHands(lowered, board) ??
        refuse('the board does not say what is in hand. Add the letters of those pieces, or "-" for none.'));
  const side =
    (rules.impartial ? 0 : (named ?? impliedSide(lowered, board))) ??
    refuse(`either player could be to move here. Add ${listed(letters, 'or')} after the board.`);
  const position = withState(
    lowered,
    withCounter({ ...board, hands, side }, state.passes, passes),
    all.filter((word) => word.includes('=')),
  );
  return checkedPosition(lowered, position, ply === undefined ? undefined : readPly(lowered, ply));
}
