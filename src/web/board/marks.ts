// What is drawn over the board to show how a turn can go on.
import type { Value } from '../../core/value.ts';
import { paint } from '../../pictures/colours.ts';
import type { BoardGeometry } from '../../pictures/geometry.ts';
import { movesMarkup, type DrawnMove } from '../../pictures/moves.ts';
import { box, circle, element, line, text, textWidth } from '../../pictures/svg.ts';
import type { LegalMove } from '../worker/situation.ts';
import { estimateLabel } from './move-list.tsx';
import type { CandidateWay, Contents, TapStep, TapTarget } from './taps.ts';

function pointsAmong(targets: readonly TapTarget[]): number[] {
  return targets.filter((target) => typeof target === 'number');
}

function marksOf({ from }: TapStep, targets: readonly TapTarget[], value?: Value): DrawnMove[] {
  return pointsAmong(targets).map((to) => ({ from, to, value }));
}

/** The next thing that a candidate does to the board. A drop shows only once its piece is taken from the hand. */
function nextMarks({ move: { value }, ahead, wanted }: CandidateWay<LegalMove>): DrawnMove[] {
  const [step, following] = ahead;
  if (!step) return [];
  return step.wants === 'piece' ? marksOf(following, following.targets, value) : marksOf(step, wanted, value);
}

/** For each way to go on, the value of the best move that takes it. The candidates are ranked. */
export function valuesMarkup(
  candidates: readonly CandidateWay<LegalMove>[],
  contents: Contents,
  geometry: BoardGeometry,
): string {
  const best = new Map<string, DrawnMove>();
  for (const mark of candidates.flatMap(nextMarks)) {
    const key = `${mark.from} ${mark.to}`;
    if (!best.has(key)) best.set(key, mark);
  }
  return movesMarkup(
    [...best.values()].filter(({ value }) => value),
    geometry,
    contents,
  );
}

/** More estimates than this would hide the board. */
const MAX_ESTIMATES = 5;

/** The most promising ways on that have no value, in dashed lines. The candidates are ranked. */
export function estimatesMarkup(
  candidates: readonly CandidateWay<LegalMove>[],
  { centres, pitch }: BoardGeometry,
): string {
  const dashed = { ...paint('paper', 'purple', 1.5), 'stroke-dasharray': '3 2' };
  const size = Math.max(9, 0.22 * pitch);
  const taken = new Set<number | undefined>([undefined]);
  const [lines, labels]: string[][] = [[], []];
  for (const candidate of candidates) {
    const { estimate, value } = candidate.move;
    const [{ from, to } = {} as DrawnMove] = nextMarks(candidate);
    const isShown = estimate?.playouts && !value && !taken.has(to) && labels.length < MAX_ESTIMATES;
    taken.add(to);
    if (!isShown) continue;
    const [spot, label] = [centres[to!], estimateLabel(estimate)];
    if (from !== undefined) lines.push(line(centres[from], spot, dashed));
    labels.push(
      box(spot, textWidth(label, size) + 0.6 * size, 1.5 * size, dashed) +
        text(spot, label, { size, colour: 'purple' }),
    );
  }
  return element('g', { class: 'estimates', 'font-style': 'italic' }, ...lines, ...labels);
}

/** A dot on each empty point that can be tapped next, and a ring round each such piece. */
export function targetsMarkup(
  candidates: readonly CandidateWay<unknown>[],
  contents: Contents,
  { centres, pitch }: BoardGeometry,
): string {
  const mark = (point: number): string =>
    contents[point]
      ? circle(centres[point], 0.42 * pitch, paint(undefined, 'blue', 2.5))
      : circle(centres[point], 0.11 * pitch, paint('blue'));
  const points = new Set(candidates.flatMap(({ wanted }) => pointsAmong(wanted)));
  return element('g', { class: 'targets' }, ...[...points].map(mark));
}

/** A glow under the way on of each of these candidates. */
export function glowMarkup(
  candidates: readonly CandidateWay<LegalMove>[],
  { centres, pitch }: BoardGeometry,
): string {
  const glows = candidates
    .filter(({ ahead }) => ahead.at(0)?.wants !== 'cover')
    .flatMap(nextMarks)
    .map(({ from, to }) =>
      from === undefined
        ? circle(centres[to!], 0.42 * pitch, paint('win'))
        : line(centres[from], centres[to!], {
            ...paint(undefined, 'win', 0.46 * pitch),
            'stroke-linecap': 'round',
          }),
    );
  return element('g', { opacity: 0.24 }, ...new Set(glows));
}

/** Every step of a move, with its value on the last. */
export function wayMarkup({ ways }: LegalMove, value: Value | undefined, geometry: BoardGeometry): string {
  const marks = (ways.at(0) ?? [])
    .filter(({ wants }) => wants !== 'piece' && wants !== 'cover')
    .flatMap((step) => marksOf(step, step.targets));
  return movesMarkup(
    marks.map((mark, i) => (i === marks.length - 1 ? { ...mark, value } : mark)),
    geometry,
  );
}
