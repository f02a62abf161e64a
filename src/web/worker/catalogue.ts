import { Random } from '../../analysis/random.ts';
import { variantName, type GameDefinition, type GameSource } from '../../core/definition.ts';
import type { Layout, Piece } from '../../core/diagram.ts';
import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Option, Settings } from '../../core/options.ts';
import { rulesFiles } from '../../generated/rules-files.ts';
import { positionPicture, writtenPicture } from '../../pictures/board.ts';
import type { Panel } from '../../pictures/sheet.ts';
import type { Picture } from '../../pictures/svg.ts';
import type { Contents } from '../board/taps.ts';
import type { Reference, WorkerContext } from './context.ts';

export interface CatalogueEntry {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly picture: Picture;
}

export interface BoardDescription {
  readonly layout: Layout;
  readonly pieces: readonly Piece[];
  readonly canArrange: boolean;
  /** Whether there are hands that the board does not imply. */
  readonly hasFreeHands: boolean;
  /** Whether the second player sits at the top, and so has the board turned round to play. */
  readonly isFacing: boolean;
}

export interface Description extends CatalogueEntry {
  /** The name with the options that are not at their defaults. */
  readonly variant: string;
  readonly options: readonly Option[];
  readonly bareOption?: string;
  readonly settings: Settings;
  readonly players: readonly [string, string];
  readonly impartial: boolean;
  readonly rules: readonly string[];
  /** Whether positions carry a clock for the fifty-move rule. */
  readonly hasClock: boolean;
  readonly isUnderFiftyMoveRule: boolean;
  /** The plies of the limit that is in force. */
  readonly quietLimit?: number;
  readonly isBuiltIn: boolean;
  /** The rules file, unless the game is written otherwise. */
  readonly text?: string;
  readonly board?: BoardDescription;
}

/** With more moves than this, playing a few would hold up the page. */
const MAX_TYPICAL_MOVES = 1000;
/** So many moves are tried for one that does not end the game. */
const TRIES = 8;

/** A few moves into the game, since many begin with an empty board. */
function typicalPosition<P>(game: Game<P>): P {
  const { diagram, start } = game;
  if (!diagram || diagram.contents(start).some(Boolean)) return start;
  const random = new Random(new TextEncoder().encode(game.title).reduce((sum, byte) => sum + byte, 0));
  let position = start;
  for (let ply = 0; ply < Math.min(8, diagram.layout.points.length / 2); ply++) {
    const moves = game.moves(position);
    if (moves.length === 0 || moves.length > MAX_TYPICAL_MOVES) break;
    const tried = Array.from({ length: TRIES }, () => random.pick(moves));
    position = tried.find((next) => game.moves(next).length > 0) ?? position;
  }
  return position;
}

export function entryOf({ name, title, summary }: GameDefinition, game: Game): CatalogueEntry {
  return {
    name,
    title,
    summary,
    picture: positionPicture(game, typicalPosition(game), { coordinates: false }),
  };
}

/** It is so if the editor's pieces in hand make a difference, be it only that the position is refused. */
function hasFreeHands<P>(game: Game<P>): boolean {
  const { diagram, start } = game;
  if (!diagram?.hands || !diagram.arrange) return false;
  const [none, all] = [[], diagram.pieces].map((held) => {
    const position = attempt(() => diagram.arrange!(diagram.contents(start), game.turn?.(start) ?? 0, held));
    return position instanceof InputError ? position.reason : game.key(position);
  });
  return none !== all;
}

function isFacing({ style, grid, between, points }: Layout, start: Contents): boolean {
  const [first, second] = [0, 1].map((owner) =>
    points.filter((_, point) => start[point]?.owner === owner).map(({ y }) => y),
  );
  const areApart = first.length > 0 && second.length > 0 && Math.max(...second) < Math.min(...first);
  return style === 'chequered' || ((grid !== undefined || between === true) && areApart);
}

export async function rulesText(source: GameSource, name: string): Promise<string | undefined> {
  if (source.kind === 'rules') return source.text;
  if (source.kind !== 'built-in' || !Object.hasOwn(rulesFiles, name)) return undefined;
  // The first line tells an editor where the schema lies within the package, which means nothing elsewhere.
  return (await rulesFiles[name]()).default.replace(/^# yaml-language-server:.*\n/, '');
}

export async function describe(reference: Reference, context: WorkerContext): Promise<Description> {
  const { source, definition, game } = await context.variant(reference);
  const { diagram } = game;
  return {
    ...entryOf(definition, game),
    variant: variantName(definition, game.options),
    options: definition.options,
    bareOption: definition.bareOption,
    settings: game.options,
    players: game.players,
    impartial: game.impartial,
    rules: game.rules ?? [],
    hasClock: (game.quietLimit?.base ?? game).clock !== undefined,
    isUnderFiftyMoveRule: game.quietLimit?.name === 'fifty-move rule',
    quietLimit: game.quietLimit?.plies,
    isBuiltIn: source.kind === 'built-in',
    text: await rulesText(source, definition.name),
    board: diagram && {
      layout: diagram.layout,
      pieces: diagram.pieces,
      canArrange: diagram.arrange !== undefined,
      hasFreeHands: hasFreeHands(game),
      isFacing: isFacing(diagram.layout, diagram.contents(game.start)),
    },
  };
}

/** A small diagram that links to its position. */
export interface Exhibit extends Panel {
  readonly position: string;
}

/** A board that is longer than this for its height, as long heaps are, cannot be read at a small size. */
const MAX_ASPECT = 4;

export function exhibitOf<P>(game: Game<P>, shown: P, ...caption: string[]): Exhibit {
  const position = game.notation.format(shown);
  const picture = positionPicture(game, shown, { coordinates: false });
  return {
    position,
    picture: picture.width > MAX_ASPECT * picture.height ? writtenPicture(position) : picture,
    caption,
  };
}

/** Whose turn it is, where positions say. */
export function sideCaption<P>(game: Game<P>, position: P): string[] {
  return game.turn ? [`${game.players[game.turn(position)]} to move`] : [];
}
