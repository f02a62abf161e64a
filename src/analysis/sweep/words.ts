// The sentences and tables that describe a sweep. The command line and the explorer share them.
import { grundyText } from '../../core/game.ts';
import { settingsText, type Settings } from '../../core/options.ts';
import type { Grundy } from '../../core/value.ts';
import { clause, formatCount } from '../../text/words.ts';
import { leaningText, meanText, shareText } from '../estimate/words.ts';
import type { Rate } from './figures.ts';
import type { SolvedRow, Sweep, SweepRow } from './sweep.ts';
import { combinations, type Axis } from './variants.ts';

const MAX_MOVES_NAMED = 4;

export function isSolved(row: SweepRow): row is SolvedRow {
  return 'value' in row;
}

function isForPoints({ rows }: Pick<Sweep, 'rows'>): boolean {
  return rows.some((row) => (isSolved(row) ? row : row.searched)?.margin !== undefined);
}

export function unitSentence(sweep: Pick<Sweep, 'rows'>): string {
  return isForPoints(sweep)
    ? 'Margins are in points, and a handicap is for the second player.'
    : 'Distances are in plies.';
}

/** The Grundy value of the start, for an impartial game in normal play. */
export function grundyOf(row: SweepRow): Grundy | undefined {
  return (isSolved(row) ? row : row.searched)?.grundy;
}

/** "Draw", or "Black in 13". */
export function resultText({ players }: Sweep, row: SweepRow): string {
  if (isSolved(row) && row.cursed) return 'Draw by the limit';
  const found = isSolved(row) ? row : row.searched;
  if (!isSolved(row) && row.estimate) return leaningText(row.estimate, players);
  if (!found?.value) return found ? 'unknown' : 'not solved';
  const winner = players[found.value === 'win' ? 0 : 1];
  if (found.margin) return `${winner} by ${Math.abs(found.margin)}`;
  return found.value === 'draw' ? 'Draw' : found.plies === null ? winner : `${winner} in ${found.plies}`;
}

/** What a sweep over the quiet limit shows. */
export function leastLimitSentences({ leastLimits = [] }: Sweep): string[] {
  return leastLimits.map(({ options, limit }) => {
    const value = `the value${Object.keys(options).length > 0 ? ` of ${settingsText(options)}` : ''}`;
    return limit === null
      ? `None of these limits keeps ${value}.`
      : `The least of these limits that keeps ${value} is ${limit}.`;
  });
}

/** Variants in rows and columns. */
export interface Grid {
  /** The settings that all its cells share. */
  readonly facet: Settings;
  readonly down: Axis;
  readonly across: Axis;
  readonly cells: readonly (readonly SweepRow[])[];
}

/**
 * Lays the variants out in grids. The axis with the most settings gives the rows, and the next gives the columns. There
 * is a grid for each setting of the other axes.
 */
export function gridsOf({ axes, rows }: Sweep): Grid[] {
  if (axes.length < 2) return [];
  const [down, across, ...others] = axes.toSorted((a, b) => b.settings.length - a.settings.length);
  const rowAt = (settings: Settings): SweepRow =>
    rows[
      axes.reduce(
        (place, axis) => place * axis.settings.length + axis.settings.indexOf(settings[axis.option]),
        0,
      )
    ];
  return combinations({}, others).map((facet) => {
    const cells = combinations(facet, [down]).map((line) => combinations(line, [across]).map(rowAt));
    return { facet, down, across, cells };
  });
}

function percent(share: number): string {
  return (100 * share).toFixed(1);
}

function rateText({ share, low, high }: Rate): string {
  return `${percent(share)}% (${percent(low)}–${percent(high)})`;
}

function figureCells(row: SolvedRow): string[] {
  const { win, draw, loss } = row.firstMoves;
  const moves = [win, draw, loss].map((some) => {
    if (some.length === 0) return '-';
    if (some.length <= MAX_MOVES_NAMED && some.join().length <= 20) return some.join(', ');
    return `${some.length === win.length + draw.length + loss.length ? 'all ' : ''}${some.length} moves`;
  });
  const rates = row.fallible ? [row.fallible.firstWins, row.fallible.secondWins].map(rateText) : [];
  return [
    ...moves,
    `${percent(row.drawnShare)}%`,
    row.fairHandicap?.toString() ?? (row.longestWin === null ? '-' : formatCount(row.longestWin)),
    ...rates,
  ];
}

/** The figures that compare variants, as rows of cells. The first row holds the column headings. */
export function figureRows(sweep: Sweep): string[][] {
  const { rows, players } = sweep;
  const rates = rows.some((row) => isSolved(row) && row.fallible)
    ? players.map((name) => clause(name, 'wins'))
    : [];
  const heads = [
    'Winning starts',
    'Drawing starts',
    'Losing starts',
    'Drawn',
    isForPoints(sweep) ? 'Fair handicap' : 'Longest win',
    ...rates,
  ];
  const grundies = rows.map(grundyOf).map((grundy) => (grundy === undefined ? '' : grundyText(grundy)));
  const hasGrundies = grundies.some((text) => text !== '');
  return [
    [...Object.keys(rows[0].options), 'Result', ...(hasGrundies ? ['Grundy value'] : []), ...heads],
    ...rows.map((row, i) => [
      ...Object.values(row.options),
      resultText(sweep, row) + (isSolved(row) && row.firstMoveDictated ? ' †' : ''),
      ...(hasGrundies ? [grundies[i]] : []),
      ...(isSolved(row) ? figureCells(row) : heads.map(() => '')),
    ]),
  ];
}

/** The variants that were estimated, as rows of cells under a row of headings. Empty if there are none. */
export function estimateRows({ rows, players }: Sweep): string[][] {
  const kinds = ['win', 'loss', 'draw', 'unfinished'] as const;
  const cells = rows.flatMap((row) => {
    if (isSolved(row) || !row.estimate) return [];
    const { estimate } = row;
    const { games, meanPlies, intervals } = estimate;
    const shares = kinds.map((kind) => shareText(estimate[kind], intervals[kind]));
    const length = meanPlies === null ? '-' : meanText(meanPlies, intervals.meanPlies);
    return [[...Object.values(row.options), formatCount(games), ...shares, length]];
  });
  const heads = ['Games', ...players.map((name) => `Won by ${name}`), 'Drawn', 'Cut off', 'Plies'];
  return cells.length === 0 ? [] : [[...Object.keys(rows[0].options), ...heads], ...cells];
}

/** Each unfair variant that has a remedy, with its remedies. */
export function remedyRows({ rows }: Sweep): string[][] {
  return rows
    .filter(isSolved)
    .flatMap(({ options, remedies = [] }) =>
      remedies.length === 0
        ? []
        : [[settingsText(options, ','), remedies.map((change) => settingsText(change, ',')).join(' or ')]],
    );
}
