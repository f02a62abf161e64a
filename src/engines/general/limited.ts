// Solves one tier under a quiet limit. A move that resets the clock counts as an exit, even if it stays in the tier. Such a
// move is first taken to draw, and the tier is solved again until none of them has changed its worth.
import { movesAgain } from '../../core/game.ts';
import { afterReset, resetTest } from '../../core/quiet-limit.ts';
import type { TierValues } from '../../core/space.ts';
import { backUp, DRAW, merit, type Outcome, type Value } from '../../core/value.ts';
import { DigraphBuilder, reversed, type Digraph } from '../../graph/digraph.ts';
import type { Task } from '../engine.ts';
import { linkTo, rememberedParents, Retrograde } from './retrograde.ts';
import { indexIn, valueIn } from './scan.ts';

const POSITIONS_PER_TICK = 1024;
/** The share of the time that goes into the scan. */
const SCAN_SHARE = 0.8;

/** What an index holds. A finished position has `FINISHED` + the place of its outcome. */
const [NOTHING, OPEN, DICTATED, FINISHED] = [0, 1, 2, 3];
const OUTCOMES: readonly Outcome[] = ['loss', 'win', 'draw'];

interface MoveScan {
  readonly kinds: Uint8Array;
  /** The moves inside the tier, as links. */
  readonly quiet: Digraph;
  readonly resetting: Digraph;
  /** The best move out of the tier: 0 for none, or else its place in `exitValues`, where it is valued for the mover. */
  readonly exits: Uint32Array;
  readonly exitValues: readonly Value[];
  /** For a repeat, 1 + the canonical index of its class. */
  readonly originals: Uint32Array;
}

async function scan<P>(task: Task<P>, limit: number): Promise<MoveScan> {
  const { game, space, tier, tick } = task;
  const { size } = tier;
  const dependencies = new Map(tier.dependencies().map((other) => [other, task.valuesOf(other)]));
  const resets = resetTest(game);
  const [kinds, exits, originals] = [new Uint8Array(size), new Uint32Array(size), new Uint32Array(size)];
  const [quiet, resetting] = [new DigraphBuilder(size), new DigraphBuilder(size)];
  const exitValues = [DRAW];
  const exitByMerit = new Map<number, number>();

  function visit(index: number, position: P): void {
    const moves = game.moves(position);
    const isDictated = moves.length > 0 && game.dictated?.(position);
    const liking = isDictated ? -1 : 1;
    if (moves.length === 0) kinds[index] = FINISHED + OUTCOMES.indexOf(game.ending(position).outcome);
    else kinds[index] = isDictated ? DICTATED : OPEN;
    let best: Value | undefined;
    for (const next of moves) {
      const [again, isReset] = [movesAgain(game, position, next), resets(position, next)];
      const evident = space.evident?.(next);
      const nextTier = evident ? undefined : space.tierOf(next);
      if (nextTier === tier) {
        (isReset ? resetting : quiet).add(linkTo(indexIn(game, tier, next), again));
        continue;
      }
      const reached = evident ?? valueIn(task, dependencies, nextTier, next);
      const value = backUp(isReset ? afterReset(reached, limit) : reached, again);
      if (!best || liking * merit(value) > liking * merit(best)) best = value;
    }
    if (!best) return;
    if (!exitByMerit.has(merit(best))) exitByMerit.set(merit(best), exitValues.push(best) - 1);
    exits[index] = exitByMerit.get(merit(best))!;
  }

  for (let index = 0; index < size; index++) {
    if (index % POSITIONS_PER_TICK === 0) await tick((SCAN_SHARE * index) / size);
    const position = tier.positionAt(index);
    if (position !== undefined) {
      const canonical = indexIn(game, tier, position);
      if (canonical === index) visit(index, position);
      else originals[index] = 1 + canonical;
    }
    quiet.endVertex();
    resetting.endVertex();
  }
  return { kinds, quiet: quiet.finish(), resetting: resetting.finish(), exits, exitValues, originals };
}

/** `worthOf` gives what a reset into an index reaches. */
function opened(
  { kinds, quiet, resetting, exits, exitValues }: MoveScan,
  worthOf: (index: number) => Value,
): Retrograde {
  const retrograde = new Retrograde(kinds.length);
  // An exit is added as the value that it reaches, with the same player to move.
  const reached = exitValues.map(({ value, plies }) => ({ value, plies: plies && plies - 1 }));
  kinds.forEach((kind, index) => {
    if (kind === NOTHING) return;
    if (kind >= FINISHED) return retrograde.addFinished(index, OUTCOMES[kind - FINISHED]);
    retrograde.addOpen(index, kind === DICTATED);
    retrograde.addInnerMoves(index, quiet.starts[index + 1] - quiet.starts[index]);
    if (exits[index] !== 0) retrograde.addExit(index, reached[exits[index]], true);
    for (let arc = resetting.starts[index]; arc < resetting.starts[index + 1]; arc++)
      retrograde.addExit(index, worthOf(resetting.targets[arc] >>> 1), (resetting.targets[arc] & 1) === 1);
  });
  return retrograde;
}

export async function solveUnderLimit<P>(task: Task<P>, limit: number): Promise<TierValues> {
  const scanned = await scan(task, limit);
  const { quiet, resetting, originals } = scanned;
  const parents = rememberedParents(reversed(quiet, quiet.size, 1));
  for (let worthOf: (index: number) => Value = () => DRAW; ;) {
    const retrograde = opened(scanned, worthOf);
    await retrograde.propagate(parents, () => task.tick(SCAN_SHARE));
    const { palette, symbols } = retrograde.values();
    const worths = palette.map((value) => afterReset(value ?? DRAW, limit));
    const before = worthOf;
    const now = (index: number): Value => worths[symbols[index]];
    worthOf = now;
    if (resetting.targets.some((link) => merit(before(link >>> 1)) !== merit(now(link >>> 1)))) continue;
    originals.forEach((original, index) => {
      if (original !== 0) symbols[index] = symbols[original - 1];
    });
    return { palette, symbols };
  }
}
