// Games written as code: from an author's description to a `Game`.
import type { GameDefinition } from '../core/definition.ts';
import type { Ending, Game, Symmetry } from '../core/game.ts';
import type { Settings } from '../core/options.ts';
import type { GameDescription, OptionDescriptions, VariantsDescription } from './module/description.ts';
import { describedNotation } from './module/notation.ts';
import { optionsOf, typedSettings } from './module/options.ts';
import { describedSpace } from './module/space.ts';

export type { GameDescription, VariantsDescription };

/** Where a description comes from. */
export interface Origin {
  readonly name: string;
  /** Text that changes whenever the description's code does. */
  readonly identity?: string;
}

const PLAYERS = ['First', 'Second'] as const;
const RESULT_WORDS = { win: 'has won', loss: 'has lost', draw: 'has drawn' };

function listOf<P>(positions: Iterable<P>): P[] {
  return Array.isArray(positions) ? (positions as P[]) : [...positions];
}

function symmetriesOf<P>({ symmetries = [] }: GameDescription<P>): Symmetry<P>[] {
  return [
    { kind: 'rotation', apply: (position) => position },
    ...symmetries.map((given): Symmetry<P> =>
      typeof given === 'function' ? { kind: 'other', apply: given } : given,
    ),
  ];
}

function endingOf<P>(
  { outcome, stuck = 'loss', turn, players = PLAYERS }: GameDescription<P>,
  position: P,
): Ending {
  const result = outcome?.(position);
  const player = turn ? players[turn(position)] : 'the player to move';
  if (!result) return { outcome: stuck, stuck: true, reason: `${player} has no move` };
  if (typeof result === 'object') return { ...result, stuck: false };
  return { outcome: result, stuck: false, reason: `${player} ${RESULT_WORDS[result]}` };
}

function gameOf<P>(description: GameDescription<P>, origin: Origin, settings: Settings): Game<P> {
  const { start, key, outcome, unmoves, turn, dictated, stuck = 'loss', impartial = false } = description;
  const { swapColours, fromKey, roots, diagram, rules, players = PLAYERS } = description;
  const moves = (position: P): P[] => (outcome?.(position) ? [] : listOf(description.moves(position)));
  const code = origin.identity ?? description.identity;
  const identity = code && `${code}\n${JSON.stringify(settings)}`;
  return {
    start,
    key,
    moves,
    turn,
    dictated,
    swapColours,
    fromKey,
    roots,
    diagram,
    rules,
    players,
    impartial,
    identity,
    name: origin.name,
    title: description.title ?? origin.name,
    options: settings,
    normalPlay: impartial && !outcome && !dictated && stuck === 'loss',
    notation: describedNotation(description, { start, moves, key }),
    symmetries: symmetriesOf(description),
    ending: (position) => endingOf(description, position),
    // An author's un-moves need not know which positions are finished.
    unmoves: unmoves && ((position) => listOf(unmoves(position)).filter((before) => !outcome?.(before))),
    space: describedSpace(description, origin.name, identity),
  };
}

/** The definition of a game that is described with options or without. */
export function describedDefinition<P>(
  description: GameDescription<P> | VariantsDescription<P>,
  origin: Origin,
): GameDefinition<P> {
  const { name } = origin;
  const { title = name, summary = 'A game written as a module.' } = description;
  const options = 'create' in description ? optionsOf(description.options) : [];
  function create(settings: Settings): Game<P> {
    const variant =
      'create' in description ? description.create(typedSettings(options, settings)) : description;
    return gameOf({ title, ...variant }, origin, settings);
  }
  return { name, title, summary, options, create };
}

/** A game from its start, its moves and a key. With `options` and `create`, a definition for `variantOf`. */
export function defineGame<P>(description: GameDescription<P> & { readonly name?: string }): Game<P>;
export function defineGame<P, O extends OptionDescriptions>(
  description: VariantsDescription<P, O> & { readonly name?: string },
): GameDefinition<P>;
export function defineGame<P>(
  description: (GameDescription<P> | VariantsDescription<P>) & { readonly name?: string },
): Game<P> | GameDefinition<P> {
  const definition = describedDefinition(description, {
    name: description.name ?? description.title ?? 'game',
  });
  return 'create' in description ? definition : definition.create({});
}
