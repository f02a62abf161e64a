// Under gravity, players write a game as its columns run together: "3322".
import type { Layout } from '../../core/diagram.ts';
import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/words.ts';

/** That needs a single digit for each column. */
export function columnsIn({ grid }: Layout, word: string): string[] | undefined {
  return grid!.width <= 9 && new RegExp(`^[1-${grid!.width}]+$`).test(word) ? word.split('') : undefined;
}

/** The position after the columns in `word` have been played from the start. */
export function playColumns<P>(
  layout: Layout,
  start: P,
  play: (position: P, column: string) => P,
  word: string,
): P {
  const { width } = layout.grid!;
  const columns = columnsIn(layout, word);
  if (!columns) {
    const cause = width > 9 ? 'the board has more than nine' : `they are numbered from 1 to ${width}`;
    throw new InputError('bad-position', `${quoted(word)} is not a list of columns: ${cause}.`);
  }
  return columns.reduce((position, column, ply) => {
    try {
      return play(position, column);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError('bad-position', `at move ${ply + 1} of ${quoted(word)}, ${error.reason}`);
    }
  }, start);
}
