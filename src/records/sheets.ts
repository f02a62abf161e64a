// Layouts that are rewritten as plain lines before a record is read: sheets, and drawn boards.
//
// A sheet's first row names its columns, as a spreadsheet or Markdown gives it. The heads say which cells are
// moves, so each row is rewritten as the line that a person would have typed.
import type { Game } from '../core/game.ts';
import { listed, quoted } from '../text/words.ts';

const HEADS = {
  counter: /^(#|no\.?|nr\.?|number|(ply|turn|move)( ?(#|no\.?|number))|ply|turn)$/,
  game: /^game( ?(#|no\.?|number|id))?$/,
  move: /^move$/,
  /** A whole game in one cell. */
  moves: /^(moves|record)$/,
  note: /^(comment|note|remark|mark|annotation)s?$/,
  result: /^result$/,
  /** Known to hold nothing that a record needs. */
  ignored: /^(side|player|colou?r|time|clock|seconds|date|)$/,
};

/** A column under a player's name holds that player's moves, or beside whole games a person's name. */
type Role = keyof typeof HEADS | 'player' | 'name' | 'unknown';

interface Sheet {
  readonly delimiter: string;
  readonly heads: readonly string[];
  readonly roles: readonly Role[];
  /** The columns in the order in which they are read. */
  readonly order: readonly number[];
  /** The last cell of the game column. */
  game?: string;
  /** A warning about the sheet, which is attached to its first row of moves. */
  warning?: string;
}

const LONGEST_HEADS = 500;
/** A comment, or the rule under a Markdown table's heads. A spreadsheet's "#N/A" or "#DIV/0!" is a cell. */
const NO_ROW = /^\s*(#(?!N\/A|[A-Z/0]+[!?])|\/\/|%|\|? *:?--)/;
/** A line that may give a start position, in which either player can be to move. */
const LIKE_A_START = /\/.*\/|\b(start|position|fen|setup|to (move|play))\b/i;

const holdsMoves = (role: Role): boolean => role === 'move' || role === 'moves' || role === 'player';

function cellsOf(text: string, delimiter: string): string[] {
  const row = delimiter === '|' ? text.trim().replace(/^\||\|$/g, '') : text;
  const cell = new RegExp(` *"((?:[^"]|"")*)" *[${delimiter}]|([^${delimiter}]*)[${delimiter}]`, 'gy');
  return Array.from((row + delimiter).matchAll(cell), ([, inQuotes, bare]: (string | undefined)[]) =>
    (inQuotes?.replaceAll('""', '"') ?? bare!).trim(),
  );
}

/** "Red" of "Red's move" or "Red (Scarne)". */
function playerIn(head: string): string {
  return head.replace(/((['’]s)? moves?)?\s*(\(.*\))?$/i, '');
}

function rolesOf(heads: readonly string[], players: readonly string[]): Role[] {
  const sides = players.map((name) => name.toLowerCase());
  const roles = heads.map((typed): Role => {
    const head = typed.toLowerCase().replace(/\s*\(.*\)$/, '');
    if (sides.includes(playerIn(head))) return 'player';
    return (Object.keys(HEADS) as (keyof typeof HEADS)[]).find((role) => HEADS[role].test(head)) ?? 'unknown';
  });
  const hasBothPlayers = roles.filter((role) => role === 'player').length > 1;
  return roles.map((role) => {
    if (role === 'player') return roles.includes('moves') ? 'name' : hasBothPlayers ? role : 'unknown';
    return role === 'move' && hasBothPlayers ? 'counter' : role;
  });
}

/** From left to right, except that the columns of the second player wait for those of the first. */
function inTurnOrder(heads: readonly string[], roles: readonly Role[], players: readonly string[]): number[] {
  const columns = [...heads.keys()];
  const [first, second] = players.map((name) =>
    heads.findIndex(
      (head, column) => roles[column] === 'player' && playerIn(head).toLowerCase() === name.toLowerCase(),
    ),
  );
  if (second < 0 || first < second) return columns;
  return [...columns.slice(0, second), ...columns.slice(first), ...columns.slice(second, first)];
}

/** The sheet whose heads are on this line, if they are. Unless the first player is known to begin, it is read as it stands. */
function sheetHeadedBy(text: string, players: readonly string[], firstBegins: boolean): Sheet | undefined {
  const delimiter = ['\t', '|', ';', ','].find((mark) => text.includes(mark));
  if (delimiter === undefined || text.length > LONGEST_HEADS || /(^|[\s,;|"])\d/.test(text)) return undefined;
  const heads = cellsOf(text, delimiter);
  const roles = rolesOf(heads, players);
  const known = roles.filter((role, column) => role !== 'unknown' && heads[column] !== '');
  if (known.length < 2 || !known.some(holdsMoves)) return undefined;
  const unknown = heads.filter((_, column) => roles[column] === 'unknown').map((head) => quoted(head));
  const warning = `no moves were read from the ${unknown.length > 1 ? 'columns' : 'column'} ${listed(unknown)}.`;
  const order = firstBegins ? inTurnOrder(heads, roles, players) : [...heads.keys()];
  return { delimiter, heads, roles, order, warning: unknown.length > 0 ? warning : undefined };
}

/**
 * A cell as a person would type it in a line of moves. A cell beyond the last heading is kept, since it may be a move.
 */
function typedForm(cell: string, role: Role | undefined, head: string): string {
  if (role === 'player' && /^\p{L}{0,3}\d/u.test(cell)) return `${playerIn(head)}: ${cell}`;
  if (role === 'note') return /^[!?=]*$/.test(cell) ? cell : `{${cell.replace(/[{}]/g, '')}}`;
  return role === undefined || holdsMoves(role) ? cell : '';
}

/** A whole number that a spreadsheet has formatted, as "5.0" or "5E+00", in plain digits. Any other cell stays as it is. */
function plainNumber(cell: string): string {
  const text = cell.normalize('NFKC');
  return /^\d+(\.0+|(\.\d+)?E\+\d\d)$/.test(text) ? String(Number(text)) : /^\d+$/.test(text) ? text : cell;
}

function* linesOfRow(sheet: Sheet, row: readonly string[], number: number): Generator<TypedLine> {
  const { heads, roles, order, warning } = sheet;
  const cells = row.map(plainNumber);
  const under = (role: Role): string => cells[roles.indexOf(role)] ?? '';
  const [game, counter, isWhole] = [under('game'), under('counter'), roles.includes('moves')];
  const typed = [...order, ...[...cells.keys()].slice(order.length)]
    .map((column) => typedForm(cells[column] ?? '', roles[column], heads[column]))
    .filter(Boolean);
  if (typed.length === 0) return yield { number, text: '' };
  if (isWhole || (game !== '' && game !== sheet.game)) {
    yield { number, text: game === '' ? 'game' : /^\d+$/.test(game) ? `Game ${game}` : `Game: ${game}` };
    sheet.game = game;
  }
  for (const [column, cell] of cells.entries()) {
    if (roles[column] === 'name' && cell !== '') yield { number, text: `${heads[column]}: ${cell}` };
  }
  const hasMove = cells.some((cell, column) => cell !== '' && holdsMoves(roles[column]));
  const isNumbered = /^\d+[.)]?$/.test(counter);
  // Other text in that column may be a heading or a misplaced move. On a line of its own, it cannot hide the row's moves.
  if (!isWhole && !isNumbered && counter !== '') yield { number, text: counter };
  const label = !isWhole && isNumbered && hasMove ? `${parseInt(counter)}.` : '';
  yield { number, text: [label, ...typed].join(' '), warning };
  sheet.warning = undefined;
  if (isWhole && under('result') !== '') yield { number, text: `Result: ${under('result')}` };
}

/** Rewrites the rows of every sheet. After a gap, a sheet goes on only with rows of its full width. */
export function* withSheetsRead<P>(game: Game<P>, lines: Iterable<TypedLine>): Generator<TypedLine> {
  let sheet: Sheet | undefined;
  let isUnbroken = false;
  let firstBegins = (game.turn?.(game.start) ?? 0) === 0;
  for (const line of lines) {
    const headed = sheetHeadedBy(line.text, game.players, firstBegins);
    firstBegins &&= !LIKE_A_START.test(line.text);
    if (headed) [sheet, isUnbroken] = [headed, true];
    const cells = sheet && !NO_ROW.test(line.text) ? cellsOf(line.text, sheet.delimiter) : [];
    const isRow = cells.length === sheet?.heads.length || (isUnbroken && cells.length > 1);
    const isAside = isRow && cells.slice(1).every((cell) => cell === '') && !/^\d+$/.test(cells[0]);
    if (headed) yield { number: line.number, text: '' };
    else if (sheet && isRow && !isAside) yield* linesOfRow(sheet, cells, line.number);
    else yield line;
    if (line.text.trim() === '') isUnbroken = false;
  }
}

// A start position may be drawn, a row a line:
//
//   3 B . .        B..
//   2 . W .   or   .W.
//   1 . . .        ...
//     a b c        Black to move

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
