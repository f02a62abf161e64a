// A ruleset as a `Game`. It has no index of its own: its positions are those that play reaches.
import type { Diagram, Gesture, Piece, TurnStep } from '../../core/diagram.ts';
import type { Ending, Game } from '../../core/game.ts';
import { clause } from '../../text/words.ts';
import { kindOfSymmetry } from '../../spaces/tokens/symmetries.ts';
import type { Deed } from './actions.ts';
import type { PieceBoard } from './conditions.ts';
import { materialOf } from './material.ts';
import { namedTurns, parsePieceMove, type NamedTurn } from './move-text.ts';
import {
  checkedPosition,
  formatPiecePosition,
  impliedHands,
  keyOf,
  parsePiecePosition,
  type PieceContext,
} from './position-text.ts';
import {
  EMPTY,
  OFF,
  hasNormalPlay,
  permuted,
  withColoursSwapped,
  type PiecePosition,
  type Ruleset,
} from './ruleset.ts';
import { resetTestOf } from './resets.ts';
import { definitionOf } from './symmetries.ts';
import { goalReached, standstill, turnsOf } from './turns.ts';

function endingOf({ rules, players }: PieceContext, position: PiecePosition): Ending {
  const reached = goalReached(rules, position);
  const who = (player: number, predicate: string): string =>
    rules.impartial ? `the board ${predicate}` : clause(players[player], predicate);
  if (reached)
    return {
      outcome: reached.outcome,
      stuck: false,
      reason: who(reached.holder, `has ${reached.goal.phrase}`),
    };
  const { outcome, isMate, leader } = standstill(rules, position);
  if (isMate) return { outcome, stuck: false, reason: who(position.side, 'is checkmated') };
  if (leader !== undefined) return { outcome, stuck: false, reason: who(leader, 'has more pieces') };
  if (rules.majority) return { outcome, stuck: false, reason: 'the players have equally many pieces' };
  if (position.passes === 2) return { outcome, stuck: false, reason: 'both players have passed' };
  return {
    outcome,
    stuck: true,
    reason: rules.impartial ? 'no move is left' : who(position.side, 'has no move'),
  };
}

function stepOf({ types }: Ruleset, { action, type, from, to, covered, promotedTo, board }: Deed): TurnStep {
  const does = action.shoots
    ? 'shoot'
    : action.way === 'drop' || action.way === 'remove'
      ? action.way
      : 'move';
  return {
    does,
    from,
    to: to === OFF ? undefined : to,
    covered,
    piece: types[does === 'shoot' ? action.lands! : type],
    promotion: promotedTo === undefined ? undefined : types[promotedTo],
    contents: board.cells.map((content) => types[content]),
  };
}

function gestureOf(before: PieceBoard, { deeds, position }: NamedTurn): Gesture {
  const path = deeds.filter(({ action }) => action.way !== 'remove' && !action.shoots);
  const removed = before.cells.findIndex(
    (content, point) =>
      content !== EMPTY && position.cells[point] === EMPTY && !path.some(({ from }) => from === point),
  );
  const { to, covered = [] } =
    path.findLast((deed, i) => i === 0 || deed.from === path[i - 1].to) ?? deeds.at(0) ?? {};
  return {
    from: path.at(0)?.from,
    to: to === OFF || covered.length > 1 ? undefined : to,
    removed: removed < 0 || deeds.length === 0 ? undefined : removed,
  };
}

function diagramOf(
  context: PieceContext,
  turnsAt: (position: PiecePosition) => NamedTurn[],
  turnTo: (from: PiecePosition, to: PiecePosition) => NamedTurn,
): Diagram<PiecePosition> {
  const { rules, material } = context;
  const { layout, types } = rules;
  const hands = (position: PiecePosition): { piece: Piece; count: number }[] =>
    types.map((piece, type) => ({ piece, count: position.hands[type] })).filter(({ count }) => count > 0);
  return {
    layout,
    pieces: types,
    contents: ({ cells }) => cells.map((content) => types[content]),
    gesture: (from, to) => gestureOf(from, turnTo(from, to)),
    arrange(contents, side, held) {
      const cells = contents.map((piece, point) =>
        rules.inPlay.has(point) ? types.findIndex(({ letter }) => letter === piece?.letter) : EMPTY,
      );
      const given = types.map(({ letter }) => held?.filter((piece) => piece.letter === letter).length ?? 0);
      const counts = held && !material.isConserved ? given : (impliedHands(context, cells) ?? given);
      return checkedPosition(context, { cells, hands: counts, side: rules.impartial ? 0 : side, passes: 0 });
    },
    caption(position) {
      const held = hands(position).map(({ piece, count }) => `${piece.name}${count > 1 ? ` ×${count}` : ''}`);
      return held.length > 0 ? `In hand: ${held.join(', ')}` : undefined;
    },
    hands: material.mostInHand.some((most) => most > 0) ? hands : undefined,
    turns: (position) =>
      turnsAt(position).map((turn) => ({
        move: turn.text,
        steps: turn.deeds.map((deed) => stepOf(rules, deed)),
        position: turn.position,
      })),
  };
}

export function makePieceGame(
  rules: Ruleset,
  head: Pick<Game, 'name' | 'title' | 'options' | 'players' | 'rules'>,
): Game<PiecePosition> {
  const context = { rules, material: materialOf(rules), players: head.players };
  // The moves of one position are named one after another, so its turns are kept.
  let latest: { key: string; turns: NamedTurn[]; byResult: Map<string, NamedTurn> } | undefined;
  function turnsAt(position: PiecePosition): NamedTurn[] {
    if (latest?.key !== keyOf(position)) {
      const turns = namedTurns(rules, position);
      latest = {
        key: keyOf(position),
        turns,
        byResult: new Map(turns.toReversed().map((turn) => [keyOf(turn.position), turn])),
      };
    }
    return latest.turns;
  }
  function turnTo(from: PiecePosition, to: PiecePosition): NamedTurn {
    turnsAt(from);
    return latest!.byResult.get(keyOf(to))!;
  }
  return {
    ...head,
    start: rules.start,
    impartial: rules.impartial,
    normalPlay: hasNormalPlay(rules),
    notation: {
      format: (position) => formatPiecePosition(context, position),
      parse: (text) => parsePiecePosition(context, text),
      formatMove: (from, to) => turnTo(from, to).text,
      parseMove: (position, text) => parsePieceMove(context, position, text),
    },
    symmetries: rules.symmetries.map((points) => ({
      kind: kindOfSymmetry(rules.layout, points),
      points,
      apply: (position) => permuted(position, points),
    })),
    moves: (position) => [
      ...new Map(turnsOf(rules, position).map((turn) => [keyOf(turn.position), turn.position])).values(),
    ],
    ending: (position) => endingOf(context, position),
    resets: resetTestOf(rules),
    key: keyOf,
    turn: rules.impartial ? undefined : ({ side }) => side,
    swapColours: rules.colourSwap && ((position) => withColoursSwapped(rules, position)),
    identity: definitionOf(rules),
    diagram: diagramOf(context, turnsAt, turnTo),
    whyNotPlacement: 'it is not a game of single tokens that stay where they are dropped',
  };
}
