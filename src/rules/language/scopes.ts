// The board, the pieces and the names of a rules file, as each player sees them.
import type { Settings } from '../../core/options.ts';
import type { Player } from '../../core/value.ts';
import { bothWays, relationOf, upTo } from '../../program/geometry.ts';
import type { Condition } from '../../program/program.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { quoted } from '../../text/words.ts';
import { findPoint } from '../diagram.ts';
import { CONDITIONS, FUNCTIONS, type Questions } from '../expressions/functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES, Names } from '../expressions/names.ts';
import { ExpressionReader } from '../expressions/reader.ts';
import { wordsIn } from '../expressions/syntax.ts';
import type { PieceType, Scope } from '../ruleset.ts';
import type { Board } from './board.ts';
import { isRegionExpression } from './bounds.ts';
import { RulesFault, type Path } from './fault.ts';
import { contentWords } from './kinds.ts';
import { regionAt } from './regions.ts';
import { TARGETS, type RulesFile } from './schema.ts';
import { SEATS, directionNames, directionsAt, viewOf } from './views.ts';

/** Stands for the answers that only a position can give. */
const UNKNOWN: Condition = { form: 'counter', counter: 0 };
const UNANSWERED: Questions = {
  isInCheck: () => UNKNOWN,
  canMove: () => UNKNOWN,
  isAttacked: () => UNKNOWN,
  beneath: () => [],
};

/** Lets each scope's board read the expressions that stand for fixed points or directions. */
function withExpressions(given: readonly Scope[]): Scope[] {
  return given.map((scope): Scope => {
    function reader(text: string, path: Path, inPlay = scope.inPlay): ExpressionReader {
      const scopeOf = (side: Player): Scope => ({ ...given[side], inPlay });
      const world = { names: scope.names, scopeOf, stateOf: () => undefined, questionsOf: () => UNANSWERED };
      return new ExpressionReader(world, scope, text, path);
    }
    const expressions: Board['expressions'] = {
      points(text, path) {
        const set = isRegionExpression(scope, text) ? reader(text, path).set() : undefined;
        if (set && set.form !== 'points')
          throw new RulesFault(path, 'these points must be fixed, and cannot depend on the position.');
        return set && [...set.points];
      },
      directions(text, path, inPlay) {
        const isGiven = wordsIn(text).length > 1 || scope.names.definitions.has(plainSpelling(text));
        return isGiven ? reader(text, path, inPlay).directions() : undefined;
      },
    };
    return { ...scope, board: { ...scope.board, expressions } };
  });
}

function checkNames(scope: Scope): void {
  const { board, names } = scope;
  if (names.declared.size === 0) return;
  const others = {
    all: 0,
    none: 0,
    it: 0,
    ...board.regions,
    ...MOVE_NAMES,
    ...LAST_MOVE_NAMES,
    ...CONDITIONS,
    ...FUNCTIONS,
  };
  for (const [name, path] of names.declared) {
    const taken = [...Object.keys(others), ...contentWords(scope), ...directionNames(board), ...TARGETS];
    if (taken.includes(name) || findPoint(board.layout, name) !== undefined)
      throw new RulesFault(path, `the name ${quoted(name)} is taken. Call this something else.`, true);
  }
}

export function scopesOf(
  file: RulesFile,
  settings: Settings,
  board: Board,
  types: readonly PieceType[],
): Scope[] {
  const { shared: impartial = false, seats = ['bottom', 'top'] as const } = file;
  const [names, size] = [new Names(file, settings), board.layout.points.length];
  function scopesOn(views: readonly Board[], points: readonly number[]): Scope[] {
    const inPlay = new Set(points);
    const adjacent = bothWays(relationOf(size, directionsAt(board, inPlay, 'edges', [])));
    return withExpressions(
      views.map((view, side) => ({
        side: side as Player,
        board: view,
        inPlay,
        adjacent,
        types,
        impartial,
        names,
      })),
    );
  }
  function pointsInPlay(): number[] {
    const { only = 'all', blocked = 'none' } = file.board;
    const [{ board: whole }] = scopesOn([board, board], upTo(size));
    const left = regionAt(whole, blocked, ['board', 'blocked']);
    return regionAt(whole, only, ['board', 'only']).filter((point) => !left.includes(point));
  }
  const inPlay = (file.board.only ?? file.board.blocked) === undefined ? upTo(size) : pointsInPlay();
  if (inPlay.length === 0) throw new RulesFault(['board'], 'no point is left in play.');
  const scopes = scopesOn(
    seats.map((seat) => viewOf(board, SEATS[impartial ? seats[0] : seat])),
    inPlay,
  );
  checkNames(scopes[0]);
  return scopes;
}
