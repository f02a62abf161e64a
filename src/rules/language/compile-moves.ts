import type { Pattern } from '../../core/placement.ts';
import { formatCount } from '../../text/words.ts';
import { MAX_PATTERNS, MAX_POINTS } from '../../program/limits.ts';
import type { Movement, Step } from '../../spaces/tokens/model.ts';
import { ANYTHING, bothOf } from '../../program/patterns.ts';
import { neighboursOf, orientations, rayFrom, upTo, type Board } from './board.ts';
import { itemsAt, RulesFault, soleKey, type Path } from './fault.ts';
import { patternAt, raysAt, regionAt } from './regions.ts';
import type { MoveField } from './schema.ts';

const ALWAYS = [ANYTHING];

function occupied(point: number): Pattern[] {
  return [
    { ...ANYTHING, own: [point] },
    { ...ANYTHING, enemy: [point] },
  ];
}

function slidesAlong(from: number, ray: readonly number[], farthest: boolean): Step[] {
  return ray.map((to, distance) => {
    const clear = [{ ...ANYTHING, empty: ray.slice(0, distance) }];
    return {
      from,
      to,
      when: farthest && distance + 1 < ray.length ? bothOf(clear, occupied(ray[distance + 1])) : clear,
    };
  });
}

function leaps({ lattice, layout }: Board, [across, down]: readonly number[], path: Path): Step[] {
  if (!lattice || layout.style === 'hexagons') throw new RulesFault(path, 'a leap needs a grid.');
  if (across === 0 && down === 0) throw new RulesFault(path, 'a leap of [0, 0] goes nowhere.');
  return upTo(layout.points.length).flatMap((from) => {
    const targets = orientations([across, down]).flatMap((vector) =>
      rayFrom(lattice, from, vector).slice(0, 1),
    );
    return targets.map((to) => ({ from, to, when: ALWAYS }));
  });
}

/** The steps of a way of moving, before its conditions. */
function bareSteps(board: Board, field: MoveField, path: Path): Step[] {
  const kind = soleKey(field, ['step', 'slide', 'hop', 'leap', 'fly'], path, 'a move');
  if (field.farthest !== undefined && kind !== 'slide')
    throw new RulesFault([...path, 'farthest'], 'only a slide takes farthest.', true);
  if (kind === 'leap') return leaps(board, field.leap as number[], [...path, kind]);
  if (kind === 'fly') {
    const points = upTo(board.layout.points.length);
    return points.flatMap((from) =>
      points.filter((to) => to !== from).map((to) => ({ from, to, when: ALWAYS })),
    );
  }
  return raysAt(board, field[kind]!, [...path, kind]).flatMap((rays, from) =>
    rays.flatMap((ray): Step[] => {
      if (kind === 'slide') return slidesAlong(from, ray, field.farthest ?? false);
      if (kind === 'hop') return ray.length > 1 ? [{ from, to: ray[1], when: occupied(ray[0]) }] : [];
      return [{ from, to: ray[0], when: ALWAYS }];
    }),
  );
}

/** `budget` is how many more patterns the moves of this file may have. */
export function compileMovement(
  board: Board,
  field: MoveField,
  path: Path,
  budget: { patterns: number },
): Movement {
  const [origins, targets] = (['from', 'to'] as const).map(
    (key) => new Set(regionAt(board, field[key] ?? 'all', [...path, key])),
  );
  const patterns = itemsAt(field.when, [...path, 'when']).map(([item, at]) => patternAt(board, item, at));
  const touching = field.touching && String(field.touching).toLowerCase();
  const touches =
    touching &&
    neighboursOf(board).map((points) => points.map((point) => ({ ...ANYTHING, [touching]: [point] })));
  const steps = bareSteps(board, field, path)
    .filter(({ from, to }) => origins.has(from) && targets.has(to))
    .map(({ from, to, when }) => {
      const conditions = [when, ...(touches ? [touches[from]] : []), ...(field.when ? [patterns] : [])];
      budget.patterns -= conditions.reduce((product, alternatives) => product * alternatives.length, 1);
      if (budget.patterns < 0)
        throw new RulesFault(
          path,
          `the moves come to more than ${formatCount(MAX_PATTERNS)} steps and conditions.`,
        );
      return { from, to, when: conditions.reduce(bothOf) };
    });
  return { steps, mostTokens: field.tokens ?? MAX_POINTS };
}
