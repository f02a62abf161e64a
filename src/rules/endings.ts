// What all rules files share in naming an ending, such as "KRvK": the first player's pieces, and then the second's.
import type { Piece } from '../core/diagram.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Space } from '../core/space.ts';
import { MATERIAL_OPTION } from '../core/definition.ts';
import { listed, quoted } from '../text/words.ts';

const MAX_LETTERS = 400;

export function refuseMaterial(text: string, reason: string): never {
  throw new InputError('bad-option', `the material ${quoted(text)} ${reason}.`);
}

/** How many there are of each piece. One that nobody owns may be named on either side. */
export function parseMaterial(pieces: readonly Piece[], text: string): number[] {
  const plain = text.replace(/\s/g, '');
  const hasV = pieces.some(({ letter }) => letter.toUpperCase() === 'V');
  const sides = plain.split(hasV ? 'v' : /v/i);
  const isShared = pieces.every(({ owner }) => owner === undefined);
  if (plain.length > MAX_LETTERS) refuseMaterial(text, 'has too many pieces');
  if (plain === '' || (sides.length !== 2 && !(isShared && sides.length === 1))) {
    const [first, second] = [0, 1].map((side) => pieces.find(({ owner }) => owner === side)?.letter ?? '');
    const example = `${`${first}${first}`.toUpperCase()}v${second.toUpperCase()}`;
    refuseMaterial(text, `needs the first player's letters, a "v" and the second's, as in ${example}`);
  }
  const counts = pieces.map(() => 0);
  sides.forEach((letters, side) => {
    const own = pieces.filter(({ owner }) => (owner ?? side) === side);
    for (const typed of letters.toUpperCase()) {
      const piece = own.find(({ letter }) => letter.toUpperCase() === typed);
      const known = listed(own.map(({ letter }) => letter.toUpperCase()));
      if (!piece)
        refuseMaterial(
          text,
          `has ${quoted(typed)} where the ${side === 0 ? 'first' : 'second'} player's letters are ${known || 'none'}`,
        );
      counts[pieces.indexOf(piece)]++;
    }
  });
  return counts;
}

/** The most indexes that are tried for a position to start from. */
const START_TRIES = 2000;
/** Multiples of this, modulo 1, are spread evenly. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** A position of the first section in which the game goes on, or failing that any. */
function someStart<P>(game: Game<P>, space: Space<P>): P | undefined {
  // Compiling the moves would take longer than many an ending takes to solve.
  const plain = game.plain?.() ?? game;
  let finished: P | undefined;
  for (const section of space.sections()) {
    const { tier, begin, end } = section;
    for (let step = 1; step <= START_TRIES; step++) {
      const index = begin + Math.floor(((step * GOLDEN_SHARE) % 1) * (end - begin));
      if (tier.positionAt(index) === undefined) continue;
      const position = section.positionAt(index);
      if (plain.moves(position).length > 0) return position;
      finished ??= position;
    }
  }
  return finished;
}

/** The game with a space that lists one ending, and a start that is a position of it. */
export function endingGame<P>(game: Game<P>, material: string, space: Space<P>): Game<P> {
  const start = someStart(game, space) ?? refuseMaterial(material, 'has no legal arrangement');
  const note = `That is the value of ${game.notation.format(start)}, which is one position of ${material}.`;
  return {
    ...game,
    options: { ...game.options, [MATERIAL_OPTION]: material },
    start,
    space,
    withSymmetries: undefined,
    former: undefined,
    caveats: (position) => ({ notes: position === start ? [note] : [], keys: {} }),
    plain: game.plain && (() => endingGame(game.plain!(), material, space)),
  };
}
