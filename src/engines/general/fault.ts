import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { quoted } from '../../text/words.ts';

/** The error for a game that contradicts itself. `fault` goes on from "position …". */
export function faultAt<P>({ name, notation }: Game<P>, position: P, fault: string): InputError {
  const reason = `position ${quoted(notation.format(position))} ${fault}. "retrosolve check" tests the rules.`;
  return new InputError('bad-module', reason, { file: name });
}
