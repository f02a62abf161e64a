// Release 0.1.0 told games of tokens from games with pieces by the keys of their files, so a key that changes nothing made
// a game with pieces. What it stored for such a file is in the terms of that game.
import type { FormerGame, Game } from '../../core/game.ts';
import { lazily } from '../../program/geometry.ts';
import { keyOf } from '../../program/position.ts';
import type { Position as ProgramPosition } from '../../program/program.ts';
import type { Layers } from '../../spaces/tokens/layers.ts';
import type { Position } from '../../spaces/tokens/position.ts';
import { positionOfFirstFormatKey } from '../format-1/position-key.ts';
import type { LoweredRules } from '../lowered.ts';
import type { GameHead } from '../pieces/game.ts';
import { programHalf } from '../program-half.ts';
import type { Translation } from './translation.ts';

function formerGame(lowered: LoweredRules, translation: Translation, head: GameHead): FormerGame<Position> {
  const game = programHalf().makePieceGame(lowered, head);
  // Tokens do not tell the second ply from later ones, and the keys of a table may.
  const replies = new Map<string, ProgramPosition>(
    game.moves(game.start).map((next) => [keyOf(translation.translate(translation.restore(next))), next]),
  );
  return {
    game,
    translate(position) {
      const translated = translation.translate(position);
      return replies.get(keyOf(translated)) ?? translated;
    },
  };
}

export function formerParts(
  lowered: () => LoweredRules,
  translation: () => Translation,
  layers: Layers,
  head: GameHead,
): Pick<Game<Position>, 'former' | 'fromFormerKey'> {
  const former = lazily(() =>
    lowered().hasFirstFormat() ? formerGame(lowered(), translation(), head) : undefined,
  );
  return {
    former,
    fromFormerKey(key) {
      const found = former() && positionOfFirstFormatKey(lowered().program, key);
      const position = found && translation().restore(found);
      const isSame = position && keyOf(former()!.translate(position) as ProgramPosition) === keyOf(found);
      return isSame && layers.of(position) ? position : undefined;
    },
  };
}
