// A rule as JSON. docs/stable-sets.md specifies the format.
import { InputError, messageOf, type Place } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { decodeText } from '../../text/decode.ts';
import { listed, quoted } from '../../text/words.ts';
import { SYMMETRY_NAMES } from './groups.ts';
import { shadingOf, type StableRule } from './rule.ts';

const FORMAT = 1;
const FLAGS = ['colourBlind', 'wholeGraph', 'reachable'] as const;
const KEYS = ['format', 'title', 'options', 'symmetry', ...FLAGS, 'shaded', 'unshaded'];

type Fields = Readonly<Record<string, unknown>>;

export function formatStableRule<P>(rule: StableRule<P>): string {
  const { game, symmetry, colourBlind, wholeGraph, reachable } = rule;
  const [shaded, unshaded] = [rule.shaded, rule.unshaded].map((shapes) =>
    shapes.map((shape) => game.notation.format(shape)),
  );
  const { title, options } = game;
  const fields = {
    format: FORMAT,
    title,
    options,
    symmetry,
    colourBlind,
    wholeGraph,
    reachable,
    shaded,
    unshaded,
  };
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}

function refuse(reason: string, place: Place): never {
  throw new InputError('bad-file', reason, place);
}

function isFields(data: unknown): data is Fields {
  return typeof data === 'object' && data !== null && !Array.isArray(data);
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, cause, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(messageOf(error)) ?? [];
    if (!cause) refuse(`this is not JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`, { file });
    const lines = text.slice(0, Number(offset)).split('\n');
    return refuse(`this is not JSON: ${cause}.`, {
      file,
      line: lines.length,
      column: lines.at(-1)!.length + 1,
    });
  }
}

function fieldsOf(text: string, file: string): Fields {
  const fields = parseJson(decodeText(text), file);
  if (!isFields(fields) || typeof fields.format !== 'number' || !('symmetry' in fields))
    refuse('this is not a saved rule, which has the keys "format" and "symmetry".', { file });
  if (fields.format !== FORMAT)
    refuse(`the rule has format ${fields.format}, and this release reads format ${FORMAT}.`, { file });
  const unknown = Object.keys(fields).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) refuse(`unknown key ${quoted(unknown)}.${didYouMean(unknown, KEYS)}`, { file });
  return fields;
}

/** Only the letters and digits, and of a game that is known by its path, only the file's name. */
function plainTitle(title: string): string {
  return title
    .normalize('NFKD')
    .replace(/^.*[/\\]|[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** A setting that the file lacks is let pass: the game may have gained an option since. */
function checkVariant<P>(game: Game<P>, { title, options }: Fields, file: string): void {
  if (typeof title !== 'string' || !isFields(options))
    refuse('"title" and "options" must name the variant.', { file });
  if (plainTitle(title) !== plainTitle(game.title))
    refuse(`the rule is for ${quoted(title)}, not for ${quoted(game.title)}.`, { file });
  for (const [name, setting] of Object.entries(options)) {
    const text = typeof setting === 'string' ? setting : JSON.stringify(setting);
    if (text !== game.options[name])
      refuse(`the rule is for the variant of ${game.title} with ${quoted(`${name}=${text}`)}.`, { file });
  }
}

function shapesOf<P>(game: Game<P>, fields: Fields, key: string, file: string): P[] {
  const texts = fields[key];
  if (!Array.isArray(texts)) refuse(`"${key}" must be a list of positions.`, { file });
  return texts.map((text: unknown, index) => {
    const item = `item ${index + 1} of "${key}"`;
    if (typeof text !== 'string') refuse(`${item} must be a position, in quotes.`, { file });
    try {
      return game.notation.parse(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refuse(`${item}: ${error.reason}`, { file });
    }
  });
}

/** Reads a rule that was saved for this variant. It is not checked to be stable. `file` names it in messages. */
export function parseStableRule<P>(game: Game<P>, text: string, file = 'rule'): StableRule<P> {
  const fields = fieldsOf(text, file);
  checkVariant(game, fields, file);
  const symmetry =
    typeof fields.symmetry === 'string' ? findSpelling(fields.symmetry, SYMMETRY_NAMES) : undefined;
  if (!symmetry) refuse(`"symmetry" must be ${listed(SYMMETRY_NAMES, 'or')}.`, { file });
  const [colourBlind, wholeGraph, reachable] = FLAGS.map((key) => {
    const flag = fields[key] ?? false;
    return typeof flag === 'boolean' ? flag : refuse(`"${key}" must be true or false.`, { file });
  });
  const [shaded, unshaded] = ['shaded', 'unshaded'].map((key) => shapesOf(game, fields, key, file));
  const rule = { game, symmetry, colourBlind, wholeGraph, reachable, shaded, unshaded };
  const isShaded = shadingOf({ ...rule, unshaded: [] });
  const both = unshaded.find((shape) => isShaded(shape));
  if (both !== undefined)
    refuse(`the shape ${quoted(game.notation.format(both))} is both shaded and unshaded.`, { file });
  return rule;
}
