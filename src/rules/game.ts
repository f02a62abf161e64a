// Compiled rules as a `Game`, with every capability derived.
import type { Diagram } from '../core/diagram.ts';
import type { Ending, Game, Key } from '../core/game.ts';
import { otherPlayer } from '../core/value.ts';
import { clause } from '../text/words.ts';
import { contentsOf, gestureOf, piecesOf } from './diagram.ts';
import { GoalChecker, outcomeOf } from '../spaces/tokens/goals.ts';
import { Layers } from '../spaces/tokens/layers.ts';
import type { Rules } from '../spaces/tokens/model.ts';
import { columnsIn, formatMove, parseMove, playColumns } from './move-text.ts';
import { MoveGenerator } from '../spaces/tokens/moves.ts';
import { has, imageOf, WORD_BITS, type PointSet } from '../program/point-set.ts';
import { formatPosition, parsePosition, positionsWith, type RulesContext } from './position-text.ts';
import { handsOf, startOf, type Position } from '../spaces/tokens/position.ts';
import { resetsClock } from '../spaces/tokens/resets.ts';
import { isNormalPlay, RulesSpace } from '../spaces/tokens/space.ts';
import { isDictated } from '../spaces/tokens/steps.ts';
import { areColoursAlike, kindOfSymmetry } from '../spaces/tokens/symmetries.ts';

/** A number where the position fits in one, and otherwise text. */
function keyFunction({ rules, layers }: RulesContext): (position: Position) => Key {
  const setCount = 2 ** rules.layout.points.length;
  const hasCaptures = rules.mills.length > 0;
  // Without captures, the board and the side decide the hands.
  const tagOf = (position: Position): number => (hasCaptures ? layers.of(position)!.number : position.side);
  const tagCount = hasCaptures ? layers.all.length : 2;
  const numberOf = (set: PointSet): number => (set.length === 1 ? set[0] : set[0] + set[1] * 2 ** WORD_BITS);
  if (rules.shared && setCount <= 2 ** 53) return ({ mover }) => numberOf(mover);
  if (tagCount * setCount * setCount > 2 ** 53)
    return (position) => `${tagOf(position)} ${position.mover.join()} ${position.opponent.join()}`;
  return (position) => (tagOf(position) * setCount + position.opponent[0]) * setCount + position.mover[0];
}

function endingOf({ rules, checker, players }: RulesContext, position: Position): Ending {
  const test = checker.endingTest(position);
  if (!test)
    return {
      outcome: rules.stuck,
      stuck: true,
      reason: rules.shared ? 'no move is left' : clause(players[position.side], 'has no move'),
    };
  const holder = rules.shared
    ? 'the board'
    : players[test.ofMover ? position.side : otherPlayer(position.side)];
  return { outcome: outcomeOf(test), stuck: false, reason: clause(holder, `has ${test.goal.phrase}`) };
}

function diagramOf(context: RulesContext): Diagram<Position> {
  const { rules, pieces, players } = context;
  const showsHands = !rules.shared && rules.sides.some(({ movements }) => movements.length > 0);
  return {
    layout: rules.layout,
    pieces,
    contents: (position) => contentsOf(rules, pieces, position),
    gesture: (before, after) => gestureOf(rules, before, after),
    // A picture does not show the hands. Where it leaves them open, the emptiest are meant.
    arrange: (contents, side) =>
      positionsWith(context, contents, rules.shared ? undefined : side).reduce((a, b) =>
        b.moverHand + b.opponentHand < a.moverHand + a.opponentHand ? b : a,
      ),
    caption(position) {
      const [first, second] = handsOf(position);
      return showsHands && first + second > 0
        ? `In hand: ${players[0]} ${first}, ${players[1]} ${second}`
        : undefined;
    },
  };
}

function placementOf(rules: Rules): Pick<Game<Position>, 'placement' | 'whyNotPlacement'> {
  if (!rules.shared) return { whyNotPlacement: 'its tokens belong to the players' };
  if (rules.sides[0].movements.length > 0) return { whyNotPlacement: 'its tokens move' };
  return { placement: { ...rules, ...rules.sides[0], hasToken: ({ mover }, point) => has(mover, point) } };
}

export function makeGame(
  rules: Rules,
  head: Pick<Game, 'name' | 'title' | 'options' | 'players' | 'rules'>,
): Game<Position> {
  const [checker, layers] = [new GoalChecker(rules), new Layers(rules)];
  const generator = new MoveGenerator(rules, checker);
  const context = { rules, players: head.players, pieces: piecesOf(rules, head.players), layers, checker };
  const swapColours = (position: Position): Position | undefined => {
    const swapped = { ...position, side: otherPlayer(position.side) };
    return layers.of(swapped) && swapped;
  };
  return {
    ...head,
    start: startOf(rules),
    impartial: rules.shared,
    normalPlay: isNormalPlay(rules),
    notation: {
      format: (position) => formatPosition(context, position),
      parse: (text) =>
        rules.gravity && /^\d+$/.test(text.trim())
          ? playColumns(context, generator, text.trim())
          : parsePosition(context, text),
      formatMove: (before, after) => formatMove(rules, before, after),
      parseMove: (position, text) => parseMove(context, generator, position, text),
    },
    splitMoves: rules.gravity ? (word) => columnsIn(rules, word) : undefined,
    symmetries: rules.symmetries.map((permutation) => ({
      kind: kindOfSymmetry(rules.layout, permutation),
      points: permutation,
      apply: ({ side, mover, opponent, moverHand, opponentHand }) => ({
        side,
        mover: imageOf(mover, permutation),
        opponent: imageOf(opponent, permutation),
        moverHand,
        opponentHand,
      }),
    })),
    moves: (position) => generator.moves(position),
    unmoves: (position) => generator.unmoves(position),
    resetsAreFinal: true,
    resets: (before, after) => resetsClock(rules, before, after),
    ending: (position) => endingOf(context, position),
    key: keyFunction(context),
    turn: rules.shared ? undefined : ({ side }) => side,
    dictated:
      rules.dictated.length > 0 ? ({ side, moverHand }) => isDictated(rules, side, moverHand) : undefined,
    swapColours: !rules.shared && areColoursAlike(rules) ? swapColours : undefined,
    space: new RulesSpace(rules, layers, checker),
    diagram: diagramOf(context),
    stuckOutcome: rules.stuck,
    withSymmetries: (subgroup) =>
      makeGame({ ...rules, symmetries: subgroup.map(({ points }) => points!) }, head),
    ...placementOf(rules),
  };
}

/** The compiled rules of a game that comes from a rules file. */
export function rulesOf<P>({ space }: Game<P>): Rules | undefined {
  return space instanceof RulesSpace ? space.rules : undefined;
}
