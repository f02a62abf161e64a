// Positions as text: the points in order, in rows on a grid; the side to move; and, in a game with
// captures, the tokens in hand. "B.../..R./..../.... B 4+4"
import type { Piece } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Player } from '../../core/value.ts';
import { findSpelling } from '../../text/spelling.ts';
import { counted, listed, quoted } from '../../text/words.ts';
import { readBoard, withEmptiesSpelled, writeBoard } from '../board-text.ts';
import { playerLetters } from '../diagram.ts';
import type { GoalChecker } from '../../spaces/tokens/goals.ts';
import type { Layer, Layers } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { has, setOf } from '../../program/point-set.ts';
import { handsOf, tokensOf, type Position } from '../../spaces/tokens/position.ts';

/** The parts of a rules-file game that reading and writing need. */
export interface RulesContext {
  readonly rules: Rules;
  readonly players: readonly [string, string];
  readonly pieces: readonly Piece[];
  readonly layers: Layers;
  readonly checker: GoalChecker;
}

export function piecesOf({ shared }: Rules, players: readonly [string, string]): Piece[] {
  if (shared) return [{ owner: undefined, letter: '#', name: 'token' }];
  return ([0, 1] as const).map((owner) => ({
    owner,
    letter: playerLetters(players)[owner],
    name: players[owner],
  }));
}

export function contentsOf(
  { layout }: Rules,
  pieces: readonly Piece[],
  position: Position,
): (Piece | undefined)[] {
  const [first, second] = tokensOf(position);
  return layout.points.map((_, point) =>
    has(first, point) ? pieces[0] : has(second, point) ? pieces[1] : undefined,
  );
}

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

export function formatPosition({ rules, pieces }: RulesContext, position: Position): string {
  const board = writeBoard(rules.layout, contentsOf(rules, pieces, position));
  if (rules.shared) return board;
  return `${board} ${pieces[position.side].letter}${rules.mills.length > 0 ? ` ${handsOf(position).join('+')}` : ''}`;
}

/** Says why no layer has these numbers of tokens. */
function refuseCounts({ rules, players }: RulesContext, counts: readonly number[]): never {
  if (rules.shared) {
    const { setup, hand } = rules.sides[0];
    refuse(
      `the board has ${counted(counts[0], 'token')}, and the game has ${hand > 0 ? `from ${setup.length} to ` : ''}${setup.length + hand}.`,
    );
  }
  rules.sides.forEach(({ setup, hand }, player) => {
    const most = setup.length + hand;
    if (counts[player] > most)
      refuse(
        `${players[player]} has ${counts[player]} tokens on the board, and the game gives only ${most}.`,
      );
  });
  refuse(
    `${players[0]} has ${counted(counts[0], 'token')} and ${players[1]} has ${counts[1]}, which no sequence of turns gives.`,
  );
}

function checkGravity({ gravity, layout }: Rules, contents: readonly (Piece | undefined)[]): void {
  const width = layout.grid?.width ?? 0;
  const floating = contents.findIndex(
    (piece, cell) => piece && cell + width < contents.length && !contents[cell + width],
  );
  if (gravity && floating >= 0) refuse(`the token on ${floating + 1} floats above an empty cell.`);
}

/** The positions with this board that agree with what is said of the side and the hands. There is at least one. */
export function positionsWith(
  context: RulesContext,
  contents: readonly (Piece | undefined)[],
  side?: Player,
  hands?: string,
): Position[] {
  const { rules, players, pieces, layers, checker } = context;
  checkGravity(rules, contents);
  const tokens = [0, 1].map((player) =>
    contents.flatMap((piece, point) => (piece && piece.letter === pieces[player]?.letter ? [point] : [])),
  );
  const narrow = <Item>(
    items: Item[],
    test: (item: Item) => boolean,
    complain: (item: Item) => never,
  ): Item[] => (items.some(test) ? items.filter(test) : complain(items[0]));
  let fitting: Layer[] = narrow(
    layers.all,
    (layer) => layer.mover === tokens[layer.side].length && layer.opponent === tokens[1 - layer.side].length,
    () =>
      refuseCounts(
        context,
        tokens.map((points) => points.length),
      ),
  );
  fitting = narrow(
    fitting,
    (layer) => layer.side === (side ?? layer.side),
    (layer) =>
      refuse(`with these numbers of tokens ${players[layer.side]} is to move, not ${players[side!]}.`),
  );
  fitting = narrow(
    fitting,
    (layer) => hands === undefined || handsOf(layer).join('+') === hands,
    (layer) =>
      refuse(`with this board the hands cannot be ${hands}. They could be ${handsOf(layer).join('+')}.`),
  );
  const sets = tokens.map((points) => setOf(contents.length, points));
  const positions = fitting.map(({ side: toMove, moverHand, opponentHand }) => ({
    side: toMove,
    mover: sets[toMove],
    opponent: sets[1 - toMove],
    moverHand,
    opponentHand,
  }));
  return narrow(
    positions,
    (position) => !checker.impossibleGoal(position),
    (position) => {
      const name = players[position.side];
      refuse(
        `${name} is to move and already has ${checker.impossibleGoal(position)!.phrase}, so the game was over a ply earlier.`,
      );
    },
  );
}

function sideNamed({ rules, players, pieces }: RulesContext, word: string): Player | undefined {
  if (rules.shared) return undefined;
  return ([0, 1] as const).find(
    (player) => findSpelling(word, [pieces[player].letter, players[player]]) !== undefined,
  );
}

/** The other form of a position has the hands as letters after the side, and may say the ply. Here those become numbers. */
function withHandsCounted({ rules, pieces }: RulesContext, text: string): string {
  const bare = text.replace(/\s+@[012]$/, '');
  const [, rest, held] = /^(.*\S)\s+([-–—]|(?:\d*[^\s\d./|+,])+)$/su.exec(bare) ?? [];
  const hasSide =
    Array.from(rest?.replace(/[\s/|]/g, '') ?? '').length >=
    rules.layout.points.length + Number(!rules.shared);
  const items = Array.from(held?.matchAll(/(\d*)([^-–—\d])/gu) ?? []);
  if (!hasSide || !items.every(([, , letter]) => pieces.some((piece) => piece.letter === letter)))
    return bare;
  const countOf = ({ letter }: Piece): number =>
    items.reduce((sum, [, digits, other]) => sum + (other === letter ? Number(digits || 1) : 0), 0);
  return rules.mills.length > 0 ? `${rest} ${pieces.map(countOf).join('+')}` : rest;
}

/** Splits off the hands and the side. A last letter is the side only if the board is complete without it. */
function splitText(context: RulesContext, text: string): { board: string; side?: Player; hands?: string } {
  const size = context.rules.layout.points.length;
  const [, rest = text, first, second] = /^(.*?)\s+(\d+)\s*[+, ]\s*(\d+)$/s.exec(text) ?? [];
  const hands = first && `${Number(first)}+${Number(second)}`;
  const cellCount = (part: string): number => part.replace(/[\s/|]/g, '').length;
  const [, board, word] = /^(.*\S)[\s_]+([^\s/|.]+)$/s.exec(rest) ?? /^(.*)(\p{L})$/su.exec(rest) ?? [];
  if (word === undefined || (cellCount(rest) === size && cellCount(board) < size))
    return { board: rest, hands };
  const side = sideNamed(context, word);
  if (side !== undefined || cellCount(board) !== size)
    return side === undefined ? { board: rest, hands } : { board, side, hands };
  if (context.rules.shared)
    refuse(`${quoted(word)} follows the board, but with shared tokens a position has no side to move.`);
  refuse(
    `the side to move is ${listed(
      context.pieces.map(({ letter }) => letter),
      'or',
    )}, not ${quoted(word)}.`,
  );
}

export function parsePosition(context: RulesContext, typed: string): Position {
  const longest = 4 * context.rules.layout.points.length + 200;
  if (typed.length > longest) refuse(`${quoted(typed)} is far too long for a position.`);
  // Word processors make three dots into an ellipsis.
  const { board, side, hands } = splitText(
    context,
    withHandsCounted(
      context,
      withEmptiesSpelled(typed)
        .trim()
        .replace(/^["']|["']$/g, '')
        .replaceAll('…', '...'),
    ),
  );
  const [position, ...others] = positionsWith(
    context,
    readBoard(context.rules.layout, context.pieces, board),
    side,
    hands,
  );
  if (others.some((other) => other.side !== position.side)) {
    refuse(
      `either player could be to move here. Add ${listed(
        context.pieces.map(({ letter }) => letter),
        'or',
      )} after the board.`,
    );
  }
  if (others.length > 0) {
    const readings = [position, ...others].map((reading) => handsOf(reading).join('+'));
    refuse(
      `the board does not say how many tokens are in hand. Add ${listed(readings, 'or')} after the side to move.`,
    );
  }
  return position;
}
