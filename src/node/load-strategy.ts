import { resolve } from 'node:path';
import type { StrategyFunction } from '../studies/strategy/strategy.ts';
import { InputError } from '../core/errors.ts';
import { quoted } from '../text/words.ts';
import { moduleError } from '../games/module/guard.ts';
import { importModule } from './load-module.ts';

/** The function that a module exports by default, or as `strategy`. Its exceptions name their line. */
export async function loadStrategy(name: string): Promise<StrategyFunction> {
  const { exports, origin } = await importModule(name, resolve(name));
  const strategy = [exports.strategy, exports.default].find((item) => typeof item === 'function');
  if (!strategy) {
    const reason = 'a strategy module exports a function, by default or under the name "strategy".';
    throw new InputError('bad-module', reason, { file: name });
  }
  return (situation) => {
    try {
      return (strategy as StrategyFunction)(situation);
    } catch (error) {
      const position = quoted(situation.game.notation.format(situation.position));
      throw moduleError(origin, `the strategy failed at ${position}`, error);
    }
  };
}
