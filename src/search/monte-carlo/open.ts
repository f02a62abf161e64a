import { fitsInStates } from '../../compile/compilation.ts';
import type { Game } from '../../core/game.ts';
import { programOf } from '../../program/source.ts';
import { CompiledSimulator } from './compiled-simulator.ts';
import { PlainSimulator } from './plain-simulator.ts';
import type { Simulator } from './simulator.ts';

export interface SimulatorOptions {
  /** The memory for its positions, and for a tree of them. */
  readonly bytes: number;
  /** Whether its playouts must pick evenly among the moves. */
  readonly isEven?: boolean;
  /** `general` asks for the game's own moves, and no compiled playouts. */
  readonly engine?: string;
}

/** Whether a game's playouts are compiled, and whether its rules show that it must end. */
export function playoutFactsOf<P>(
  game: Game<P>,
  engine?: string,
): { isCompiled: boolean; isFinite: boolean } {
  const facts = programOf(game)?.facts;
  return {
    isCompiled: !!facts && !game.dictated && engine !== 'general' && fitsInStates(facts.index()),
    isFinite: facts?.mustEnd() ?? false,
  };
}

export function openSimulator<P>(
  game: Game<P>,
  { bytes, isEven = false, engine }: SimulatorOptions,
): Simulator<P> {
  const { isCompiled, isFinite } = playoutFactsOf(game, engine);
  return isCompiled
    ? new CompiledSimulator(game, programOf(game)!, bytes, isEven)
    : new PlainSimulator(game, isFinite, bytes);
}
