import { InputError } from '../../../core/errors.ts';
import { shapeCard } from '../../../pictures/stable-rule.ts';
import { fewestClasses, graphOver } from '../../../studies/stable-sets/class-graph.ts';
import { findCoverage, imagesUnder } from '../../../studies/stable-sets/coverage.ts';
import { openingOf, type Opening, type StableRule } from '../../../studies/stable-sets/rule.ts';
import type { SearchResult } from '../../../studies/stable-sets/search/search.ts';
import { findStableSets } from '../../../studies/stable-sets/stable-sets.ts';
import { formatCount } from '../../../text/words.ts';
import type { Reference, WorkerContext } from '../context.ts';
import type { Exhibit } from '../catalogue.ts';

const GROUP = { symmetry: 'board', colourBlind: true } as const;
const MAX_CLASSES = 200_000;
const MAX_SHAPES_SHOWN = 96;
const SECONDS_TO_SEARCH = 10;

export interface Shapes {
  readonly count: number;
  /** The first of them. */
  readonly exhibits: readonly Exhibit[];
}

export interface ShapeStudy extends Pick<SearchResult, 'exists' | 'count' | 'atLeast'> {
  readonly positions: number;
  readonly classes: number;
  /** The first rule that was found. */
  readonly rule?: { readonly shaded: Shapes; readonly unshaded: Shapes; readonly opening?: Opening };
}

function shapesOf<P>(rule: StableRule<P>, shaded: boolean): Shapes {
  const { game } = rule;
  const starts = new Set(imagesUnder(game, rule)(game.start).map((image) => game.key(image)));
  const shapes = shaded ? rule.shaded : rule.unshaded;
  const exhibits = shapes.slice(0, MAX_SHAPES_SHOWN).map((shape) => {
    const marked = starts.has(game.key(shape));
    return {
      position: game.notation.format(shape),
      picture: shapeCard(game, shape, { shaded }),
      caption: marked ? ['The opening'] : [],
    };
  });
  return { count: shapes.length, exhibits };
}

/** Looks for a colour-blind rule that holds the draw. */
export async function shapes(reference: Reference, context: WorkerContext): Promise<ShapeStudy> {
  const { supervision } = context;
  const table = await context.table(reference);
  const { title } = table.game;
  const coverage = await findCoverage(table, supervision);
  if (coverage.positions === 0)
    throw new InputError('not-applicable', `${title} has no drawn position, so there is no draw to hold.`);
  if (fewestClasses(table, coverage, GROUP) > MAX_CLASSES) {
    const size = `${title} has ${formatCount(coverage.positions)} drawn positions`;
    throw new InputError(
      'too-large',
      `${size}, and the page searches at most ${formatCount(MAX_CLASSES)} shapes.`,
    );
  }
  const graph = await graphOver(table, coverage, { ...GROUP, ...supervision });
  const { exists, count, atLeast, rules } = await findStableSets(table, graph, {
    ...supervision,
    timeLimit: SECONDS_TO_SEARCH,
  });
  const rule = rules.at(0);
  return {
    exists,
    count,
    atLeast,
    positions: graph.positions,
    classes: graph.size,
    rule: rule && {
      shaded: shapesOf(rule, true),
      unshaded: shapesOf(rule, false),
      opening: await openingOf(table, rule),
    },
  };
}
