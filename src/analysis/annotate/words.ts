// The sentences and tables that describe an annotated game. The command line and the explorer share them.
import { describeValue, type Game } from '../../core/game.ts';
import { otherPlayer } from '../../core/value.ts';
import type { Claim } from '../../records/record.ts';
import { clause, counted, listed } from '../../text/words.ts';
import { turningSentences } from '../estimate/words.ts';
import type { AnnotatedMove, Annotation, PlayedMove, PlayerSummary } from './annotation.ts';
import { FINDING_MEANINGS, type CheckedClaim, type Finding } from './audit.ts';
import type { BestLine, Standing } from './lines.ts';
import { isMistake, MARK_MEANINGS } from './marks.ts';
import type { AuditTotals, FileSummary } from './summary.ts';

/** As Steele prints a value: "Draw", "Red in 9" or "Black wins". A game's own words come first. */
export function standingText(game: Pick<Game, 'players' | 'describeWin'>, { after, next }: Standing): string {
  if (after.cursed || after.zeroing) return describeValue(game, after, next);
  if (after.value === 'draw') return 'Draw';
  const winner = game.players[after.value === 'win' ? next : otherPlayer(next)];
  if (after.margin) return `${winner} by ${Math.abs(after.margin)}`;
  return !after.plies
    ? clause(winner, 'wins')
    : `${winner} ${game.describeWin?.(after.plies) ?? `in ${after.plies}`}`;
}

export function gameTitle<P>(
  { players }: Game<P>,
  { number, record: { tags } }: Pick<Annotation<P>, 'number' | 'record'>,
): string {
  const names = players.every((side) => Object.hasOwn(tags, side)) && players.map((side) => tags[side]);
  const title = tags.Title ?? (names ? names.join(' v ') : tags.Event);
  if (title === undefined) return `Game ${number}`;
  return /^game\s*(no\.?|#)?\s*\d/i.test(title) ? title : `Game ${number}: ${title}`;
}

/** With its number where the game's players count whole moves: "61. Rc5", "61... Kxc5". */
export function numberedMove<P>({ pgn }: Game<P>, { move, side, from }: PlayedMove<P>): string {
  return pgn ? `${pgn.moveNumber(from)}${side === 0 ? '.' : '...'} ${move}` : move;
}

/** What was played before the table's positions were reached, if anything was. */
export function openingSentences<P>(
  game: Game<P>,
  { opening, searched, estimates, moves, end }: Annotation<P>,
): string[] {
  if (opening.length === 0) return [];
  if (searched)
    return [
      `Unknown, since the search did not settle them: ${opening.map(({ move }) => move).join(' ')}`,
      ...(estimates ? turningSentences(estimates, game.players) : []),
    ];
  if (!game.pgn) return [`Before the table begins: ${opening.map(({ move }) => move).join(' ')}`];
  const last = opening[opening.length - 1];
  const fen = game.notation.format(last.position);
  const event = moves.length > 0 || end.after ? 'The tables begin' : 'The record ends';
  return [`${event} after ${numberedMove(game, last)}: ${fen}`];
}

export function markedMove({ move, mark }: Pick<AnnotatedMove, 'move' | 'mark'>): string {
  return mark === '' ? move : `${move} ${mark}`;
}

/** As in "loses 4 points". Undefined for a move that loses none. */
export function lossText({ lost }: Pick<AnnotatedMove, 'lost'>): string | undefined {
  return lost ? `loses ${counted(lost, 'point')}` : undefined;
}

/** What a mistake does, such as "turns a win into a draw". */
export function mistakeText({ mark, outOfTime }: Pick<AnnotatedMove, 'mark' | 'outOfTime'>): string {
  const meaning = MARK_MEANINGS[mark.replace('!', '') as keyof typeof MARK_MEANINGS];
  return outOfTime ? `${meaning} by running out of time` : meaning;
}

/** Steele's `*` line. */
export function starLineText<P>(game: Game<P>, line: BestLine): string {
  return `*${line.moves.map((move) => `${move}! `).join('')}${standingText(game, line)}`;
}

/** How a mistake is punished, or the draw is held. It ends in an ellipsis where it stops short of the win. */
export function refutationText({
  mark,
  refutation,
}: Pick<AnnotatedMove, 'mark' | 'refutation'>): string | undefined {
  if (!isMistake(mark) || !refutation?.moves.length) return undefined;
  const { moves, after } = refutation;
  return `${after.value === 'draw' ? 'held' : 'refuted'} by ${moves.join(' ')}${after.plies ? ' …' : ''}`;
}

const CLAIM_WORDS: Readonly<Record<Claim, string>> = {
  good: 'good',
  bad: 'bad',
  blunder: 'a blunder',
  forced: 'forced',
  wins: 'winning',
  draws: 'drawing',
  loses: 'losing',
};

export function claimText({ claim, holds, finding }: CheckedClaim): string {
  return `called ${CLAIM_WORDS[claim]}, ${holds ? 'rightly' : `but ${FINDING_MEANINGS[finding]}`}`;
}

function moveAt<P>({ moves, opening }: Annotation<P>, ply: number): AnnotatedMove<P> {
  return moves[ply - opening.length - 1];
}

function endSentence<P>(
  game: Game<P>,
  { end: { after, next, reason }, record, error, searched }: Annotation<P>,
): string {
  const recorded = record.tags.Result === undefined ? '' : ` The record says "${record.tags.Result}".`;
  if (!after && searched && !error) return 'The search settled no position of the game.';
  if (!after)
    return error ? 'No move could be annotated.' : 'The game never reaches a position of the table.';
  const value = standingText(game, { after, next });
  if (reason !== undefined) return `${value}: ${reason}.${recorded}`;
  return `${error ? 'The record breaks off' : 'Unfinished'}. With best play: ${value}.${recorded}`;
}

/** How the game ended, what decided it, and what its commentator got wrong. */
export function gameSentences<P>(game: Game<P>, annotation: Annotation<P>): string[] {
  const { decisive, audit } = annotation.summary;
  const named = (ply: number): string => `${numberedMove(game, moveAt(annotation, ply))} (ply ${ply})`;
  const sentences = [endSentence(game, annotation)];
  if (decisive !== null) {
    const move = moveAt(annotation, decisive);
    sentences.push(
      `The decisive mistake is ${game.players[move.chooser]}'s ${named(decisive)}, which ${mistakeText(move)}.`,
    );
  } else if (annotation.moves.length > 0) {
    const { length } = annotation.opening;
    sentences.push(`${length > 0 ? `From ply ${length + 1} on, no` : 'No'} move changes the outcome.`);
  }
  caveatsIn(game, annotation).forEach(({ ply, notes }, i) => {
    const isGeneral = i === 0 && ply === annotation.opening.length;
    sentences.push(...notes.map((note) => (isGeneral ? note : `After ${named(ply)}: ${note}`)));
  });
  if (!audit) return sentences;
  sentences.push(`Claims that hold: ${audit.held} of ${audit.claims}.`);
  for (const { ply, claims } of annotation.moves)
    sentences.push(
      ...claims.filter(({ holds }) => !holds).map((claim) => `${named(ply)} is ${claimText(claim)}.`),
    );
  if (audit.unremarked.length > 0)
    sentences.push(`Unremarked losing moves: ${listed(audit.unremarked.map(named))}.`);
  return sentences;
}

/** The players' figures as rows of cells. The first row holds the column headings. */
export function playerRows(players: readonly PlayerSummary[]): string[][] {
  const hasPoints = players.some(({ pointsLost }) => pointsLost !== undefined);
  return [
    [
      'Player',
      'Accuracy',
      'Best moves',
      'Wins thrown away',
      'Draws thrown away',
      'Forced moves found',
      ...(hasPoints ? ['Points lost'] : []),
    ],
    ...players.map((player) => [
      player.name,
      player.accuracy === null ? '-' : `${Math.round(100 * player.accuracy)}%`,
      `${player.best} of ${player.choices}`,
      String(player.winsThrown),
      String(player.drawsThrown),
      `${player.forcedFound} of ${player.forced}`,
      ...(hasPoints ? [String(player.pointsLost ?? 0)] : []),
    ]),
  ];
}

export function fileSentence({ games, plies, gamesWithMistakes, faults }: FileSummary): string {
  const broken = faults === 0 ? '' : ` ${counted(faults, 'game breaks', 'games break')} off at a fault.`;
  const mistakes = `A win or a draw is thrown away in ${counted(gamesWithMistakes, 'game')}.`;
  return `${counted(games, 'game')}, ${counted(plies, 'ply')}. ${mistakes}${broken}`;
}

/** A table of descriptions and counts. */
export function auditRows(totals: AuditTotals): string[][] {
  const claims = (Object.keys(CLAIM_WORDS) as Claim[]).flatMap((claim) =>
    (Object.keys(FINDING_MEANINGS) as Finding[]).flatMap((finding) => {
      const count = totals.claims[claim]?.[finding];
      return count
        ? [[`Moves ${claimText({ claim, finding, holds: finding === 'holds' })}`, String(count)]]
        : [];
    }),
  );
  return [
    ...claims,
    ['Losing moves that go unremarked', `${totals.unremarked} of ${totals.losingMoves}`],
    ['Games with such a move', `${totals.gamesWithUnremarked} of ${totals.games}`],
    [
      'Games whose last losing move is remarked',
      `${totals.lastLosingMoveFound} of ${totals.gamesWithLosingMove}`,
    ],
  ];
}

/** What a reader should know about the value after a ply. */
export interface Caveat {
  readonly ply: number;
  readonly notes: readonly string[];
}

/**
 * The caveats on a game's values. Each kind is listed once, at the first ply to which it applies. Caveats with the same
 * JSON keys are of one kind.
 */
export function caveatsIn<P>(game: Game<P>, { opening, moves }: Annotation<P>): Caveat[] {
  const firsts = new Map<string, Caveat>();
  const valued = [
    ...moves.slice(0, 1).map(({ from, before }) => ({ ply: opening.length, position: from, after: before })),
    ...moves,
  ];
  for (const { ply, position, after } of valued) {
    const { notes = [], keys } = game.caveats?.(position, after) ?? {};
    const kind = JSON.stringify(keys);
    if (notes.length > 0 && !firsts.has(kind)) firsts.set(kind, { ply, notes });
  }
  return [...firsts.values()];
}
