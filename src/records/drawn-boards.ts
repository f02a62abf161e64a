// A start position may be drawn, a row a line:
//
//   3 B . .        B..
//   2 . W .   or   .W.
//   1 . . .        ...
//     a b c        Black to move
import type { Game } from '../core/game.ts';

export interface TypedLine {
  readonly number: number;
  readonly text: string;
  /** A doubt about how its moves were read. */
  readonly warning?: string;
}

/** The cells of a row, without the numbers at its ends. */
function rowOf({ text }: TypedLine, width: number, letters: string): string | undefined {
  const cells = text.replace(/^\d+\s|\s\d+$|[\s|]/g, '');
  const isRow = cells.length === width && Array.from(cells).every((cell) => letters.includes(cell));
  return isRow ? cells : undefined;
}

/** Turns each drawn board, with the lines that label it, into one line that gives the start. */
export function withBoardsJoined<P>({ diagram, players }: Game<P>, lines: readonly TypedLine[]): TypedLine[] {
  const grid = diagram?.layout.grid;
  if (!grid || diagram.pieces.length > 2) return [...lines];
  const letters = `.${diagram.pieces.map(({ letter }) => letter + letter.toLowerCase()).join('')}`;
  const joined: TypedLine[] = [];
  for (let at = 0; at < lines.length;) {
    const isCandidate = rowOf(lines[at], grid.width, letters) !== undefined;
    const rows = isCandidate
      ? lines.slice(at, at + grid.height).map((line) => rowOf(line, grid.width, letters))
      : [];
    if (rows.length < grid.height || rows.includes(undefined)) {
      joined.push(lines[at++]);
      continue;
    }
    const { number } = lines[at];
    at += grid.height;
    if (/^a\s+b\b[a-z\s]*$/.test(lines.at(at)?.text ?? '')) at++;
    const mover = /^(.+?) to (?:move|play)\b/i.exec(lines.at(at)?.text ?? '')?.[1].toLowerCase();
    const side = players.find((name) => name.toLowerCase() === mover);
    if (side) at++;
    joined.push({ number, text: `Start: ${rows.join('/')}${side ? ` ${side}` : ''}` });
  }
  return joined;
}
