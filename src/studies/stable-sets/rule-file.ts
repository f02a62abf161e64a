// A rule as JSON. docs/papers/stable-sets.md specifies the format.
import { attempt, InputError, messageOf, refuseFile } from '../../core/errors.ts';
import { quotedPosition, type Game } from '../../core/game.ts';
import { decodeText } from '../../text/decode.ts';
import { didYouMean, findSpelling } from '../../text/spelling.ts';
import { listed, quoted } from '../../text/words.ts';
import { SYMMETRY_NAMES } from './coverage.ts';
import { shadingOf, type StableRule } from './rule.ts';

const FORMAT = 1;
const FLAGS = ['colourBlind', 'wholeGraph', 'reachable'] as const;
const KEYS = ['format', 'title', 'options', 'symmetry', ...FLAGS, 'shaded', 'unshaded'];

type JsonObject = Readonly<Record<string, unknown>>;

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

function isFields(data: unknown): data is JsonObject {
  return typeof data === 'object' && data !== null && !Array.isArray(data);
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [, cause, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(messageOf(error)) ?? [];
    if (!cause) refuseFile(`this is not JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`, { file });
    const lines = text.slice(0, Number(offset)).split('\n');
    return refuseFile(`this is not JSON: ${cause}.`, {
      file,
      line: lines.length,
      column: lines.at(-1)!.length + 1,
    });
  }
}

function fieldsOf(text: string, file: string): JsonObject {
  const fields = parseJson(decodeText(text), file);
  if (!isFields(fields) || typeof fields.format !== 'number' || !('symmetry' in fields))
    refuseFile('this is not a saved rule, which has the keys "format" and "symmetry".', { file });
  if (fields.format !== FORMAT)
    refuseFile(`the rule has format ${fields.format}, and this release reads format ${FORMAT}.`, { file });
  const unknown = Object.keys(fields).find((key) => !KEYS.includes(key));
  if (unknown !== undefined)
    refuseFile(`unknown key ${quoted(unknown)}.${didYouMean(unknown, KEYS)}`, { file });
  return fields;
}

/** Only the letters and digits, and of a game that is known by its path, only the file's name. */
function plainTitle(title: string): string {
  return title
    .normalize('NFKD')
    .replace(/^.*[/\\]|[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/**
 * Refuses a rule for another variant. An option that the file does not mention is accepted, since the game may have
 * gained it later.
 */
function checkVariant<P>(game: Game<P>, { title, options }: JsonObject, file: string): void {
  if (typeof title !== 'string' || !isFields(options))
    refuseFile('"title" and "options" must name the variant.', { file });
  if (plainTitle(title) !== plainTitle(game.title))
    refuseFile(`the rule is for ${quoted(title)}, not for ${quoted(game.title)}.`, { file });
  for (const [name, setting] of Object.entries(options)) {
    const text = typeof setting === 'string' ? setting : JSON.stringify(setting);
    if (text !== game.options[name])
      refuseFile(`the rule is for the variant of ${game.title} with ${quoted(`${name}=${text}`)}.`, { file });
  }
}

function shapesOf<P>(game: Game<P>, fields: JsonObject, key: string, file: string): P[] {
  const texts = fields[key];
  if (!Array.isArray(texts)) refuseFile(`"${key}" must be a list of positions.`, { file });
  return texts.map((text: unknown, index) => {
    const item = `item ${index + 1} of "${key}"`;
    if (typeof text !== 'string') refuseFile(`${item} must be a position, in quotes.`, { file });
    const shape = attempt(() => game.notation.parse(text));
    return shape instanceof InputError ? refuseFile(`${item}: ${shape.reason}`, { file }) : shape;
  });
}

/** Reads a rule that was saved for this variant. It is not checked to be stable. `file` names it in messages. */
export function parseStableRule<P>(game: Game<P>, text: string, file = 'rule'): StableRule<P> {
  const fields = fieldsOf(text, file);
  checkVariant(game, fields, file);
  const symmetry =
    typeof fields.symmetry === 'string' ? findSpelling(fields.symmetry, SYMMETRY_NAMES) : undefined;
  if (!symmetry) refuseFile(`"symmetry" must be ${listed(SYMMETRY_NAMES, 'or')}.`, { file });
  const [colourBlind, wholeGraph, reachable] = FLAGS.map((key) => {
    const flag = fields[key] ?? false;
    return typeof flag === 'boolean' ? flag : refuseFile(`"${key}" must be true or false.`, { file });
  });
  const [shaded, unshaded] = ['shaded', 'unshaded'].map((key) => shapesOf(game, fields, key, file));
  const rule = { game, symmetry, colourBlind, wholeGraph, reachable, shaded, unshaded };
  const isShaded = shadingOf({ ...rule, unshaded: [] });
  const both = unshaded.find((shape) => isShaded(shape));
  if (both !== undefined)
    refuseFile(`the shape ${quotedPosition(game, both)} is both shaded and unshaded.`, { file });
  return rule;
}
