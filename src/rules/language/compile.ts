// A checked rules file as the model that everything else reads.
import { isOwnOnly, type Goal } from '../../core/placement.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { MAX_PATTERNS } from '../../program/limits.ts';
import type { Rules, Side } from '../../spaces/tokens/model.ts';
import { findSymmetries } from '../../spaces/tokens/symmetries.ts';
import { neighboursOf, type Board } from './board.ts';
import { compileBoard } from './compile-board.ts';
import { compileGoal } from './compile-goals.ts';
import { compileMovement } from './compile-moves.ts';
import { itemsAt, RulesFault, type KeyOrder, type Path } from './fault.ts';
import { ascending, regionAt } from './regions.ts';
import type { DropField, RegionField, RulesFile } from './schema.ts';
import { SEATS, viewOf } from './views.ts';

export interface Compiled {
  readonly rules: Rules;
  readonly players: readonly [string, string];
  readonly board: Board;
}

type Players = Compiled['players'];

export function playersOf({ players, shared }: RulesFile): Players {
  const [first, second] = players ?? (shared ? ['First', 'Second'] : ['Black', 'White']);
  if (findSpelling(first, [second]) !== undefined)
    throw new RulesFault(['players'], 'the players need different names.');
  return [first, second];
}

export function playerAt(players: Players, name: string, path: Path, inKey = false): number {
  const index = [...players, 'first', 'second'].findIndex(
    (known) => findSpelling(name, [known]) !== undefined,
  );
  if (index >= 0) return index % 2;
  throw new RulesFault(
    path,
    `unknown player ${quoted(name)}.${didYouMean(name, players) || ` The players are ${listed(players)}.`}`,
    inKey,
  );
}

export function dropOf({ drop }: RulesFile): DropField {
  if (typeof drop === 'object' && !Array.isArray(drop))
    return { ...drop, tokens: drop.tokens ?? 'unlimited' };
  return { tokens: drop ?? 0 };
}

function setupsOf(board: Board, { setup, shared }: RulesFile, players: Players): number[][] {
  const setups: number[][] = [[], []];
  if (Array.isArray(setup) !== (shared ?? false) && setup !== undefined) {
    const form = shared
      ? 'a list of points'
      : `each player's points, as in { ${players[0]}: [1, 2], ${players[1]}: [3, 4] }`;
    throw new RulesFault(['setup'], `setup takes ${form}.`);
  }
  if (Array.isArray(setup)) return [regionAt(board, setup, ['setup']), []];
  for (const [name, region] of Object.entries(setup ?? {})) {
    const player = playerAt(players, name, ['setup', name], true);
    setups[player] = ascending([
      ...setups[player],
      ...regionAt(board, region as RegionField, ['setup', name]),
    ]);
  }
  const shares = setups[0].find((point) => setups[1].includes(point));
  if (shares !== undefined)
    throw new RulesFault(['setup'], `both players start on point ${board.layout.points[shares].name}.`);
  return setups;
}

function handsOf(file: RulesFile, emptyPoints: number): number[] {
  const { tokens } = dropOf(file);
  if (tokens === 'unlimited')
    return file.shared ? [emptyPoints, 0] : [Math.ceil(emptyPoints / 2), Math.floor(emptyPoints / 2)];
  const hands = Array.isArray(tokens) ? tokens : [tokens!, file.shared ? 0 : tokens!];
  if (hands[0] + hands[1] > emptyPoints && !file.mills) {
    throw new RulesFault(
      ['drop', 'tokens'],
      `${hands[0] + hands[1]} tokens cannot be dropped on ${emptyPoints} empty points.`,
    );
  }
  return hands;
}

/** Refuses the combinations of features that have no meaning. */
function checkCombination(file: RulesFile, board: Board, setups: readonly number[][]): void {
  const { tokens, gravity, dictated = [] } = dropOf(file);
  const [moves, mills] = [itemsAt(file.move, ['move']), itemsAt(file.mills, ['mills'])];
  const changesTokens = moves.length + mills.length > 0;
  const forOnePlayer = [...moves, ...itemsAt(file.goals, ['goals'])].find(
    ([{ player }]) => player !== undefined,
  );
  const isFloating = (point: number): boolean =>
    point + board.lattice!.width < board.layout.points.length &&
    !setups.flat().includes(point + board.lattice!.width);
  const refuse = (path: Path, reason: string): never => {
    throw new RulesFault(path, reason, true);
  };
  if (file.drop === undefined && setups.flat().length === 0)
    refuse([], 'the game has no tokens. Give it a drop or a setup.');
  if (tokens === 'unlimited' && changesTokens)
    refuse(['drop'], 'with moves or mills, the tokens to drop must be limited. Give their number.');
  if (gravity && board.layout.style !== 'cells') refuse(['drop', 'gravity'], 'gravity needs a plain grid.');
  if (gravity && changesTokens)
    refuse(
      ['drop', 'gravity'],
      'under gravity tokens stay where they fall, so there can be no moves or mills.',
    );
  if (gravity && setups.flat().some(isFloating))
    refuse(['setup'], 'under gravity no token can start above an empty cell.');
  if (!file.shared) return;
  if (mills.length > 0) refuse(['mills'], 'with shared tokens there is no enemy token to remove.');
  if (Array.isArray(tokens)) refuse(['drop'], 'shared tokens come from one stock, so give one number.');
  if ([dictated].flat().length > 0)
    refuse(['drop', 'dictated'], 'drops of shared tokens cannot be dictated.');
  if (forOnePlayer)
    refuse([...forOnePlayer[1], 'player'], 'with shared tokens both players have the same moves and goals.');
}

/** What stands in a side's list in place of a goal that is only the other side's. */
function unreachable({ result, phrase }: Goal): Goal {
  return { kind: 'patterns', result, phrase, patterns: [] };
}

function sidesOf(file: RulesFile, board: Board, players: Players): [Side, Side] {
  const setups = setupsOf(board, file, players);
  checkCombination(file, board, setups);
  const hands = handsOf(file, board.layout.points.length - setups.flat().length);
  const ownerAt = (name: string | undefined, path: Path): number | undefined =>
    name === undefined ? undefined : playerAt(players, name, [...path, 'player']);
  const [moveBudget, goalBudget] = [{ patterns: MAX_PATTERNS }, { patterns: MAX_PATTERNS }];
  const movements = itemsAt(file.move, ['move']).map(([field, path]) => ({
    owner: ownerAt(field.player, path),
    movement: compileMovement(board, field, path, moveBudget),
  }));
  const goals = itemsAt(file.goals, ['goals']).map(([field, path]) => ({
    owner: ownerAt(field.player, path),
    goal: compileGoal(board, field, path, goalBudget),
  }));
  const side = (player: number): Side => ({
    setup: setups[player],
    hand: hands[player],
    movements: movements.filter(({ owner = player }) => owner === player).map(({ movement }) => movement),
    goals: goals.map(({ owner = player, goal }) => (owner === player ? goal : unreachable(goal))),
  });
  return [side(0), side(1)];
}

export function millsOf(file: RulesFile, board: Board): (readonly number[])[] {
  const budget = { patterns: MAX_PATTERNS };
  return itemsAt(file.mills, ['mills']).flatMap(([field, path]) => {
    const goal = compileGoal(board, field, path, budget);
    if (goal.kind === 'patterns' && goal.patterns.every(isOwnOnly))
      return goal.patterns.map(({ own }) => own);
    throw new RulesFault(path, 'a mill is made of own tokens alone.');
  });
}

export function compileRules(file: RulesFile, keysAt: KeyOrder): Compiled {
  const players = playersOf(file);
  // The file has no word that depends on a player, but one may be the near miss of a slip.
  const board = viewOf(compileBoard(file.board, keysAt), SEATS.bottom);
  const { gravity = false, dictated = [], ban } = dropOf(file);
  const rules = {
    layout: board.layout,
    neighbours: neighboursOf(board),
    shared: file.shared ?? false,
    sides: sidesOf(file, board, players),
    gravity,
    dictated: ascending([dictated].flat()),
    firstDropBan: regionAt(board, ban, ['drop', 'ban']),
    mills: millsOf(file, board),
    stuck: file.stuck ?? 'loss',
  };
  return { rules: { ...rules, symmetries: findSymmetries(rules, board.symmetries) }, players, board };
}
