// The half of this folder that rests on the Program. A game of identical tokens is played and solved without it, so the
// explorer's build puts web/worker/deferred-half.ts in this file's place, which fetches it only when it is needed.
import * as parts from './program-parts.ts';

export function programHalf(): typeof parts {
  return parts;
}
