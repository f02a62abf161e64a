// The letters and numbers along a board whose points lie in rows.
import type { Layout } from '../core/diagram.ts';
import { columnLabel, extentOf, groupedBy, layerLetter, placesOf, roleOf, rowLabel } from '../core/places.ts';
import { halfHeightOf, type BoardGeometry } from './geometry.ts';
import { text, type Spot } from './svg.ts';

const STYLE = { size: 13, colour: 'muted' } as const;
/** From the edge of a cell to the middle of its label, in pixels. */
const STAND_OFF = 12;

/** Each row's number stands to its left, each column's letter at its lower end, and each layer's letter above it. */
export function coordinatesMarkup(layout: Layout, { centres, pitch }: BoardGeometry): string[] {
  const places = placesOf(layout);
  if (!places || layout.hasStores) return [];
  const [, height, layers] = extentOf(places);
  const spacing = layout.between ? 2 : 1;
  const cells = [...places.keys()].filter((point) => roleOf(layout, point) === 'cell');
  const least = (points: readonly number[], measure: (spot: Spot) => number): Spot =>
    points
      .map((point) => centres[point])
      .reduce((best, next) => (measure(next) < measure(best) ? next : best));
  const reach = pitch / 2 + STAND_OFF;
  const ranks = groupedBy(places, ([, row, layer]) => `${row} ${layer}`, cells).map((row) => {
    const { x, y } = least(row, (spot) => spot.x);
    return text(
      { x: x - reach, y },
      rowLabel(layout, places[row[0]][1] / spacing, Math.ceil(height / spacing)),
      STYLE,
    );
  });
  // A column of hexagons runs down to the right.
  const slant = layout.style === 'hexagons' ? Math.PI / 6 : 0;
  const files = groupedBy(places, ([column, , layer]) => `${column} ${layer}`, cells).map((column) => {
    const { x, y } = least(column, (spot) => -spot.y);
    const spot = { x: x + reach * Math.sin(slant), y: y + reach * Math.cos(slant) };
    return text(spot, columnLabel(layout, places[column[0]][0] / spacing), STYLE);
  });
  const titles = (layers > 1 ? groupedBy(places, ([, , layer]) => layer) : []).map((points, layer) => {
    const { y } = least(points, (spot) => spot.y);
    const top = points.map((point) => centres[point]).filter((spot) => spot.y === y);
    const spot = { x: (top[0].x + top.at(-1)!.x) / 2, y: y - halfHeightOf(layout, pitch) - STAND_OFF };
    return text(spot, `Layer ${layerLetter(layer)}`, { ...STYLE, bold: true });
  });
  return [...(layout.naming === 'columns' ? [] : ranks), ...files, ...titles];
}
