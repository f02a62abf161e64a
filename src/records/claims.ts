import type { Claim } from './record.ts';

/** What a mark such as "!", "??" or "?=!" claims. "!?" claims nothing. */
export function claimsOfMark(mark: string): Claim[] {
  if (mark === '□') return ['forced'];
  if (/^!+$/.test(mark)) return ['good'];
  if (/^\?[?=]/.test(mark)) return ['blunder'];
  return mark.startsWith('?') ? ['bad'] : [];
}

const PHRASES: readonly (readonly [Claim, RegExp])[] = [
  ['forced', /\b(forced(?! (win|mate|draw|loss))|only (move|defen[cs]e))\b/],
  ['loses', /^((this|which|and|it|move) )*(loses|losing)\b|\b(losing|fatal) (move|mistake|error)\b/],
  ['wins', /^((this|which|and|it|move) )*(wins|winning)\b|\bwinning move\b/],
  ['draws', /^((this|which|and|it|move) )*draws\b|\bdrawing move\b/],
  ['blunder', /\bblunder\b/],
  ['bad', /^((an?|very) )*(bad|weak|poor|dubious|mistake|error|inaccuracy|inaccurate)\b/],
  ['good', /^((an?|the|very) )*(good|best|strong|excellent|brilliant|fine)( (move|play))?$/],
];

/** A clause that denies, supposes, or names a move is not a claim about the move that was played. */
const ELSEWHERE =
  /\d|n['’]t\b|\b(not|no|never|if|would|could|might|instead|else|other|otherwise|next|now|reply)\b/;

/** What a comment such as "forced" or "the losing move" claims. */
export function claimsOfComment(comment: string): Claim[] {
  const clauses = comment
    .toLowerCase()
    .split(/[.,;!?]/)
    .map((clause) => clause.trim());
  const direct = clauses.filter((clause) => !ELSEWHERE.test(clause));
  return PHRASES.filter(([, phrase]) => direct.some((clause) => phrase.test(clause))).map(([claim]) => claim);
}
