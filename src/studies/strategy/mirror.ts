// Mirroring: open in the centre if there is one, win at once where that is possible, and otherwise copy the
// opponent's move in the mirror. A move on the mirror itself is copied through the origin.
import { winningMove } from '../../analysis/kinds.ts';
import { checkArguments, oneOf } from '../../core/arguments.ts';
import type { Gesture, Layout, Permutation, TurnStep } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { threatsOf } from '../penults/threats.ts';
import { searchPairs } from './pairs.ts';
import { proveStrategy, type StrategyOptions } from './prove.ts';
import { setupOf, PROOF_DOMAINS, replay, type Proof, type StrategyFunction } from './strategy.ts';

interface Mirroring {
  readonly reflection: Permutation;
  /** The image for a move that lies on the mirror. On a board without a half turn, this is the reflection. */
  readonly halfTurn: Permutation;
  /** The point that neither moves, if it is empty at the start. */
  readonly centre: number | undefined;
}

/** The points that a move touches, in a group for each of their roles. */
type Trace = readonly (readonly number[])[];

function mirroringOf<P>({ diagram, title, start }: Game<P>, mirror: Mirror): Mirroring {
  checkArguments({ mirror }, { mirror: oneOf(MIRRORS) });
  if (!diagram) throw new InputError('not-applicable', `${title} has no board to mirror.`);
  const reflection = reflectionOf(diagram.layout, mirror);
  if (!reflection)
    throw new InputError(
      'not-applicable',
      `the board of ${title} is not symmetric in the mirror "${mirror}".`,
    );
  const halfTurn = reflectionOf(diagram.layout, 'origin') ?? reflection;
  const centre = fixedPoints(halfTurn).find(
    (point) => reflection[point] === point && !diagram.contents(start)[point],
  );
  return { reflection, halfTurn, centre };
}

function imageOf(trace: Trace, images: Permutation): Trace {
  return trace.map((points) => points.map((point) => images[point]));
}

function areAlike(a: Trace, b: Trace): boolean {
  const text = (trace: Trace): string => trace.map((points) => points.toSorted((x, y) => x - y)).join('/');
  return text(a) === text(b);
}

function traceOf({ from, to, covered, removed }: Gesture & Pick<TurnStep, 'covered'>): Trace {
  return [from, covered ?? to, removed].map((points) => [points ?? []].flat());
}

/** A turn of several actions, or the drop of a shape, says more than its gesture. */
function tracedMoves<P>(game: Game<P>, from: P, moves?: readonly P[]): { position: P; trace: Trace }[] {
  const diagram = game.diagram!;
  return (
    diagram.turns?.(from).map(({ position, steps }) => ({ position, trace: steps.flatMap(traceOf) })) ??
    (moves ?? game.moves(from)).map((position) => ({
      position,
      trace: traceOf(diagram.gesture(from, position)),
    }))
  );
}

function moveWith<P>(game: Game<P>, from: P, wanted: Trace, moves?: readonly P[]): P | undefined {
  return tracedMoves(game, from, moves).find(({ trace }) => areAlike(trace, wanted))?.position;
}

/** The drop on the centre, or that of a shape which is its own image. */
function openingOf<P>(game: Game<P>, from: P, { reflection, halfTurn, centre }: Mirroring): P | undefined {
  const isCentral = (trace: Trace): boolean =>
    trace.some(({ length }) => length > 1)
      ? [reflection, halfTurn].every((images) => areAlike(trace, imageOf(trace, images)))
      : centre !== undefined && areAlike(trace, traceOf({ to: centre }));
  return tracedMoves(game, from).find(({ trace }) => isCentral(trace))?.position;
}

/** The strategy that `proveMirror` tries, for use within other strategies. */
export function mirrorStrategy<P>(game: Game<P>, mirror: Mirror): StrategyFunction<P> {
  const mirroring = mirroringOf(game, mirror);
  function answerTo(from: P, to: P): Trace {
    const { trace } = tracedMoves(game, from, [to]).find(
      ({ position }) => game.key(position) === game.key(to),
    )!;
    const image = imageOf(trace, mirroring.reflection);
    return areAlike(image, trace) ? imageOf(trace, mirroring.halfTurn) : image;
  }
  return ({ previous, position, moves, winningMove: winAtOnce }) =>
    winAtOnce() ??
    (previous === undefined
      ? openingOf(game, position, mirroring)
      : moveWith(game, position, answerTo(previous, position), moves));
}

/** The fast search, where the game is monotone, all its goals have one result, and the points fall into pairs. */
async function provePairs<P>(
  game: Game<P>,
  mirror: Mirror,
  options: StrategyOptions & Pick<Proof, 'side'>,
): Promise<Proof<P> | undefined> {
  const { reflection, halfTurn, centre } = mirroringOf(game, mirror);
  const { side } = options;
  const rules = game.placement;
  const threats = rules && threatsOf(rules);
  const partners = reflection.map((image, point) => (image === point ? halfTurn[point] : image));
  const opening = side === 0 ? [centre!] : [];
  if (!threats || new Set(rules.goals.map(({ result }) => result)).size > 1) return undefined;
  if (fixedPoints(partners).join() !== opening.join()) return undefined;

  const isMisere = rules.goals[0].result === 'loss';
  const { positions, line } = await searchPairs({ threats, partners, opening, isMisere }, options);
  if (!line) return { holds: true, side, positions, counterexample: null };
  const choices = line.map((to) => (from: P) => moveWith(game, from, traceOf({ to }))!);
  if (!isMisere) choices.push((from) => winningMove(game, from)!);
  const counterexample = replay(setupOf(game, mirrorStrategy(game, mirror), side), choices);
  return { holds: false, side, positions, counterexample };
}

/** Proves or refutes mirroring. By default the first player mirrors if there is a centre to drop on, else the second. */
export async function proveMirror<P>(
  game: Game<P>,
  mirror: Mirror,
  options: StrategyOptions = {},
): Promise<Proof<P>> {
  checkArguments(options, PROOF_DOMAINS);
  const canOpen = openingOf(game, game.start, mirroringOf(game, mirror)) !== undefined;
  const settled = { ...options, side: options.side ?? (canOpen ? 0 : 1) };
  if (settled.side === 0 && !canOpen)
    throw new InputError(
      'not-applicable',
      `${game.players[0]} cannot mirror: there is no centre on which to open.`,
    );
  return (
    (await provePairs(game, mirror, settled)) ?? proveStrategy(game, mirrorStrategy(game, mirror), settled)
  );
}

// Mirrors as permutations of a board's points. They come from the drawing, and need not preserve the rules.

/** "line" is whichever of the vertical and the horizontal centre line has fewer points on it. */
export const MIRRORS = ['origin', 'line', 'diagonal', 'vertical', 'horizontal', 'antidiagonal'] as const;

export type Mirror = (typeof MIRRORS)[number];

const TOLERANCE = 0.02;

/** Around the centre, with y growing downward. The diagonal runs from the top left. */
const MAPS: Record<Exclude<Mirror, 'line'>, (x: number, y: number) => [number, number]> = {
  origin: (x, y) => [-x, -y],
  vertical: (x, y) => [-x, y],
  horizontal: (x, y) => [x, -y],
  diagonal: (x, y) => [y, x],
  antidiagonal: (x, y) => [-y, -x],
};

/** A grid is taken by its rows and columns, however it slants. */
function centredSpots({ points, grid }: Layout): { x: number; y: number }[] {
  const spots = grid
    ? points.map((_, point) => ({ x: point % grid.width, y: Math.floor(point / grid.width) }))
    : points;
  const mean = (axis: 'x' | 'y'): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  const [centreX, centreY] = [mean('x'), mean('y')];
  return spots.map(({ x, y }) => ({ x: x - centreX, y: y - centreY }));
}

function fixedPoints(images: Permutation): number[] {
  return images.filter((image, point) => image === point);
}

/** Undefined where the mirror does not carry the board onto itself. */
function reflectionOf(layout: Layout, mirror: Mirror): Permutation | undefined {
  if (mirror === 'line') {
    const lines = [reflectionOf(layout, 'vertical'), reflectionOf(layout, 'horizontal')].filter(
      (line) => !!line,
    );
    return lines.sort((a, b) => fixedPoints(a).length - fixedPoints(b).length).at(0);
  }
  const spots = centredSpots(layout);
  const images = spots.map((spot) => {
    const [x, y] = MAPS[mirror](spot.x, spot.y);
    return spots.findIndex((other) => Math.hypot(other.x - x, other.y - y) < TOLERANCE);
  });
  return images.every((image, point) => images[image] === point) ? images : undefined;
}
