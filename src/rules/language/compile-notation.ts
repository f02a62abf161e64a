// The key `notation`: what a game's players call its points and moves. It has no bearing on play.
import type { Layout, Naming } from '../../core/diagram.ts';
import { columnLabel, coordinatesOf, placesOf, rowLabel } from '../../core/places.ts';
import type { MoveNames } from '../ruleset.ts';
import { RulesFault } from './fault.ts';
import type { RulesFile } from './schema.ts';

type PointsField = NonNullable<NonNullable<RulesFile['notation']>['points']>;

/** Go has no column I, and so its letters run out one column sooner. */
const MAX_GO_COLUMNS = 25;

function namedLayout(layout: Layout, field: PointsField): Layout {
  if (field === 'numbers') return layout;
  const places = placesOf(layout);
  if (!places || (field !== 'coordinates' && !layout.grid))
    throw new RulesFault(
      ['notation', 'points'],
      `points can be named by ${field} only on a rectangle of cells.`,
    );
  if (field === 'go' && layout.grid!.width > MAX_GO_COLUMNS)
    throw new RulesFault(['notation', 'points'], `Go has letters for only ${MAX_GO_COLUMNS} columns.`);
  const naming: Naming = field === 'in-play-backward' ? 'in-play' : field;
  const named = { ...layout, naming };
  if (naming === 'columns') return named;
  if (naming === 'pits') {
    const { width, height } = layout.grid!;
    if (height !== 2) throw new RulesFault(['notation', 'points'], 'pits are in two rows.');
    const nameAt = (index: number): string => String(index < width ? width - index : index - width + 1);
    return { ...named, points: layout.points.map((point, index) => ({ ...point, name: nameAt(index) })) };
  }
  const names =
    naming === 'from-top' || naming === 'go'
      ? places.map(([column, row]) => columnLabel(named, column) + rowLabel(named, row, layout.grid!.height))
      : coordinatesOf(places, layout.between);
  const inPlay =
    naming === 'in-play' ? [...places.keys()].filter((point) => !layout.unused?.includes(point)) : [];
  if (field === 'in-play-backward') inPlay.reverse();
  inPlay.forEach((point, index) => (names[point] = String(index + 1)));
  return { ...named, points: layout.points.map((point, index) => ({ ...point, name: names[index] })) };
}

export function compileNotation({ notation = {} }: RulesFile, layout: Layout): MoveNames {
  const { moves = 'plain', points = moves === 'san' ? 'coordinates' : 'numbers' } = notation;
  const refuse = (key: string, reason: string): never => {
    throw new RulesFault(['notation', key], reason, true);
  };
  const [, second] = (['pgn', 'pdn', 'sgf'] as const).filter((key) => notation[key] !== undefined);
  if (second) refuse(second, 'a game has only one of pgn, pdn and sgf.');
  if (moves === 'san' && (!layout.grid || points !== 'coordinates'))
    refuse('moves', 'san needs a grid whose points are named by coordinates.');
  const format = (['pgn', 'pdn', 'sgf'] as const).find((key) => notation[key] !== undefined);
  if (format && !layout.grid) refuse(format, `${format} needs a rectangle of cells.`);
  return { layout: namedLayout(layout, points), moves };
}
