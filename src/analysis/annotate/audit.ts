// Checks a commentator's claims against the table, in the categories that Guy Steele used for John Scarne's Teeko
// games.
import { compareValues } from '../../core/ordering.ts';
import type { Value } from '../../core/value.ts';
import type { Claim } from '../../records/record.ts';

/** `holds`, or why a claim does not. */
export type Finding =
  | 'holds'
  | 'not-best'
  | 'throws-win'
  | 'loses'
  | 'is-best'
  | 'keeps-outcome'
  | 'has-equals'
  | 'already-lost'
  | 'does-not-lose'
  | 'does-not-win'
  | 'does-not-draw';

export const FINDING_MEANINGS: Readonly<Record<Finding, string>> = {
  holds: 'holds',
  'not-best': 'another move is better',
  'throws-win': 'it throws away a win',
  loses: 'it is a losing move',
  'is-best': 'no move is better',
  'keeps-outcome': 'it does not change the outcome',
  'has-equals': 'other moves are as good or better',
  'already-lost': 'the game was already lost',
  'does-not-lose': 'it does not lose',
  'does-not-win': 'it does not win',
  'does-not-draw': 'it does not draw',
};

export interface CheckedClaim {
  readonly claim: Claim;
  readonly holds: boolean;
  readonly finding: Finding;
}

function findingOf(claim: Claim, played: Value, [best, second]: readonly Value[]): Finding {
  const isBest = compareValues(played, best) === 0;
  const keepsOutcome = played.value === best.value;
  switch (claim) {
    case 'good':
      if (keepsOutcome) return isBest ? 'holds' : 'not-best';
      return played.value === 'loss' ? 'loses' : 'throws-win';
    case 'bad':
      return isBest ? 'is-best' : 'holds';
    case 'blunder':
      return keepsOutcome ? 'keeps-outcome' : 'holds';
    case 'forced':
      return isBest && (!second || compareValues(second, best) !== 0) ? 'holds' : 'has-equals';
    case 'loses':
      if (played.value !== 'loss') return 'does-not-lose';
      return keepsOutcome ? 'already-lost' : 'holds';
    case 'wins':
      return played.value === 'win' ? 'holds' : 'does-not-win';
    case 'draws':
      return played.value === 'draw' ? 'holds' : 'does-not-draw';
  }
}

/** `all` has the value of every move for whoever chooses, best first. */
export function checkClaim(claim: Claim, played: Value, all: readonly Value[]): CheckedClaim {
  const finding = findingOf(claim, played, all);
  return { claim, holds: finding === 'holds', finding };
}

/** How a commentator's claims about one game compare with the table. Moves are given by their ply numbers. */
export interface Audit {
  readonly claims: number;
  readonly held: number;
  /** The moves that turn a win or a draw into a loss. */
  readonly losingMoves: readonly number[];
  /** Those of them that are not called bad, a blunder or losing. */
  readonly unremarked: readonly number[];
}

interface CheckedMove {
  readonly ply: number;
  readonly mark: string;
  readonly claims: readonly CheckedClaim[];
}

/** Undefined for a game without claims. */
export function auditOf(moves: readonly CheckedMove[]): Audit | undefined {
  const claims = moves.flatMap((move) => move.claims);
  if (claims.length === 0) return undefined;
  const losing = moves.filter(({ mark }) => mark.startsWith('??'));
  const isRemarked = (move: CheckedMove): boolean =>
    move.claims.some(({ claim }) => claim === 'bad' || claim === 'blunder' || claim === 'loses');
  return {
    claims: claims.length,
    held: claims.filter(({ holds }) => holds).length,
    losingMoves: losing.map(({ ply }) => ply),
    unremarked: losing.filter((move) => !isRemarked(move)).map(({ ply }) => ply),
  };
}
