// The *domain* of a type or a mark: the points on which play can leave it.
import { legalTravelOf } from '../../program/facts/travel.ts';
import { ascending, upTo } from '../../program/geometry.ts';
import { pointsOf } from '../../program/point-set.ts';
import { counterpartSet, type Program, type SetExpression, type Variable } from '../../program/program.ts';
import type { KnownProgram } from '../../program/source.ts';
import { effectsFrom, statementsFrom } from '../../program/walk.ts';

/** Makes a function that gives all the points which a set can have. */
function makeBound({ sides, inPlay }: Program): (set: SetExpression) => readonly number[] {
  const choices = new Map<Variable, SetExpression[]>();
  for (const one of sides.flatMap(({ turn }) => statementsFrom(turn)))
    if (one.form === 'choose point')
      choices.set(one.variable, [...(choices.get(one.variable) ?? []), one.among]);
  return function bound(set): readonly number[] {
    if (set.form === 'points') return set.points;
    if (set.form === 'set variable') return choices.get(set.variable)?.flatMap(bound) ?? inPlay;
    if (set.form === 'union') return set.parts.flatMap(bound);
    if (set.form === 'difference') return bound(set.of);
    if (set.form !== 'intersection') return inPlay;
    return set.parts.map(bound).reduce((all, part) => all.filter((point) => part.includes(point)));
  };
}

/**
 * By type, and then by mark. `promotedOn` has, by type, the points on which no move leaves it unchanged. A type that never
 * comes into play, or that has spare pieces, may stand on any other point.
 */
export function domainsOf(
  { program, facts }: KnownProgram,
  promotedOn: readonly (readonly number[])[],
): number[][] {
  const { types, start, sides, inPlay } = program;
  const { symmetries, colourSwap } = facts.index();
  const [travel, bound] = [legalTravelOf(program), makeBound(program)];
  const effects = sides.flatMap(({ turn }) => effectsFrom(turn));
  const kindOf = (set: number): number => types[set]?.uncovered ?? set;
  /** Where each can be put, and where it can get to from there. */
  const [placed, reached] = upTo(2).map(() => start.sets.map(() => new Set<number>()));
  let hasGrown = false;
  function add(sets: Set<number>[], set: number, points: Iterable<number>): void {
    const { size } = sets[kindOf(set)];
    for (const point of points) sets[kindOf(set)].add(point);
    hasGrown ||= sets[kindOf(set)].size > size;
  }
  function spread(): void {
    do {
      hasGrown = false;
      for (const effect of effects) {
        if (effect.form !== 'convert') continue;
        const points = bound(effect.points);
        effect.types.forEach((type, i) => {
          if (kindOf(type) !== kindOf(effect.into[i]))
            add(
              placed,
              effect.into[i],
              points.filter((point) => reached[kindOf(type)].has(point)),
            );
        });
      }
      for (const set of start.sets.keys()) {
        const points = [...placed[kindOf(set)]];
        for (const symmetry of symmetries)
          add(
            placed,
            set,
            points.map((point) => symmetry[point]),
          );
        if (colourSwap)
          add(
            placed,
            counterpartSet(program, set),
            points.map((point) => colourSwap[point]),
          );
        add(reached, set, points);
        for (const from of set < types.length ? reached[kindOf(set)] : [])
          add(reached, set, travel[set][from]);
        // The bounds on travel need not be as symmetric as the rules are.
        const seen = [...reached[kindOf(set)]];
        for (const symmetry of symmetries)
          add(
            reached,
            set,
            seen.map((point) => symmetry[point]),
          );
        if (colourSwap)
          add(
            reached,
            counterpartSet(program, set),
            seen.map((point) => colourSwap[point]),
          );
      }
    } while (hasGrown);
  }
  start.sets.forEach((points, set) => add(placed, set, pointsOf(points)));
  for (const effect of effects) {
    if (effect.form === 'put') add(placed, effect.type, bound(effect.points));
    if (effect.form === 'mark') add(placed, types.length + effect.mark, bound(effect.points));
  }
  spread();
  const absent = upTo(types.length).filter(
    (type) => reached[kindOf(type)].size === 0 || types[type].spare > 0,
  );
  for (const type of absent) add(reached, type, inPlay);
  if (absent.length > 0) spread();
  return start.sets.map((_, set) => {
    const isBarred = (point: number): boolean =>
      (promotedOn[set]?.includes(point) ?? false) && !placed[set].has(point);
    return ascending(reached[kindOf(set)]).filter((point) => inPlay.includes(point) && !isBarred(point));
  });
}
