// The endings of a game of identical tokens, whose own index already has a section for each material.
import type { Game } from '../../core/game.ts';
import type { Section, Space } from '../../core/space.ts';
import { materialName } from '../../spaces/material/material.ts';
import { endingGame, parseMaterial } from '../endings.ts';

/** Where those tokens can be on the board with the drops over, the ending has just such positions. */
export function tokenEnding<P>(game: Game<P>, text: string): Game<P> {
  const [whole, diagram] = [game.space!, game.diagram!];
  const { pieces } = diagram;
  const counts = parseMaterial(pieces, text);
  function hasMaterial(section: Section<P>): boolean {
    const contents = diagram.contents(section.positionAt(section.begin));
    return pieces.every(
      ({ letter }, type) => contents.filter((one) => one?.letter === letter).length === counts[type],
    );
  }
  const matching = whole.sections().filter(hasMaterial);
  const moving = matching.filter(({ phase }) => phase === 'move');
  const space: Space<P> = {
    bySymmetry: whole.bySymmetry,
    tierOf: (position) => whole.tierOf(position),
    sections: () => (moving.length > 0 ? moving : matching),
  };
  return endingGame(game, materialName(pieces, counts), space);
}
