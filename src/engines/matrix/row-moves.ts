// The rules' moves as links between the mover's sets.
import { Mills } from '../../rules/mills.ts';
import type { Rules } from '../../rules/model.ts';
import { has, toggled, type PointSet } from '../../rules/point-set.ts';
import type { Layer } from '../../rules/layers.ts';
import { bannedPoints, isUnconditional, stepsOf } from '../../rules/steps.ts';
import { Guards } from './guards.ts';
import { ALWAYS, LinkWriter, type Links } from './links.ts';
import type { Sets } from './sets.ts';

export interface RowMoves {
  readonly quiet: Links;
  /** The moves that complete a mill. */
  readonly capturing: Links;
  readonly guards: Guards;
  /** Every quiet move is plain, and another undoes it. */
  readonly isReversible: boolean;
}

interface Target {
  readonly to: number;
  readonly guardFor: ((mover: PointSet) => number) | undefined;
}

/** The rank of a listed set without its token number `lifted` (none if negative) and with `added` (none if negative). */
function rankAfter(
  { points, tokens }: Sets,
  row: number,
  lifted: number,
  added: number,
  weights: Float64Array,
  boardSize: number,
): number {
  let rank = 0;
  let place = 0;
  for (let token = 0; token < tokens; token++) {
    if (token === lifted) continue;
    const point = points[row * tokens + token];
    if (added >= 0 && added < point) {
      rank += weights[place++ * boardSize + added];
      added = -1;
    }
    rank += weights[place++ * boardSize + point];
  }
  return added < 0 ? rank : rank + weights[place * boardSize + added];
}

/** For each point, where a token may go from it. A drop comes from the extra point after the last. */
function targetsOf(rules: Rules, { side, mover, moverHand }: Layer, guards: Guards): Target[][] {
  const points = rules.neighbours.map((_, point) => point);
  const banned = bannedPoints(rules, side, moverHand);
  const drops = points
    .filter((to) => !banned.includes(to))
    .map((to): Target => ({ to, guardFor: undefined }));
  const targets = [...points.map((): Target[] => []), drops];
  for (const step of moverHand > 0 ? [] : stepsOf(rules, side, mover)) {
    targets[step.from].push({
      to: step.to,
      guardFor: isUnconditional(step) ? undefined : guards.ofPatterns(step.when, true),
    });
  }
  return targets;
}

/** `left` are the sets that the moves leave: one token larger than `rows` after a drop. */
export function listRowMoves(rules: Rules, layer: Layer, rows: Sets, left: Sets): RowMoves {
  const boardSize = rules.neighbours.length;
  const guards = new Guards(boardSize);
  const targets = targetsOf(rules, layer, guards);
  const isDrop = layer.moverHand > 0;
  const mills = layer.capture && new Mills(rules);
  const { size } = rows.family;
  const { weights } = left.family;
  const perRow = isDrop
    ? boardSize
    : (rows.tokens * (targets.flat().length - targets[boardSize].length)) / boardSize;
  const [quiet, capturing] = [new LinkWriter(size, size * perRow), new LinkWriter(size, 0)];
  for (let row = 0; row < size; row++) {
    const set = rows.setAt(row);
    for (let token = isDrop ? -1 : 0; token < (isDrop ? 0 : rows.tokens); token++) {
      const from = isDrop ? -1 : rows.points[row * rows.tokens + token];
      const list = targets[isDrop ? boardSize : from];
      for (let i = 0; i < list.length; i++) {
        const { to, guardFor } = list[i];
        if (has(set, to)) continue;
        const writer = mills?.includes(toggled(set, to, from), to) ? capturing : quiet;
        writer.add(rankAfter(rows, row, token, to, weights, boardSize), guardFor ? guardFor(set) : ALWAYS);
      }
    }
    quiet.endRow();
    capturing.endRow();
  }
  const isReversible =
    !mills &&
    targets
      .slice(0, -1)
      .every((list, from) =>
        list.every(({ to, guardFor }) => !guardFor && targets[to].some((back) => back.to === from)),
      );
  return { quiet: quiet.finish(), capturing: capturing.finish(), guards, isReversible };
}

/** From each of the opponent's sets to the sets that a capture can leave. */
export function listCaptures(rules: Rules, sets: Sets): Links {
  const mills = new Mills(rules);
  const { size, weights } = sets.family;
  const writer = new LinkWriter(size, size * sets.tokens);
  for (let row = 0; row < size; row++) {
    for (const point of mills.capturable(sets.setAt(row))) {
      const token = sets.points.indexOf(point, row * sets.tokens) - row * sets.tokens;
      writer.add(rankAfter(sets, row, token, -1, weights, rules.neighbours.length), ALWAYS);
    }
    writer.endRow();
  }
  return writer.finish();
}
