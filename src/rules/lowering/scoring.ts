// Points: those that a move banks, and those that are counted when the game is over.
import { MAX_SCORE } from '../../core/score.ts';
import { otherPlayer } from '../../core/value.ts';
import { FALSE, TRUE, number, operation } from '../../program/build.ts';
import type { Effect, EndingRule, NumberExpression, Scoring, SideRules } from '../../program/program.ts';
import type { Setting } from './trail.ts';

/** Whether a number can be seen to lie from 0 to `MAX_SCORE`. */
function isPlainCount(value: NumberExpression): boolean {
  if (value.form === 'number') return value.value >= 0 && value.value <= MAX_SCORE;
  if (value.form === 'number choice') return isPlainCount(value.then) && isPlainCount(value.else);
  return value.form === 'seeds' || value.form === 'shapes' || (value.form === 'count' && !value.weights);
}

function clamped(value: NumberExpression, least: number): NumberExpression {
  return isPlainCount(value)
    ? value
    : operation(operation(value, 'min', number(MAX_SCORE)), 'max', number(least));
}

/** The player banks so many points or, if the number is negative, the opponent does. */
export function banking({ state, terms }: Setting, value: NumberExpression): Effect[] {
  const { side } = terms.scope;
  const adding = (counter: number, amount: NumberExpression): Effect => ({
    form: 'count up',
    counter,
    value: operation({ form: 'counter', counter }, '+', clamped(amount, 0)),
  });
  const own = adding(state.banks![side], value);
  return isPlainCount(value)
    ? [own]
    : [own, adding(state.banks![otherPlayer(side)], operation(FALSE, '-', value))];
}

/** `settings` are the first player's and the second's. */
export function scoringOf(settings: readonly Setting[]): Scoring {
  const [{ rules, state }] = settings;
  const { count = 0 } = rules.file.score ?? {};
  return {
    banks: state.banks!,
    counts: settings.map(({ terms }) => clamped(terms.number(count, ['score', 'count']), -MAX_SCORE)),
  };
}

/** What stops play in a game for points. */
export function stopsOf({ rules, terms }: Setting): Pick<SideRules, 'goals' | 'standstills'> {
  const stop: EndingRule = { if: TRUE, outcome: 'draw', stuck: false, reason: 'play has stopped' };
  const { until = false } = rules.file.score ?? {};
  const isOver = terms.condition(until, ['score', 'until']);
  return { goals: isOver === FALSE ? [] : [{ ...stop, if: isOver }], standstills: [stop] };
}
