import { resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { moduleError, watched } from '../games/module/guard.ts';
import type { Situation, StrategyFunction } from '../studies/strategy/strategy.ts';
import { quoted } from '../text/words.ts';
import { importModule } from './load-module.ts';

/** The function that a module exports by default, or as `strategy`. Its exceptions name their line. */
export async function loadStrategy(name: string): Promise<StrategyFunction> {
  const { exports, origin } = await importModule(name, resolve(name));
  const strategy = [exports.strategy, exports.default].find((item) => typeof item === 'function');
  if (!strategy) {
    const reason = 'a strategy module exports a function, by default or under the name "strategy".';
    throw new InputError('bad-module', reason, { file: name });
  }
  const placeOf = ({ game, position }: Situation): string => quoted(game.notation.format(position));
  const choose = watched(
    origin,
    (at: Situation) => `${name}: the strategy has not returned at ${placeOf(at)}`,
    strategy as StrategyFunction,
  );
  return (situation) => {
    try {
      return choose(situation);
    } catch (error) {
      throw moduleError(origin, `the strategy failed at ${placeOf(situation)}`, error);
    }
  };
}
