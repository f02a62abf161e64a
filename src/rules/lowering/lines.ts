// The ways that move many pieces at once: pushes, shifts, and the turning of a block or a line.
import {
  NONE,
  and,
  any,
  backward,
  branch,
  choosePoint,
  count,
  difference,
  either,
  heading,
  intersection,
  isWithin,
  operation,
  pieces,
  points,
  ray,
  step,
  union,
  withSet,
} from '../../program/build.ts';
import { WALL, pointsAhead, reversed, type Direction } from '../../program/geometry.ts';
import { EMPTY, type Effect, type Statement } from '../../program/program.ts';
import { asSet } from '../expressions/functions.ts';
import { cellAt } from '../language/board.ts';
import { RulesFault, itemsAt, type Path } from '../language/fault.ts';
import { regionAt } from '../language/regions.ts';
import type { Action, Scope } from '../ruleset.ts';
import type { Mover } from './mover.ts';
import { taking, trailTerms, type Arrive, type Setting, type Trail } from './trail.ts';
import { distanceOf, forEachHeading, shortOf } from './travels.ts';

/** A stack is pushed or shifted whole. */
export function pushes(unaimed: Mover, arrive: Arrive): Statement {
  const { action, setting } = unaimed;
  const { stacks } = setting;
  const occupied = pieces(stacks.between(0, 1));
  return forEachHeading(unaimed, (aimed, way, brink) =>
    choosePoint(aimed.origins(), (from) => {
      const mover = aimed.knowing({ from });
      const [over, [least, most]] = [mover.holding('over'), distanceOf(mover)];
      const types = [...mover.terms.typesOn(over), ...stacks.between(1)];
      const ahead = shortOf(from, action, ray(from, [way], shortOf(from, action, occupied)));
      return withSet(intersection(ahead, occupied), (line) => {
        const taken = intersection(line, brink);
        const hasRoom = any(union(intersection(ahead, pieces([EMPTY])), taken));
        const isRight = and(
          operation(least, '<=', count(line)),
          operation(count(line), '<=', most),
          isWithin(line, over),
        );
        const pushing: Effect[] = [
          taking(setting, taken, types),
          { form: 'move', displacements: [{ types, from: line, heading: way }] },
        ];
        return branch(
          and(hasRoom, isRight),
          choosePoint(mover.allowed(step(from, way)), (to) =>
            arrive(
              mover.act(from, to, {
                taken,
                effects: [...pushing, ...mover.going(from, to, stacks.height)],
                heading: way,
              }),
            ),
          ),
        );
      });
    }),
  );
}

export function shifts(unaimed: Mover, arrive: Arrive): Statement {
  const {
    action,
    setting: { stacks, army },
    types,
  } = unaimed;
  const made = types[0] === EMPTY ? (action.lands ?? army.own[0]) : undefined;
  return forEachHeading(unaimed, (aimed, way) =>
    choosePoint(aimed.origins(), (from) => {
      const mover = aimed.knowing({ from });
      return withSet(
        shortOf(from, action, ray(from, [way], shortOf(from, action, mover.terms.all))),
        (line) =>
          choosePoint(mover.allowed(difference(line, step(line, backward(way)))), (to) => {
            const closing = { types: stacks.between(0), from: line, heading: backward(way) };
            const effects: Effect[] =
              made === undefined
                ? [
                    {
                      form: 'move',
                      displacements: [closing, { types: [...types, ...stacks.between(1)], from, to }],
                    },
                    ...mover.becoming(to),
                  ]
                : [
                    { form: 'move', displacements: [closing] },
                    { form: 'put', points: to, type: made, fromHand: false },
                  ];
            return arrive(
              mover.act(from, to, {
                taken: NONE,
                effects,
                heading: way,
                ...(made !== undefined && { types: [army.own[0]], landed: [made] }),
              }),
            );
          }),
      );
    }),
  );
}

/** Some points change places among themselves. */
interface Turning {
  readonly label: string;
  readonly cells: readonly number[];
  readonly images: readonly number[];
}

function rotationsOf(
  { board, inPlay }: Scope,
  { field: { rotate, quarters = [1, 3] }, path: outer }: Action,
): Turning[] {
  const [path, { lattice, layout }] = [[...outer, 'rotate'], board];
  if (!lattice || layout.style === 'hexagons')
    throw new RulesFault(path, 'only a part of a grid can be turned.');
  if (rotate === 'blocks' && !board.blocks)
    throw new RulesFault(path, 'the board has no blocks. Give it some, as in "blocks: 3".');
  const parts: [readonly number[], Path][] =
    rotate === 'blocks'
      ? board.blocks!.map((cells) => [cells, path])
      : itemsAt(rotate, path).map(([region, at]) => [regionAt(board, region, at), at]);
  return parts.flatMap(([all, at], number) => {
    const cells = all.filter((cell) => inPlay.has(cell));
    // Twice the coordinates of the middle, which may lie between cells.
    const [across, down] = [0, 1]
      .map((axis) => cells.map((cell) => lattice.places[cell][axis]))
      .map((some) => Math.min(...some) + Math.max(...some));
    return [quarters].flat().map((turns) => {
      const images = cells.map((cell) => {
        const [column, row, layer] = lattice.places[cell];
        const [x, y] = [2 * column - across, 2 * row - down];
        const [right, lower] = [
          [-y, x],
          [-x, -y],
          [y, -x],
        ][turns - 1];
        return cellAt(lattice, (right + across) / 2, (lower + down) / 2, layer) ?? WALL;
      });
      if (!images.every((cell) => cells.includes(cell)))
        throw new RulesFault(at, 'these points do not fit their own place once they are turned.');
      return { label: `${number + 1}${['cw', 'half', 'ccw'][turns - 1]}`, cells, images };
    });
  });
}

function rollsOf({ board, inPlay }: Scope, { directions }: Action): Turning[] {
  const name = (point: number): string => board.layout.points[point].name;
  const linesAlong = (next: Direction): number[][] =>
    [...inPlay]
      .map((point) => [point, ...pointsAhead(next, point)])
      .filter(
        (line) =>
          line.length > 1 &&
          (reversed(next)[line[0]] < 0 || (next[line.at(-1)!] === line[0] && line[0] === Math.min(...line))),
      );
  return directions.flatMap(linesAlong).map((cells) => ({
    label: `roll${name(cells[0])}to${name(cells[1])}`,
    cells,
    images: [...cells.slice(1), cells[0]],
  }));
}

export function turnings(setting: Setting, action: Action, trail: Trail, arrive: Arrive): Statement {
  const { scope } = setting.terms;
  return either(
    ...(action.way === 'rotate' ? rotationsOf : rollsOf)(scope, action).map(({ label, cells, images }) => {
      const moved = cells.filter((cell, i) => images[i] !== cell);
      const next = scope.adjacent.map((_, point) =>
        moved.includes(point) ? images[cells.indexOf(point)] : WALL,
      );
      const from = points(cells);
      const terms = setting.terms.with({ ...trailTerms(trail), from: asSet(from), to: asSet(NONE) });
      const effect: Effect = {
        form: 'move',
        displacements: [{ types: setting.stacks.between(0), from: points(moved), heading: heading(next) }],
      };
      return branch(
        any(terms.within(from, action.from, action.field.from, [...action.path, 'from'])),
        arrive({
          does: 'other',
          label,
          types: [],
          landed: [],
          from,
          to: NONE,
          taken: NONE,
          effects: [effect],
          terms,
        }),
      );
    }),
  );
}
