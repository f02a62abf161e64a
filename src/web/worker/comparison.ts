// A sweep, one variant to a question. The page holds the results, so ending the worker loses none.
import { VariantSolver, type Figures, type Refusal } from '../../analysis/sweep/figures.ts';
import { concludeSweep, setUpSweep, type Sweep } from '../../analysis/sweep/sweep.ts';
import { settingsText } from '../../core/options.ts';
import type { Progress } from '../../core/supervision.ts';
import type { Reference, WorkerContext } from './context.ts';

/** For each compared variant that has no table. */
const SEARCH_SECONDS = 5;
/** Low enough for some tens of games in that time. */
const ESTIMATE_LEVEL = 2;

/** By the settings of the variants. */
export type VariantResults = Readonly<Record<string, Figures | Refusal>>;

export interface Compared {
  readonly sweep: Sweep;
  readonly results: VariantResults;
  /** How many rows have no result yet. */
  readonly left: number;
}

/** Adds one variant to those that are `known`. */
export async function compare(
  subject: Reference & { over: readonly string[]; known: VariantResults },
  context: WorkerContext,
): Promise<Compared> {
  const { over, known } = subject;
  const { definition, game } = await context.variant(subject);
  const plan = await context.once(subject, `plan over ${over.join()}`, () =>
    Promise.resolve(setUpSweep(definition, { base: game.options, over })),
  );
  const solver = await context.once(subject, 'comparison', async () => {
    // Most of these variants are never opened, so their tables are not worth the time to keep.
    const options = {
      ...(await context.solveOptions()),
      store: undefined,
      searchTime: SEARCH_SECONDS,
      estimates: true,
      level: ESTIMATE_LEVEL,
    };
    return new VariantSolver(plan.maker, options);
  });
  const keys = plan.variants.map((settings) => settingsText(settings));
  const [next, ...later] = plan.families.flat().filter((variant) => !Object.hasOwn(known, keys[variant]));
  const results = { ...known };
  if (next !== undefined) {
    const done = keys.length - later.length - 1;
    const report = ({ fraction }: Pick<Progress, 'fraction'>): void =>
      context.supervision.onProgress?.({
        task: `variant ${done + 1} of ${keys.length}`,
        fraction: (done + fraction) / keys.length,
      });
    report({ fraction: 0 });
    results[keys[next]] = await solver.figuresOf(plan.variants[next], report);
  }
  if (later.length === 0) await context.release('comparison');
  const rows = keys.map((key) => results[key] ?? { error: '' });
  return { sweep: concludeSweep(definition, plan, rows), results, left: later.length };
}
