// Games written as code: from an author's description to a `Game`.
import type { GameDefinition } from '../core/definition.ts';
import type { Ending, Game, Score } from '../core/game.ts';
import type { Settings } from '../core/options.ts';
import { endingWith } from '../core/score.ts';
import { clause } from '../text/words.ts';
import type { GameDescription, OptionDescriptions, VariantsDescription } from './module/description.ts';
import { checkedDescription, checkedGame, optionsOf, typedSettings } from './module/fields.ts';
import { guarded, moduleError, watched, type Guarded, type Origin } from './module/guard.ts';
import { describedNotation } from './module/notation.ts';
import { describedSpace } from './module/space.ts';

export type { GameDescription, VariantsDescription };

type AnyDescription<P> = GameDescription<P> | VariantsDescription<P>;

/**
 * Where the result of `defineGame` keeps its description, so that a file's loader can define it again under the
 * file's name. The symbol is shared, because the command line has its own copy of this library.
 */
const DESCRIPTION = Symbol.for('retrosolve.description');

const PLAYERS = ['First', 'Second'] as const;
const RESULT_WORDS = { win: 'has won', loss: 'has lost', draw: 'has drawn' };

function endingOf<P>({ outcome, stuck = 'loss', turn, players = PLAYERS }: Guarded<P>, position: P): Ending {
  const result = outcome?.(position);
  const player = turn ? players[turn(position)] : 'the player to move';
  if (!result) return { outcome: stuck, stuck: true, reason: clause(player, 'has no move') };
  const given = typeof result === 'object' ? result : { outcome: result, reason: undefined };
  return {
    outcome: given.outcome,
    stuck: false,
    reason: given.reason ?? clause(player, RESULT_WORDS[given.outcome]),
  };
}

function scoreOf<P>({ count, banked, unbanked }: Guarded<P>): Score<P> | undefined {
  return (
    (count ?? banked) && { banked: banked ?? (() => [0, 0]), unbanked: unbanked ?? ((position) => position) }
  );
}

function scoredEnding<P>({ count, banked, turn, players = PLAYERS }: Guarded<P>, position: P): Ending {
  const [atEnd, before] = [count?.(position) ?? [0, 0], banked?.(position) ?? [0, 0]];
  return endingWith(players, [before[0] + atEnd[0], before[1] + atEnd[1]], turn!(position));
}

function gameOf<P>(description: Guarded<P>, origin: Origin, settings: Settings): Game<P> {
  const { start, key, outcome, unmoves, dictated, stuck = 'loss', impartial = false } = description;
  const moves = outcome
    ? (position: P) => (outcome(position) ? [] : description.moves(position))
    : description.moves;
  const isKnown = description.identity !== undefined || (origin.isSealed ?? origin.identity !== undefined);
  const identity = isKnown
    ? [origin.identity, description.identity, JSON.stringify(settings)].join('\n')
    : undefined;
  const score = scoreOf(description);
  const space = describedSpace(description, origin.name, identity);
  return {
    name: origin.name,
    title: description.title ?? origin.name,
    options: settings,
    players: description.players ?? PLAYERS,
    rules: description.rules,
    impartial,
    normalPlay: impartial && !outcome && !dictated && stuck === 'loss',
    start,
    moves,
    key,
    ending: (position) => (score ? scoredEnding : endingOf)(description, position),
    score,
    turn: description.turn,
    dictated,
    resets: description.resets,
    parts: description.parts,
    notation: describedNotation(description, { start, moves, key, space, roots: description.roots }),
    diagram: description.diagram,
    symmetries: [{ kind: 'rotation', apply: (position) => position }, ...description.symmetries],
    swapColours: description.swapColours,
    // An author's un-moves need not know which positions are finished.
    unmoves: unmoves && ((position) => unmoves(position).filter((before) => !outcome?.(before))),
    space,
    identity,
    roots: description.roots,
    fromKey: description.fromKey,
  };
}

/** What `defineGame` was given, if this is its result. */
function descriptionIn(given: unknown): unknown {
  return (given as { [DESCRIPTION]?: unknown } | undefined)?.[DESCRIPTION] ?? given;
}

/** The definition of a game that is described with options or without. */
export function describedDefinition<P>(given: AnyDescription<P>, origin: Origin): GameDefinition<P> {
  const { name } = origin;
  const description = checkedDescription<P>(descriptionIn(given), name);
  const { title = name, summary = 'A game written as a module.' } = description;
  const options = 'create' in description ? optionsOf(description.options, name) : [];
  function describeVariant(settings: Settings): GameDescription<P> {
    if (!('create' in description)) return description;
    let variant: unknown;
    try {
      variant = watched(
        origin,
        () => `${name}: create has not returned`,
        description.create,
      )(typedSettings(options, settings));
    } catch (error) {
      throw moduleError(origin, 'create failed', error);
    }
    return { title, ...checkedGame<P>(descriptionIn(variant), name) };
  }
  const create = (settings: Settings): Game<P> =>
    gameOf(guarded(describeVariant(settings), origin), origin, settings);
  return { name, title, summary, options, create };
}

/** A game from its start, its moves and a key. With `options` and `create`, a definition for `variantOf`. */
export function defineGame<P>(description: GameDescription<P>): Game<P>;
export function defineGame<P, O extends OptionDescriptions>(
  description: VariantsDescription<P, O>,
): GameDefinition<P>;
export function defineGame<P>(description: AnyDescription<P>): Game<P> | GameDefinition<P> {
  const definition = describedDefinition(description, {
    name: description.name ?? description.title ?? 'game',
  });
  const defined = 'create' in description ? definition : definition.create({});
  return Object.defineProperty(defined, DESCRIPTION, { value: description });
}
