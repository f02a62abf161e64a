// The check of a labelling. It plays the game's own moves, and uses neither the graph nor the code that finds labellings.
import type { Selection } from '../../../analysis/selection.ts';
import { between, checkArguments } from '../../../core/arguments.ts';
import { InputError } from '../../../core/errors.ts';
import { movesAgain, quotedPosition, type Game } from '../../../core/game.ts';
import { inSolvingOrder, tiersOf, type Tier, type TierValues } from '../../../core/space.ts';
import { DEFAULT_MEMORY, MemoryBudget } from '../../../core/memory.ts';
import { makeTick, type Supervision } from '../../../core/supervision.ts';
import type { LoadedTable, Table } from '../../../core/table.ts';
import { backUp, type Value } from '../../../core/value.ts';
import { shortestLoop } from '../../../graph/digraph.ts';
import { formatBytes } from '../../../text/words.ts';
import { EVIDENT_TIER, withEvidentTiers } from '../evident-tiers.ts';
import { forEachDecided, canonicaliser, noWinError, winnerChooses } from '../positions.ts';
import { readLabelling } from './labelling-file.ts';

/** `side` is the winner. */
export interface CheckLabellingOptions extends Selection, Supervision {
  /** The name by which errors refer to the text. */
  readonly file?: string;
  /** In bytes, 4 GiB by default. A game whose replay takes more is refused. */
  readonly maxMemory?: number;
}

export interface LabellingCheck<P = unknown> {
  /** Whether every play ends. */
  readonly wins: boolean;
  readonly classes: number;
  /** The number of classes of positions that have a label. */
  readonly labelled: number;
  /** In the winner's moves. Null if there is a cycle. */
  readonly longestPlay: number | null;
  /** Play that the labels allow and that returns to its first position, with the labels on the way. */
  readonly cycle: readonly { readonly position: P; readonly label: number | null }[] | null;
}

/** A class with its side to move has three words: 1 + its label, that label's line, and its state in the replay. */
const [LABEL, LINE, STATE, WORDS] = [0, 1, 2, 3];
/** The state `ENDS` + n says that the longest play takes n moves. */
const [UNSEEN, ON_PATH, ON_CYCLE, ENDS] = [0, 1, 2, 3];
const LINES_PER_TICK = 4096;

interface ReplayNode<P> {
  readonly position: P;
  readonly value: Value;
  readonly words: Uint32Array;
  readonly at: number;
}

interface PathEntry<P> {
  readonly place: ReplayNode<P>;
  readonly untried: ReplayNode<P>[];
  readonly isWinnersMove: boolean;
  longest: number;
}

function isSamePlace<P>(a: ReplayNode<P>, b: ReplayNode<P>): boolean {
  return a.words === b.words && a.at === b.at;
}

class Replay<P> {
  readonly labels = new Set<number>();
  labelled = 0;
  longestPlay = 0;
  cycle: ReplayNode<P>[] | undefined;
  readonly #table: LoadedTable<P>;
  readonly #game: Game<P>;
  readonly #file: string;
  readonly #canonicalOf: (position: P) => P;
  readonly #tiers: Set<Tier<P>>;
  readonly #byTier = new Map<Tier<P>, TierValues & { words: Uint32Array }>();

  constructor(table: LoadedTable<P>, file: string) {
    this.#table = table;
    this.#game = table.game;
    this.#file = file;
    this.#canonicalOf = canonicaliser(table);
    this.#tiers = new Set(inSolvingOrder(tiersOf(table.space)));
  }

  label(position: P, label: number, line: number): void {
    const refuse = (reason: string): never => {
      throw new InputError('bad-file', `${quotedPosition(this.#game, position)} ${reason}.`, {
        file: this.#file,
        line,
      });
    };
    const tier = this.#table.space.tierOf(position);
    if (!this.#tiers.has(tier!) && tier?.name !== EVIDENT_TIER) refuse('does not arise in this variant');
    const { value, words, at } = this.#placeOf(position);
    if (value.plies === null) refuse('is drawn, and only decided positions have labels');
    if (words[at + LABEL] === label + 1) return;
    if (words[at + LABEL] > 0)
      refuse(
        `has the label ${label}, but line ${words[at + LINE]} gives its class the label ${words[at + LABEL] - 1}`,
      );
    words[at + LABEL] = label + 1;
    words[at + LINE] = line;
    this.labels.add(label);
    this.labelled++;
  }

  /** Follows every play from a position, depth first, until one comes back to its own path. */
  playFrom(position: P): void {
    const start = this.#placeOf(position);
    const path: PathEntry<P>[] = [];
    if (start.words[start.at + STATE] === UNSEEN) this.#enter(start, path);
    for (let step; !this.cycle && (step = path.at(-1));) {
      const next = step.untried.at(-1);
      if (!next) {
        step.place.words[step.place.at + STATE] = ENDS + step.longest + (step.isWinnersMove ? 1 : 0);
        path.pop();
      } else if (next.words[next.at + STATE] === UNSEEN) this.#enter(next, path);
      else {
        step.longest = Math.max(step.longest, next.words[next.at + STATE] - ENDS);
        step.untried.pop();
      }
    }
    this.longestPlay = Math.max(this.longestPlay, start.words[start.at + STATE] - ENDS);
  }

  /** A cycle of classes may return to a mirror image, so it is played until the position itself recurs. */
  loopOf(cycle: readonly ReplayNode<P>[]): NonNullable<LabellingCheck<P>['cycle']> {
    for (const { words, at } of cycle) words[at + STATE] = ON_CYCLE;
    const start = cycle.find(({ position, value }) => winnerChooses(this.#game, position, value))!;
    const loop = shortestLoop(
      start.position,
      (position) => this.#game.key(position),
      (position) =>
        this.#playable(this.#placeOf(position))
          .filter(({ words, at }) => words[at + STATE] === ON_CYCLE)
          .map((next) => next.position),
    );
    return loop.map((position) => {
      const { words, at } = this.#placeOf(position);
      return { position, label: words[at + LABEL] === 0 ? null : words[at + LABEL] - 1 };
    });
  }

  #enter(place: ReplayNode<P>, path: PathEntry<P>[]): void {
    const untried = this.#playable(place);
    const isWinnersMove = untried.length > 0 && winnerChooses(this.#game, place.position, place.value);
    place.words[place.at + STATE] = ON_PATH;
    path.push({ place, untried, isWinnersMove, longest: 0 });
    if (!untried.some(({ words, at }) => words[at + STATE] === ON_PATH)) return;
    const latest = path.findLastIndex((step) => untried.some((next) => isSamePlace(next, step.place)));
    this.cycle = path.slice(latest).map((step) => step.place);
  }

  /** Any move of the defender, or the winner's moves into the lowest class. */
  #playable({ position, value }: ReplayNode<P>): ReplayNode<P>[] {
    const game = this.#game;
    const places = game.moves(position).map((next) => this.#placeOf(next));
    if (!winnerChooses(game, position, value)) return places;
    const keeping = places.filter(
      (next) => backUp(next.value, movesAgain(game, position, next.position)).value === value.value,
    );
    let lowest = Infinity;
    for (const { position: next, words, at } of keeping) {
      if (words[at + LABEL] === 0) {
        const reason = `${quotedPosition(this.#game, next)} has no label, though the winner can move to it from ${quotedPosition(this.#game, position)}.`;
        throw new InputError('bad-file', reason, { file: this.#file });
      }
      lowest = Math.min(lowest, words[at + LABEL]);
    }
    return keeping.filter(({ words, at }) => words[at + LABEL] === lowest);
  }

  #placeOf(position: P): ReplayNode<P> {
    const canonical = this.#canonicalOf(position);
    const tier = this.#table.space.tierOf(canonical)!;
    let held = this.#byTier.get(tier);
    // Both colours may share an index and still have different labels.
    if (!held)
      this.#byTier.set(
        tier,
        (held = { ...this.#table.tierValues(tier), words: new Uint32Array(2 * WORDS * tier.size) }),
      );
    const index = tier.indexOf(canonical);
    const at = WORDS * ((this.#game.turn?.(position) ?? 0) * tier.size + index);
    return { position, value: held.palette[held.symbols[index]]!, words: held.words, at };
  }
}

function requireReplayRoom<P>({ game, space }: Table<P>, maxMemory: number): void {
  const bytes = tiersOf(space).reduce((sum, { size }) => sum + 2 * WORDS * 4 * size, 0);
  const budget = new MemoryBudget(maxMemory);
  if (budget.holds(bytes)) return;
  const cost = `That takes ${formatBytes(budget.needFor(bytes))} of memory, and the limit is ${formatBytes(maxMemory)}`;
  throw new InputError('too-large', `${game.title} is too large to replay a labelling. ${cost}.`);
}

/** Replays a labelling's file from every selected position: the winner may make any move into the lowest class. */
export async function checkLabelling<P>(
  source: Table<P>,
  contents: string | Uint8Array,
  options: CheckLabellingOptions = {},
): Promise<LabellingCheck<P>> {
  checkArguments(options, { maxMemory: between(0) });
  const { file = 'labelling', maxMemory = DEFAULT_MEMORY } = options;
  requireReplayRoom(source, maxMemory);
  const table = withEvidentTiers(await source.load());
  const replay = new Replay(table, file);
  const tick = makeTick(options);
  for (const { position, label, line } of readLabelling(table.game, contents, file)) {
    if (line % LINES_PER_TICK === 0) await tick('reading labels', 0);
    replay.label(position, label, line);
  }
  if (replay.labelled === 0) throw new InputError('bad-file', 'the file holds no labels.', { file });
  await forEachDecided(source, options, (index, _, { section }) => {
    if (!replay.cycle) replay.playFrom(section.positionAt(index));
  });
  const { cycle, labels, labelled, longestPlay } = replay;
  if (!cycle && longestPlay === 0) throw noWinError(table.game, options);
  const counts = { classes: labels.size, labelled };
  return cycle
    ? { wins: false, ...counts, longestPlay: null, cycle: replay.loopOf(cycle) }
    : { wins: true, ...counts, longestPlay, cycle: null };
}
