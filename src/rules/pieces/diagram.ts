// The positions and turns of a game with pieces, as pictures.
import type { Diagram, Gesture, MarkedPoints, Piece, TurnStep } from '../../core/diagram.ts';
import type { Player } from '../../core/value.ts';
import type { Step } from '../../program/interpreter.ts';
import { has, isDisjoint, pointsOf } from '../../program/point-set.ts';
import { cellsOf, countOn, stacksOf } from '../../program/position.ts';
import { EMPTY, type Position } from '../../program/program.ts';
import { decisivePoints } from '../decisive-points.ts';
import type { LoweredRules } from '../lowered.ts';
import { isMark } from '../lowering/state.ts';
import type { NamedTurn } from '../move-text.ts';
import { isInCheck } from '../san.ts';
import { checkedPosition, hasHands, impliedHands, withBoard } from './legal-positions.ts';
import { hasPiles, pilePieces, seedsIn, withPiles } from './piles.ts';
import { valuesOf } from './state-text.ts';

/** The turns of a position, and the first of them that leads to another. */
export interface TurnNames {
  all(position: Position): NamedTurn[];
  between(from: Position, to: Position): NamedTurn;
}

function contentsOf(lowered: LoweredRules, position: Position): (Piece | undefined)[] {
  const { program, rules } = lowered;
  return hasPiles(lowered)
    ? seedsIn(program, position).map((seeds) => pilePieces(program)[seeds - 1])
    : cellsOf(program, position).map((content) => rules.types[content]);
}

function stepOf(lowered: LoweredRules, start: Position, { note, from, to, after, previous }: Step): TurnStep {
  const {
    rules: { types },
    actions,
  } = lowered;
  const { does, promotedTo, label } = note;
  if (does === 'sow') return { does, from: pointsOf(from)[0], contents: contentsOf(lowered, after) };
  const [action, targets] = [actions[start.side][note.rule], pointsOf(to)];
  const type =
    note.types.find((one) => !isDisjoint((previous?.after ?? start).sets[one], from)) ?? note.types[0];
  const isShape = does !== 'remove' && action.placements !== undefined;
  return {
    // A point is picked as a drop is made, but with no piece.
    does: does === 'pick' ? 'drop' : (does as TurnStep['does']),
    from: does === 'other' ? undefined : pointsOf(from).at(0),
    to: targets.at(0),
    covered: isShape ? targets : does === 'other' && pointsOf(from).length > 0 ? pointsOf(from) : undefined,
    piece: types[does === 'shoot' ? action.lands! : type],
    promotion: promotedTo === undefined ? undefined : types[promotedTo],
    ...(label && promotedTo === undefined && { label }),
    contents: contentsOf(lowered, after),
  };
}

function gestureOf({ program }: LoweredRules, before: Position, { steps, position }: NamedTurn): Gesture {
  if (steps[0]?.note.does === 'sow') return { to: pointsOf(steps[0].from)[0] };
  const made = steps.filter(({ note }) => !['pass', 'swap', 'other'].includes(note.does));
  const path = made.filter(({ note }) => note.does === 'move' || note.does === 'drop');
  const [earlier, later] = [before, position].map((one) => cellsOf(program, one));
  const isTurned = steps.some(({ note }) => note.does === 'other');
  const removed = earlier.findIndex(
    (content, point) =>
      content !== EMPTY && later[point] === EMPTY && !path.some(({ from }) => has(from, point)),
  );
  const last = path.findLast((step, i) => i === 0 || !isDisjoint(step.from, path[i - 1].to)) ?? made.at(0);
  const targets = last ? pointsOf(last.to) : [];
  return {
    from: path.length > 0 ? pointsOf(path[0].from).at(0) : undefined,
    to: targets.length === 1 ? targets[0] : undefined,
    removed: removed < 0 || made.length === 0 || isTurned ? undefined : removed,
  };
}

function marksOf({ state, program }: LoweredRules, { sets }: Position): MarkedPoints[] {
  return [...state.variables.values()].filter(isMark).flatMap(({ name, slots }) =>
    slots.map((slot, side) => ({
      name,
      ...(slots.length > 1 && { owner: side as Player }),
      points: pointsOf(sets[program.types.length + slot]),
    })),
  );
}

/** The counters and flags, each as a clause. */
function captionsOf(lowered: LoweredRules, position: Position): string[] {
  const { players } = lowered.rules;
  return [...lowered.state.written.values()]
    .filter((variable) => !isMark(variable))
    .map((variable) => {
      const values = valuesOf(lowered, variable, position);
      return `${variable.name}: ${values.length > 1 ? values.map((value, side) => `${players[side]} ${value}`).join(', ') : values[0]}`;
    });
}

/** Each player's pieces, where the majority wins or they are turned over for points. */
function countsOf({ rules: { armies, players, score } }: LoweredRules, position: Position): string[] {
  const counts = armies.flatMap(({ majority, own, actions }, side) => {
    const converts = actions.some(({ effects }) => effects.some(({ does }) => does === 'convert'));
    const types = majority?.types ?? (score && converts ? own : undefined);
    return types ? [`${players[side]} ${countOn(position, types)}`] : [];
  });
  return counts.length > 0 ? [counts.join(', ')] : [];
}

function decisiveIn(lowered: LoweredRules, position: Position): number[] {
  const { rules, program, interpreter } = lowered;
  const contents = cellsOf(program, position).map((type) => rules.types[type]);
  const goal = interpreter.goalReached(position);
  if (!goal && !isInCheck(lowered, position)) return [];
  if (lowered.turns(position).length > 0) return [];
  const points = goal ? decisivePoints(rules, contents, goal.reason) : [];
  const isMated = (point: number): boolean =>
    contents[point]?.royal && contents[point].owner === position.side;
  return points.length === 0 && isInCheck(lowered, position) ? [...contents.keys()].filter(isMated) : points;
}

export function diagramOf(lowered: LoweredRules, names: TurnNames): Diagram<Position> {
  const {
    rules: {
      names: { layout },
      types,
      inPlay,
      impartial,
    },
    program,
    facts,
    state,
    stacks,
  } = lowered;
  const hands = (position: Position): { piece: Piece; count: number }[] =>
    types.map((piece, type) => ({ piece, count: position.hands[type] })).filter(({ count }) => count > 0);
  return {
    layout,
    pieces: hasPiles(lowered) ? pilePieces(program) : types,
    contents: (position) => contentsOf(lowered, position),
    ...(stacks.height > 1 && {
      beneath: (position: Position) =>
        stacksOf(program, position).map((stack) => stack.slice(1).map((type) => types[type])),
    }),
    ...(state.marks.length > 0 && { marks: (position: Position) => marksOf(lowered, position) }),
    ...(layout.hasStores && {
      stores: ({ counters }: Position) => state.banks!.map((bank) => counters[bank]),
    }),
    decisive: (position) => decisiveIn(lowered, position),
    gesture: (from, to) => gestureOf(lowered, from, names.between(from, to)),
    arrange(contents, side, held) {
      const board = hasPiles(lowered)
        ? withPiles(
            lowered,
            contents.map((piece) => Number(piece?.letter ?? 0)),
          )
        : withBoard(
            lowered,
            contents.map((piece, point) =>
              piece && inPlay.has(point) ? [types.findIndex(({ letter }) => letter === piece.letter)] : [],
            ),
          );
      const given = program.types.map(
        (_, type) => held?.filter((piece) => piece.letter === types[type]?.letter).length ?? 0,
      );
      const counts =
        held && !facts.index().material.isConserved ? given : (impliedHands(lowered, board) ?? given);
      return checkedPosition(lowered, { ...board, hands: counts, side: impartial ? 0 : side });
    },
    caption(position) {
      const held = hands(position).map(({ piece, count }) => `${piece.name}${count > 1 ? ` ×${count}` : ''}`);
      return (
        [
          ...(held.length > 0 ? [`In hand: ${held.join(', ')}`] : []),
          ...captionsOf(lowered, position),
          ...countsOf(lowered, position),
        ].join('; ') || undefined
      );
    },
    hands: hasHands(lowered) ? hands : undefined,
    turns: (position) =>
      names.all(position).map((turn) => ({
        move: turn.text,
        steps: turn.steps
          .filter(({ note }) => note.does !== 'pass' && note.does !== 'swap')
          .map((step) => stepOf(lowered, position, step)),
        position: turn.position,
      })),
  };
}
