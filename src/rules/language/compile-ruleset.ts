// A checked rules file as a ruleset. Every file has one. A file of identical tokens also has the model of
// `compile.ts`, on which its index and its fastest engines rest.
import { plainSpelling } from '../../text/spelling.ts';
import { MAX_PATTERNS } from '../../program/limits.ts';
import {
  EMPTY,
  OPENING_PLIES,
  withSequels,
  type Action,
  type Army,
  type BareRuleset,
  type Ruleset,
} from '../pieces/ruleset.ts';
import { withSymmetries } from '../pieces/symmetries.ts';
import { canTakeRoyal } from '../pieces/turns.ts';
import { upTo, type Board } from './board.ts';
import { compileAction, pointsAt, type Applies } from './compile-actions.ts';
import { compileBoard } from './compile-board.ts';
import { GOAL_KEYS, compilePieceGoal, pairedGoals } from './compile-piece-goals.ts';
import { startingCells, startingHands } from './compile-setup.ts';
import { dropOf, millsOf, playerAt, playersOf } from './compile.ts';
import { RulesFault, itemsAt, soleKey, type KeyOrder, type Path } from './fault.ts';
import {
  enemyTypes,
  kindsOf,
  ownTypes,
  piecesAt,
  typeAt,
  typesOf,
  type Kind,
  type KindScope,
} from './kinds.ts';
import { regionAt } from './regions.ts';
import { PIECE_KEYS, isRegion, type MoveField, type RulesFile } from './schema.ts';
import { RELATIVE_WORDS, SEATS, directionsAt, gravityAt, viewOf } from './views.ts';

export interface CompiledRuleset {
  readonly rules: Ruleset;
  readonly players: readonly [string, string];
  readonly board: Board;
  readonly kinds: readonly Kind[];
}

/** The tokens of `drop` come before any move, even a compulsory one. */
const DROP_PRIORITY = 1000;

export function hasRelativeWord(value: unknown): boolean {
  if (typeof value === 'string') return RELATIVE_WORDS.has(plainSpelling(value));
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(
    ([key, part]) => key !== 'name' && key !== 'player' && (RELATIVE_WORDS.has(key) || hasRelativeWord(part)),
  );
}

/** Whether the file says more than a game of identical tokens can. */
export function needsPieces(file: RulesFile): boolean {
  const { board, setup, drop, move, goals, mills } = file;
  const uses = (field: object | undefined, keys: readonly string[]): boolean =>
    [field ?? []]
      .flat()
      .some((item) =>
        Object.entries(item).some(
          ([key, value]) => keys.includes(key) && (value !== false || key === 'opening'),
        ),
      );
  const players = playersOf(file).map(plainSpelling);
  const placings = typeof setup === 'object' && !Array.isArray(setup) ? Object.entries(setup) : [];
  return (
    uses(file, PIECE_KEYS.file) ||
    uses(board, PIECE_KEYS.board) ||
    uses(move, PIECE_KEYS.move) ||
    uses(goals, PIECE_KEYS.goal) ||
    [move ?? []]
      .flat()
      .some(
        ({ leap = [], touching = 'own' }) => !Array.isArray(leap) || !/^(own|enemy)$/i.test(String(touching)),
      ) ||
    typeof setup === 'string' ||
    placings.some(
      ([key, placing]) =>
        !isRegion(placing) || (['both', 'empty', 'token'].includes(key) && !players.includes(key)),
    ) ||
    ((board.layers !== undefined || board.between === true) && dropOf(file).gravity === true) ||
    ((board.grid ?? board.hex ?? board.triangle ?? board.hexagon) !== undefined &&
      hasRelativeWord([placings.map(([, placing]) => placing), drop, move, goals, mills]))
  );
}

/** The moves that are listed under each kind of piece, and then the others. */
export function moveFields(file: RulesFile, kinds: readonly Kind[]): [MoveField, Path][] {
  const ofKinds = kinds.flatMap(({ name, field, path }) =>
    itemsAt(field.move, [...path, 'move']).map(([move, at]): [MoveField, Path] => [
      move.remove ? move : { piece: name, ...move },
      at,
    ]),
  );
  return [...ofKinds, ...itemsAt(file.move, ['move'])];
}

/** The actions of the key `drop`. */
function tokenDrops(file: RulesFile, scope: KindScope, applies: Applies): Action[] {
  const { tokens = 0, gravity, ban, dictated = [] } = dropOf(file);
  if ([dictated].flat().length > 0)
    throw new RulesFault(
      ['drop', 'dictated'],
      'drops can be dictated only in a game of identical tokens that capture by mills alone.',
      true,
    );
  if (tokens === 0) return [];
  const drop = {
    ...compileAction(scope, { drop: tokens === 'unlimited' ? 'stock' : 'hand' }, ['drop'], applies),
    actors: [ownTypes(scope).at(0) ?? 0],
    gravity: gravity ? gravityAt(scope, ['drop', 'gravity']) : undefined,
    priority: DROP_PRIORITY,
  };
  const banned = ban === undefined ? new Set() : pointsAt(scope, ban, ['drop', 'ban']);
  if (banned.size === 0) return [drop];
  const first = Array.isArray(tokens) && tokens[0] === 0 ? 1 : 0;
  const to = new Set([...drop.to].filter((point) => !banned.has(point)));
  return [
    { ...drop, to, plies: [0, first] },
    { ...drop, plies: [first + 1, OPENING_PLIES] },
  ];
}

/** A turn ends with a removal wherever it can end with a mill. */
function withMills(action: Action, removal: Action): Action {
  const { sequel } = action;
  if (action.way === 'remove') return action;
  if (!sequel) return { ...action, sequel: { actions: [removal], need: 'if-able' } };
  return {
    ...action,
    sequel: { ...sequel, actions: sequel.actions.map((next) => withMills(next, removal)) },
  };
}

/** For each type, what this player's capture of it puts into a hand. */
function spoilsOf(file: RulesFile, kinds: readonly Kind[], scope: KindScope): Army['spoils'] {
  const { captured = 'removed' } = file;
  const decisive = itemsAt(file.goals, ['goals']).flatMap(([{ lost }, path]) =>
    lost ? piecesAt(scope, lost, [...path, 'lost']) : [],
  );
  return scope.types.map(({ kind, owner = scope.side, royal }, type) => {
    const { field, path } = kinds.find(({ name }) => name === kind)!;
    // The loss of a piece that decides the game needs no hand.
    const isDecisive =
      royal ||
      (decisive.includes(type) && itemsAt(file.goals, []).some(([{ lost }]) => typeof lost === 'string'));
    const name = field['captured-as'] ?? (isDecisive && kinds.length > 1 ? 'none' : kind);
    const side = captured === 'returned' ? owner : scope.side;
    const spoil =
      plainSpelling(name) === 'none' ? undefined : typeAt({ ...scope, side }, name, [...path, 'captured-as']);
    return captured === 'removed' ? undefined : spoil;
  });
}

function armyOf(
  file: RulesFile,
  kinds: readonly Kind[],
  scope: KindScope,
  players: readonly [string, string],
): Army {
  const applies: Applies = (name, path) => {
    if (name !== undefined && scope.impartial)
      throw new RulesFault(
        [...path, 'player'],
        'with shared tokens both players have the same moves and goals.',
        true,
      );
    return name === undefined || playerAt(players, name, [...path, 'player']) === scope.side;
  };
  const moves = moveFields(file, kinds).filter(([{ player }, path]) => applies(player, path));
  const drops = tokenDrops(file, scope, applies);
  // A ban that leaves no point for the first drop does not let the player move instead.
  const firstMove = drops.length > 1 && drops[0].plies[1] <= scope.side ? drops[1].plies[0] : 0;
  const inTime = ({ plies: [first, last], ...action }: Action): Action => ({
    ...action,
    plies: [Math.max(first, firstMove), last],
  });
  let actions = [
    ...drops,
    ...moves.map(([field, path]) => inTime(compileAction(scope, field, path, applies))),
  ];
  const mills = millsOf(file, scope.board);
  if (mills.length > 0) {
    const removal = { ...compileAction(scope, { remove: 'enemy' }, ['mills'], applies), mills };
    actions = actions.map((action) => withMills(action, removal));
  }
  const budget = { patterns: MAX_PATTERNS };
  const goals = itemsAt(file.goals, ['goals']);
  const [majority, second] = goals.filter(
    ([field, path]) => soleKey(field, GOAL_KEYS, path, 'a goal') === 'majority',
  );
  if (second) throw new RulesFault(second[1], 'a game has only one majority to count.');
  if (majority && scope.impartial)
    throw new RulesFault(majority[1], 'with shared pieces nobody has a majority.');
  const stray = (['player', 'after', 'secure', 'count', 'along'] as const).find(
    (key) => majority?.[0][key] !== undefined,
  );
  if (stray)
    throw new RulesFault(
      [...majority[1], stray],
      `a majority is counted for both players at the end, and takes no ${stray}.`,
      true,
    );
  return {
    own: ownTypes(scope),
    enemy: enemyTypes(scope),
    actions,
    goals: goals
      .filter((goal) => goal !== majority)
      .map(([field, path]) =>
        applies(field.player, path) ? compilePieceGoal(scope, field, path, budget) : undefined,
      ),
    spoils: spoilsOf(file, kinds, scope),
    majority: majority && piecesAt(scope, majority[0].piece ?? 'own', [...majority[1], 'piece'], true),
  };
}

/** Refuses what would leave a rule without effect, since that is never meant. */
function checkHands(file: RulesFile, kinds: readonly Kind[], { start }: BareRuleset): void {
  const dropsFromHand = ([field, path]: [MoveField, Path]): Path[] => [
    ...(field.drop === 'hand' ? [path] : []),
    ...itemsAt(field.then, [...path, 'then']).flatMap(dropsFromHand),
  ];
  const [path] = moveFields(file, kinds).flatMap(dropsFromHand);
  const hasHands = start.hands.some((count) => count > 0) || (file.captured ?? 'removed') !== 'removed';
  if (path && !hasHands && kinds.every(({ field }) => field.hand === undefined))
    throw new RulesFault(
      [...path, 'drop'],
      'nothing is ever in hand. Give a kind a hand, say "captured: hand", or drop from the stock.',
    );
}

export function compileRuleset(file: RulesFile, keysAt: KeyOrder): CompiledRuleset {
  const players = playersOf(file);
  const board = compileBoard(file.board, keysAt);
  const { only = 'all', blocked = 'none' } = file.board;
  const left = regionAt(board, blocked, ['board', 'blocked']);
  const inPlay = new Set(regionAt(board, only, ['board', 'only']).filter((point) => !left.includes(point)));
  if (inPlay.size === 0) throw new RulesFault(['board'], 'no point is left in play.');
  const impartial = file.shared ?? false;
  const views = (file.seats ?? ['bottom', 'top']).map((seat, _, [first]) =>
    viewOf(board, SEATS[impartial ? first : seat]),
  );
  const kinds = kindsOf(file, players);
  const types = typesOf(kinds, players, views);
  const scopes = ([0, 1] as const).map((side): KindScope => ({
    side,
    board: views[side],
    inPlay,
    types,
    impartial,
  }));
  const armies = scopes.map((scope) => armyOf(file, kinds, scope, players));
  const goals = pairedGoals(armies.map((army) => army.goals));
  const { swap = false, pass = 'never' } = file;
  const countsPlies =
    swap ||
    armies.some(({ actions }) =>
      withSequels(actions).some(({ plies }) => plies[1] - plies[0] < OPENING_PLIES),
    );
  const majority = [file.goals ?? []].flat().find((goal) => goal.majority);
  const unused = upTo(board.layout.points.length).filter((point) => !inPlay.has(point));
  const isChequered =
    board.layout.style === 'cells' && /^(dark|light)$/i.test(typeof only === 'string' ? only : '');
  const bare: BareRuleset = {
    layout: {
      ...board.layout,
      ...(isChequered && { style: 'chequered' }),
      ...(unused.length > 0 && { unused }),
    },
    inPlay,
    neighbours: directionsAt(board, inPlay, 'edges', [])
      .flatMap((next) => [next, next.map((_, point) => next.indexOf(point))])
      .filter(
        (next, i, all) =>
          all.findIndex((other) =>
            other.every((to, from) => Math.max(to, -1) === Math.max(next[from], -1)),
          ) === i,
      )
      .map((next) => next.map((to) => Math.max(to, -1))),
    types,
    impartial,
    armies: [
      { ...armies[0], goals: goals[0] },
      { ...armies[1], goals: goals[1] },
    ],
    start: {
      cells: startingCells(file, scopes, players),
      hands: startingHands(file, kinds, scopes),
      side: 0,
      ply: countsPlies ? 0 : OPENING_PLIES,
      passes: 0,
    },
    pass,
    swap,
    stuck: file.stuck ?? (majority ? 'draw' : 'loss'),
    majority: majority && (majority.result ?? 'win'),
  };
  checkHands(file, kinds, bare);
  const makesPieces = withSequels(armies.flatMap(({ actions }) => actions)).some(
    ({ way, actors }) => way === 'drop' || actors.includes(EMPTY),
  );
  if (!makesPieces && file.drop === undefined && bare.start.cells.every((content) => content === EMPTY))
    throw new RulesFault([], 'the game has no pieces. Give it a setup, or a move that drops one.', true);
  const rules = withSymmetries(bare, board.symmetries);
  if (swap && !rules.colourSwap)
    throw new RulesFault(
      ['swap'],
      'the swap rule needs two players whose moves and goals mirror each other.',
      true,
    );
  if (canTakeRoyal(rules, rules.start))
    throw new RulesFault(['setup'], `${players[0]} can capture a royal piece with the first move.`, true);
  return { rules, players, board, kinds };
}
