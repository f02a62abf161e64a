// The one way to visit the positions that the filters --reachable, --phase, --side and --classes pick.
import { checkArguments, oneOf } from '../core/arguments.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Run, Section, Space, Symbols, TierReader, TierValues, Reachable } from '../core/space.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';
import type { Table } from '../core/table.ts';
import type { Player } from '../core/value.ts';
import { walkReachable } from './reachable.ts';

/** With no filter: every legal arrangement, both sides to move. */
export interface Selection {
  /** Only what play can reach from the start. */
  readonly reachable?: boolean;
  readonly phase?: 'drop' | 'move';
  /** The player to move. */
  readonly side?: Player;
  /** One position of each class under the board's symmetries. The side to move is kept. */
  readonly classes?: boolean;
}

/** The selected positions of one section, or of a window on it, whose indexes run from `begin` to `end`. */
export interface SelectedSection<P = unknown> {
  readonly section: Section<P>;
  readonly begin: number;
  readonly end: number;
  /** The values, in which `symbols[0]` belongs to index `first`. That is 0 unless this is a window. */
  readonly values: TierValues;
  readonly first: number;
  /** How many selected positions an index stands for: 0 at holes, repeats and what is filtered out. */
  readonly weightAt: (index: number) => number;
  /** Those positions, for an index that has weight. They are images of each other, so they share a value. */
  readonly positionsAt: (index: number) => P[];
  /** The sum of the weights for each symbol. Present where that is far quicker than asking each index. */
  readonly tally?: () => Float64Array;
}

const INDEXES_PER_TICK = 8192;
const WINDOW_INDEXES = 2 ** 22;

/** The different images of a position under the game's symmetries, itself first. */
export function imagesOf<P>(game: Game<P>, position: P, symmetries = game.symmetries): P[] {
  const images = symmetries.map((symmetry) => symmetry.apply(position));
  return [...new Map(images.map((image) => [game.key(image), image])).values()];
}

/** As `imagesOf`, but under all the symmetries that this position has, which may be more than the game's. */
export function classOf<P>(game: Game<P>, position: P): P[] {
  return imagesOf(game, position, game.symmetriesAt?.(position));
}

/** The sections that `phase` and `side` leave. */
export function selectedSections<P>(
  { game, space }: Pick<Table<P>, 'game' | 'space'>,
  { phase, side }: Selection,
): Section<P>[] {
  checkArguments({ side, phase }, { side: oneOf([0, 1]), phase: oneOf(['drop', 'move']) });
  if (side !== undefined && !game.turn) {
    throw new InputError(
      'not-applicable',
      `positions of ${game.title} do not say whose turn it is, so no side can be chosen.`,
    );
  }
  return space
    .sections()
    .filter(
      (section) => (phase ?? section.phase) === section.phase && (side ?? section.side) === section.side,
    );
}

/**
 * For a space that gives each position its own index: a test of whether an index is the first selected member of its
 * class.
 */
function canonicalTest<P>(
  game: Game<P>,
  space: Space<P>,
  section: Section<P>,
  reachable: Reachable<P> | undefined,
): (index: number) => boolean {
  const sections = space.sections().filter(({ side }) => side === section.side);
  const earlier = sections.slice(0, sections.indexOf(section) + 1);
  const others = game.symmetries.slice(1);
  function precedes(image: P, index: number): boolean {
    const tier = space.tierOf(image);
    const at = tier?.indexOf(image) ?? -1;
    const home = earlier.find((other) => other.tier === tier && at >= other.begin && at < other.end);
    if (!home || (home === section && at >= index)) return false;
    return !reachable || reachable.classesOf(home)[at - home.begin] === 1;
  }
  return (index) => {
    const position = section.positionAt(index);
    return !others.some((symmetry) => precedes(symmetry.apply(position), index));
  };
}

/** The sections before this one that list other members of the same classes. */
function earlierTwins<P>(space: Space<P>, section: Section<P>): Section<P>[] {
  const sections = space.sections();
  const parts = ['tier', 'side', 'phase', 'begin', 'end'] as const;
  return sections
    .slice(0, sections.indexOf(section))
    .filter((other) => parts.every((part) => other[part] === section[part]));
}

function selectIn<P>(
  { game, space }: Table<P>,
  section: Section<P>,
  window: Pick<SelectedSection, 'begin' | 'end' | 'values' | 'first'>,
  classes: boolean,
  reachable: Reachable<P> | undefined,
): SelectedSection<P> {
  const {
    values: { symbols },
    first,
  } = window;
  const reached = reachable?.classesOf(section);
  const includes = reachable?.includes;
  const needsCanonicalTest = classes && !space.bySymmetry && game.symmetries.length > 1;
  const isCanonical = needsCanonicalTest ? canonicalTest(game, space, section, reachable) : undefined;
  const twins = classes && game.symmetriesAt ? earlierTwins(space, section) : [];
  const isInTwin = (index: number): boolean =>
    twins.some((twin) => !reachable || reachable.classesOf(twin)[index - twin.begin] > 0);

  function positionsAt(index: number): P[] {
    const position = section.positionAt(index);
    if (!space.bySymmetry || (classes && !includes)) return [position];
    const members = includes ? imagesOf(game, position).filter(includes) : imagesOf(game, position);
    return classes ? members.slice(0, 1) : members;
  }

  function weightAt(index: number): number {
    if (symbols[index - first] === 0 || (reached && reached[index - section.begin] === 0)) return 0;
    const size = section.classSize(index);
    if (size === 0) return 0;
    if (classes) return (!isCanonical || isCanonical(index)) && !isInTwin(index) ? 1 : 0;
    return includes ? reached![index - section.begin] : size;
  }

  const selected = { section, ...window, weightAt, positionsAt };
  if (classes || !section.runs || (reachable && !reachable.marksRepeats)) return selected;
  function tallyWindow(): Float64Array {
    const counts = new Float64Array(window.values.palette.length);
    for (const { begin, end, weight } of section.runs!()) {
      const run = {
        begin: Math.max(begin, window.begin) - first,
        end: Math.min(end, window.end) - first,
        weight,
      };
      if (reached) addMarked(counts, symbols, run, reached, section.begin - first);
      else addRun(counts, symbols, run);
    }
    return counts.fill(0, 0, 1);
  }
  return { ...selected, tally: tallyWindow };
}

/** A selection of a table. Each tier is read, or solved, only when its turn comes. */
export class Selector<P> {
  readonly sections: readonly Section<P>[];
  readonly #table: Table<P>;
  readonly #selection: Selection;
  readonly #supervision: Supervision;
  readonly #readers = new Map<Section<P>, TierReader | undefined>();
  #reachable: Reachable<P> | undefined;
  #prepared: Section<P> | undefined;

  constructor(table: Table<P>, selection: Selection, supervision: Supervision) {
    [this.#table, this.#selection, this.#supervision] = [table, selection, supervision];
    this.sections = selectedSections(table, selection);
  }

  /**
   * Whether moving to another section is slow, because only one is held at a time. It is known only after `part` has
   * been called.
   */
  get holdsOneSection(): boolean {
    return this.#reachable?.prepare !== undefined;
  }

  /** Undefined unless the section is better read in windows. */
  async readerOf(section: Section<P>): Promise<TierReader | undefined> {
    if (!this.#readers.has(section)) this.#readers.set(section, await this.#table.reader?.(section.tier));
    return this.#readers.get(section);
  }

  /**
   * The selected positions of a whole section or, given a reader, of one window of it. A window is valid until the next
   * is read.
   */
  async part(
    section: Section<P>,
    reader?: TierReader,
    begin = section.begin,
    end = section.end,
  ): Promise<SelectedSection<P>> {
    const [table, supervision, { classes = false, reachable }] = [
      this.#table,
      this.#supervision,
      this.#selection,
    ];
    // The values come first, so that a game too large to solve is refused before any search.
    const values = reader
      ? { palette: reader.palette, symbols: await reader.read(begin, end) }
      : await table.tierValues(section.tier);
    if (reachable || table.space.coverage === 'reachable')
      this.#reachable ??=
        (await table.reachable?.(supervision)) ??
        (await walkReachable(
          table.game.quietLimit?.timeless() ?? table.game,
          table.space,
          supervision,
          table.maxMemory,
        ));
    if (section !== this.#prepared) await this.#reachable?.prepare?.(section);
    this.#prepared = section;
    return selectIn(
      table,
      section,
      { begin, end, values, first: reader ? begin : 0 },
      classes,
      this.#reachable,
    );
  }

  async *parts(takesWindows: boolean): AsyncGenerator<SelectedSection<P>> {
    for (const section of this.sections) {
      const reader = takesWindows ? await this.readerOf(section) : undefined;
      if (!reader) yield await this.part(section);
      for (let begin = section.begin; reader && begin < section.end; begin += WINDOW_INDEXES)
        yield await this.part(section, reader, begin, Math.min(section.end, begin + WINDOW_INDEXES));
      this.#readers.delete(section);
    }
  }
}

/** The selection, section by section. */
export function select<P>(
  table: Table<P>,
  selection: Selection = {},
  supervision: Supervision = {},
): AsyncGenerator<SelectedSection<P>> {
  return new Selector(table, selection, supervision).parts(false);
}

/**
 * Calls `visit` for each selected index, whose value is `part.values.palette[part.values.symbols[index - part.first]]`.
 * If `takeWhole` is given, it sees each part first, and returns true to skip the calls for that part. Sections are read
 * in windows only if it is given.
 */
export async function forEachSelected<P>(
  table: Table<P>,
  selection: Selection,
  visit: (index: number, weight: number, part: SelectedSection<P>) => void,
  supervision: Supervision = {},
  takeWhole?: (part: SelectedSection<P>) => boolean,
): Promise<void> {
  const tick = makeTick(supervision);
  const total = selectedSections(table, selection).reduce((sum, { begin, end }) => sum + end - begin, 0);
  let done = 0;
  function visitRange(part: SelectedSection<P>, begin: number, end: number): void {
    for (let index = begin; index < end; index++) {
      const weight = part.weightAt(index);
      if (weight > 0) visit(index, weight, part);
    }
    done += end - begin;
  }
  for await (const part of new Selector(table, selection, supervision).parts(takeWhole !== undefined)) {
    const {
      begin,
      end,
      section: { tier },
    } = part;
    if (takeWhole?.(part)) {
      await tick(`reading ${tier.name}`, (done += end - begin) / total);
      continue;
    }
    for (let from = begin; from < end; from += INDEXES_PER_TICK) {
      await tick(`reading ${tier.name}`, done / total);
      visitRange(part, from, Math.min(end, from + INDEXES_PER_TICK));
    }
  }
}

function addRun(counts: Float64Array, symbols: Symbols, { begin, end, weight }: Run): void {
  for (let index = begin; index < end; index++) counts[symbols[index]] += weight;
}

function addMarked(
  counts: Float64Array,
  symbols: Symbols,
  { begin, end, weight }: Run,
  marks: Symbols,
  offset: number,
): void {
  for (let index = begin; index < end; index++) counts[symbols[index]] += weight * marks[index - offset];
}

/** How many positions of a section have each symbol. */
export function tally<P>(section: Section<P>, { palette, symbols }: TierValues): Float64Array {
  const counts = new Float64Array(palette.length);
  if (section.runs) {
    for (const run of section.runs()) addRun(counts, symbols, run);
    return counts.fill(0, 0, 1);
  }
  for (let index = section.begin, { end } = section; index < end; index++) {
    const symbol = symbols[index];
    if (symbol !== 0) counts[symbol] += section.classSize(index);
  }
  return counts;
}
