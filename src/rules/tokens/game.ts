// A game of identical tokens as a `Game`, with every capability derived.
import type { Diagram, Layout } from '../../core/diagram.ts';
import type { Ending, Game, Key } from '../../core/game.ts';
import { parseBoardOrMoves } from '../../core/move-lists.ts';
import { columnLabel } from '../../core/places.ts';
import { otherPlayer } from '../../core/value.ts';
import { clause } from '../../text/words.ts';
import { decisivePoints } from '../decisive-points.ts';
import { kindOfSymmetry } from '../diagram.ts';
import { GoalChecker, outcomeOf } from '../../spaces/tokens/goals.ts';
import { Layers } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { lazily } from '../../program/geometry.ts';
import { withProgram } from '../../program/source.ts';
import type { LoweredRules } from '../lowered.ts';
import type { GameHead } from '../pieces/game.ts';
import { programHalf } from '../program-half.ts';
import { moveSplitter, sgfFormatOf } from '../notation.ts';
import type { Ruleset } from '../ruleset.ts';
import { saysOnlyTokens } from './checks.ts';
import { formerParts } from './former.ts';
import { MoveGenerator } from '../../spaces/tokens/moves.ts';
import { has, imageOf, WORD_BITS, type PointSet } from '../../program/point-set.ts';
import {
  contentsOf,
  formatPosition,
  parsePosition,
  piecesOf,
  positionsWith,
  type RulesContext,
} from './position-text.ts';
import { gestureOf, handsOf, startOf, type Position } from '../../spaces/tokens/position.ts';
import { resetsClock } from '../../spaces/tokens/resets.ts';
import { isNormalPlay, RulesSpace } from '../../spaces/tokens/space.ts';
import { isDictated } from '../../spaces/tokens/steps.ts';
import { areColoursAlike } from '../../spaces/tokens/symmetries.ts';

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

function diagramOf(context: RulesContext, ruleset: Ruleset): Diagram<Position> {
  const { rules, pieces, players } = context;
  const showsHands = !rules.shared && rules.sides.some(({ movements }) => movements.length > 0);
  return {
    layout: ruleset.names.layout,
    pieces,
    contents: (position) => contentsOf(rules, pieces, position),
    decisive: (position) =>
      context.checker.endingTest(position)
        ? decisivePoints(ruleset, contentsOf(rules, pieces, position), endingOf(context, position).reason)
        : [],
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

/** A move has one token that arrives, so its text needs no list of the turns. */
function formatMove(rules: Rules, layout: Layout, before: Position, after: Position): string {
  const { from, to, removed } = gestureOf(rules, before, after);
  if (layout.naming === 'columns' && rules.gravity && from === undefined)
    return columnLabel(layout, to! % layout.grid!.width);
  const name = (point: number): string => layout.points[point].name;
  return `${from === undefined ? '' : `${name(from)}-`}${name(to!)}${removed === undefined ? '' : `x${name(removed)}`}`;
}

/** `lowered` gives the Program of the same ruleset, which a solve does not need. */
export function makeTokenGame(
  rules: Rules,
  ruleset: Ruleset,
  lowered: () => LoweredRules,
  head: GameHead,
): Game<Position> {
  const translation = lazily(() => programHalf().translationOf(rules, lowered()));
  const play = (position: Position, text: string): Position =>
    translation().restore(
      programHalf().parseMove(lowered(), ruleset.names, translation().translate(position), text),
    );
  const interpreted = (position: Position): Position[] =>
    programHalf()
      .positionsAfter(lowered().interpreter.turns(translation().translate(position)))
      .map((next) => translation().restore(next));
  const [checker, layers] = [new GoalChecker(rules), new Layers(rules)];
  const generator = new MoveGenerator(rules, checker);
  const pieces = piecesOf(rules, head.players).map((piece, type) => {
    const { look } = ruleset.types[type];
    return look ? { ...piece, look } : piece;
  });
  const context = { rules, players: head.players, pieces, layers, checker };
  const swapColours = (position: Position): Position | undefined => {
    const swapped = { ...position, side: otherPlayer(position.side) };
    return layers.of(swapped) && swapped;
  };
  const game: Game<Position> = {
    ...head,
    start: startOf(rules),
    impartial: rules.shared,
    normalPlay: isNormalPlay(rules),
    notation: {
      format: (position) => formatPosition(context, position),
      parse: (text) => parseBoardOrMoves(game, (board) => parsePosition(context, board), text),
      formatMove: (before, after) => formatMove(rules, ruleset.names.layout, before, after),
      parseMove: play,
    },
    splitMoves: moveSplitter(ruleset),
    recordFormat: sgfFormatOf(ruleset),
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
    countLines: (position, plies) =>
      lowered().generator()?.countLines(translation().translate(position), plies),
    resetsAreFinal: true,
    resets: (before, after) => resetsClock(rules, before, after),
    ending: (position) => endingOf(context, position),
    key: keyFunction(context),
    turn: rules.shared ? undefined : ({ side }) => side,
    dictated:
      rules.dictated.length > 0 ? ({ side, moverHand }) => isDictated(rules, side, moverHand) : undefined,
    swapColours: !rules.shared && areColoursAlike(rules) ? swapColours : undefined,
    space: new RulesSpace(rules, layers, checker),
    diagram: diagramOf(context, ruleset),
    stuckOutcome: rules.stuck,
    withSymmetries: (subgroup) =>
      makeTokenGame({ ...rules, symmetries: subgroup.map(({ points }) => points!) }, ruleset, lowered, head),
    withMaterial: (material) => programHalf().tokenEnding(game, material),
    ...placementOf(rules),
    ...(!saysOnlyTokens(ruleset.file) &&
      rules.dictated.length === 0 &&
      formerParts(lowered, translation, layers, head)),
    plain: lazily(() => ({
      ...game,
      moves: interpreted,
      unmoves: undefined,
      countLines: undefined,
      ending: (position) => lowered().interpreter.ending(translation().translate(position)),
      plain: undefined,
    })),
  };
  return withProgram(game, () => ({ ...lowered(), ...translation() }));
}

/** The rules of a game of identical tokens. */
export function rulesOf<P>({ space }: Game<P>): Rules | undefined {
  return space instanceof RulesSpace ? space.rules : undefined;
}
