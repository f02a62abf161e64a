// Positions as other programs write them. Each is read by rewriting it as the game's own text.
//
//   FEN    gle/1c1/1C1/ELG[] w - - 0 1      SFEN   rbsgk/4p/5/P4/KGSBR b - 1      PDN   B:WK27,22:BK10,K15
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/value.ts';
import { pointsOf } from '../../program/point-set.ts';
import { cellsOf } from '../../program/position.ts';
import type { Position } from '../../program/program.ts';
import { colourSides } from '../../core/record-formats.ts';
import { quoted } from '../../text/words.ts';
import { withEmptiesCounted, writeBoard } from '../board-text.ts';
import { describePointNames, findPoint, playerLetters } from '../diagram.ts';
import type { LoweredRules } from '../lowered.ts';
import { isMark, type StateVariable } from '../lowering/state.ts';
import { promotedLetter, squareNames } from '../san.ts';
import { hasHands } from './legal-positions.ts';

const FEN =
  /^([^\s[]+\/[^\s[]+)(?:\[(\S*)\])?\s+([wbr])(?:\s+(-|[KQkq]{1,4})\s+(-|[a-z]\d+)(?:\s+(\d+)(?:\s+\d+)?)?)?$/;
const SFEN = /^(?:(?:position\s+)?sfen\s+)?(\S+\/\S+)\s+([bw])\s+(-|[\da-z]+)(?:\s+\d+)?$/i;
const PDN_FEN = /^([BW])((?::[BW][^:]*){1,2})(?::H(\d+))?(?::F\d+)?$/;

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

function markedIn({ program }: LoweredRules, { slots }: StateVariable, { sets }: Position): number[] {
  return pointsOf(sets[program.types.length + slots[0]]);
}

/** The king is not royal in every game that has castling. */
function isKing(type: { royal?: boolean; kind: string } | undefined): boolean {
  return type !== undefined && (type.royal || type.kind === 'king');
}

/** The part of the state that holds the pieces which may still castle: at the start it marks a king. */
function castlingMark(lowered: LoweredRules): StateVariable | undefined {
  const { rules, state, program } = lowered;
  const hasKing = (point: number): boolean => isKing(rules.types[rules.start.stacks[point][0]]);
  return [...state.variables.values()].find(
    (part) => isMark(part) && part.slots.length === 1 && markedIn(lowered, part, program.start).some(hasKing),
  );
}

/** The part of the state that holds the square which a pawn has just passed: the one fleeting point. */
function passingMark({ rules, state }: LoweredRules): StateVariable | undefined {
  const fields = Object.values(rules.file.state ?? {});
  const parts = [...state.variables.values()].filter(
    ({ kind, slots }, index) => kind === 'point' && slots.length === 1 && fields[index]?.fleeting,
  );
  return parts.length === 1 ? parts[0] : undefined;
}

/** For each of the letters K, Q, k and q that the game has, the squares of the king and the rook. */
function castlingRights(lowered: LoweredRules, mark: StateVariable): [string, number[]][] {
  const { types, start } = lowered.rules;
  return ['KQ', 'kq'].flatMap(([right, left], side) => {
    const typeOn = (point: number) => types[start.stacks[point][0]];
    const own = markedIn(lowered, mark, lowered.program.start).filter(
      (point) => typeOn(point)?.owner === side,
    );
    const king = own.find((point) => isKing(typeOn(point)));
    const rights: [string, number[]][] = [
      [right, [king!, own.at(-1)!]],
      [left, [king!, own[0]]],
    ];
    return king === undefined ? [] : rights.filter(([, [, rook]]) => rook !== king);
  });
}

function stateWords(lowered: LoweredRules, castling: string, passed: string): string[] {
  const [unmoved, passing, names] = [castlingMark(lowered), passingMark(lowered), squareNames(lowered.rules)];
  const rights = new Map(unmoved ? castlingRights(lowered, unmoved) : []);
  const squares = Array.from(castling.replace('-', '')).flatMap(
    (letter) => rights.get(letter) ?? refuse(`the game has no castling for the right ${letter}.`),
  );
  if (passed !== '-' && !passing)
    refuse(`the game has no capture en passant, but the FEN gives ${passed} for one.`);
  return [
    ...(unmoved ? [`${unmoved.name}=${squares.map((point) => names[point]).join('+') || '-'}`] : []),
    ...(passing ? [`${passing.name}=${passed}`] : []),
  ];
}

/** FEN's "w" is the first player, unless the second is called White. */
function whiteOf({ rules }: LoweredRules): Player {
  return /^white$/i.test(rules.players[1]) ? 1 : 0;
}

function ownBoard({ rules }: LoweredRules, board: string): string {
  return board.replace(
    /\+(.)/g,
    (_, letter: string) =>
      promotedLetter(rules, letter) ?? refuse(`no piece is promoted from ${quoted(letter)}.`),
  );
}

function fromPdn({ rules }: LoweredRules, turn: string, lists: string): string {
  const { types, players, names } = rules;
  const { layout } = names;
  const sides = colourSides(players);
  const contents = layout.points.map((): (typeof types)[number] | undefined => undefined);
  for (const list of lists.slice(1).split(':')) {
    const man = types.find(({ owner, promotion }) => owner === sides[list[0] as 'B'] && promotion);
    if (!man) refuse('a FEN of draughts is for a game with men and kings.');
    for (const item of list.slice(1).split(',').filter(Boolean)) {
      const [, crown, first, last] = /^(K(?=\d|[A-Z]\d))?([A-Z]?\d+)(?:-(\d+))?$/.exec(item) ?? [];
      const length = last ? Number(last) - Number(first) + 1 : 1;
      if (!first || !(length >= 1 && length <= contents.length))
        refuse(`${quoted(item)} is not a square or a range.`);
      for (const name of last ? Array.from({ length }, (_, i) => String(Number(first) + i)) : [first]) {
        const point =
          findPoint(layout, name) ?? refuse(`there is no square ${name}. ${describePointNames(layout)}`);
        if (contents[point]) refuse(`square ${name} is given twice.`);
        contents[point] = crown ? types[man.promotion!.to[0]] : man;
      }
    }
  }
  return `${writeBoard(layout, contents)} ${playerLetters(players)[sides[turn as 'B']]}`;
}

function pdnFields(text: string): string[] {
  return PDN_FEN.exec(text.replace(/\s|\.$/g, '').toUpperCase()) ?? [];
}

function bare(typed: string): string {
  return typed.trim().replace(/^\[FEN\s+"(.*)"\]$|^["'](.*)["']$/i, '$1$2');
}

/** The game's own text for a FEN or an SFEN. Any other text stays as it is. */
export function fromFen(lowered: LoweredRules, typed: string): string {
  const { rules } = lowered;
  if (!rules.layout.grid || rules.impartial) return typed;
  const [text, letters] = [bare(typed), playerLetters(rules.players)];
  const [, turn, lists] = pdnFields(text);
  if (turn) return fromPdn(lowered, turn, lists);
  const isOwnLetter = (letter: string): boolean => letters.includes(letter.toUpperCase());
  const [, board, hands, side, castling, passed] = FEN.exec(text) ?? [];
  if (board && (castling !== undefined || hands !== undefined || !isOwnLetter(side))) {
    const held = hands === undefined ? [] : [hands || '-'];
    const mover = letters[side === 'b' ? 1 - whiteOf(lowered) : whiteOf(lowered)];
    return [
      ownBoard(lowered, board),
      mover,
      ...held,
      ...stateWords(lowered, castling ?? '-', passed ?? '-'),
    ].join(' ');
  }
  const [, shogiBoard, shogiSide, shogiHands] = (hasHands(lowered) && SFEN.exec(text)) || [];
  if (!shogiBoard) return typed;
  // In SFEN, "b" is the first player.
  const mover = isOwnLetter(shogiSide) ? shogiSide : letters[Number(/w/i.test(shogiSide))];
  return `${ownBoard(lowered, shogiBoard)} ${mover} ${shogiHands}`;
}

/** The count of quiet plies that a FEN gives. */
export function clockInFen(typed: string): number | undefined {
  const digits = FEN.exec(bare(typed))?.[6] ?? pdnFields(bare(typed))[3];
  return digits === undefined ? undefined : Number(digits);
}

export function formatFen(lowered: LoweredRules, position: Position): string {
  const { rules, program } = lowered;
  const { types } = rules;
  // A piece that goes back to its first kind when it is taken is written as that kind, promoted.
  const pieces = types.map(({ letter }, type) => {
    const first = types.find(({ promotion }) => promotion?.to.length === 1 && promotion.to[0] === type);
    return { letter: first && hasHands(lowered) ? `+${first.letter}` : letter };
  });
  const board = writeBoard(
    rules.layout,
    cellsOf(program, position).map((type) => pieces[type]),
  );
  const hands = types.map(({ letter }, type) => letter.repeat(position.hands[type])).join('');
  const [unmoved, passing] = [castlingMark(lowered), passingMark(lowered)];
  const rights = (unmoved ? castlingRights(lowered, unmoved) : []).filter(([, squares]) =>
    squares.every((point) => markedIn(lowered, unmoved!, position).includes(point)),
  );
  return [
    withEmptiesCounted(board) + (hasHands(lowered) ? `[${hands}]` : ''),
    position.side === whiteOf(lowered) ? 'w' : 'b',
    rights.map(([letter]) => letter).join('') || '-',
    (passing && squareNames(rules)[markedIn(lowered, passing, position)[0]]) ?? '-',
    '0 1',
  ].join(' ');
}

export function formatPdnFen({ rules, program }: LoweredRules, position: Position): string {
  const sides = colourSides(rules.players);
  const pieces = cellsOf(program, position)
    .map((type, point) => ({ type: rules.types[type], name: rules.names.layout.points[point].name }))
    .sort((a, b) => (parseInt(a.name) || 0) - (parseInt(b.name) || 0));
  const listOf = (colour: 'W' | 'B'): string =>
    colour +
    pieces
      .filter(({ type }) => type?.owner === sides[colour])
      .map(({ type, name }) => (type.promotion ? name : `K${name}`))
      .join();
  return [position.side === sides.W ? 'W' : 'B', listOf('W'), listOf('B')].join(':');
}
