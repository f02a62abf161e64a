// The kinds of piece in a rules file, and the words for what a point holds.
import { didYouMean, findSpelling, plainSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { playerLetters } from '../diagram.ts';
import { MAX_KINDS } from '../../program/limits.ts';
import { ascending } from '../../program/geometry.ts';
import { EMPTY, type Content } from '../../program/program.ts';
import type { Kind, PieceType, Scope } from '../ruleset.ts';
import { RulesFault, itemsAt, type Path } from './fault.ts';
import type { KindField, RulesFile } from './schema.ts';

const CONTENT_WORDS = ['empty', 'own', 'enemy', 'neutral', 'any'];
const RESERVED = [...CONTENT_WORDS, 'same', 'both', 'none', 'first', 'second'];

export function kindsOf(
  { pieces = ['token'], shared = false }: RulesFile,
  players: readonly string[],
): Kind[] {
  const entries = Array.isArray(pieces) ? pieces.map((name) => [name, {}] as const) : Object.entries(pieces);
  if (entries.length < 1 || entries.length > MAX_KINDS)
    throw new RulesFault(
      ['pieces'],
      `a game has from 1 to ${MAX_KINDS} kinds of piece, not ${entries.length}.`,
    );
  return entries.map(([name, given], i) => {
    const path = ['pieces', Array.isArray(pieces) ? i : name];
    if (!/^\p{L}[\p{L}\p{N}_-]{0,29}$/u.test(name))
      throw new RulesFault(
        path,
        `a kind's name is one word of up to 30 letters, digits, - or _, not ${quoted(name)}.`,
        true,
      );
    const taken = [...RESERVED, ...entries.slice(0, i).map(([other]) => other)];
    if (findSpelling(name, taken) !== undefined)
      throw new RulesFault(path, `the name ${quoted(name)} is taken. Call this kind something else.`, true);
    const field: KindField = typeof given === 'string' ? { letter: given } : given;
    const isNeutral = shared || (field.neutral ?? false);
    if (isNeutral && field.royal)
      throw new RulesFault([...path, 'royal'], 'a piece that nobody owns cannot be royal.', true);
    if (isNeutral && findSpelling(name, players) !== undefined)
      throw new RulesFault(path, `${quoted(name)} is the name of a player.`, true);
    return { name, field, path, isNeutral };
  });
}

/** A kind has the letter that it is given, or else the first of its name that no other kind has. */
function lettersOf(kinds: readonly Kind[], players: readonly [string, string]): string[][] {
  const owned = kinds.filter(({ isNeutral }) => !isNeutral);
  const byPlayer = owned.length === 1 && owned[0].field.letter === undefined;
  const taken = new Set(byPlayer ? playerLetters(players) : []);
  for (const {
    field: { letter },
    path,
    isNeutral,
  } of kinds) {
    if (letter === undefined) continue;
    const hasCases = letter.toUpperCase() !== letter.toLowerCase() && letter.toUpperCase().length === 1;
    if (!hasCases && !(isNeutral && /^[#$%&!?^]$/.test(letter)))
      throw new RulesFault(
        [...path, 'letter'],
        `a kind's letter is one letter${isNeutral ? ' or one of #$%&!?^' : ''}, not ${quoted(letter)}.`,
      );
    if (taken.has(letter.toUpperCase()))
      throw new RulesFault([...path, 'letter'], `the letter ${letter} stands for another piece already.`);
    taken.add(letter.toUpperCase());
  }
  return kinds.map(({ name, field, isNeutral }) => {
    if (byPlayer && !isNeutral) return playerLetters(players);
    const choices = `${isNeutral ? '#' : ''}${name.toUpperCase().replace(/[^A-Z]/g, '')}ABCDEFGHIJKLMNOPQRSTUVWXYZ`;
    const letter = field.letter?.toUpperCase() ?? Array.from(choices).find((one) => !taken.has(one))!;
    taken.add(letter);
    return isNeutral ? [field.letter ?? letter] : [letter, letter.toLowerCase()];
  });
}

/** The type of a kind that is this player's, or nobody's. */
export function typeAt(
  { types, side }: Pick<Scope, 'types' | 'side'>,
  name: string,
  path: Path,
  inKey = false,
): number {
  const type = types.findIndex(
    ({ kind, owner = side }) => owner === side && findSpelling(name, [kind]) !== undefined,
  );
  if (type >= 0) return type;
  const names = [...new Set(types.map(({ kind }) => kind))];
  throw new RulesFault(
    path,
    `unknown kind of piece ${quoted(name)}.${didYouMean(name, names) || ` The kinds are ${listed(names)}.`}`,
    inKey,
  );
}

/** The first player's types, then the second's, then the neutral ones. */
export function typesOf(kinds: readonly Kind[], players: readonly [string, string]): PieceType[] {
  const letters = lettersOf(kinds, players);
  const owned = kinds.filter(({ isNeutral }) => !isNeutral);
  const slots = ([0, 1, undefined] as const).flatMap((owner) =>
    kinds.filter(({ isNeutral }) => isNeutral === (owner === undefined)).map((kind) => ({ kind, owner })),
  );
  return slots.map(({ kind, owner }, type): PieceType => ({
    kind: kind.name,
    owner,
    letter: letters[kinds.indexOf(kind)][owner ?? 0],
    mark:
      kind.field.symbol ??
      ((kind.isNeutral ? kinds : owned).length > 1 ? letters[kinds.indexOf(kind)][0] : undefined),
    name:
      owner === undefined
        ? kind.name
        : owned.length === 1
          ? players[owner]
          : `${players[owner]} ${kind.name}`,
    royal: kind.field.royal ?? false,
    counterpart: owner === undefined ? type : type + (owner === 0 ? owned.length : -owned.length),
  }));
}

export function typesWhere({ types }: Pick<Scope, 'types'>, test: (type: PieceType) => boolean): number[] {
  return types.flatMap((type, i) => (test(type) ? [i] : []));
}

/** In an impartial game every piece is each player's own. */
export function ownTypes(scope: Scope): number[] {
  return typesWhere(scope, ({ owner }) => scope.impartial || owner === scope.side);
}

export function enemyTypes(scope: Scope): number[] {
  return typesWhere(scope, ({ owner }) => owner !== undefined && owner !== scope.side);
}

/** The words for what a point holds, in plain spelling. */
export function contentWords({ types }: Pick<Scope, 'types'>): string[] {
  return [...CONTENT_WORDS, ...new Set(types.map(({ kind }) => plainSpelling(kind)))];
}

/** Reads "empty", "enemy", "king", "own king" and the like. A kind alone is either player's, unless `isOwn`. */
export function contentAt(
  scope: Scope,
  field: string | readonly string[],
  path: Path,
  isOwn = false,
): Content {
  const byWord: Record<string, number[]> = {
    empty: [EMPTY],
    own: ownTypes(scope),
    enemy: enemyTypes(scope),
    neutral: typesWhere(scope, ({ owner }) => owner === undefined),
    any: typesWhere(scope, () => true),
  };
  return ascending(
    itemsAt(field, path).flatMap(([text, at]) => {
      const word = plainSpelling(text);
      if (Object.hasOwn(byWord, word)) return byWord[word];
      const [, whose, name = text] = /^(own|enemy)\s+(.*)$/i.exec(text.trim()) ?? [];
      const names = [...CONTENT_WORDS, ...new Set(scope.types.map(({ kind }) => kind))];
      if (!whose && findSpelling(name, names) === undefined)
        throw new RulesFault(
          at,
          `unknown piece ${quoted(text)}.${didYouMean(text, names) || ` Here it is ${listed(names, 'or')}.`}`,
        );
      const own = typeAt(scope, name, at);
      const enemy = scope.types[own].counterpart;
      return whose?.toLowerCase() === 'enemy' ? [enemy] : whose || isOwn ? [own] : [own, enemy];
    }),
  );
}

/** As `contentAt`, where an empty point makes no sense. */
export function piecesAt(
  scope: Scope,
  field: string | readonly string[],
  path: Path,
  isOwn = false,
): Content {
  const content = contentAt(scope, field, path, isOwn);
  if (content.includes(EMPTY)) throw new RulesFault(path, `${path.at(-1)} takes pieces here, not "empty".`);
  return content;
}
