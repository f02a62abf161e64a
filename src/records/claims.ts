import type { Claim } from './record.ts';

/** What a mark such as "!", "??" or "?=!" claims. "!?" claims nothing. */
export function claimsOfMark(mark: string): Claim[] {
  if (mark === '□') return ['forced'];
  if (/^!+$/.test(mark)) return ['good'];
  if (/^\?[?=]/.test(mark)) return ['blunder'];
  return mark.startsWith('?') ? ['bad'] : [];
}

/** The words that may lead up to a claim. Any others make the clause one about something else. */
const LEAD = /^(?:(?:this|that|which|and|but|it|is|was|an?|the|very|quite|clearly|probably|move) )*/;

const PHRASES: readonly (readonly [Claim, RegExp])[] = [
  ['forced', /^(forced(?! (win|mate|draw|loss))|only (move|defen[cs]e))\b/],
  ['loses', /^(loses|losing|(fatal|decisive) (move|mistake|error|blunder))\b/],
  ['wins', /^(wins|winning)\b/],
  ['draws', /^(draws|drawing)\b/],
  ['blunder', /^blunder\b/],
  ['bad', /^(bad|weak|poor|dubious|mistake|error|inaccuracy|inaccurate)\b/],
  ['good', /^(good|best|strong|excellent|brilliant|fine)( (move|play))?$/],
];

/** A clause that denies, supposes, or names a move is not a claim about the move that was played. */
const ELSEWHERE =
  /\d|n['’]t\b|\b(not|no|never|if|would|could|might|instead|else|other|otherwise|next|now|reply)\b/;

/** What a comment such as "forced" or "the losing move" claims. */
export function claimsOfComment(comment: string): Claim[] {
  const clauses = comment
    .toLowerCase()
    .split(/[.,;!?]/)
    .map((clause) => clause.trim().replace(LEAD, ''));
  const direct = clauses.filter((clause) => !ELSEWHERE.test(clause));
  return PHRASES.filter(([, phrase]) => direct.some((clause) => phrase.test(clause))).map(([claim]) => claim);
}
