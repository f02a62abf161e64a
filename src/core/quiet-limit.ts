// A game that is drawn after so many plies in a row without a move that resets the clock.
//
// One table serves every clock. It holds each position's distance, at clock 0, to the next reset or the end, and a
// position is decided at another clock exactly when that distance still fits. A position that only the limit draws is
// held as won or lost one ply beyond it.
import { counted } from '../text/words.ts';
import { checkArguments, whole } from './arguments.ts';
import type { Diagram } from './diagram.ts';
import { InputError } from './errors.ts';
import type { FormerGame, Game, MoveNotation, Notation, Symmetry } from './game.ts';
import type { Option } from './options.ts';
import { refuseScore } from './score.ts';
import type { Section, Space, Tier } from './space.ts';
import { DRAW, type Value, type WinningPlan } from './value.ts';

export const MAX_QUIET_LIMIT = 10_000;
export const PLIES_IN_FIFTY_MOVES = 100;

/** The options that every game takes, though none lists them. */
export const [LIMIT_OPTION, CLOCK_OPTION] = ['quiet-limit', 'quiet-clock'];
export const QUIET_OPTIONS: readonly Option[] = [
  { name: LIMIT_OPTION, kind: 'number', from: 1, to: MAX_QUIET_LIMIT, default: String(PLIES_IN_FIFTY_MOVES) },
  { name: CLOCK_OPTION, kind: 'number', from: 0, to: MAX_QUIET_LIMIT, default: '0' },
];

/** A position under a quiet limit. */
export interface Clocked<P = unknown> {
  readonly position: P;
  /** The plies since the last reset. */
  readonly clock: number;
}

/** A tier of a game under a quiet limit. It has the index of its `base`, and its positions have the clock at 0. */
export interface LimitedTier<P = unknown> extends Tier<P> {
  readonly base: Tier;
}

export interface LimitedSpace<P = unknown> extends Space<P> {
  readonly base: Space;
}

/** A held value as it counts for a move that resets the clock: what follows takes no time, unless it takes too long. */
export function afterReset(held: Value, limit: number): Value {
  return held.plies === null ? DRAW : { value: held.value, plies: held.plies > limit ? limit : 0 };
}

/** A value as a table holds it: all distances beyond the limit are alike. */
export function heldValue(value: Value, limit: number): Value {
  return value.plies !== null && value.plies > limit ? { value: value.value, plies: limit + 1 } : value;
}

/** A plan that just hurries to the next reset goes without saying. */
export function withPlan(value: Value, plan: WinningPlan): Value {
  return plan.plies === value.plies && plan.quiet === value.plies ? value : { ...value, plan };
}

/** What a held value is worth at a clock. */
export function valueAtClock({ value, plies, plan }: Value, limit: number, clock: number): Value {
  if (!plies || clock + plies <= limit)
    return { value, plies, zeroing: plies, cursed: false, ...(plan && { plan }) };
  return { ...DRAW, zeroing: null, cursed: true, unlimited: value };
}

/** Which moves reset the clock. If the game does not say, they are those that change what its diagram shows of material. */
export function resetTest<P>(game: Game<P>): (from: P, to: P) => boolean {
  const { diagram } = game;
  if (game.resets) return game.resets.bind(game);
  if (!diagram) return () => false;
  const materialOf = (position: P): string =>
    diagram
      .contents(position)
      .flatMap((piece) => piece?.letter ?? [])
      .sort()
      .join();
  return (from, to) => materialOf(from) !== materialOf(to);
}

/** For a study that needs distances to the end, or positions without a clock. */
export function refuseQuietLimit<P>({ quietLimit }: Game<P>, subject: string): void {
  if (quietLimit) throw new InputError('not-applicable', `${subject} cannot be studied under a quiet limit.`);
}

/** For a question about wins, losses and their distances to the end. */
export function requirePlainValues<P>(game: Game<P>, subject: string): void {
  refuseQuietLimit(game, subject);
  refuseScore(game, subject);
}

/** Changes whenever the meaning of a held value does. */
const VALUES_VERSION = { plain: 1, withPlans: 2 };

function limitedSpace<P>(
  base: Space<P>,
  heading: string,
  at: (position: P, clock?: number) => Clocked<P>,
): LimitedSpace<Clocked<P>> {
  const tiers = new Map<Tier<P>, LimitedTier<Clocked<P>>>();
  function tierOver(tier: Tier<P>): Tier<Clocked<P>> {
    if (!tiers.has(tier))
      tiers.set(tier, {
        base: tier,
        name: tier.name,
        get size() {
          return tier.size;
        },
        indexBytes: tier.indexBytes,
        structure: tier.structure,
        get resetsAreFinal() {
          return tier.resetsAreFinal;
        },
        definition() {
          const definition = tier.definition();
          return definition && `${heading}\n${definition}`;
        },
        dependencies: () => tier.dependencies().map(tierOver),
        indexOf: ({ position }) => tier.indexOf(position),
        positionAt(index) {
          const position = tier.positionAt(index);
          return position === undefined ? undefined : at(position, 0);
        },
      });
    return tiers.get(tier)!;
  }
  let sections: Section<Clocked<P>>[] | undefined;
  return {
    base,
    bySymmetry: base.bySymmetry,
    coverage: base.coverage,
    tierOf({ position }) {
      const tier = base.tierOf(position);
      return tier && tierOver(tier);
    },
    sections: () =>
      (sections ??= base.sections().map((section) => ({
        ...section,
        tier: tierOver(section.tier),
        positionAt: (index) => at(section.positionAt(index)),
      }))),
    heldBytes: () => base.heldBytes?.() ?? 0,
    extend: base.extend && (async ({ position }) => tierOver(await base.extend!(position))),
    evident: base.evident && (({ position }) => base.evident!(position)),
    prepare: base.prepare && ((clocked) => base.prepare!(clocked?.position)),
  };
}

function clockedSymmetry<P>(symmetry: Symmetry<P>): Symmetry<Clocked<P>> {
  return { ...symmetry, apply: (now) => ({ ...now, position: symmetry.apply(now.position) }) };
}

function clockedDiagram<P>(
  diagram: Diagram<P>,
  limit: number,
  at: (position: P) => Clocked<P>,
  after: (from: Clocked<P>, to: P) => Clocked<P>,
): Diagram<Clocked<P>> {
  return {
    layout: diagram.layout,
    pieces: diagram.pieces,
    contents: ({ position }) => diagram.contents(position),
    beneath: diagram.beneath && (({ position }) => diagram.beneath!(position)),
    marks: diagram.marks && (({ position }) => diagram.marks!(position)),
    decisive: diagram.decisive && (({ position }) => diagram.decisive!(position)),
    gesture: (from, to) => diagram.gesture(from.position, to.position),
    arrange: diagram.arrange && ((...given) => at(diagram.arrange!(...given))),
    caption: ({ position, clock }) =>
      [diagram.caption?.(position), `Clock: ${clock} of ${counted(limit, 'ply')}`].filter(Boolean).join('. '),
    hands: diagram.hands && (({ position }) => diagram.hands!(position)),
    turns:
      diagram.turns &&
      ((from) =>
        diagram.turns!(from.position).map((turn) => ({ ...turn, position: after(from, turn.position) }))),
  };
}

function limitedFormer<P>(
  former: FormerGame<P> | undefined,
  limit: number,
  clock?: number,
): FormerGame<Clocked<P>> | undefined {
  return (
    former && {
      game: withQuietLimit(former.game, limit, clock),
      translate: (now) => ({ ...now, position: former.translate(now.position) }),
    }
  );
}

/** A key is the clock, a space and the key of the position. */
function clockedFromFormerKey<P>(base: Game<P>, key: string): Clocked<P> | undefined {
  const space = key.indexOf(' ');
  const position = base.fromFormerKey!(key.slice(space + 1));
  return position === undefined ? undefined : { position, clock: Number(key.slice(0, space)) };
}

/**
 * The game that is drawn after `limit` plies in a row without a drop, a capture, a promotion or a move that cannot be taken
 * back. Ending it on the last of them still counts. `clock` is the count at the start, and at any position that is read or
 * listed; by default it is what the notation says, or else 0.
 */
export function withQuietLimit<P>(base: Game<P>, limit: number, clock?: number): Game<Clocked<P>> {
  checkArguments({ limit, clock }, { limit: whole(1, MAX_QUIET_LIMIT), clock: whole(0, MAX_QUIET_LIMIT) });
  if (base.quietLimit) throw new InputError('bad-argument', `${base.title} has a quiet limit already.`);
  refuseScore(base, 'a quiet limit');
  const { notation, pgn, recordFormat } = base;
  const [resets, version] = [resetTest(base), VALUES_VERSION[base.resetsAreFinal ? 'plain' : 'withPlans']];
  const resetsIdentity = base.resetsIdentity?.();
  const terms = resetsIdentity === undefined ? limit : `${limit} ${resetsIdentity}`;
  const heading = `quiet limit ${version} ${terms}`;
  const at = (position: P, count = clock ?? base.clock?.read(position) ?? 0): Clocked<P> => ({
    position: base.clock?.set(position, count) ?? position,
    clock: count,
  });
  const after = (from: Clocked<P>, position: P): Clocked<P> => ({
    position,
    clock: resets(from.position, position) ? 0 : from.clock + 1,
  });
  const isOutOfTime = (now: Clocked<P>): boolean => now.clock >= limit && base.moves(now.position).length > 0;
  const reason = `the limit of ${counted(limit, 'quiet ply', 'quiet plies')} is reached`;
  const clockedMoves = (moves: MoveNotation<P>): MoveNotation<Clocked<P>> => ({
    formatMove: (from, to) => moves.formatMove(from.position, to.position),
    parseMove(from, text) {
      if (isOutOfTime(from)) throw new InputError('bad-move', `the game is over: ${reason}.`);
      return after(from, moves.parseMove(from.position, text));
    },
  });
  const clockedNotation: Notation<Clocked<P>> = {
    ...clockedMoves(notation),
    format: ({ position }) => notation.format(position),
    parse: (text) => at(notation.parse(text), clock ?? notation.clockIn?.(text)),
    byCells: notation.byCells && clockedMoves(notation.byCells),
  };
  const game: Game<Clocked<P>> = {
    name: base.name,
    title: base.title,
    options: {
      ...base.options,
      [LIMIT_OPTION]: String(limit),
      ...(clock !== undefined && { [CLOCK_OPTION]: String(clock) }),
    },
    players: base.players,
    start: at(base.start),
    impartial: base.impartial,
    normalPlay: false,
    notation: clockedNotation,
    symmetries: base.symmetries.map(clockedSymmetry),
    symmetriesAt: base.symmetriesAt && (({ position }) => base.symmetriesAt!(position).map(clockedSymmetry)),
    moves: (from) => (from.clock >= limit ? [] : base.moves(from.position).map((to) => after(from, to))),
    ending: (now) =>
      isOutOfTime(now) ? { outcome: 'draw', stuck: false, reason } : base.ending(now.position),
    key: (now) => `${now.clock} ${base.key(now.position)}`,
    turn: base.turn && (({ position }) => base.turn!(position)),
    dictated: base.dictated && (({ position }) => base.dictated!(position)),
    swapColours:
      base.swapColours &&
      ((now) => {
        const position = base.swapColours!(now.position);
        return position === undefined ? undefined : { ...now, position };
      }),
    splitMoves: base.splitMoves?.bind(base),
    stuckOutcome: base.stuckOutcome,
    // Which moves reset the clock is part of the rules of the limited game, so the plain game keeps that.
    plain: base.plain && (() => withQuietLimit({ ...base.plain!(), resets }, limit, clock)),
    whyNotPlacement: 'it has a quiet limit',
    space: base.space && limitedSpace(base.space, heading, at),
    identity: base.identity && `quiet limit ${terms}\n${base.identity}`,
    former: base.former && (() => limitedFormer(base.former!(), limit, clock)),
    fromFormerKey: base.fromFormerKey && ((key) => clockedFromFormerKey(base, String(key))),
    diagram: base.diagram && clockedDiagram(base.diagram, limit, at, after),
    pgn: pgn && {
      start: pgn.start,
      parse: (text) => at(pgn.parse(text)),
      moveNumber: ({ position }) => pgn.moveNumber(position),
    },
    recordFormat:
      recordFormat?.name === 'sgf'
        ? recordFormat
        : recordFormat && {
            ...recordFormat,
            formatFen: ({ position }) => recordFormat.formatFen(position),
            formatMove: (from, to) => recordFormat.formatMove(from.position, to.position),
          },
    rules: base.rules && [
      ...base.rules,
      `The game is drawn after ${counted(limit, 'ply')} in a row without a drop, a capture, a promotion or a move that cannot be taken back.`,
    ],
    quietLimit: {
      plies: limit,
      name: base.clock && limit === PLIES_IN_FIFTY_MOVES ? 'fifty-move rule' : 'quiet limit',
      clock: clock ?? 0,
      base,
      clockOf: (now) => now.clock,
      timeless: () => ({
        ...game,
        moves: (from) => base.moves(from.position).map((to) => at(to, from.clock)),
      }),
      spaceOver: (space) => limitedSpace(space as Space<P>, heading, at),
      over: (other) => withQuietLimit(other as Game<P>, limit, clock),
    },
  };
  return game;
}
