import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';

/** A link's position as `parse` reads it. A form writes a space as "+", while some notations have a "+" of their own. */
export function positionText(text: string, parse: (text: string) => unknown): string {
  if (!text.includes('+')) return text;
  const spellings = [text, text.replace(/\+(?!\d+$)/g, ' '), text.replaceAll('+', ' ')];
  return (
    spellings.find((spelling) => !(attempt(() => parse(spelling)) instanceof InputError)) ?? spellings[2]
  );
}

export function parsePosition<P>({ notation }: Game<P>, text: string): P {
  return notation.parse(positionText(text, (spelling) => notation.parse(spelling)));
}
