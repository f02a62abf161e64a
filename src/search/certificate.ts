// A certificate is a strategy written out: for each position in which a player must choose, the move. Checking one needs no
// search and no table, only the plain move generator. docs/guide/search.md gives the format.
import { InputError, attempt } from '../core/errors.ts';
import { chooserAt, leadAt, quotedPosition, sideAfter, type Game, type Key } from '../core/game.ts';
import { parseStoredMove } from '../core/move-lists.ts';
import { makeTick, type Supervision } from '../core/supervision.ts';
import { otherPlayer, outcomeOfMargin, winnerFrom, type Outcome, type Player } from '../core/value.ts';
import { formatCount, quoted } from '../text/words.ts';

export const CERTIFICATE_HEADING = '# Retrosolve certificate, format 1';
const MAX_CERTIFICATE_POSITIONS = 2 ** 23;

/** What one player's strategy is to achieve. Players count from the one to move at the root, who is 0. */
export interface StrategyClaim {
  readonly player: Player;
  readonly wins: boolean;
  /** In a game with a score, in place of that: the least final lead. */
  readonly margin?: number;
}

export function claimsOf(outcome: Outcome, margin?: number): StrategyClaim[] {
  if (margin !== undefined)
    return ([0, 1] as const).map((player) => ({
      player,
      wins: false,
      margin: player === 0 ? margin : 0 - margin,
    }));
  return outcome === 'draw'
    ? ([0, 1] as const).map((player) => ({ player, wins: false }))
    : [{ player: outcome === 'win' ? 0 : 1, wins: true }];
}

export function claimLine({ player }: StrategyClaim): string {
  return `strategy\t${player === 0 ? 'mover' : 'opponent'}`;
}

/** A strategy does not do what it claims. */
class Refutation extends Error {}

/** The member of a position's class that has the least key. */
function representative<P>(game: Game<P>, position: P): { position: P; key: Key } {
  const images = game.symmetries
    .map((symmetry) => symmetry.apply(position))
    .map((image) => ({ position: image, key: game.key(image) }));
  return images.reduce((least, image) => (image.key < least.key ? image : least));
}

interface Visit<P> {
  readonly name: Key;
  readonly side: Player;
  readonly moves: P[];
}

/**
 * Follows a strategy against every defence, up to symmetry, and returns how many positions that takes. `choose` gives the
 * position after the player's move. It is not asked where a move wins at once. Throws a `Refutation`.
 */
export async function followStrategy<P>(
  game: Game<P>,
  root: P,
  { player: counted, wins, margin }: StrategyClaim,
  choose: (position: P, isMover: boolean) => P | Promise<P>,
  supervision: Supervision,
): Promise<number> {
  const tick = makeTick(supervision);
  const first = game.turn?.(root) ?? 0;
  const player = counted === 0 ? first : otherPlayer(first);
  const winnerAt = (position: P, side: Player): Player | undefined =>
    winnerFrom(game.ending(position).outcome, side);
  const shortOf = (lead: number, side: Player): boolean => (side === player ? lead : -lead) < margin!;
  const failsAt = (position: P, side: Player): boolean =>
    margin !== undefined
      ? shortOf(game.ending(position).margin!, side)
      : wins
        ? winnerAt(position, side) !== player
        : winnerAt(position, side) === otherPlayer(player);
  const endsWell = (position: P, side: Player): boolean =>
    game.moves(position).length === 0 &&
    (margin === undefined ? winnerAt(position, side) === player : !failsAt(position, side));
  /** For each side to move, the positions seen: true while one is on the current path, and false once it is done. */
  const seen = [new Map<Key, boolean>(), new Map<Key, boolean>()];
  const path: Visit<P>[] = [];
  async function enter(reached: P, side: Player): Promise<void> {
    const { position, key } = representative(game, reached);
    if (seen[side].get(key) && (margin === undefined ? wins : shortOf(leadAt(game, position), side)))
      throw new Refutation(`play can come back to ${quotedPosition(game, position)} for ever`);
    if (seen[side].has(key)) return;
    let moves = game.moves(position);
    if (moves.length === 0 && failsAt(position, side))
      throw new Refutation(
        `the game ends in ${quotedPosition(game, position)}, where ${game.ending(position).reason}`,
      );
    if (moves.length > 0 && chooserAt(game, position, side) === player) {
      if (moves.some((to) => endsWell(to, sideAfter(game, side, to)))) return;
      moves = [await choose(position, side === player)];
    }
    if (seen[0].size + seen[1].size >= MAX_CERTIFICATE_POSITIONS)
      throw new InputError(
        'too-large',
        `the strategy has more than ${formatCount(MAX_CERTIFICATE_POSITIONS)} positions, which is the limit for a certificate.`,
      );
    seen[side].set(key, true);
    path.push({ name: key, side, moves });
  }
  await enter(root, first);
  for (let steps = 0; path.length > 0; steps++) {
    const { name, side, moves } = path.at(-1)!;
    if (steps % 256 === 0)
      await tick('following the strategy', 1 - path[0].moves.length / (1 + game.moves(root).length));
    if (moves.length > 0) await enter(moves.at(-1)!, sideAfter(game, side, moves.pop()!));
    else if (path.pop()) seen[side].set(name, false);
  }
  return seen[0].size + seen[1].size;
}

export interface CertificateCheck {
  readonly sound: boolean;
  /** The certificate's claim: this outcome for the player to move in this position. */
  readonly position: string;
  readonly value: Outcome;
  /** Given if the claim is of just this margin. */
  readonly margin?: number;
  /** The number of positions that the check visited. */
  readonly positions: number;
  /** Why the certificate is not sound, if it is not. */
  readonly fault?: string;
}

interface Certificate<P> {
  readonly root: P;
  readonly value: Outcome;
  readonly margin: number | undefined;
  /** Each strategy under its heading line. A strategy maps the key of a class to the text of a position and of its move. */
  readonly strategies: Map<string, Map<Key, readonly [string, string]>>;
}

function readCertificate<P>(game: Game<P>, text: string, file: string): Certificate<P> {
  const lines = text.split(/\r\n?|\n/);
  function refuse(line: number, cause: string): never {
    throw new InputError('bad-file', cause, { file, line: line + 1 });
  }
  function positionIn(line: number, written: string): P {
    const position = attempt(() => game.notation.parse(written));
    return position instanceof InputError ? refuse(line, position.reason) : position;
  }
  if (lines[0].trim() !== CERTIFICATE_HEADING)
    refuse(0, `a certificate begins with ${quoted(CERTIFICATE_HEADING)}.`);
  const strategies: Certificate<P>['strategies'] = new Map();
  let [root, value, strategy]: [P?, Outcome?, Map<Key, readonly [string, string]>?] = [];
  let margin: number | undefined;
  lines.forEach((typed, line) => {
    const [first, second, ...rest] = typed.trim().split(/ *\t */);
    if (second === undefined && (first === '' || first.startsWith('#'))) return;
    if (second === undefined || rest.length > 0)
      refuse(line, 'a line has two fields, with a tab between them.');
    if (first === 'strategy') strategies.set(`${first}\t${second}`, (strategy = new Map()));
    else if (strategy) strategy.set(representative(game, positionIn(line, first)).key, [first, second]);
    else if (first === 'position') root = positionIn(line, second);
    else if (first === 'value' && ['win', 'loss', 'draw'].includes(second)) value = second as Outcome;
    else if (first === 'margin' && game.score && /^-?\d{1,9}$/.test(second)) {
      margin = Number(second);
    } else
      refuse(line, 'before the first strategy come only "position" and "value", which is win, loss or draw.');
  });
  if (root === undefined || value === undefined)
    refuse(0, 'the certificate does not give its position and its value.');
  if (game.score && (margin === undefined || outcomeOfMargin(margin) !== value))
    refuse(0, 'the certificate does not give a margin that goes with its value.');
  return { root, value, margin, strategies };
}

/** Checks a certificate against the rules alone. A file that cannot be read as one is an `InputError`. */
export async function checkCertificate<P>(
  given: Game<P>,
  text: string,
  options: Supervision & { readonly file?: string } = {},
): Promise<CertificateCheck> {
  const game = given.plain?.() ?? given;
  const { root, value, margin, strategies } = readCertificate(game, text, options.file ?? 'certificate');
  const claimed = { position: game.notation.format(root), value, ...(margin !== undefined && { margin }) };
  let positions = 0;
  try {
    for (const claim of claimsOf(value, margin)) {
      const choose = (position: P): P => {
        const [from, move] = strategies.get(claimLine(claim))?.get(game.key(position)) ?? [];
        if (move === undefined) throw new Refutation(`it has no move for ${quotedPosition(game, position)}`);
        const to = attempt(() => parseStoredMove(game, game.notation.parse(from!), move));
        if (to instanceof InputError)
          throw new Refutation(`it plays ${quoted(move)} in ${quoted(from!)}, which is not legal`);
        return to;
      };
      positions += await followStrategy(game, root, claim, choose, options);
    }
  } catch (error) {
    if (!(error instanceof Refutation)) throw error;
    return { sound: false, ...claimed, positions, fault: error.message };
  }
  return { sound: true, ...claimed, positions };
}
