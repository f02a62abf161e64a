// A report in one file, with no script and nothing to fetch.
import { momentsAt, type Moment } from '../../../analysis/annotate/annotate.ts';
import type { AnnotatedMove, Annotation } from '../../../analysis/annotate/annotation.ts';
import { isMistake, MARK_MEANINGS } from '../../../analysis/annotate/marks.ts';
import type { FileSummary } from '../../../analysis/annotate/summary.ts';
import * as words from '../../../analysis/annotate/words.ts';
import type { Game } from '../../../core/game.ts';
import { settingsText } from '../../../core/options.ts';
import { movesByNumber, positionPicture } from '../../../pictures/board.ts';
import { COLOURS } from '../../../pictures/colours.ts';
import type { DrawnMove } from '../../../pictures/moves.ts';
import { element, escapeMarkup, toSvg, type Attributes } from '../../../pictures/svg.ts';
import { valueChart } from '../../../pictures/result-charts.ts';
import type { Report, ReportOptions } from './report.ts';

const STYLE = `
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: ${COLOURS.ink}; background: white; font: 15px/1.45 system-ui, sans-serif }
h2 { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid ${COLOURS.rule} }
p { margin: .2rem 0 }
table { margin: 1rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .9rem .15rem .3rem; text-align: left; vertical-align: top }
th { border-bottom: 1px solid ${COLOURS.muted}; font-weight: 600 }
svg { max-width: 100%; height: auto }
figure { width: 14rem; margin: 0; break-inside: avoid }
figcaption, .quiet { color: ${COLOURS.muted}; font-size: .87rem }
figcaption { white-space: pre-line }
.figures { display: flex; flex-wrap: wrap; gap: 1.2rem; margin: 1rem 0 }
.moves td:not(:last-child) { white-space: nowrap }
.mistake { background: color-mix(in srgb, ${COLOURS['loss-tint']} 45%, white) }
.good { color: ${COLOURS.win} }
.bad { color: ${COLOURS.loss} }
`;

function tag(name: string, text: string, attributes: Attributes = {}): string {
  return element(name, attributes, escapeMarkup(text));
}

function textTable(rows: readonly (readonly string[])[], hasHeads = true): string {
  const rowOf = (cells: readonly string[], row: number): string =>
    element('tr', {}, ...cells.map((cell) => tag(hasHeads && row === 0 ? 'th' : 'td', cell)));
  return element('table', {}, ...rows.map(rowOf));
}

function moveRow<P>(game: Game<P>, move: AnnotatedMove<P>): string {
  const { ply, side, chooser, mark, best, comments, claims } = move;
  const answer = words.refutationText(move);
  const remarks = [
    chooser === side ? '' : tag('div', `chosen by ${game.players[chooser]}`, { class: 'quiet' }),
    best ? tag('div', `best: ${best.moves.join(', ')} (${words.standingText(game, best)})`) : '',
    answer ? tag('div', answer) : '',
    ...comments.map((comment) => tag('div', `“${comment}”`, { class: 'quiet' })),
    ...claims.map((claim) => tag('div', words.claimText(claim), { class: claim.holds ? 'quiet' : 'bad' })),
  ];
  const marked =
    mark && tag('b', mark, { class: mark.startsWith('!') ? 'good' : 'bad', title: MARK_MEANINGS[mark] });
  return element(
    'tr',
    { class: isMistake(mark) ? 'mistake' : undefined },
    tag('td', String(ply)),
    tag('td', game.players[side]),
    element('td', {}, tag('b', words.numberedMove(game, move)), ' ', marked),
    tag('td', words.standingText(game, move)),
    element('td', {}, ...remarks),
  );
}

/** A position with the move that was played from it, and those that were better. */
function figure<P>(game: Game<P>, annotation: Annotation<P>, { ply, position, next }: Moment<P>): string {
  const { diagram, notation } = game;
  const move = annotation.moves.at(ply - annotation.opening.length);
  const better = (move?.best?.moves ?? []).map((name) => notation.parseMove(position, name));
  const drawn: DrawnMove[] = better.map((to) => ({ ...diagram?.gesture(position, to), value: move!.before }));
  if (move) drawn.push({ ...diagram?.gesture(position, move.position) });
  const standing = words.standingText(game, { after: move?.before ?? annotation.end.after!, next });
  const caption = move
    ? `Ply ${move.ply}: ${game.players[move.chooser]} chose ${words.markedMove(move)}\nBefore it: ${standing}`
    : `The last position\n${standing}`;
  const picture = positionPicture(game, position, {
    moves: drawn,
    numbered: movesByNumber(game),
  });
  return element('figure', {}, toSvg(picture, notation.format(position)), tag('figcaption', caption));
}

function gameSection<P>(
  game: Game<P>,
  annotation: Annotation<P>,
  { diagrams = ['mistakes', 'end'] }: ReportOptions,
): string {
  const { moves, lines, summary, error } = annotation;
  const heads = element(
    'tr',
    {},
    ...['Ply', 'Side', 'Move', 'Value', 'Notes'].map((head) => tag('th', head)),
  );
  const figures = momentsAt(annotation, diagrams).map((moment) => figure(game, annotation, moment));
  const play = [
    textTable(words.playerRows(summary.players)),
    toSvg(valueChart(game, annotation, { width: 860 }), 'The value of the game by ply'),
    element('div', { class: 'figures' }, '', ...figures),
    element('table', { class: 'moves' }, heads, ...moves.map((move) => moveRow(game, move))),
  ];
  return element(
    'section',
    {},
    tag('h2', words.gameTitle(game, annotation)),
    error ? tag('p', error.message, { class: 'bad' }) : '',
    ...words.gameSentences(game, annotation).map((sentence) => tag('p', sentence)),
    ...words.openingSentences(game, annotation).map((sentence) => tag('p', sentence, { class: 'quiet' })),
    ...(moves.length === 0 ? [] : play),
    ...lines.map((line) => tag('p', `Best play after ply ${line.ply}: ${words.starLineText(game, line)}`)),
  );
}

function closingSections(summary: FileSummary): string[] {
  const totals = [
    tag('h2', 'In all'),
    tag('p', words.fileSentence(summary)),
    textTable(words.playerRows(summary.players)),
  ];
  return [
    ...(summary.games > 1 ? totals : []),
    ...(summary.audit ? [tag('h2', 'The commentary'), textTable(words.auditRows(summary.audit), false)] : []),
    tag('h2', 'Key'),
    tag(
      'p',
      'Distances are in plies. In a diagram the move that was played is blue, and better moves carry their value: +5 wins in 5, = draws, −6 loses in 6.',
    ),
    textTable(Object.entries(MARK_MEANINGS), false),
  ];
}

export function htmlReport<P>(game: Game<P>, options: ReportOptions): Report<P> {
  const title = `${game.title}: ${options.file}`;
  const opening = [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    tag('title', title),
    `<style>${STYLE}</style>`,
    tag('h1', title),
    tag('p', settingsText(game.options), { class: 'quiet' }),
  ];
  return {
    opening: `${opening.join('\n')}\n`,
    game: (annotation) => `${gameSection(game, annotation, options)}\n`,
    closing: (summary) => `${closingSections(summary).join('\n')}\n</html>\n`,
  };
}
