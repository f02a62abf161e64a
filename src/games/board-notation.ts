// Positions as one letter for each point, followed by the player to move: "NRR./.BR./.BR./.BBN R".
import type { Diagram } from '../core/diagram.ts';
import type { Player } from '../core/value.ts';
import { withEmptiesSpelled } from '../rules/board-text.ts';
import { findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';
import type { GameDescription } from './module.ts';

/** `diagram.pieces` begins with a piece of each player, whose letters also name the player to move. */
export function boardNotation<P>(
  diagram: Diagram<P> & Required<Pick<Diagram<P>, 'arrange'>>,
  players: readonly [string, string],
  turn: (position: P) => Player,
): Pick<GameDescription<P>, 'format' | 'parse'> {
  const { layout, pieces } = diagram;
  const rowLength = layout.grid?.width ?? layout.points.length;
  const letters = pieces.map(({ letter }) => letter);

  function format(position: P): string {
    const cells = diagram.contents(position).map((piece, point) => {
      return (point > 0 && point % rowLength === 0 ? '/' : '') + (piece?.letter ?? '.');
    });
    return `${cells.join('')} ${letters[turn(position)]}`;
  }

  function parse(text: string): P {
    const typed = withEmptiesSpelled(text).replace(/[\s/]/g, '').toUpperCase();
    const cells = typed.slice(0, layout.points.length).split('');
    const stranger = cells.find((cell) => cell !== '.' && !letters.includes(cell));
    if (stranger)
      throw new Error(`a point holds ${listed([...letters, '"."'], 'or')}, not ${quoted(stranger)}`);
    const sides = [letters[0], letters[1], ...players];
    const side = findSpelling(typed.slice(cells.length), sides);
    if (!side)
      throw new Error(
        `write ${layout.points.length} points and then the player to move, ${sides[0]} or ${sides[1]}`,
      );
    return diagram.arrange(
      cells.map((cell) => pieces[letters.indexOf(cell)]),
      (sides.indexOf(side) % 2) as Player,
    );
  }

  return { format, parse };
}
