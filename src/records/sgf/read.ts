// The main line of each tree of an SGF file, as a record.
import type { Piece } from '../../core/diagram.ts';
import { attempt, InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { forcedPass } from '../../core/move-lists.ts';
import { colourSides } from '../../core/record-formats.ts';
import type { Player } from '../../core/value.ts';
import { quoted } from '../../text/words.ts';
import { claimsOfComment, type Claim, type GameRecord, type RecordedMove } from '../record.ts';
import {
  gameTypeOf,
  komiOf,
  pointsIn,
  requireSgf,
  transposed,
  type Grid,
  type SgfGameType,
} from './points.ts';
import { mainLine, treesIn, type SgfNode, type SgfTree } from './tree.ts';

/** The properties of a root that are a record's tags. */
export const TAG_PROPERTIES = {
  GN: 'Title',
  EV: 'Event',
  PC: 'Site',
  DT: 'Date',
  RO: 'Round',
  RE: 'Result',
  AN: 'Annotator',
};
const SETUP = ['AB', 'AW', 'AA', 'AE'] as const;

function refuse(reason: string): never {
  throw new InputError('bad-file', reason);
}

function valueOf({ properties }: SgfNode, name: string): string | undefined {
  return properties.get(name)?.at(0)?.replaceAll('\\:', ':').trim();
}

function commentsOf(node: SgfNode): string[] {
  return [valueOf(node, 'C')?.replace(/\s+/g, ' ') ?? ''].filter(Boolean);
}

function claimsOf(node: SgfNode): Claim[] {
  const bad = valueOf(node, 'BM') === '2' ? 'blunder' : 'bad';
  const marks: Claim[] = node.properties.has('TE') ? ['good'] : node.properties.has('BM') ? [bad] : [];
  return [...new Set([...marks, ...commentsOf(node).flatMap((comment) => claimsOfComment(comment))])];
}

function colourOf({ properties }: SgfNode): 'B' | 'W' | undefined {
  return (['B', 'W'] as const).find((colour) => properties.has(colour));
}

class SgfReader<P> {
  readonly moves: RecordedMove[] = [];
  readonly moveNodes: (SgfNode | undefined)[] = [];
  readonly comments: string[] = [];
  readonly warnings: { line: number; message: string }[] = [];
  start: string | undefined;
  /** After how many plies the players exchanged colours and left the board as it was. */
  sidesSwappedAt: number | undefined;
  readonly #game: Game<P>;
  readonly #grid: Grid;
  readonly #type: SgfGameType;
  #position: P;

  constructor(game: Game<P>) {
    this.#game = game;
    this.#grid = game.diagram!.layout.grid!;
    this.#type = gameTypeOf(requireSgf(game));
    this.#position = game.start;
  }

  checkRoot(root: SgfNode): void {
    const [{ gameType }, { width, height }] = [requireSgf(this.#game), this.#grid];
    const type = valueOf(root, 'GM') ?? '1';
    if (Number(type) !== gameType)
      refuse(`the file is of another game: it has GM[${type}], and ${this.#game.title} is GM[${gameType}].`);
    const size = valueOf(root, 'SZ');
    const [across, down = across] = (size ?? String(this.#type.size)).split(':').map(Number);
    if (across !== width || down !== height)
      refuse(
        `the file is for another size: ${size === undefined ? `without SZ it is ${across}×${down}` : `it has SZ[${size}]`}, and this board is ${width}×${height}.`,
      );
    const setUp = valueOf(root, 'SU') ?? 'standard';
    if (!/^(standard|custom)$/i.test(setUp)) refuse(`the variant SU[${setUp}] has other rules.`);
    const komi = komiOf(this.#game);
    if (Number(valueOf(root, 'KM') || komi) !== komi)
      this.warnings.push({
        line: root.line!,
        message: `the file has KM[${valueOf(root, 'KM')}], but the values count a komi of ${komi}.`,
      });
  }

  /** The points of a list, in which "aa:cc" is a rectangle. */
  #listed(node: SgfNode, name: string): number[] {
    const { width, height } = this.#grid;
    return (node.properties.get(name) ?? []).filter(Boolean).flatMap((value) => {
      const corners = value.split(':').map((corner) => pointsIn(this.#grid, this.#type, corner));
      if (corners.length > 2 || corners.some((points) => points?.length !== 1))
        refuse(`${name} has ${quoted(value)}, which is no point of this board.`);
      const [first, last = first] = corners.flat() as number[];
      const isBetween = (part: (point: number) => number, point: number): boolean =>
        (part(point) - part(first)) * (part(point) - part(last)) <= 0;
      return [...Array(width * height).keys()].filter(
        (point) =>
          isBetween((one) => one % width, point) && isBetween((one) => Math.floor(one / width), point),
      );
    });
  }

  /** `nodes` are those up to the first move. */
  setUp(nodes: readonly SgfNode[]): void {
    const { diagram, players, start, notation } = this.#game;
    const sides = colourSides(players);
    const has = (name: string): boolean => nodes.some(({ properties }) => properties.has(name));
    const named = nodes.map((node) => valueOf(node, 'PL')).findLast(Boolean);
    const colour = colourOf(nodes.at(-1)!) ?? (named && (/^[B1]/i.test(named) ? 'B' : 'W'));
    const side = colour ? sides[colour] : 0;
    if (!SETUP.some(has) && side === 0) return;
    const isAfresh = (this.#type.setsUpAfresh && SETUP.some(has)) || (has('AB') && has('AW') && !has('AE'));
    const contents = diagram!.contents(start).map((piece) => (isAfresh ? undefined : piece));
    const pieceOf = (owner: Player | undefined): Piece =>
      diagram!.pieces.find((piece) => piece.owner === owner) ??
      refuse('AA adds a piece that the game does not have.');
    for (const node of nodes)
      for (const name of SETUP)
        for (const point of this.#listed(node, name))
          contents[point] =
            name === 'AE' ? undefined : pieceOf(name === 'AA' ? undefined : sides[name[1] as 'B']);
    const position = attempt(() => diagram!.arrange!(contents, side));
    if (position instanceof InputError) refuse(`bad start: ${position.reason}`);
    this.#position = position;
    this.start = notation.format(position);
  }

  #moveText(value: string): string {
    const { width, height } = this.#grid;
    if (/^(|pass|pa)$/i.test(value) && !pointsIn(this.#grid, this.#type, value)) return 'pass';
    if (value === 'tt' && Math.max(width, height) < 20) return 'pass';
    if (/^swap(-pieces|-sides)?$/i.test(value)) return 'swap';
    const points =
      pointsIn(this.#grid, this.#type, value) ?? refuse(`${quoted(value)} is no move on this board.`);
    const seen = points.map((point) =>
      this.sidesSwappedAt === undefined ? point : transposed(this.#grid, point),
    );
    return seen.map((point) => this.#game.diagram!.layout.points[point].name).join('-');
  }

  /** Returns whether the game can go on. */
  play(node: SgfNode): boolean {
    const game = this.#game;
    const colour = colourOf(node);
    if (this.moves.length > 0 && SETUP.some((name) => node.properties.has(name)))
      refuse('stones are set up after the first move, so the game cannot be followed further.');
    if (!colour) {
      const last = this.moves.pop();
      if (last) this.moves.push({ ...last, comments: [...last.comments!, ...commentsOf(node)] });
      else this.comments.push(...commentsOf(node));
      return true;
    }
    const value = valueOf(node, colour) ?? '';
    if (/^(resign|forfeit|time)/i.test(value)) return false;
    const text = this.#moveText(value);
    const side = colourSides(game.players)[colour] ^ Number(this.sidesSwappedAt !== undefined);
    const passed = side === game.turn!(this.#position) ? undefined : forcedPass(game, this.#position);
    if (passed !== undefined) this.#add({ text: 'pass', line: node.line, comments: [] }, undefined, passed);
    if (side !== game.turn!(this.#position) && text !== 'swap' && game.moves(this.#position).length > 0)
      refuse(`${colour}[${value}] is out of turn. Is a move missing?`);
    const next = attempt(() => game.notation.parseMove(this.#position, text));
    const move = { text, line: node.line, comments: commentsOf(node), claims: claimsOf(node) };
    this.#add(move, node, next instanceof InputError ? this.#position : next);
    if (/^swap-sides$/i.test(value)) this.sidesSwappedAt = this.moves.length;
    return !(next instanceof InputError);
  }

  #add(move: RecordedMove, node: SgfNode | undefined, position: P): void {
    this.moves.push(move);
    this.moveNodes.push(node);
    this.#position = position;
  }
}

function tagsOf(players: readonly string[], root: SgfNode): Record<string, string> {
  const sides = colourSides(players);
  const names = Object.entries({ ...TAG_PROPERTIES, PB: players[sides.B], PW: players[sides.W] });
  return Object.fromEntries(
    names.flatMap(([property, tag]) => (valueOf(root, property) ? [[tag, valueOf(root, property)!]] : [])),
  );
}

function recordOf<P>(game: Game<P>, { root, error, broken }: SgfTree, file: string): GameRecord {
  const [reader, nodes] = [new SgfReader(game), mainLine(root)];
  let { line } = root;
  const fault = attempt(() => {
    reader.checkRoot(root);
    reader.setUp(nodes.slice(0, nodes.findIndex(colourOf) + 1 || undefined));
    nodes.every((node) => (({ line } = node), reader.play(node)));
  });
  const { start, comments, moves, warnings, moveNodes, sidesSwappedAt } = reader;
  return {
    file,
    line: root.line,
    tags: tagsOf(game.players, root),
    start,
    comments,
    moves,
    warnings,
    error: fault instanceof InputError ? new InputError('bad-file', fault.reason, { file, line }) : error,
    sgf: { root, moveNodes, sidesSwappedAt, broken },
  };
}

export function* readSgf<P>(game: Game<P>, text: string, file: string): Generator<GameRecord> {
  for (const tree of treesIn(text, file)) {
    if (game.recordFormat?.name !== 'sgf')
      throw new InputError('bad-file', `it is an SGF file, and ${game.title} has no number in SGF.`, {
        file,
      });
    yield recordOf(game, tree, file);
  }
}
