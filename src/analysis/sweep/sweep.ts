import { between, checkArguments, SEEDS, whole } from '../../core/arguments.ts';
import { optionsFor, variantOf, type GameDefinition, type GivenOptions } from '../../core/definition.ts';
import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Settings } from '../../core/options.ts';
import { LIMIT_OPTION } from '../../core/quiet-limit.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import { allTiers, checkSolveOptions, type SolveOptions } from '../../solve/solve.ts';
import { fingerprintOf } from '../../store/fingerprint.ts';
import { findSpelling } from '../../text/spelling.ts';
import { MAX_LEVEL } from '../estimate/effort.ts';
import { VariantSolver, type FallibleOptions, type Figures, type Refusal } from './figures.ts';
import { combinations, neighbourhood, readAxes, remediesFor, VariantMaker, type Axis } from './variants.ts';

export interface SweepQuestion extends FallibleOptions {
  /** The settings of the options that are not swept. */
  readonly base?: GivenOptions;
  /** Each is an option, for all its settings, or `OPTION=A,B`. With none: the base and each smallest change to it. */
  readonly over?: readonly string[];
}

export type SweepOptions = SweepQuestion & SolveOptions;

export interface SolvedRow extends Figures {
  /** The settings of the options that vary. */
  readonly options: Settings;
  /**
   * For a variant that is not drawn: the smallest changes, within the sweep, that make it so. Without `over`, only
   * the base has its neighbours in the sweep, and only it has remedies.
   */
  readonly remedies?: readonly Settings[];
}

export type SweepRow = SolvedRow | (Refusal & { readonly options: Settings });

export interface Sweep {
  readonly game: string;
  readonly title: string;
  /** The first of them moves first. */
  readonly players: readonly [string, string];
  /** The settings of the options that do not vary. */
  readonly fixed: Settings;
  /** Empty unless the rows are every combination, with the first axis changing slowest. */
  readonly axes: readonly Axis[];
  readonly rows: readonly SweepRow[];
  /** Where the quiet limit is swept: one for each setting of the other swept options. */
  readonly leastLimits?: readonly LeastLimit[];
}

export interface LeastLimit {
  readonly options: Settings;
  /** The least of the swept limits under which the start keeps its value. Null if none does. */
  readonly limit: number | null;
}

function leastLimitsIn(axes: readonly Axis[], rows: readonly SweepRow[]): LeastLimit[] {
  const others = axes.filter(({ option }) => option !== LIMIT_OPTION);
  return combinations({}, others).map((options) => {
    const limits = rows
      .filter((row) => others.every(({ option }) => row.options[option] === options[option]))
      .filter((row) => 'value' in row && !row.cursed)
      .map((row) => Number(row.options[LIMIT_OPTION]));
    return { options, limit: limits.length > 0 ? Math.min(...limits) : null };
  });
}

/** The variants of a sweep, listed and grouped before any is solved. */
export interface SweepSetup {
  readonly base: Game;
  readonly axes: readonly Axis[];
  readonly variants: readonly Settings[];
  readonly maker: VariantMaker;
  /**
   * Indexes into `variants`, grouped. The variants of a family share their largest tier, and those next to each other
   * share the most tiers.
   */
  readonly families: readonly (readonly number[])[];
}

/** A variant's fingerprints, from its largest tier down. None if they cannot be known before it is solved. */
function fingerprintsOf(maker: VariantMaker, settings: Settings): string[] {
  const game = attempt(() => maker.preview(settings));
  if (game instanceof InputError) return [];
  const tiers = game.space ? allTiers(game, game.space) : [];
  return tiers.sort((a, b) => b.size - a.size).flatMap((tier) => fingerprintOf(tier) ?? []);
}

/** The base may set a clock while the limit is swept. The base variant then takes the largest of the swept limits. */
function withSweptLimit(base: GivenOptions, axes: readonly Axis[]): GivenOptions {
  const axis = axes.find(({ option }) => option === LIMIT_OPTION);
  if (!axis) return base;
  const limit = axis.settings.reduce((most, one) => (Number(one) > Number(most) ? one : most));
  const names =
    typeof base === 'string' ? base.split(',').map((part) => part.split('=')[0]) : Object.keys(base);
  if (names.some((name) => findSpelling(name, [LIMIT_OPTION]))) return base;
  return typeof base === 'string' ? `${base},${LIMIT_OPTION}=${limit}` : { ...base, [LIMIT_OPTION]: limit };
}

export function setUpSweep(definition: GameDefinition, question: SweepQuestion): SweepSetup {
  checkArguments(question, {
    errorRate: between(0, 1),
    searchTime: between(0),
    games: whole(1, 1e9),
    cap: whole(1, 1e6),
    level: whole(1, MAX_LEVEL),
    seed: SEEDS,
  });
  const axes = readAxes(definition, question.over ?? []);
  const base = variantOf(definition, withSweptLimit(question.base ?? {}, axes));
  const variants =
    axes.length > 0 ? combinations(base.options, axes) : neighbourhood(definition, base.options);
  const maker = new VariantMaker(definition);
  const lineages = variants.map((settings) => fingerprintsOf(maker, settings));
  const families = new Map<string | number, number[]>();
  lineages.forEach(([largest], variant) =>
    families.set(largest ?? variant, [...(families.get(largest ?? variant) ?? []), variant]),
  );
  const keys = lineages.map((lineage) => lineage.join());
  const byLineage = (a: number, b: number): number => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]);
  return {
    base,
    axes,
    variants,
    maker,
    families: [...families.values()].map((family) => family.sort(byLineage)),
  };
}

/** Assembles a sweep from the results of its variants. */
export function concludeSweep(
  definition: GameDefinition,
  { base, axes, variants }: SweepSetup,
  results: readonly (Figures | Refusal)[],
): Sweep {
  const options = optionsFor(definition.options, Object.keys(variants[0]));
  const changing = options
    .map(({ name }) => name)
    .filter((name) => variants.some((settings) => settings[name] !== variants[0][name]));
  const varying = axes.length > 0 ? axes.map(({ option }) => option) : changing;
  const drawn = variants.filter(
    (_, i) => ('value' in results[i] ? results[i] : results[i].searched)?.value === 'draw',
  );
  const rows = results.map((result, i) => ({
    options: Object.fromEntries(varying.map((name) => [name, variants[i][name]])),
    ...result,
    ...('value' in result &&
      result.value !== 'draw' &&
      (axes.length > 0 || i === 0) && { remedies: remediesFor(options, variants[i], drawn) }),
  }));
  const fixed = Object.fromEntries(Object.entries(base.options).filter(([name]) => !varying.includes(name)));
  const [first, second] = base.players;
  const players = base.turn?.(base.start) === 1 ? ([second, first] as const) : base.players;
  const leastLimits = axes.some(({ option }) => option === LIMIT_OPTION) && leastLimitsIn(axes, rows);
  return {
    game: base.name,
    title: base.title,
    players,
    fixed,
    axes,
    rows,
    ...(leastLimits && { leastLimits }),
  };
}

/** Solves variants of a game and compares them. One that cannot be solved gets a row that says why. */
export async function sweep(definition: GameDefinition, options: SweepOptions = {}): Promise<Sweep> {
  checkSolveOptions(options);
  const setup = setUpSweep(definition, options);
  const queue = new SweepQueue(setup.variants, setup.families, options);
  await queue.serve(new VariantSolver(setup.maker, options));
  return concludeSweep(definition, setup, queue.results);
}

/** Hands out the families of a sweep to whoever asks, and collects the results. */
export class SweepQueue {
  /** In the order of the variants. */
  readonly results: (Figures | Refusal)[] = [];
  readonly #variants: readonly Settings[];
  readonly #families: (readonly number[])[];
  readonly #supervision: Supervision;
  #done = 0;

  constructor(
    variants: readonly Settings[],
    families: readonly (readonly number[])[],
    supervision: Supervision,
  ) {
    this.#variants = variants;
    this.#families = [...families];
    this.#supervision = supervision;
  }

  /** How many families nobody has taken. */
  get waiting(): number {
    return this.#families.length;
  }

  /**
   * Takes families from the queue until none is left, and then closes the solver. A failure empties the queue, which
   * stops the other threads too.
   */
  async serve(solver: Pick<VariantSolver, 'figuresOf' | 'close'>): Promise<void> {
    const tick = makeTick(this.#supervision);
    const { length } = this.#variants;
    const task = (): string => `variant ${this.#done + 1} of ${length}`;
    try {
      for (let family = this.#families.shift(); family; family = this.#families.shift()) {
        for (const variant of family) {
          await tick(task(), this.#done / length);
          this.results[variant] = await solver.figuresOf(this.#variants[variant], ({ fraction }) =>
            this.#supervision.onProgress?.({ task: task(), fraction: (this.#done + fraction) / length }),
          );
          this.#done++;
        }
      }
    } finally {
      this.#families.length = 0;
      solver.close();
    }
  }
}
