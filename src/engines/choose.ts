import type { Game } from '../core/game.ts';
import type { Tier } from '../core/space.ts';
import type { Engine, Estimate } from './engine.ts';

/** Engines load on demand. A fast engine is tried on the tiers whose structure has its kind. */
const ENGINES: readonly { kind?: string; load: () => Promise<Engine> }[] = [
  { kind: 'chess', load: async () => (await import('./chess/engine.ts')).chessEngine },
  { kind: 'by-opponent', load: async () => (await import('./matrix/engine.ts')).matrixEngine },
  { kind: 'by-occupied', load: async () => (await import('./placement/engine.ts')).placementEngine },
  { load: async () => (await import('./general/engine.ts')).generalEngine },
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
