// A Program as a game of two kings, as far as it can be shown to be one. Each type is looked at when it is first asked about,
// so a kind of piece that does not fit spoils only the endings that have it.
import type { Player } from '../../core/value.ts';
import type { Contents } from '../../program/facts/cases.ts';
import { beginsWithOwnPiece, singleMovesOf } from '../../program/facts/single-moves.ts';
import { upTo } from '../../program/geometry.ts';
import { setOf, toggled, writePoints, type PointSet } from '../../program/point-set.ts';
import type { Condition, Position, Program } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import type { TierPlan } from '../material/plan.ts';
import { Board, MAX_BOARD_POINTS, symmetriesIn, symmetrySetOf, type SymmetrySet } from './board.ts';
import { areSameMoves, manTypeOf } from './man-type.ts';
import { NO_POINT, type Arrangement, type Holding, type KingGame, type ManType } from './rules.ts';

/** Changes whenever the index does. */
const INDEX_VERSION = 1;
const POINT_BITS = 8;
const POINT_MASK = 2 ** POINT_BITS - 1;
/** One more than a type must be a digit in base 256. */
const MAX_TYPES = 255;

type Threat = Condition & { form: 'can take' };

type Appearance = Pick<TierPlan, 'layout' | 'pieces' | 'domains'>;

/** By side, the condition that it could take the other's king, if that is all that makes a position illegal or ends the game. */
function threatsOf(program: Program, kings: readonly number[]): Threat[] | undefined {
  const threats = program.sides.flatMap(({ isLegal }, side) =>
    isLegal.form === 'not' &&
    isLegal.of.form === 'can take' &&
    isLegal.of.types.join() === `${kings[1 - side]}`
      ? [isLegal.of]
      : [],
  );
  const fits = program.sides.every(
    ({ goals, turn, standstills: [mate, stalemate] }, side) =>
      threats.length === 2 &&
      goals.length === 0 &&
      mate.if === threats[1 - side] &&
      mate.outcome === 'loss' &&
      stalemate.if.form === 'number' &&
      stalemate.if.value === 1 &&
      stalemate.outcome !== 'win' &&
      stalemate.outcome === program.sides[0].standstills[1].outcome &&
      [turn, threats[side].turn].every((one) => beginsWithOwnPiece(program, one, side as Player)),
  );
  return fits ? threats : undefined;
}

export class ProgramKings implements KingGame<Position> {
  readonly pointBits = POINT_BITS;
  readonly board: Board;
  readonly kings: readonly [number, number];
  readonly colourSwap: number | undefined;
  readonly stalemateLoses: boolean;
  /** Those of the whole game. */
  readonly symmetries: SymmetrySet;
  readonly #program: Program;
  readonly #appearance: Appearance;
  readonly #threats: readonly Threat[];
  /** Null for a type that does not fit. */
  readonly #types: (ManType | null)[] = [];
  readonly #holdings = new Map<Contents, Holding>();
  readonly #points: Int32Array;

  private constructor(
    program: Program,
    appearance: Appearance,
    parts: Pick<ProgramKings, 'board' | 'kings' | 'colourSwap' | 'symmetries'>,
    threats: readonly Threat[],
  ) {
    ({
      board: this.board,
      kings: this.kings,
      colourSwap: this.colourSwap,
      symmetries: this.symmetries,
    } = parts);
    this.stalemateLoses = program.sides[0].standstills[1].outcome === 'loss';
    this.#program = program;
    this.#appearance = appearance;
    this.#threats = threats;
    this.#points = new Int32Array(program.size);
  }

  /** Undefined unless the rules fit, but perhaps for some types other than the kings. */
  static of({ program, facts }: KnownProgram, appearance: Appearance): ProgramKings | undefined {
    const { size, types, marks, counters, sides } = program;
    const royals = upTo(types.length).filter((type) => types[type].royal);
    const [white, black] = [0, 1].map((side) => royals.find((type) => types[type].owner === side));
    const isPlain =
      marks.length + counters.length === 0 && !program.scoring && types.every(({ depth }) => depth === 0);
    if (!isPlain || size > MAX_BOARD_POINTS || types.length > MAX_TYPES || sides.length !== 2)
      return undefined;
    if (royals.length !== 2 || white === undefined || black === undefined) return undefined;
    const kings = [white, black] as const;
    const board = new Board(appearance.layout.points);
    const numbersOf = (permutation: readonly number[]): number[] =>
      symmetriesIn(board.symmetries).filter((symmetry) =>
        permutation.every((image, point) => image === board.imageOf(symmetry, point)),
      );
    const index = facts.index();
    const symmetries = index.symmetries.map(numbersOf);
    const swaps = index.colourSwap && numbersOf(index.colourSwap);
    // On a board of one row, a permutation has several numbers.
    if (symmetries.some(({ length }) => length !== 1) || swaps?.length === 0) return undefined;
    const threats = threatsOf(program, kings);
    const parts = { board, kings, colourSwap: swaps?.[0], symmetries: symmetrySetOf(symmetries.flat()) };
    const game = threats && new ProgramKings(program, appearance, parts, threats);
    return game && kings.every((king) => game.#isKing(king)) ? game : undefined;
  }

  #isKing(type: number): boolean {
    const man = this.#describe(type);
    if (!man || man.advance || man.promotions.length > 0) return false;
    return man
      .routes()
      .every((some) => some.every(({ clear, hurdles }) => clear.length + hurdles.length === 0));
  }

  #holdingOf(contents: Contents): Holding {
    let holding = this.#holdings.get(contents);
    if (!holding) {
      holding = Uint8Array.from(upTo(1 + this.#program.types.length), (bit) =>
        Number((contents >> BigInt(bit)) & 1n),
      );
      this.#holdings.set(contents, holding);
    }
    return holding;
  }

  #describe(type: number): ManType | null {
    if (this.#types[type] !== undefined) return this.#types[type];
    const program = this.#program;
    const { owner } = program.types[type];
    if (owner === undefined) return (this.#types[type] = null);
    const moves = singleMovesOf(program, program.sides[owner].turn, type, this.#threats[1 - owner]);
    // The engine takes a move that could capture a king for a check.
    const threats = moves && singleMovesOf(program, this.#threats[owner].turn, type);
    const { pieces, domains } = this.#appearance;
    const man =
      moves &&
      threats &&
      areSameMoves(moves, threats) &&
      manTypeOf(program, this.board, type, {
        letter: pieces[type].letter,
        domains,
        moves,
        holdingOf: (contents) => this.#holdingOf(contents),
      });
    return (this.#types[type] = man && (this.symmetries & ~man.symmetries) === 0 ? man : null);
  }

  /** Whether a type other than a king fits, with all that it can become. `before` are the types that have become it. */
  fits(type: number, before: readonly number[] = this.kings): boolean {
    if (before.includes(type)) return false;
    const man = this.#describe(type);
    if (!man || (this.colourSwap !== undefined && !this.#describe(man.counterpart))) return false;
    return man.promotions.every((next) => this.fits(next, [...before, type]));
  }

  /** Only for a king, or a type that `fits`. */
  typeOf(type: number): ManType {
    return this.#types[type] ?? this.#describe(type)!;
  }

  arrangementOf({ sets, side }: Position): Arrangement {
    const men = [0, 0];
    for (let type = 0; type < sets.length; type++) {
      for (let i = writePoints(sets[type], this.#points) - 1; i >= 0; i--) {
        const colour = this.kings.indexOf(type);
        men[colour < 0 ? men.length : colour] = (type << POINT_BITS) | this.#points[i];
      }
    }
    return { men, side, enPassant: NO_POINT };
  }

  positionOf(men: readonly number[], side: Player): Position {
    const { size, types, start } = this.#program;
    const sets = Array<PointSet>(types.length).fill(setOf(size, []));
    for (const man of men) sets[man >> POINT_BITS] = toggled(sets[man >> POINT_BITS], man & POINT_MASK);
    return { side, sets, hands: start.hands, counters: start.counters };
  }

  canTakeKing(men: readonly number[], side: Player): boolean {
    const king = men[1 - side] & POINT_MASK;
    const contentAt = (point: number): number =>
      1 + ((men.find((man) => (man & POINT_MASK) === point) ?? -1) >> POINT_BITS);
    return men.some((man) => {
      const type = this.typeOf(man >> POINT_BITS);
      return (
        type.colour === side &&
        type
          .routes()
          [man & POINT_MASK].some(
            ({ target, onto, clear, hurdles }) =>
              target === king &&
              onto[contentAt(king)] &&
              clear.every((point) => contentAt(point) === 0) &&
              hurdles.every(({ point, holds }) => holds[contentAt(point)]),
          )
      );
    });
  }

  define(_: string, numbering: () => string): string {
    return `kings ${INDEX_VERSION} ${numbering()}`;
  }
}
