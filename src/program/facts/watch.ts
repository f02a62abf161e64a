// A wrong fact is a wrong proof, so the facts on which an engine rests are watched while it runs.
import type { Permutation } from '../../core/diagram.ts';
import { RetrosolveError, attempt } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { Interpreter } from '../interpreter.ts';
import { keyOf, permuted, withColoursSwapped } from '../position.ts';
import type { Position } from '../program.ts';
import type { KnownProgram } from '../source.ts';

/** The sample is one line of play. It ends after so many positions, or once so many moves have been compared. */
const [MAX_POSITIONS, MAX_MOVES] = [6, 40];
/** It also ends at a position whose turns take more steps than this to list. */
const MAX_STEPS = 500;

export function brokenFact(what: string): RetrosolveError {
  return new RetrosolveError(
    'internal',
    `${what}, so no result would be sound. This is a fault in Retrosolve: please report it, with the rules.`,
  );
}

interface Play<P> extends Pick<Game<P>, 'start' | 'moves' | 'ending' | 'key' | 'swapColours'> {
  /** A group, with the identity first. */
  readonly symmetries: readonly { readonly points?: Permutation; apply(position: P): P }[];
}

/** A few members of a group, of which all the others are products. */
function generatorsOf<P>([identity, ...others]: Play<P>['symmetries']): Play<P>['symmetries'] {
  const generators: typeof others = [];
  const made = new Map([[String(identity.points), identity.points!]]);
  for (const symmetry of others) {
    if (made.has(String(symmetry.points))) continue;
    generators.push(symmetry);
    for (const known of made.values())
      for (const product of generators.map(({ points }) => known.map((point) => points![point])))
        made.set(String(product), product);
  }
  return generators;
}

type ImageMap<P> = (position: P) => P | undefined;

/** These symmetries and the swap of colours, as functions. */
export function imageMapsOf<P>(play: Play<P>, symmetries: Play<P>['symmetries']): ImageMap<P>[] {
  const maps = symmetries.map(
    (symmetry): ImageMap<P> =>
      (position) =>
        symmetry.apply(position),
  );
  return play.swapColours ? [...maps, (position) => play.swapColours!(position)] : maps;
}

/** Throws unless each image of a position has the images of these moves. Returns how many moves were compared. */
export function compareImages<P>(
  play: Play<P>,
  maps: readonly ImageMap<P>[],
  position: P,
  moves: readonly P[],
): number {
  const textOf = (from: P, reached: readonly P[]): string =>
    reached.length === 0
      ? play.ending(from).outcome
      : [...new Set(reached.map((next) => String(play.key(next))))].sort().join();
  let compared = 0;
  for (const map of maps) {
    const [image, images] = [map(position), moves.map(map)];
    // Where the players drop tokens in turn, some positions have no twin of the other colour.
    if (image === undefined || !images.every((one) => one !== undefined)) continue;
    if (textOf(image, play.moves(image)) !== textOf(position, images))
      throw brokenFact('a symmetry of the rules does not carry moves to moves');
    compared += moves.length;
  }
  return compared;
}

function compareSample<P>(play: Play<P>): void {
  const maps = imageMapsOf(play, generatorsOf(play.symmetries));
  let [position, movesLeft] = [play.start, MAX_MOVES];
  for (let ply = 1; ply <= MAX_POSITIONS && movesLeft > 0 && maps.length > 0; ply++) {
    const moves = play.moves(position);
    movesLeft -= compareImages(play, maps, position, moves);
    if (moves.length === 0) return;
    // Steps of the golden ratio spread the choices over the list.
    position = moves[Math.floor(((ply * 0.618) % 1) * moves.length)];
  }
}

const watched = new WeakSet<object>();

/** Throws unless each symmetry, and the swap of colours, carries the moves of some positions to those of their images. */
export function watchSymmetries<P>(play: Play<P>, owner: object = play): void {
  // Whether a position has too many turns is for the engine to say.
  if (!watched.has(owner)) attempt(() => compareSample(play));
  watched.add(owner);
}

/** The same for the symmetries by which compiled code makes its keys. The moves are the interpreter's. */
export function watchIndex({ program, facts }: KnownProgram): void {
  const interpreter = new Interpreter(program, MAX_STEPS);
  const { symmetries, colourSwap } = facts.index();
  const play: Play<Position> = {
    start: program.start,
    moves: (position) => interpreter.turns(position).map((turn) => turn.position),
    ending: (position) => interpreter.ending(position),
    key: keyOf,
    symmetries: symmetries.map((points) => ({ points, apply: (position) => permuted(position, points) })),
    swapColours: colourSwap && ((position) => withColoursSwapped(program, position, colourSwap)),
  };
  watchSymmetries(play, facts);
}
