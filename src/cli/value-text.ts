import type { Game } from '../core/game.ts';
import type { Player, Value } from '../core/value.ts';
import { describeValue, grundyText } from '../core/verdict.ts';
import { OUTCOME_STYLES, styled } from './output.ts';

/** A value in words, coloured by what it means for `side`. */
export function valueText<P>(game: Game<P>, value: Value, side: Player | undefined): string {
  const grundy = value.grundy === undefined ? '' : ` (Grundy value ${grundyText(value.grundy)})`;
  return styled(OUTCOME_STYLES[value.value], describeValue(game, value, side)) + grundy;
}

/** A variant's title with its settings. */
export function variantTitle<P>({ title, options }: Game<P>): string {
  const settings = Object.entries(options).map(([name, setting]) => `${name}=${setting}`);
  return styled('bold', title) + (settings.length === 0 ? '' : styled('dim', ` (${settings.join(', ')})`));
}
