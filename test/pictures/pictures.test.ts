import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  builtInNames,
  loadGame,
  openTable,
  positionPicture,
  probe,
  probePicture,
  toSvg,
} from '../../src/index.ts';
import { barChart, fitScale, lineChart } from '../../src/pictures/charts.ts';
import { COLOURS, themeCss } from '../../src/pictures/colours.ts';
import { boardGeometry } from '../../src/pictures/geometry.ts';
import { sheetPicture } from '../../src/pictures/sheet.ts';
import { retrosolve, scratchFolder } from '../command-line.ts';

/** The texts of an SVG, once it has proved well formed and free of broken numbers. */
function textsOf(svg) {
  const open = [];
  const rest = svg.replace(/<(\/?)(\w+)(?: [\w-]+="[^"<>]*")*(\/?)>/g, (_, closing, name, empty) => {
    if (closing) expect(open.pop()).toBe(name);
    else if (!empty) open.push(name);
    return '';
  });
  expect(open).toEqual([]);
  expect(rest).not.toMatch(/[<>]|&(?!#\d+;)/);
  expect(svg).not.toMatch(/NaN|Infinity|undefined|(width|height)="-/);
  return [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
}

describe('a board', () => {
  it.each(builtInNames())('of %s holds all its points, and shows a move', async (name) => {
    const game = await loadGame(name);
    const next = game.moves(game.start)[0];
    const [before, after] = [game.start, next].map((position) =>
      toSvg(positionPicture(game, position), name),
    );
    expect(textsOf(after).length).toBeGreaterThan(0);
    expect(after).not.toBe(before);
    const { width, height, centres } = boardGeometry(game.diagram.layout);
    expect(centres.filter(({ x, y }) => x <= 0 || y <= 0 || x >= width || y >= height)).toEqual([]);
  });

  it('can be turned round', async () => {
    const { layout } = (await loadGame('tic-tac-toe')).diagram;
    expect(boardGeometry(layout, { flipped: true }).centres).toEqual(
      boardGeometry(layout).centres.toReversed(),
    );
  });

  it('gives each move its value in a sign as well as a colour', async () => {
    const table = await openTable(await loadGame('tapatan'));
    const svg = toSvg(probePicture(table.game, table.game.start, await probe(table)), 'start');
    const badges = textsOf(svg).filter((text) => /^[+=−]\d*$/.test(text));
    expect(
      badges
        .map((text) => text[0])
        .sort((a, b) => a.charCodeAt(0) - b.charCodeAt(0))
        .join(''),
    ).toBe('+=====−−−−');
  });

  it('needs no style sheet, and a page can restyle each of its colours', async () => {
    const game = await loadGame('teeko');
    const svg = toSvg(positionPicture(game, game.moves(game.start)[0], { highlights: [0] }), 'board');
    const classes = new Set(svg.match(/\b(fill|stroke)-(?!width)[a-z-]+/g));
    expect(svg).toContain(`fill="${COLOURS.highlight}"`);
    expect([...classes].filter((name) => !themeCss().includes(`.${name}{`))).toEqual([]);
  });
});

it("keeps users' text as text", () => {
  const hostile = '</text><script>"&\'\u0000';
  const chart = lineChart({
    title: hostile,
    x: { label: hostile },
    series: [{ name: hostile, points: [{ x: 0, y: 0, note: hostile }] }],
  });
  const svg = toSvg(sheetPicture([{ picture: chart, caption: [hostile] }]), hostile);
  expect(textsOf(svg).filter((text) => text.includes('script'))).toHaveLength(4);
  expect(svg).not.toContain('\u0000');
});

describe('a chart', () => {
  it.each([
    [{}, [0, 37], '0 5 10 15 20 25 30 35 40'],
    [{}, [0, 2], '0 1 2'],
    [{}, [0.05, 0.31], '0.05 0.1 0.15 0.2 0.25 0.3 0.35'],
    [{ log: true }, [3, 4000, 0], '1 10 100 10³ 10⁴'],
  ])('has round ticks for %j and %j', (axis, data, labels) => {
    expect(
      fitScale(axis, data)
        .ticks.map(({ label }) => label)
        .join(' '),
    ).toBe(labels);
  });

  it.each([
    [[]],
    [[{ x: 0, y: 0 }]],
    [
      [
        { x: 5, y: -2 },
        { x: 6, y: 1e12 },
      ],
    ],
  ])('is sound for the points %j', (points) => {
    for (const draw of [lineChart, barChart])
      for (const log of [false, true])
        expect(textsOf(toSvg(draw({ series: [{ points }], y: { log } }), '')).length).toBeGreaterThan(0);
  });
});

it.each([
  ['probe', 'White to move. White wins in 9 plies'],
  ['stats', 'Plies to the end'],
])('%s takes --svg', (command, text) => {
  const file = join(scratchFolder(), 'picture.svg');
  expect(retrosolve([command, 'tapatan', '--svg', file]).status).toBe(0);
  expect(textsOf(readFileSync(file, 'utf8'))).toContain(text);
});
