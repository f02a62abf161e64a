import type { Game } from '../../core/game.ts';

/** So many wrong values are described for a tier. The others are only counted. */
const MAX_EXAMPLES = 3;

/** Plain data, which can come from another thread. */
export interface Findings {
  /** The indexes that hold a position. */
  checked: number;
  wrong: number;
  examples: string[];
  /** The bits of `DOUBTS` that were met. */
  doubts: number;
}

export function noFindings(): Findings {
  return { checked: 0, wrong: 0, examples: [], doubts: 0 };
}

/** `subject` is asked only while examples are wanted. */
export function noteFault(findings: Findings, subject: () => string, fault: string | undefined): void {
  if (fault !== undefined && ++findings.wrong <= MAX_EXAMPLES)
    findings.examples.push(`${subject()} ${fault}`);
}

export function notePosition<P>(
  findings: Findings,
  game: Game<P>,
  position: P,
  fault: string | undefined,
): void {
  if (fault !== undefined) noteFault(findings, () => JSON.stringify(game.notation.format(position)), fault);
}

export function joinFindings(one: Findings, other: Findings): Findings {
  return {
    checked: one.checked + other.checked,
    wrong: one.wrong + other.wrong,
    examples: [...one.examples, ...other.examples].slice(0, MAX_EXAMPLES),
    doubts: one.doubts | other.doubts,
  };
}
