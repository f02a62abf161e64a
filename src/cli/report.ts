import { describeValue, grundyText, type Game } from '../core/game.ts';
import { settingsText } from '../core/options.ts';
import type { Player, Value } from '../core/value.ts';
import { OUTCOME_STYLES, print, printJson, printWarning, styled } from './output.ts';
import { unfinished } from './supervision.ts';

/** What follows a value in words, if it has a Grundy value. */
export function grundySuffix({ grundy }: Pick<Value, 'grundy'>): string {
  return grundy === undefined ? '' : ` (Grundy value ${grundyText(grundy)})`;
}

/** A value in words, coloured by what it means for `side`. */
export function valueText<P>(game: Game<P>, value: Value, side: Player | undefined): string {
  return styled(OUTCOME_STYLES[value.value], describeValue(game, value, side)) + grundySuffix(value);
}

/** A variant's title with its settings. */
export function variantTitle<P>({ title, options }: Game<P>): string {
  const settings = settingsText(options);
  return styled('bold', title) + (settings && styled('dim', ` (${settings})`));
}

/** Prints a command's result: the data as JSON after the variant's name, or else the lines under its title. */
export function report<P>(
  game: Game<P>,
  { json }: { json?: boolean },
  data: object,
  lines: () => readonly string[],
): void {
  if (json) printJson({ game: game.name, options: game.options, ...data });
  else print([variantTitle(game), ...lines()].join('\n'));
  markReported();
}

/** Notes that the command has printed its result. If the time limit ends it after that, there is only a warning. */
export function markReported(): void {
  unfinished.report = (stopped) => printWarning(`${stopped} Its files may not have been written.`);
}

/** Says what `report` is to print if the time limit ends the command before it has more. */
export function reportIfStopped(...[game, flags, data, lines]: Parameters<typeof report>): void {
  unfinished.report = (stopped) => report(game, flags, { ...data, stopped }, () => [...lines(), stopped]);
}
