// One position a line in, one JSON line out.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { inputLines } from '../node/files.ts';
import { EXIT, printError, printJson } from './output.ts';

/** A spreadsheet puts quotes around a cell that has a comma or a quote in it. */
function unquoted(text: string): string {
  return /^"(?:[^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}

/**
 * Prints a line of JSON for each line of input. A bad line gets one with its error, so that the answers stay aligned
 * with the input.
 */
export async function answerEachLine<P>(
  game: Game<P>,
  answer: (position: P) => Promise<object>,
): Promise<void> {
  let line = 0;
  for await (const typed of inputLines()) {
    line++;
    const text = unquoted(typed.trim());
    if (text === '') continue;
    try {
      printJson(await answer(game.notation.parse(text)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printJson({ position: text, error: error.message });
      printError(`standard input:${line}: ${error.message}`);
      process.exitCode = EXIT.badInput;
    }
  }
}
