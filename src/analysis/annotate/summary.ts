import type { Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import type { Claim, GameRecord } from '../../records/record.ts';
import type { AnnotatedMove, Annotation, GameSummary, PlayerSummary } from './annotation.ts';
import { auditOf, type Finding } from './audit.ts';
import { isMistake } from './marks.ts';

type MarkCounts = Omit<PlayerSummary, 'accuracy'>;

function withAccuracy(counts: MarkCounts): PlayerSummary {
  return { ...counts, accuracy: counts.choices === 0 ? null : counts.best / counts.choices };
}

function pointsLostIn(losses: readonly (number | undefined)[]): Pick<PlayerSummary, 'pointsLost'> {
  return losses.some((lost) => lost !== undefined) ? { pointsLost: sum(losses, (lost) => lost ?? 0) } : {};
}

function playerSummary<P>(name: string, chosen: readonly AnnotatedMove<P>[]): PlayerSummary {
  const count = (test: (move: AnnotatedMove<P>) => boolean): number => chosen.filter(test).length;
  return withAccuracy({
    name,
    choices: count(({ legal }) => legal > 1),
    best: count(({ legal, best }) => legal > 1 && !best),
    winsThrown: count(({ mark }) => mark.startsWith('?=') || mark.startsWith('???')),
    drawsThrown: count(({ mark }) => mark === '??' || mark === '??!'),
    ...pointsLostIn(chosen.map(({ lost }) => lost)),
    forced: count(({ forced }) => forced),
    forcedFound: count(({ forced, best }) => forced && !best),
  });
}

export function summariseGame<P>(
  game: Game<P>,
  { tags }: GameRecord,
  moves: readonly AnnotatedMove<P>[],
): GameSummary {
  const summaryOf = (player: Player): PlayerSummary => {
    const side = game.players[player];
    const name = Object.hasOwn(tags, side) && /[^\s?]/.test(tags[side]) ? tags[side] : side;
    return playerSummary(
      name,
      moves.filter(({ chooser }) => chooser === player),
    );
  };
  return {
    decisive: moves.findLast(({ mark }) => isMistake(mark))?.ply ?? null,
    players: [summaryOf(0), summaryOf(1)],
    audit: auditOf(moves),
  };
}

/** Totals over the games that make claims. */
export interface AuditTotals {
  readonly games: number;
  /** How often each kind of claim met each finding. */
  readonly claims: Partial<Record<Claim, Partial<Record<Finding, number>>>>;
  readonly losingMoves: number;
  readonly unremarked: number;
  readonly gamesWithUnremarked: number;
  /** The games with a losing move, and those in which the last one was remarked. */
  readonly gamesWithLosingMove: number;
  readonly lastLosingMoveFound: number;
}

export interface FileSummary {
  readonly games: number;
  /** The games that stop at a fault. */
  readonly faults: number;
  readonly plies: number;
  /** The games in which some move changed the outcome. */
  readonly gamesWithMistakes: number;
  /** By name, in order of appearance. */
  readonly players: readonly PlayerSummary[];
  readonly audit?: AuditTotals;
}

function sum<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((total, item) => total + Number(measure(item)), 0);
}

/** What `summarise` reads of an annotation: small enough to keep for every game of a long file. */
export interface GameFigures {
  readonly summary: GameSummary;
  readonly error?: unknown;
  readonly moves: readonly Pick<AnnotatedMove, 'claims'>[];
}

export function figuresOf<P>({ summary, error, moves }: Annotation<P>): GameFigures {
  return { summary, error, moves: moves.map(({ claims }) => ({ claims })) };
}

function auditTotals(games: readonly GameFigures[]): AuditTotals | undefined {
  const audits = games.flatMap(({ summary }) => summary.audit ?? []);
  if (audits.length === 0) return undefined;
  const claims: AuditTotals['claims'] = {};
  for (const { claim, finding } of games.flatMap(({ moves }) => moves.flatMap((move) => move.claims))) {
    const findings = (claims[claim] ??= {});
    findings[finding] = (findings[finding] ?? 0) + 1;
  }
  const lost = audits.filter(({ losingMoves }) => losingMoves.length > 0);
  return {
    games: audits.length,
    claims,
    losingMoves: sum(audits, ({ losingMoves }) => losingMoves.length),
    unremarked: sum(audits, ({ unremarked }) => unremarked.length),
    gamesWithUnremarked: sum(audits, ({ unremarked }) => unremarked.length > 0),
    gamesWithLosingMove: lost.length,
    lastLosingMoveFound: sum(lost, ({ losingMoves, unremarked }) => losingMoves.at(-1) !== unremarked.at(-1)),
  };
}

/** Totals over annotated games. */
export function summarise(games: readonly GameFigures[]): FileSummary {
  const byName = new Map<string, PlayerSummary[]>();
  for (const player of games.flatMap(({ summary }) => summary.players)) {
    if (!byName.has(player.name)) byName.set(player.name, []);
    byName.get(player.name)!.push(player);
  }
  const players = [...byName].map(([name, each]) => {
    const keys = ['choices', 'best', 'winsThrown', 'drawsThrown', 'forced', 'forcedFound'] as const;
    const totals = keys.map((key) => [key, sum(each, (player) => player[key])]);
    return withAccuracy({
      name,
      ...Object.fromEntries(totals),
      ...pointsLostIn(each.map(({ pointsLost }) => pointsLost)),
    } as MarkCounts);
  });
  return {
    games: games.length,
    faults: sum(games, ({ error }) => error !== undefined),
    plies: sum(games, ({ moves }) => moves.length),
    gamesWithMistakes: sum(games, ({ summary }) => summary.decisive !== null),
    players,
    audit: auditTotals(games),
  };
}
