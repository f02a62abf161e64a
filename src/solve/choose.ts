import type { Game } from '../core/game.ts';
import { tiersOf, type Space, type Tier } from '../core/space.ts';
import type { Engine, Estimate } from '../engines/engine.ts';

export const ENGINE_NAMES = ['general', 'matrix', 'placement', 'chess', 'compiled'];

/** Engines load on demand. A fast engine is tried on the tiers whose structure has its kind. */
const ENGINES: readonly { kind?: string; load: () => Promise<Engine> }[] = [
  { kind: 'chess', load: async () => (await import('../engines/chess/engine.ts')).chessEngine },
  { kind: 'by-opponent', load: async () => (await import('../engines/matrix/engine.ts')).matrixEngine },
  { kind: 'by-occupied', load: async () => (await import('../engines/placement/engine.ts')).placementEngine },
  { kind: 'keys', load: async () => (await import('../engines/compiled/engine.ts')).compiledEngine },
  { load: async () => (await import('../engines/general/engine.ts')).generalEngine },
];

export interface Candidate {
  readonly engine: Engine;
  readonly estimate: Estimate;
}

/** The engines that can solve a tier, cheapest first. With `only`, that engine comes first wherever it applies. */
export async function candidatesFor<P>(game: Game<P>, tier: Tier<P>, only?: string): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { kind, load } of ENGINES) {
    if (kind !== undefined && kind !== tier.structure?.kind) continue;
    const engine = await load();
    const estimate = engine.estimate(game, tier);
    if (estimate) candidates.push({ engine, estimate });
  }
  const cost = ({ engine, estimate }: Candidate): number => (engine.name === only ? -1 : estimate.seconds);
  return candidates.sort((a, b) => cost(a) - cost(b));
}

/** Of the engines that can solve every tier, the cheapest. */
export async function engineForAll<P>(game: Game<P>, space: Space<P>): Promise<Engine | undefined> {
  const tiers = tiersOf(space);
  const estimates = new Map<Engine, number[]>();
  for (const tier of tiers) {
    for (const { engine, estimate } of await candidatesFor(game, tier)) {
      if (!estimates.has(engine)) estimates.set(engine, []);
      estimates.get(engine)!.push(estimate.seconds);
    }
  }
  const total = (engine: Engine): number => estimates.get(engine)!.reduce((a, b) => a + b);
  const able = [...estimates.keys()].filter((engine) => estimates.get(engine)!.length === tiers.length);
  return able.sort((a, b) => total(a) - total(b))[0];
}
