// A checked rules file as a ruleset.
import type { Settings } from '../../core/options.ts';
import { upTo } from '../../program/geometry.ts';
import { MAX_PATTERNS } from '../../program/limits.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import { plainSpelling } from '../../text/spelling.ts';
import {
  DROP_PRIORITY,
  OPENING_PLIES,
  allActions,
  withSequels,
  type Action,
  type Army,
  type Kind,
  type PieceType,
  type Ruleset,
  type Scope,
} from '../ruleset.ts';
import { contentBound, isContentExpression, pointsBound, varies } from './bounds.ts';
import { compileMove, type MoveContext } from './compile-actions.ts';
import { compileBoard } from './compile-board.ts';
import { compileGoal, goalKind, millsOf, pairedGoals } from './compile-goals.ts';
import { withLooks } from './compile-looks.ts';
import { compileNotation } from './compile-notation.ts';
import { scoreOf } from './compile-score.ts';
import { startingHands, startingStacks } from './compile-setup.ts';
import { RulesFault, itemsAt, type KeyOrder, type Path } from './fault.ts';
import { enemyTypes, kindsOf, ownTypes, piecesAt, typeAt, typesOf } from './kinds.ts';
import { Phrases } from './phrases.ts';
import { dropOf, playerAt, playersOf, type Players } from './players.ts';
import { regionAt } from './regions.ts';
import type { MoveField, RulesFile } from './schema.ts';
import { scopesOf } from './scopes.ts';
import { gravityAt } from './views.ts';

/** A move in the file. `kind` is given if it stands under one, and none of that kind's pieces takes part in it. */
export interface ListedMove {
  readonly field: MoveField;
  readonly path: Path;
  readonly kind?: string;
}

/** The moves that are listed under each kind of piece, and then the others. */
export function listedMoves(file: RulesFile, kinds: readonly Kind[]): ListedMove[] {
  const ofKinds = kinds.flatMap((kind) =>
    itemsAt(kind.field.move, [...kind.path, 'move']).map(([field, path]): ListedMove => {
      const isApart =
        (field.remove ?? field.rotate ?? field.roll ?? field.give ?? field.pick ?? field.pass) !== undefined;
      return isApart ? { field, path, kind: kind.name } : { field: { piece: kind.name, ...field }, path };
    }),
  );
  return [...ofKinds, ...itemsAt(file.move, ['move']).map(([field, path]) => ({ field, path }))];
}

/** The actions of the key `drop`. */
function tokenDrops(file: RulesFile, scope: Scope, context: MoveContext): Action[] {
  const { tokens = 0, gravity, ban } = dropOf(file);
  if (tokens === 0) return [];
  const type = ownTypes(scope).at(0) ?? 0;
  const drop = {
    ...compileMove(
      scope,
      { drop: tokens === 'unlimited' && !countsStock(file) ? 'stock' : 'hand' },
      ['drop'],
      context,
    )[0],
    actors: [type],
    gravity: gravity ? gravityAt(scope, ['drop', 'gravity']) : undefined,
    priority: DROP_PRIORITY,
  };
  const banned = regionAt(scope.board, ban, ['drop', 'ban']).filter((point) => scope.inPlay.has(point));
  if (banned.length === 0) return [drop];
  const first = Array.isArray(tokens) && tokens[0] === 0 ? 1 : 0;
  const to = new Set([...drop.to].filter((point) => !banned.includes(point)));
  return [
    { ...drop, to, plies: [0, first] },
    { ...drop, plies: [first + 1, OPENING_PLIES] },
  ];
}

/** The goal `fewer` counts the tokens in hand. Where tokens are only dropped, an unlimited hand is those that will fit. */
function countsStock(file: RulesFile): boolean {
  const hasFewer = [file.goals ?? []].flat().some(({ fewer }) => fewer !== undefined);
  return (
    hasFewer &&
    dropOf(file).tokens === 'unlimited' &&
    listedMoves(file, kindsOf(file, [])).length === 0 &&
    !file.mills
  );
}

/** How many tokens each player drops before the board is full. */
export function fullHands(
  stacks: readonly Content[],
  { inPlay, impartial }: Pick<Scope, 'inPlay' | 'impartial'>,
): number[] {
  const room = [...inPlay].filter((point) => stacks[point].length === 0).length;
  return impartial ? [room, 0] : [Math.ceil(room / 2), Math.floor(room / 2)];
}

/** For each type, what this player's capture of it puts into a hand. */
function spoilsOf(file: RulesFile, kinds: readonly Kind[], scope: Scope): Army['spoils'] {
  const { captured = 'removed' } = file;
  const decisive = itemsAt(file.goals, ['goals']).flatMap(([{ lost }, path]) =>
    lost && !isContentExpression(scope, lost) ? piecesAt(scope, lost, [...path, 'lost']) : [],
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

export function appliesTo({ side, impartial }: Scope, players: Players): MoveContext['applies'] {
  return (name, path) => {
    if (name !== undefined && impartial)
      throw new RulesFault(
        [...path, 'player'],
        'with shared tokens both players have the same moves and goals.',
        true,
      );
    return name === undefined || playerAt(players, name, [...path, 'player']) === side;
  };
}

function actionsOf(
  file: RulesFile,
  kinds: readonly Kind[],
  scope: Scope,
  players: Players,
  start: Ruleset['start'],
): Action[] {
  const context: MoveContext = {
    applies: appliesTo(scope, players),
    startingPoints: (types) => [...scope.inPlay].filter((point) => types.includes(start.stacks[point][0])),
  };
  const drops = tokenDrops(file, scope, context);
  // A ban that leaves no point for the first drop does not let the player move instead.
  const firstMove = drops.length > 1 && drops[0].plies[1] <= scope.side ? drops[1].plies[0] : 0;
  const moves = listedMoves(file, kinds)
    .filter(({ field, path }) => context.applies(field.player, path))
    .flatMap(({ field, path, kind }) =>
      compileMove(scope, field, path, context).map((action): Action => ({
        ...action,
        plies: [Math.max(action.plies[0], firstMove), action.plies[1]],
        needs: kind === undefined ? undefined : typeAt(scope, kind, path),
      })),
    );
  return [...drops, ...moves];
}

function majorityOf(file: RulesFile, scope: Scope): Army['majority'] {
  const [majority, second] = itemsAt(file.goals, ['goals']).filter(
    ([field, path]) => goalKind(field, path) === 'majority',
  );
  if (!majority) return undefined;
  const [field, path] = majority;
  if (second) throw new RulesFault(second[1], 'a game has only one majority to count.');
  if (scope.impartial) throw new RulesFault(path, 'with shared pieces nobody has a majority.');
  const stray = (['player', 'after', 'secure', 'count', 'along', 'if', 'at-once'] as const).find(
    (key) => field[key] !== undefined,
  );
  if (stray)
    throw new RulesFault(
      [...path, stray],
      `a majority is counted for both players at the end, and takes no ${stray}.`,
      true,
    );
  return {
    field,
    path,
    types: contentBound(scope, field.piece ?? 'own', [...path, 'piece'], { isOwn: true }),
  };
}

function armyOf(
  file: RulesFile,
  kinds: readonly Kind[],
  scope: Scope,
  players: Players,
  start: Ruleset['start'],
): Army {
  const [applies, phrases, budget] = [
    appliesTo(scope, players),
    new Phrases(file, scope),
    { patterns: MAX_PATTERNS },
  ];
  return {
    scope,
    own: ownTypes(scope),
    enemy: enemyTypes(scope),
    actions: actionsOf(file, kinds, scope, players, start),
    mills: millsOf(scope, file),
    majority: majorityOf(file, scope),
    goals: itemsAt(file.goals, ['goals'])
      .filter(([field]) => !field.majority)
      .map(([field, path]) =>
        applies(field.player, path) ? compileGoal(scope, phrases, field, path, budget) : undefined,
      ),
    spoils: spoilsOf(file, kinds, scope),
  };
}

function withPromotion(type: PieceType, kinds: readonly Kind[], scopes: readonly Scope[]): PieceType {
  const kind = kinds.find(({ name }) => name === type.kind)!;
  const [field, path, scope] = [kind.field.promote, [...kind.path, 'promote'], scopes[type.owner ?? 0]];
  if (!field) return type;
  const to = [...new Set(itemsAt(field.to, [...path, 'to']).map(([name, at]) => typeAt(scope, name, at)))];
  const on = pointsBound(scope, field.on ?? 'far-row', [...path, 'on']);
  return { ...type, promotion: { field, path, on, to, optional: field.optional ?? false } };
}

/** Whether a move may put a piece on a point where it counts for a goal of the opponent's. */
function canHelpOpponent(file: RulesFile, armies: readonly Army[]): boolean {
  return armies.some(({ scope, actions, goals }, side) => {
    const fields = goals.map((goal) => goal?.field ?? {});
    if (
      fields.some(
        ({ reach, connect, piece }) => varies(scope, [reach, connect]) || isContentExpression(scope, piece),
      )
    )
      return true;
    const counting = armies[1 - side].goals.flatMap((goal) => goal?.types ?? []);
    return withSequels(actions).some(({ way, actors, over, effects, lands, leaves, field }) => {
      const converted = effects
        .flatMap(({ does, victims }) => (does === 'convert' ? victims : []))
        .map((type) => armies[0].scope.types[type].counterpart);
      const placed = [
        ...(way === 'remove' ? [] : actors),
        ...(way === 'push' ? over : []),
        ...converted,
        lands,
        leaves,
      ];
      const isSweeping =
        ['shift', 'rotate', 'roll'].includes(way) ||
        (field.together ?? field.trade ?? field.place ?? field.effects ?? file.effects ?? file.stacks) !==
          undefined;
      return isSweeping || placed.some((type) => counting.includes(type as number));
    });
  });
}

/** Refuses what would leave a rule without effect, since that is never meant. */
function checkPieces(rules: Ruleset): void {
  const { file, kinds, start } = rules;
  const actions = allActions(rules);
  const dropFromHand = actions.find(({ fromHand, priority }) => fromHand && priority !== DROP_PRIORITY);
  const hasHands =
    start.hands.some((count) => count > 0) ||
    (file.captured ?? 'removed') !== 'removed' ||
    actions.some(({ way }) => way === 'give');
  if (dropFromHand && !hasHands && kinds.every(({ field }) => field.hand === undefined))
    throw new RulesFault(
      [...dropFromHand.path, 'drop'],
      'nothing is ever in hand. Give a kind a hand, say "captured: hand", or drop from the stock.',
    );
  const makesPieces = actions.some(
    ({ way, actors, field }) =>
      way === 'drop' || actors.includes(EMPTY) || (field.place ?? field.effects) !== undefined,
  );
  if (
    !makesPieces &&
    (file.drop ?? file.state ?? file.effects ?? file.piles) === undefined &&
    start.stacks.every(({ length }) => length === 0)
  )
    throw new RulesFault([], 'the game has no pieces. Give it a setup, or a move that drops one.', true);
  const stacking = actions.find(({ field }) => field.cover || field.carry !== undefined);
  if (stacking && !file.stacks)
    throw new RulesFault(
      [...stacking.path, stacking.field.cover ? 'cover' : 'carry'],
      'the game has no stacks. Give their greatest height, as in "stacks: 3".',
      true,
    );
}

export function compileRuleset(file: RulesFile, settings: Settings, keysAt: KeyOrder): Ruleset {
  const players = playersOf(file);
  const board = compileBoard(file.board, keysAt);
  const kinds = kindsOf(file, players);
  const scopes = scopesOf(file, settings, board, typesOf(kinds, players));
  const [{ inPlay, impartial, types }] = scopes;
  const stacks = startingStacks(file, scopes, players);
  const hands = fullHands(stacks, scopes[0]);
  const dealt = countsStock(file) ? { ...file, drop: impartial ? hands[0] : hands } : file;
  const start = { stacks, hands: startingHands(dealt, kinds, scopes) };
  const armies = scopes.map((scope) => armyOf(file, kinds, scope, players, start));
  const { swap = false, pass = 'never' } = file;
  const listed = armies.map((army) => army.goals);
  const goals = swap || !canHelpOpponent(file, armies) ? pairedGoals(listed) : listed;
  const { majority } = armies[0];
  const unused = upTo(stacks.length).filter((point) => !inPlay.has(point));
  const isChequered =
    board.layout.style === 'cells' &&
    /^(dark|light)$/i.test(typeof file.board.only === 'string' ? file.board.only : '');
  const layout: Ruleset['layout'] = {
    ...board.layout,
    ...(isChequered && { style: 'chequered' }),
    // Piles are numbers, which the numbers of rows beside them would be taken for.
    ...(file.piles !== undefined && { style: 'graph' }),
    ...(unused.length > 0 && { unused }),
  };
  const unscored: Omit<Ruleset, 'score'> = {
    file,
    players,
    layout,
    names: compileNotation(file, layout),
    boardSymmetries: board.symmetries,
    inPlay,
    kinds,
    types: types.map((type) => withPromotion(type, kinds, scopes)),
    impartial,
    armies: [
      { ...armies[0], goals: goals[0] },
      { ...armies[1], goals: goals[1] },
    ],
    start,
    pass,
    swap,
    stuck: file.stuck ?? (majority ? 'draw' : 'loss'),
    majority: majority && (majority.field.result ?? 'win'),
  };
  const rules = { ...unscored, score: scoreOf(unscored) };
  checkPieces(rules);
  return withLooks(rules);
}
