// Paths of several legs. Each way to take the legs in turn is written out.
import {
  NONE,
  heading,
  intersection,
  pieces,
  ray,
  setChoice,
  step,
  union,
  unionOver,
  isPoint,
} from '../../program/build.ts';
import { reversed, type Direction } from '../../program/geometry.ts';
import { EMPTY, type SetExpression } from '../../program/program.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { formatCount } from '../../text/words.ts';
import { asSet } from '../expressions/functions.ts';
import { contentBound } from '../language/bounds.ts';
import { RulesFault, itemsAt, soleKey, type Path } from '../language/fault.ts';
import type { LegField } from '../language/schema.ts';
import { directionAlong, directionsAt, distinctDirections } from '../language/views.ts';
import type { Scope } from '../ruleset.ts';
import type { Mover } from './mover.ts';

const MAX_ROUTES = 512;

/** How many places round the compass each word turns, to either side. */
const TURNS: Record<string, number> = { bend: 1, turn: 2, sharp: 3 };

/** The directions to a cell's neighbours, in their order round it. */
function compassOf({ board, inPlay }: Scope): Direction[] {
  const vectors = Object.values(board.lattice?.directions ?? {})
    .flat()
    .filter(([across, down, rise]) => Math.max(Math.abs(across), Math.abs(down)) === 1 && !rise);
  return [...new Map(vectors.map((vector) => [vector.slice(0, 2).join(), vector])).values()]
    .sort((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]))
    .map((vector) => directionAlong(board, inPlay, vector));
}

function directionsAfter(scope: Scope, last: Direction | undefined, text: string, path: Path): Direction[] {
  const word = plainSpelling(text);
  if (word !== 'straight' && word !== 'back' && !Object.hasOwn(TURNS, word))
    return directionsAt(scope.board, scope.inPlay, text, path);
  if (!last)
    throw new RulesFault(path, `${word} says how a leg follows the one before, and this is the first.`);
  if (word === 'straight' || word === 'back') return [word === 'back' ? reversed(last) : last];
  const compass = compassOf(scope);
  const places = [...compass.keys()].filter((place) => String(compass[place]) === String(last));
  if (places.length === 0)
    throw new RulesFault(
      path,
      `${word} needs a leg before it that goes to a neighbouring cell of a grid or of hexagons.`,
    );
  return places.flatMap((place) =>
    [1, -1].map((sense) => compass.at((place + sense * TURNS[word]) % compass.length)!),
  );
}

/** The points at which the path can end, whatever they hold. */
export function pathTargets({ action, terms }: Mover, from: SetExpression): SetExpression {
  const { scope } = terms;
  const legs = itemsAt(action.field.path, [...action.path, 'path']).map(([item, path]) => ({
    leg: typeof item === 'string' ? ({ step: item } as LegField) : item,
    path,
  }));
  let routes = 0;
  function endsFrom(number: number, start: SetExpression, last?: Direction): SetExpression {
    const { leg, path } = legs[number];
    const way = soleKey(leg, ['step', 'slide'], path, 'a leg');
    const isLast = number === legs.length - 1;
    if (isLast && leg.onto)
      throw new RulesFault(
        [...path, 'onto'],
        "the move's own onto says what the last leg may land on.",
        true,
      );
    const directions = distinctDirections(
      itemsAt(leg[way], [...path, way]).flatMap(([text, at]) => directionsAfter(scope, last, text, at)),
    );
    if (isLast && (routes += directions.length) > MAX_ROUTES)
      throw new RulesFault(
        [...action.path, 'path'],
        `the legs make more than ${formatCount(MAX_ROUTES)} routes.`,
      );
    return union(
      ...directions.map((next) => {
        const along = heading(next);
        const reached = way === 'step' ? step(start, along) : ray(start, [along], pieces([EMPTY]));
        const passing = (to: SetExpression): SetExpression =>
          setChoice(
            terms
              .with({ to: asSet(to), direction: { type: 'directions', headings: [along] } })
              .condition(leg.if, [...path, 'if']),
            to,
          );
        const ends =
          leg.if === undefined ? reached : isPoint(reached) ? passing(reached) : unionOver(reached, passing);
        if (isLast) return ends;
        const bound = contentBound(scope, leg.onto ?? 'empty', [...path, 'onto'], { mayBeEmpty: true });
        const open = intersection(ends, terms.holding(bound, leg.onto, [...path, 'onto']));
        return union(leg.stop ? ends : NONE, endsFrom(number + 1, open, next));
      }),
    );
  }
  return endsFrom(0, from);
}
