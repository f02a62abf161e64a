// Whole turns as text.
//
//   14-9      a move          14-9-2   the same piece goes on     14-9/3   a shot, or another action
//   C@5       a drop          1+2      a dropped shape            x5       a removal
//   2-1=Q     a promotion     3-off    off the board              pass, swap                  e3h      a wall
import { InputError } from '../../core/errors.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { clause, listed, quoted } from '../../text/words.ts';
import { describePointNames, findPoint, findWall, wallName } from '../diagram.ts';
import type { Deed } from './actions.ts';
import { keyOf, type PieceContext } from './position-text.ts';
import { EMPTY, OFF, withSequels, type PiecePosition, type Ruleset } from './ruleset.ts';
import { turnsOf, type PieceTurn } from './turns.ts';

const MAX_MOVE_TEXT = 400;
const MAX_SUGGESTIONS = 8;

/** Whether a drop must say what it drops. */
function dropsSeveralTypes({ armies }: Ruleset, side: number): boolean {
  const drops = withSequels(armies[side].actions).filter(({ way }) => way === 'drop');
  return new Set(drops.flatMap(({ actors }) => actors)).size > 1;
}

function deedText(rules: Ruleset, side: number, deed: Deed, previous: Deed | undefined): string {
  const { action, type, from, to, covered = [to!], promotedTo } = deed;
  const name = (point: number): string => (point === OFF ? 'off' : rules.layout.points[point].name);
  const letter = (of: number): string => rules.types[of].letter.toUpperCase();
  const separator = previous ? '/' : '';
  if (action.way === 'remove') return `x${name(from!)}`;
  if (action.way === 'drop')
    return `${separator}${dropsSeveralTypes(rules, side) ? `${letter(type)}@` : ''}${wallName(rules.layout, covered) ?? covered.map(name).join('+')}`;
  const { promotion } = rules.types[action.lands ?? type] ?? {};
  const isChoice = promotedTo !== undefined && (promotion?.optional || promotion?.to.length !== 1);
  const goesOn = previous !== undefined && previous.to === from && !previous.action.shoots;
  const origin = goesOn
    ? action.shoots
      ? '/'
      : '-'
    : `${separator}${name(from!)}${action.shoots ? '>' : '-'}`;
  return `${origin}${name(to!)}${isChoice ? `=${letter(promotedTo)}` : ''}`;
}

export interface NamedTurn extends PieceTurn {
  readonly text: string;
}

/** Where different results would be written alike, the later ones are numbered: "3-4~2". */
export function namedTurns(rules: Ruleset, position: PiecePosition): NamedTurn[] {
  const results = new Map<string, string[]>();
  return turnsOf(rules, position).map((turn) => {
    const { deeds, swaps } = turn;
    const text =
      deeds.map((deed, i) => deedText(rules, position.side, deed, deeds[i - 1])).join('') ||
      (swaps ? 'swap' : 'pass');
    const alike = [...new Set([...(results.get(text) ?? []), keyOf(turn.position)])];
    results.set(text, alike);
    const number = alike.indexOf(keyOf(turn.position)) + 1;
    return { ...turn, text: number > 1 ? `${text}~${number}` : text };
  });
}

/** What a move's text says, whatever signs stand between its points. */
interface Reading {
  /** Without immediate repeats, and with those of a shape in order. */
  readonly points: readonly number[];
  /** The letters of a dropped or promoted piece. */
  readonly letters: string;
  readonly number: string;
  readonly removes: boolean;
}

function readingOf({ layout }: Ruleset, text: string): Reading | undefined {
  const [body, number = ''] = text.trim().split('~');
  let letters = '';
  const bare = body.replace(/(\S)\s*[@*]|=\s*(\S)/gu, (_, dropped?: string, promoted?: string) => {
    letters += (dropped ?? promoted)!.toUpperCase();
    return ' ';
  });
  function pointsIn(word: string): (number | undefined)[] {
    const point = findPoint(layout, word) ?? (plainSpelling(word) === 'off' ? OFF : undefined);
    if (point !== undefined) return [point];
    const wall = findWall(layout, word);
    if (wall) return wall;
    // A name may have an x in it, so a word is split only if it is no name. On a grid, names may be run together.
    const parts = word
      .split((layout.grid ?? layout.places) ? /[x×]|(?<=\d)(?=[a-z])/i : /[x×]/i)
      .filter((part) => part !== '');
    return parts.length === 1 && parts[0] === word ? [undefined] : parts.flatMap(pointsIn);
  }
  const words = bare
    .replace(/\s*\+\s*/g, '+')
    .split(/[-‐-―−>→/:,;()\s]+|\bto\b/)
    .filter((word) => word !== '');
  const points = words.flatMap((word) =>
    word.includes('+')
      ? word
          .split('+')
          .flatMap(pointsIn)
          .sort((a, b) => a! - b!)
      : pointsIn(word),
  );
  if (points.length === 0 || points.includes(undefined)) return undefined;
  return {
    points: (points as number[]).filter((point, i) => point !== points[i - 1]),
    letters,
    number,
    removes: /^[x×]/i.test(body),
  };
}

/** The turns that a reading can mean: those that say just the same or, failing any, those that say more. */
function meantBy(rules: Ruleset, typed: Reading, turns: readonly NamedTurn[]): NamedTurn[] {
  const { points, letters, number, removes } = typed;
  const hasPoints = (other: Reading): boolean => other.points.join() === points.join();
  const sorted = (list: readonly number[]): string => list.toSorted((a, b) => a - b).join();
  const tests: ((other: Reading, turn: PieceTurn) => boolean)[] = [
    (other) =>
      hasPoints(other) && other.letters === letters && other.number === number && other.removes === removes,
    (other) => hasPoints(other) && (letters === '' || other.letters === '' || other.letters === letters),
    (other, { deeds }) =>
      deeds.length === 1 && deeds[0].covered !== undefined && sorted(other.points) === sorted(points),
    (other, { deeds }) =>
      points.length === 2 &&
      deeds.every(({ action }) => action.again) &&
      other.points[0] === points[0] &&
      other.points.at(-1) === points[1],
  ];
  const readings = turns.map(({ text }) => readingOf(rules, text));
  return (
    tests
      .map((test) => turns.filter((turn, i) => readings[i] && test(readings[i], turn)))
      .find(({ length }) => length > 0) ?? []
  );
}

function suggestions(turns: readonly NamedTurn[]): string {
  const texts = [...new Set(turns.map(({ text }) => text))];
  return texts.length > MAX_SUGGESTIONS
    ? `${texts.slice(0, MAX_SUGGESTIONS).join(', ')} or another`
    : listed(texts, 'or');
}

function objectionTo(
  { rules, players }: PieceContext,
  position: PiecePosition,
  { points }: Reading,
  turns: readonly NamedTurn[],
): string {
  const beginsAlike = (count: number): NamedTurn[] =>
    turns.filter(
      ({ text }) => readingOf(rules, text)?.points.slice(0, count).join() === points.slice(0, count).join(),
    );
  const [longer, fromThere] = [beginsAlike(points.length), beginsAlike(1)];
  const name = rules.layout.points[points[0]]?.name ?? 'off';
  if (longer.length > 0) return `the turn is not complete. It can be ${suggestions(longer)}`;
  if (fromThere.length > 0) return `from ${name} the moves are ${suggestions(fromThere)}`;
  if (points.length > 1 && position.cells[points[0]] === EMPTY)
    return `${name} is empty. The moves are ${suggestions(turns)}`;
  return `${rules.impartial ? 'the player can' : clause(players[position.side], 'can')} play only ${suggestions(turns)}`;
}

export function parsePieceMove(context: PieceContext, position: PiecePosition, text: string): PiecePosition {
  const { rules } = context;
  const word = plainSpelling(text.trim());
  const isWord = word === 'pass' || word === 'swap';
  const typed = text.length <= MAX_MOVE_TEXT ? readingOf(rules, text) : undefined;
  if (!typed && !isWord)
    throw new InputError('bad-move', `${quoted(text)} is not a move. ${describePointNames(rules.layout)}`);
  const refuse = (reason: string): never => {
    throw new InputError('bad-move', `${text.trim()} cannot be played: ${reason}.`);
  };
  const turns = namedTurns(rules, position);
  if (turns.length === 0) refuse('the game is over');
  const exact = turns.find((turn) => plainSpelling(turn.text) === word);
  if (exact) return exact.position;
  if (!typed) return refuse(`the rules allow no ${word} here`);
  const meant = meantBy(rules, typed, turns);
  if (meant.length === 0) refuse(objectionTo(context, position, typed, turns));
  if (new Set(meant.map((turn) => keyOf(turn.position))).size > 1)
    refuse(`it could mean ${suggestions(meant)}`);
  return meant[0].position;
}
