// The charts of an estimate. They keep clear of the colours that stand for proved values.
import type { Estimate } from '../analysis/estimate/estimate.ts';
import type { RecordEstimates } from '../analysis/estimate/turning-points.ts';
import { leaningText, methodSentence, moveEstimateText, shareText } from '../analysis/estimate/words.ts';
import type { Game } from '../core/game.ts';
import { counted, formatCount } from '../text/words.ts';
import { barChart, lineChart, type ChartAxis, type Datum } from './charts.ts';
import { sheetPicture, type Heading } from './sheet.ts';
import type { Picture } from './svg.ts';

const SIZE = { width: 420, height: 220 };
const MAX_BARS = 60;
const MAX_OPENINGS = 10;
/** The longest games are left out of the chart of choices, as far as they are this share of all. */
const RARE = 0.02;

const PERCENT_AXIS: ChartAxis = {
  from: 0,
  to: 1,
  ticks: [0, 0.25, 0.5, 0.75, 1],
  format: (share) => `${100 * share}%`,
};

function resultChart(estimate: Estimate): Picture {
  const { sides, intervals, unfinished } = estimate;
  const kinds = (['win', 'loss', 'draw', 'unfinished'] as const).slice(0, unfinished > 0 ? 4 : 3);
  const points = kinds.map((kind, x) => ({
    x,
    y: estimate[kind],
    range: intervals[kind],
    note: shareText(estimate[kind], intervals[kind]),
  }));
  const categories = [sides[0], sides[1], 'Drawn', 'Cut off'].slice(0, kinds.length);
  return barChart({ ...SIZE, title: 'Who won', series: [{ points }], categories, y: PERCENT_AXIS });
}

function lengthChart({ lengths }: Estimate): Picture {
  const entries = Object.entries(lengths).map(([plies, games]) => [Number(plies), games]);
  const span = entries.length > 0 ? entries.at(-1)![0] - entries[0][0] + 1 : 1;
  const width = Math.ceil(span / MAX_BARS);
  const bins = new Map<number, number>();
  for (const [plies, games] of entries)
    bins.set(Math.floor(plies / width), games + (bins.get(Math.floor(plies / width)) ?? 0));
  const points = [...bins].map(([x, y]) => ({ x, y, note: counted(y, 'game') }));
  return barChart({
    ...SIZE,
    title: 'The length of a finished game',
    series: [{ points }],
    x: { label: 'Plies', format: (bin) => formatCount(bin * width) },
    y: { label: 'Games' },
  });
}

function choiceChart({ choices, lengths, games, unfinished }: Estimate): Picture {
  let longer = unfinished * games;
  const common = Object.entries(lengths).findLast(([, count]) => (longer += count) > RARE * games);
  const plies = unfinished > RARE || !common ? Infinity : Number(common[0]);
  const points = (choices?.byPly ?? []).slice(0, plies).map((y, ply) => ({ x: ply + 1, y }));
  return lineChart({
    ...SIZE,
    title: 'The choice at each turn',
    series: [{ points }],
    x: { label: 'Ply', from: 0 },
    y: { label: 'Moves, on average', from: 0 },
  });
}

function openingChart({ openings, opener }: Estimate): Picture {
  const tried = openings.filter(({ proved, sample }) => !proved && sample > 0);
  // Long names leave room for fewer bars.
  const longest = Math.max(1, ...tried.slice(0, MAX_OPENINGS).map(({ move }) => move.length));
  const shown = tried.slice(0, Math.min(MAX_OPENINGS, Math.ceil(45 / longest)));
  const points = shown.map((opening, x): Datum => ({
    x,
    y: opening.share,
    range: opening,
    note: shareText(opening.share, opening),
  }));
  return barChart({
    ...SIZE,
    title: `The likeliest ${tried.length < openings.length ? 'unproved ' : ''}openings for ${opener}`,
    series: [{ points }],
    categories: shown.map(({ move }) => move),
    y: PERCENT_AXIS,
  });
}

/** Who won, the lengths, the choices and the openings. */
export function estimatePicture(estimate: Estimate, title: string): Picture {
  const panels = [resultChart, lengthChart, choiceChart, openingChart].map((chart) => ({
    picture: chart(estimate),
  }));
  return sheetPicture(panels, {
    title: `${title}: ${leaningText(estimate, estimate.sides)}`,
    subtitle: methodSentence(estimate),
    columns: 2,
    panelWidth: SIZE.width,
  });
}

/** How a game looks by ply, where nothing is proved. A likely turning point has its move beside it. */
export function outlookChart(
  { players }: Pick<Game, 'players'>,
  { plies, turningPoints }: RecordEstimates,
  look: Heading & { readonly width?: number } = {},
): Picture {
  const points = plies.map((estimate) => ({
    x: estimate.ply,
    y: estimate.share,
    range: estimate,
    note: `Ply ${estimate.ply}: ${moveEstimateText(estimate, players[0])}`,
    label: turningPoints.find(({ ply }) => ply === estimate.ply)?.move,
  }));
  return lineChart({
    height: SIZE.height,
    ...look,
    series: [{ colour: 'purple', points }],
    x: { label: 'Ply', from: 0, to: plies.length - 1 },
    y: { ...PERCENT_AXIS, label: `Estimate for ${players[0]}` },
  });
}
