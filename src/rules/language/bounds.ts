// A field may be a plain word or an expression. Of an expression that depends on the position, only a bound is known here.
import { EMPTY, type Content } from '../../program/program.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { findPoint } from '../diagram.ts';
import { CONDITIONS, FUNCTIONS } from '../expressions/functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES, textsIn } from '../expressions/names.ts';
import { wordsIn } from '../expressions/syntax.ts';
import type { CountRange, Points, Scope } from '../ruleset.ts';
import { RulesFault, type Path } from './fault.ts';
import { contentAt, contentWords, piecesAt, typesWhere } from './kinds.ts';
import { regionAt } from './regions.ts';
import type { RegionField } from './schema.ts';

function isPlace({ board }: Scope, text: string): boolean {
  return (
    Object.hasOwn({ all: 0, none: 0, ...board.regions }, plainSpelling(text)) ||
    findPoint(board.layout, text) !== undefined
  );
}

function isContent(scope: Scope, text: string): boolean {
  return contentWords(scope).includes(plainSpelling(text).replace(/^(own|enemy)\s+/, ''));
}

function changesInPlay(scope: Scope, word: string): boolean {
  const { declared, definitions } = scope.names;
  return (
    [MOVE_NAMES, LAST_MOVE_NAMES, CONDITIONS].some((names) => Object.hasOwn(names, word)) ||
    (declared.has(word) && !definitions.has(word)) ||
    contentWords(scope).includes(word)
  );
}

/** A single word that nothing knows is no expression, so that its field can name the near miss. */
export function isExpression(scope: Scope, text: string): boolean {
  const words = wordsIn(text);
  return (
    words.length > 1 ||
    words.some((word) => scope.names.declared.has(word) || changesInPlay(scope, word) || isPlace(scope, word))
  );
}

export function isRegionExpression(scope: Scope, text: string): boolean {
  return !isPlace(scope, text) && isExpression(scope, text);
}

export function isContentExpression(scope: Scope, field: string | readonly string[] | undefined): boolean {
  return [field ?? []]
    .flat()
    .some((text) => text !== 'same' && !isContent(scope, text) && isExpression(scope, text));
}

/** Whether a region may differ from one position to another. */
export function varies(scope: Scope, field: unknown): boolean {
  const words = scope.names.wordsOf(textsIn(field).filter((text) => isRegionExpression(scope, text)));
  return [...words].some(
    (word) => changesInPlay(scope, word) || (Object.hasOwn(FUNCTIONS, word) && FUNCTIONS[word].readsPosition),
  );
}

/** The points in play that a region has, or may have. Without a region, all. */
export function pointsBound(scope: Scope, field: RegionField | undefined, path: Path): Points {
  if (field === undefined || varies(scope, field)) return scope.inPlay;
  return new Set(regionAt(scope.board, field, path).filter((point) => scope.inPlay.has(point)));
}

/** What the points that a field names hold, or may hold. */
export function contentBound(
  scope: Scope,
  field: string | readonly string[],
  path: Path,
  { isOwn = false, mayBeEmpty = false } = {},
): Content {
  if (isContentExpression(scope, field))
    return [...(mayBeEmpty ? [EMPTY] : []), ...typesWhere(scope, () => true)];
  return (mayBeEmpty ? contentAt : piecesAt)(scope, field, path, isOwn);
}

export function boundsAt(
  field: number | readonly number[] | undefined,
  otherwise: CountRange,
  path: Path,
): CountRange {
  const [least, most = least] = field === undefined ? otherwise : [field].flat();
  if (least > most)
    throw new RulesFault(path, `[${least}, ${most}] gives the least first, and then the most.`);
  return [least, most];
}
