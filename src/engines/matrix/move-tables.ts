// The rules' moves as links between the mover's sets.
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { has, toggled, type PointSet } from '../../program/point-set.ts';
import type { RulesSpace } from '../../spaces/tokens/space.ts';
import { bannedPoints, isUnconditional, Mills, stepsOf } from '../../spaces/tokens/steps.ts';
import { Guards } from './guards.ts';
import { ALWAYS, LinkWriter, reversedLinks, selfLinks, type Links, type MatrixKernel } from './layout.ts';
import { TokenSets } from './sets.ts';

export interface RowMoves {
  readonly quiet: Links;
  /** The moves that complete a mill. */
  readonly capturing: Links | undefined;
  readonly guards: Guards;
  /** Whether every quiet move has no guard and can be undone by another, so that the moves serve as un-moves too. */
  readonly isReversible: boolean;
}

interface Target {
  readonly to: number;
  readonly guardFor: ((mover: PointSet) => number) | undefined;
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

/** Sorts links, which are in the order of `Sets.links`, by their conditions and by whether they close a mill. */
function sortLinks(
  all: Links,
  rows: TokenSets,
  targets: readonly Target[][],
  isDrop: boolean,
  mills: Mills | undefined,
): [Links, Links] {
  const { size } = rows.family;
  const quiet = new LinkWriter(size, all.length);
  const capturing = new LinkWriter(size, 0);
  for (let row = 0, at = all[0]; row < size; row++) {
    const set = rows.setAt(row);
    for (let token = 0; token < (isDrop ? 1 : rows.tokens); token++) {
      const from = isDrop ? -1 : rows.points[row * rows.tokens + token];
      for (const { to, guardFor } of targets.at(from)!) {
        if (has(set, to)) continue;
        const writer = mills?.includes(toggled(set, to, from), to) ? capturing : quiet;
        writer.add(all[at++], guardFor ? guardFor(set) : ALWAYS);
      }
    }
    quiet.endRow();
    capturing.endRow();
  }
  return [quiet.finish(), capturing.finish()];
}

/** `left` are the sets that the moves leave: one token larger than `rows` after a drop. */
function listRowMoves(rules: Rules, layer: Layer, rows: TokenSets, left: TokenSets): RowMoves {
  const guards = new Guards(rules.neighbours.length);
  const targets = targetsOf(rules, layer, guards);
  const mills = layer.capture && new Mills(rules);
  const all = rows.links(
    left,
    targets.map((list) => list.map(({ to }) => to)),
  );
  const isPlain = !mills && targets.every((list) => list.every(({ guardFor }) => !guardFor));
  const [quiet, capturing] = isPlain
    ? [all, undefined]
    : sortLinks(all, rows, targets, layer.moverHand > 0, mills);
  const isReversible =
    isPlain &&
    targets
      .slice(0, -1)
      .every((list, from) => list.every(({ to }) => targets[to].some((back) => back.to === from)));
  return { quiet, capturing, guards, isReversible };
}

/** From each of the opponent's sets to the `smaller` sets that a capture can leave. */
function listCaptures(rules: Rules, sets: TokenSets, smaller: TokenSets): Links {
  const mills = new Mills(rules);
  const { size } = sets.family;
  const boardSize = rules.neighbours.length;
  const all = sets.links(
    smaller,
    Array.from({ length: boardSize + 1 }, () => [boardSize]),
  );
  const writer = new LinkWriter(size, all.length);
  for (let row = 0; row < size; row++) {
    for (const point of mills.capturable(sets.setAt(row)))
      writer.add(all[all[0] + sets.points.indexOf(point, row * sets.tokens)], ALWAYS);
    writer.endRow();
  }
  return writer.finish();
}

/** The lists that the tiers of one game have in common, each made once. */
export class MoveTables {
  readonly space: RulesSpace;
  readonly #kernel: MatrixKernel;
  readonly #sets: TokenSets[] = [];
  readonly #captures: Links[] = [];
  readonly #moves = new Map<string, RowMoves>();
  readonly #selfLinks: Links[] = [];
  readonly #reversed = new Map<Links, Links>();

  constructor(kernel: MatrixKernel, space: RulesSpace) {
    this.#kernel = kernel;
    this.space = space;
  }

  sets(tokens: number): TokenSets {
    return (this.#sets[tokens] ??= new TokenSets(
      this.#kernel,
      this.space.classes(tokens),
      this.space.rules.neighbours.length,
    ));
  }

  captures(tokens: number): Links {
    return (this.#captures[tokens] ??= listCaptures(
      this.space.rules,
      this.sets(tokens),
      this.sets(tokens - 1),
    ));
  }

  selfLinks({ tokens, family }: TokenSets): Links {
    return (this.#selfLinks[tokens] ??= selfLinks(family.size));
  }

  /** Links that lead to `targets`, followed backwards. */
  reversed(links: Links, targets: TokenSets): Links {
    if (!this.#reversed.has(links)) this.#reversed.set(links, reversedLinks(links, targets.family.size));
    return this.#reversed.get(links)!;
  }

  /** The moves of a layer, which must have some. */
  moves(layer: Layer): RowMoves {
    const { rules } = this.space;
    const { side, mover, moverHand, quiet, capture } = layer;
    const way =
      moverHand > 0
        ? `drop ${bannedPoints(rules, side, moverHand).length}`
        : `step ${this.space.isAlike ? 0 : side}`;
    const key = `${mover} ${way} ${capture !== undefined}`;
    if (!this.#moves.has(key))
      this.#moves.set(key, listRowMoves(rules, layer, this.sets(mover), this.sets(quiet!.opponent)));
    return this.#moves.get(key)!;
  }
}
