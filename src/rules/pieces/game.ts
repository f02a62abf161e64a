// A Program as a `Game`. It has no index of its own: its positions are those that play reaches.
import type { Game, MoveNotation } from '../../core/game.ts';
import { parseBoardOrMoves } from '../../core/move-lists.ts';
import type { RecordFormat } from '../../core/record-formats.ts';
import { endingWith } from '../../core/score.ts';
import { resetTest } from '../../program/facts/one-way.ts';
import { lazily } from '../../program/geometry.ts';
import type { Turn } from '../../program/interpreter.ts';
import { distinctPositions, keyOf, permuted, unbanked, withColoursSwapped } from '../../program/position.ts';
import { hasNormalPlay, type Position } from '../../program/program.ts';
import { withProgram } from '../../program/source.ts';
import { MaterialSpace } from '../../spaces/material/space.ts';
import { kindOfSymmetry } from '../diagram.ts';
import { positionOfFirstFormatKey } from '../format-1/position-key.ts';
import { hasFirstFormatResets } from '../format-1/resets.ts';
import type { LoweredRules } from '../lowered.ts';
import { parseMove } from '../move-parser.ts';
import { namedTurns, type NamedTurn } from '../move-text.ts';
import { hasOwnNames, moveSplitter, sgfFormatOf } from '../notation.ts';
import type { MoveNames } from '../ruleset.ts';
import { isChessLike } from '../san.ts';
import { diagramOf, type TurnNames } from './diagram.ts';
import { materialTiersOf, pieceEnding } from './endings.ts';
import { clockInFen, formatFen, formatPdnFen } from './fen.ts';
import { formatPiecePosition, parsePiecePosition } from './position-text.ts';

export type GameHead = Pick<Game, 'name' | 'title' | 'options' | 'players' | 'rules'>;

/** The moves of one position are named one after another, so its turns are kept. */
function turnNames(lowered: LoweredRules, names: MoveNames): TurnNames {
  let latest: { key: string; turns: NamedTurn[]; byResult: Map<string, NamedTurn> } | undefined;
  function at(position: Position): NonNullable<typeof latest> {
    if (latest?.key === keyOf(position)) return latest;
    const turns = namedTurns(lowered, names, position);
    return (latest = {
      key: keyOf(position),
      turns,
      byResult: new Map(turns.toReversed().map((turn) => [keyOf(turn.position), turn])),
    });
  }
  return { all: (position) => at(position).turns, between: (from, to) => at(from).byResult.get(keyOf(to))! };
}

function moveNotation(
  lowered: LoweredRules,
  names: MoveNames,
  turns = turnNames(lowered, names),
): MoveNotation<Position> {
  return {
    formatMove: (from, to) => turns.between(from, to).text,
    parseMove: (position, text) => parseMove(lowered, names, position, text),
  };
}

function recordFormatOf(lowered: LoweredRules, title: string): RecordFormat<Position> | undefined {
  const { rules } = lowered;
  const { pdn, pgn = title, sgf } = rules.file.notation ?? {};
  if (pdn !== undefined)
    return {
      ...moveNotation(lowered, rules.names),
      name: 'pdn',
      variants: [pdn].flat().map(String),
      formatFen: (position) => formatPdnFen(lowered, position),
    };
  if (sgf !== undefined || !isChessLike(rules)) return sgfFormatOf(rules);
  return {
    ...moveNotation(lowered, { layout: rules.names.layout, moves: 'san' }),
    name: 'pgn',
    variants: [pgn].flat(),
    formatFen: (position) => formatFen(lowered, position),
  };
}

export function positionsAfter(turns: readonly Turn[]): Position[] {
  return distinctPositions(turns.map(({ position }) => position));
}

export function makePieceGame(lowered: LoweredRules, head: GameHead): Game<Position> {
  const { rules, program, facts, interpreter } = lowered;
  const { layout, impartial } = rules;
  const [index, names] = [facts.index(), turnNames(lowered, rules.names)];
  const { colourSwap } = index;
  const { scoring } = program;
  const interpreted = (position: Position): Position[] => positionsAfter(lowered.turns(position));
  const resets = lazily(() => resetTest(program.size, facts.clockRegions()));
  const tiers = lazily(() => materialTiersOf(lowered));
  const game: Game<Position> = {
    ...head,
    start: program.start,
    impartial,
    normalPlay: hasNormalPlay(program),
    notation: {
      format: (position) => formatPiecePosition(lowered, position),
      parse: (text) => parseBoardOrMoves(game, (board) => parsePiecePosition(lowered, board), text),
      ...moveNotation(lowered, rules.names, names),
      byCells: hasOwnNames(rules) ? moveNotation(lowered, { layout, moves: 'plain' }) : undefined,
      clockIn: clockInFen,
    },
    splitMoves: moveSplitter(rules),
    recordFormat: recordFormatOf(lowered, head.title),
    symmetries: index.symmetries.map((points) => ({
      kind: kindOfSymmetry(layout, points),
      points,
      apply: (position) => permuted(position, points),
    })),
    moves: (position) => lowered.generator()?.moves(position) ?? interpreted(position),
    countLines: (position, plies) => lowered.generator()?.countLines(position, plies),
    ending(position) {
      if (scoring) return endingWith(head.players, interpreter.finalPoints(position), position.side);
      const { outcome, stuck, reason } = interpreter.ending(position);
      return { outcome, stuck, reason };
    },
    score: scoring && {
      banked: ({ counters }) => [counters[scoring.banks[0]], counters[scoring.banks[1]]],
      unbanked: (position) => unbanked(program, position),
    },
    resets: (from, to) => resets()(from, to),
    resetsIdentity: lazily(() =>
      lowered.hasFirstFormat() && hasFirstFormatResets(lowered.rules, program)
        ? undefined
        : JSON.stringify(facts.clockRegions().map(({ type, points }) => [type, points])),
    ),
    key: keyOf,
    fromFormerKey: lowered.hasFirstFormat() ? (key) => positionOfFirstFormatKey(program, key) : undefined,
    turn: impartial ? undefined : ({ side }) => side,
    swapColours: colourSwap && ((position) => withColoursSwapped(program, position, colourSwap)),
    identity: lowered.identity(),
    diagram: diagramOf(lowered, names),
    whyNotPlacement: 'it is not a game of single tokens that stay where they are dropped',
    withMaterial: (material) => pieceEnding(game, lowered, tiers(), material),
    endings: lazily(() => tiers() && new MaterialSpace(tiers()!, [])),
    plain: lazily(() => ({ ...game, moves: interpreted, countLines: undefined, plain: undefined })),
  };
  return withProgram(game, () => ({
    ...lowered,
    translate: (position) => position,
    restore: (position) => position,
  }));
}
