// Everything that the page shows is in its link. Rules and records go after the "#", which a browser
// does not send, since servers refuse long addresses.
import { MAX_LEVEL } from '../analysis/estimate/effort.ts';
import { MAX_SEED, oneOf, whole, type Domain } from '../core/arguments.ts';
import { InputError } from '../core/errors.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { quoted } from '../text/words.ts';

export const VIEWS = ['board', 'play', 'review', 'design', 'study'] as const;
export const STUDIES = ['endings', 'penults', 'shapes', 'wandering'] as const;

/** What a link calls a game that is all in its rules. */
export const OWN_NAME = 'my-game';

export type View = (typeof VIEWS)[number];
export type Study = (typeof STUDIES)[number];

export interface Link {
  /** A name with its options, as on the command line. Without one, the page is the gallery. */
  readonly game?: string;
  /** Edited rules, which take the place of the named game's own. */
  readonly rules?: string;
  /** Which of the visitor's own games those rules belong to. It means nothing to anybody else. */
  readonly id?: string;
  /** By default, the board. */
  readonly view?: View;
  /** Where the moves begin. By default, the start. */
  readonly position?: string;
  readonly moves?: readonly string[];
  /** How many moves are on the board. By default, all. */
  readonly ply?: number;
  readonly hints?: 'on' | 'off';
  /** The side that the visitor plays. */
  readonly side?: 'first' | 'second';
  /** How often the opponent plays at random, in per cent. */
  readonly slips?: number;
  /** How much thought the opponent has, where there is no table. */
  readonly level?: number;
  /** The seed of a puzzle. */
  readonly puzzle?: number;
  readonly record?: string;
  /** Which game of the record, from 1. */
  readonly number?: number;
  /** The options that a comparison varies. With none, it takes the nearest variants. */
  readonly over?: readonly string[];
  readonly study?: Study;
  /** Chooses the samples and the games of a study. */
  readonly seed?: number;
  /** The words sought in the gallery. */
  readonly find?: string;
}

interface LinkField<Data> {
  read(text: string): Data;
  write(data: Data): string;
  readonly afterHash?: boolean;
}

function refuse(reason: string): never {
  throw new InputError('bad-argument', reason);
}

function fieldIn<Data>(domain: Domain, parse: (text: string) => Data | undefined): LinkField<Data> {
  const read = (text: string): Data =>
    domain.accepts(parse(text))
      ? parse(text)!
      : refuse(`must be ${domain.phrase}, not ${quoted(text)}.${didYouMean(text, domain.words ?? [])}`);
  return { read, write: String };
}

const word = <Word extends string>(words: readonly Word[]) =>
  fieldIn(oneOf(words), (text) => findSpelling(text, words));

const wholeNumber = (least: number, most: number) =>
  fieldIn(whole(least, most), (text) => (/^\d+$/.test(text) ? Number(text) : undefined));

const plainText: LinkField<string> = { read: String, write: String };

const moveList: LinkField<readonly string[]> = {
  read: (text) => text.split(',').map(decodeURIComponent),
  write: (moves) => moves.map((move) => move.replace(/[%,]/g, encodeURIComponent)).join(','),
};

/** Spelled like a list among a game's options. */
const nameList: LinkField<readonly string[]> = {
  read: (text) => (text === 'none' ? [] : text.split('+')),
  write: (names) => names.join('+') || 'none',
};

/** Base 64 for URLs, which messaging programs leave whole. */
const wholeFile: LinkField<string> = {
  read(text) {
    const bytes = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  },
  write(text) {
    const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
    return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  },
  afterHash: true,
};

const FIELDS: { [Name in keyof Link]-?: LinkField<NonNullable<Link[Name]>> } = {
  game: plainText,
  view: word(VIEWS),
  study: word(STUDIES),
  over: nameList,
  position: plainText,
  moves: moveList,
  number: wholeNumber(1, 1_000_000),
  ply: wholeNumber(0, 1_000_000),
  hints: word(['on', 'off']),
  side: word(['first', 'second']),
  slips: wholeNumber(0, 100),
  level: wholeNumber(1, MAX_LEVEL),
  puzzle: wholeNumber(0, MAX_SEED),
  seed: wholeNumber(0, MAX_SEED),
  find: plainText,
  id: { ...plainText, afterHash: true },
  rules: wholeFile,
  record: wholeFile,
};

function readField(name: keyof Link, encoded: string): unknown {
  try {
    // Unlike in a form, "+" is no space here: it joins the items of a list.
    return FIELDS[name].read(decodeURIComponent(encoded));
  } catch (error) {
    return refuse(`Its "${name}" ${error instanceof InputError ? error.reason : 'is damaged or cut short.'}`);
  }
}

/** Throws an `InputError` for a broken link. Unknown fields, such as those that trackers add, are ignored. */
export function parseLink({ search, hash }: { search: string; hash: string }): Link {
  const link: Record<string, unknown> = {};
  for (const pair of [search, hash].flatMap((part) => part.slice(1).split('&'))) {
    const [, name, text] = /^([^=]*)=(.+)$/s.exec(pair) ?? [];
    if (Object.hasOwn(FIELDS, name)) link[name] = readField(name as keyof Link, text);
  }
  return link;
}

/** Escapes only what must be escaped, so that a link can be read and edited by eye. */
function escaped(text: string): string {
  return encodeURIComponent(text).replace(/%(3A|3D|2C|2F|2B)/g, decodeURIComponent);
}

/** The query and the hash. */
export function formatLink(link: Link): string {
  const query: string[] = [];
  const hash: string[] = [];
  for (const [name, field] of Object.entries(FIELDS) as [keyof Link, LinkField<unknown>][]) {
    const text = link[name] === undefined ? '' : field.write(link[name]);
    if (text !== '') (field.afterHash ? hash : query).push(`${name}=${escaped(text)}`);
  }
  return (query.length > 0 ? `?${query.join('&')}` : '') + (hash.length > 0 ? `#${hash.join('&')}` : '');
}
