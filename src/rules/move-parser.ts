// Reads a move as people type it, and says why it cannot be played.
import type { Layout } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import { OFF } from '../program/geometry.ts';
import { has, pointsOf, sizeOf } from '../program/point-set.ts';
import { cellsOf, keyOf } from '../program/position.ts';
import { EMPTY, type Position } from '../program/program.ts';
import { plainSpelling } from '../text/spelling.ts';
import { clause, listed, quoted } from '../text/words.ts';
import { describePointNames, findPoint, findWall } from './diagram.ts';
import type { LoweredRules } from './lowered.ts';
import { namedTurns, type NamedTurn } from './move-text.ts';
import type { MoveNames } from './ruleset.ts';
import { isChessLike, isInCheck, meantBySan } from './san.ts';

const MAX_MOVE_TEXT = 400;
const MAX_SUGGESTIONS = 8;

/** What a move's text says, whatever signs stand between its points. */
interface Reading {
  /** Without immediate repeats, and with those of a shape in order. */
  readonly points: readonly number[];
  /** The letters of a dropped or promoted piece, and the labels of steps that have no points. */
  readonly letters: string;
  readonly number: string;
  readonly removes: boolean;
  /** It names its first point again as its last. */
  readonly isRound: boolean;
}

function pointsIn(layout: Layout, word: string): (number | undefined)[] {
  const point = findPoint(layout, word) ?? (plainSpelling(word) === 'off' ? OFF : undefined);
  const points = point === undefined ? findWall(layout, word) : [point];
  if (points) return points;
  // A name may have an x in it, so a word is split only if it is no name. On a grid, names may be run together.
  const parts = word
    .split((layout.grid ?? layout.places) ? /[x×]|(?<=\d)(?=[a-z])/i : /[x×]/i)
    .filter((part) => part !== '');
  if (parts.length === 1 && parts[0] === word) return [undefined];
  const whole = Array.from(word.matchAll(/[x×]/gi), ({ index }) =>
    [word.slice(0, index), word.slice(index + 1)].map((name) => findPoint(layout, name)),
  );
  return whole.find((ends) => !ends.includes(undefined)) ?? parts.flatMap((part) => pointsIn(layout, part));
}

/** `labels` are those of the steps without points, the longest first. */
function readingOf(layout: Layout, labels: readonly string[], text: string): Reading | undefined {
  const [body, number = ''] = text.trim().split('~');
  let letters = '';
  const noting = (found: string): string => ((letters += found.toUpperCase()), ' ');
  const bare = labels.reduce(
    (rest, label) =>
      rest.replace(
        new RegExp(
          `${label.startsWith('>') ? '' : '(?<!\\w)'}${label.replace(/[^\w>]/g, '\\$&')}(?!\\w)`,
          'gi',
        ),
        noting,
      ),
    body.replace(/(\S)\s*[@*]|=\s*(\S)/gu, (_, dropped?: string, promoted?: string) =>
      noting((dropped ?? promoted)!),
    ),
  );
  const words = bare
    .replace(/\s*\+\s*/g, '+')
    .split(/[-‐-―−>→/:,;()\s]+|\bto\b/i)
    .filter((word) => word !== '');
  const points = words.flatMap((word) =>
    word.includes('+')
      ? word
          .split('+')
          .flatMap((part) => pointsIn(layout, part))
          .sort((a, b) => a! - b!)
      : pointsIn(layout, word),
  );
  if ((points.length === 0 && labels.length === 0) || points.includes(undefined) || /^[-‐-―−]/.test(body))
    return undefined;
  return {
    points: (points as number[]).filter((point, i) => point !== points[i - 1]),
    letters,
    number,
    removes: /^[x×]/i.test(body),
    isRound: points.length > 1 && points[0] === points.at(-1),
  };
}

/** Whether some points come in the same order on a route. */
function isWithin(points: readonly number[], route: readonly number[]): boolean {
  return route.reduce((found, point) => found + Number(point === points[found]), 0) === points.length;
}

function suggestions(turns: readonly NamedTurn[]): string {
  const texts = [...new Set(turns.map(({ text }) => text))];
  return texts.length > MAX_SUGGESTIONS
    ? `${texts.slice(0, MAX_SUGGESTIONS).join(', ')} or another`
    : listed(texts, 'or');
}

/** Both rows of pits have the same numbers, and a player means those of the near row. */
function seenBy({ rules }: LoweredRules, layout: Layout, { side }: Position): Layout {
  const { ranks } = rules.armies[side].scope.board.view ?? {};
  if (layout.naming !== 'pits' || !ranks) return layout;
  return {
    ...layout,
    points: layout.points.map((point, i) =>
      ranks[i] === 1 ? point : { ...point, name: `${point.name} opposite` },
    ),
  };
}

class MoveParser {
  readonly turns: readonly NamedTurn[];
  readonly #lowered: LoweredRules;
  readonly #layout: Layout;
  readonly #position: Position;
  readonly #labels: readonly string[];

  constructor(lowered: LoweredRules, names: MoveNames, position: Position) {
    this.turns = namedTurns(lowered, names, position);
    this.#layout = seenBy(lowered, names.layout, position);
    this.#lowered = lowered;
    this.#position = position;
    const labels = this.turns.flatMap(({ steps }) =>
      steps.flatMap(({ note }) => (note.does === 'other' ? note.label! : [])),
    );
    this.#labels = [...new Set(labels)].sort((a, b) => b.length - a.length);
  }

  get #hasGravity(): boolean {
    const { actions, rules } = this.#lowered;
    return rules.layout.grid !== undefined && actions[this.#position.side].some(({ gravity }) => gravity);
  }

  read(text: string): Reading | undefined {
    return readingOf(this.#layout, this.#labels, text);
  }

  /** Under gravity a column is named by its letter or its top cell, and means the cell where a piece would land. */
  withColumn(text: string): string {
    const layout = this.#layout;
    const top = this.#hasGravity
      ? findPoint(layout, /^[a-z]$/i.test(text) ? String(parseInt(text, 36) - 9) : text)
      : undefined;
    if (top === undefined || top >= layout.grid!.width) return text;
    const landings = this.turns.flatMap(({ steps: [{ note, to }] }) =>
      note.does === 'drop' ? pointsOf(to) : [],
    );
    return layout.points[
      landings.includes(top) ? top : (landings.find((point) => point % layout.grid!.width === top) ?? top)
    ].name;
  }

  /** The turns that a reading can mean: those that say just the same or, failing any, those that say more. */
  meantBy({ points, letters, number, removes, isRound }: Reading): NamedTurn[] {
    const hasPoints = (other: Reading): boolean => other.points.join() === points.join();
    const sorted = (list: readonly number[]): string => list.toSorted((a, b) => a - b).join();
    const actions = this.#lowered.actions[this.#position.side];
    const tests: ((other: Reading, turn: NamedTurn) => boolean)[] = [
      (other) =>
        hasPoints(other) && other.letters === letters && other.number === number && other.removes === removes,
      (other) => hasPoints(other) && (letters === '' || other.letters === '' || other.letters === letters),
      (other, { steps }) =>
        steps.length === 1 &&
        sizeOf(steps[0].to) > 1 &&
        steps[0].note.does === 'drop' &&
        sorted(other.points) === sorted(points),
      (other, { steps }) =>
        (points.length > 1 || isRound) &&
        steps.every(({ note }) => actions[note.rule]?.again) &&
        other.points[0] === points[0] &&
        other.points.at(-1) === points.at(-1) &&
        isWithin(points, other.points),
      // Among walls, players write only where a piece goes.
      (other, { steps }) =>
        this.#layout.between === true &&
        steps.length === 1 &&
        steps[0].note.does === 'move' &&
        other.points.slice(1).join() === points.join(),
    ];
    const readings = this.turns.map(({ plain }) => this.read(plain));
    return (
      tests
        .map((test) => this.turns.filter((turn, i) => readings[i] && test(readings[i], turn)))
        .find(({ length }) => length > 0) ?? []
    );
  }

  /** What stands in the way, where that is plain from the board. */
  #obstacle([first, second]: readonly number[]): string | undefined {
    const {
      program,
      rules: { types, players, impartial },
      actions,
    } = this.#lowered;
    const layout = this.#layout;
    const [{ side }, cells] = [this.#position, cellsOf(program, this.#position)];
    const name = (point: number): string => layout.points[point].name;
    const landsOn = (point: number): boolean =>
      cells[point] === EMPTY ||
      actions[side].some(({ way, onto }) => way === 'push' || way === 'shift' || onto.includes(cells[point]));
    const [drops, target] = [
      this.turns.filter(({ steps }) => steps[0].note.does === 'drop'),
      second ?? first,
    ];
    const noun = this.#lowered.rules.file.pieces ? 'piece' : 'token';
    if (first < 0 || target < 0 || this.#lowered.rules.file.piles !== undefined) return undefined;
    if (
      second !== undefined &&
      drops.length === this.turns.length &&
      drops.every(({ steps }) => steps.length === 1 && sizeOf(steps[0].to) === 1)
    )
      return `${impartial ? 'the player still has' : clause(players[side], 'still has')} a ${noun} to drop`;
    if (
      second !== undefined &&
      drops.length === 0 &&
      !this.turns.some(({ steps }) => has(steps[0].from, first)) &&
      types[cells[first]]?.owner !== side
    )
      return cells[first] === EMPTY
        ? `${name(first)} is empty`
        : impartial
          ? undefined
          : clause(players[side], `has no ${noun} on ${name(first)}`);
    if (second === undefined && drops.length === 0)
      return !impartial &&
        actions[side].some(({ fromHand }) => fromHand) &&
        this.#position.hands.every((count, type) => count === 0 || types[type].owner !== side)
        ? clause(players[side], `has no ${noun} left to drop`)
        : undefined;
    if (!landsOn(target))
      return this.#hasGravity && target < layout.grid!.width
        ? `column ${target + 1} is full`
        : `${name(target)} is occupied`;
    const isHanging =
      second === undefined && this.#hasGravity && cells[target + layout.grid!.width] === EMPTY;
    return isHanging ? `the cell below ${name(target)} is empty` : undefined;
  }

  objectionTo({ points }: Reading): string {
    const { players, impartial } = this.#lowered.rules;
    const beginsAlike = (count: number): NamedTurn[] =>
      this.turns.filter(
        ({ plain }) => this.read(plain)?.points.slice(0, count).join() === points.slice(0, count).join(),
      );
    const [longer, fromThere] = [beginsAlike(points.length), beginsAlike(1)];
    const isBegun = longer.some(({ steps }) => steps.length > 1 || points.length === 1);
    if (longer.length > 0)
      return `${isBegun ? 'the turn is not complete' : 'there is no such choice'}. It can be ${suggestions(longer)}`;
    const others =
      fromThere.length > 0 && fromThere.every(({ steps }) => steps[0].note.does !== 'drop')
        ? `from ${this.#layout.points[points[0]]?.name ?? 'off'} the moves are ${suggestions(fromThere)}`
        : `${impartial ? 'the player can' : clause(players[this.#position.side], 'can')} play only ${suggestions(this.turns)}`;
    const obstacle = points.length > 2 ? undefined : this.#obstacle(points);
    return obstacle ? `${obstacle}; ${others}` : others;
  }
}

export function parseMove(
  lowered: LoweredRules,
  names: MoveNames,
  position: Position,
  text: string,
): Position {
  const refuse = (reason: string): never => {
    throw new InputError('bad-move', `${text.trim()} cannot be played: ${reason}.`);
  };
  const parser = new MoveParser(lowered, names, position);
  const given = text.length <= MAX_MOVE_TEXT ? parser.withColumn(text.trim()) : '';
  const word = /^(p[as]|--)$/i.test(given) && names.layout.grid ? 'pass' : plainSpelling(given);
  const exact =
    parser.turns.find((turn) => turn.text === given) ??
    parser.turns.find((turn) => turn.plain === given) ??
    parser.turns.find((turn) => plainSpelling(turn.plain) === word);
  if (exact) return exact.position;
  const typed = given === '' ? undefined : parser.read(given);
  const byPoints = typed ? parser.meantBy(typed) : [];
  const bySquare = isChessLike(lowered.rules)
    ? meantBySan(lowered, position, parser.turns, given)
    : undefined;
  if (!typed && !bySquare && word !== 'pass' && word !== 'swap')
    throw new InputError('bad-move', `${quoted(text)} is not a move. ${describePointNames(names.layout)}`);
  if (parser.turns.length === 0) refuse('the game is over');
  const meant = bySquare?.length && (names.moves === 'san' || byPoints.length === 0) ? bySquare : byPoints;
  if (new Set(meant.map((turn) => keyOf(turn.position))).size > 1)
    refuse(`it could mean ${suggestions(meant)}`);
  if (meant.length > 0) return meant[0].position;
  if (typed && (!bySquare || names.moves !== 'san' || typed.points.length > 1))
    refuse(parser.objectionTo(typed));
  if (!bySquare) refuse(`the rules allow no ${word} here`);
  const can = isInCheck(lowered, position) ? 'is in check, and can' : 'can';
  return refuse(
    `${clause(lowered.rules.players[position.side], can)} play only ${suggestions(parser.turns)}`,
  );
}
