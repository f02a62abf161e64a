import type { Game } from '../core/game.ts';

/** Which variant a file was written for. It is for people: tiers are found by fingerprint alone. */
export interface Label {
  readonly game: string;
  readonly title: string;
  readonly options: Readonly<Record<string, string>>;
}

export function labelOf<P>({ name, title, options }: Game<P>): Label {
  return { game: name, title, options };
}

/** Equal for two labels exactly when they name the same variant. */
export function labelKey({ game, options }: Label): string {
  return JSON.stringify([game, Object.entries(options)]);
}

/** Whether this is an object whose values all pass the test. */
export function isObjectOf(given: unknown, test: (value: unknown) => boolean): boolean {
  return typeof given === 'object' && given !== null && Object.values(given).every(test);
}

export function isLabel({ game, title, options }: Partial<Label>): boolean {
  const isText = (value: unknown): boolean => typeof value === 'string';
  return isText(game) && isText(title) && isObjectOf(options, isText);
}
