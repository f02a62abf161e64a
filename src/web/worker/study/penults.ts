import { findPenults, type PenultCensus } from '../../../studies/penults/census.ts';
import { exhibitOf, sideCaption, type Exhibit } from '../catalogue.ts';
import type { Reference, WorkerContext } from '../context.ts';

/** The sizes share this many diagrams, a row of eight at a time. */
const MAX_ROWS = 24;
const ROW = 8;

export interface PenultSheet {
  /** Undefined in a game without a board. */
  readonly tokens?: number;
  readonly total: bigint;
  readonly classes: bigint;
  /** One of each class, or else a sample. */
  readonly exhibits: readonly Exhibit[];
}

export interface PenultStudy {
  readonly census: PenultCensus;
  readonly sheets: readonly PenultSheet[];
}

export async function penults(
  subject: Reference & { seed: number },
  context: WorkerContext,
): Promise<PenultStudy> {
  const { game } = await context.variant(subject);
  const found = await context.once(subject, 'penults', async () =>
    findPenults(game, await context.solveOptions()),
  );
  const { census } = found;
  const sizes: readonly Omit<PenultSheet, 'exhibits'>[] =
    game.diagram || census.total === 0n ? census.sizes : [census];
  const most = ROW * Math.min(5, Math.ceil(MAX_ROWS / sizes.length));
  const sheets = sizes.map(({ tokens, total, classes }) => {
    const seed = classes > most ? subject.seed : undefined;
    const exhibits: Exhibit[] = [];
    for (const position of found.list({
      tokens: tokens === undefined ? undefined : [tokens],
      classes: true,
      seed,
    }))
      if (exhibits.push(exhibitOf(game, position, ...sideCaption(game, position))) === most) break;
    return { tokens, total, classes, exhibits };
  });
  return { census, sheets };
}
