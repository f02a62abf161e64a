// The shape of a rules file, once its options are put in. The published JSON Schema is made from this.
import * as z from 'zod/mini';
import { plainSpelling } from '../../text/spelling.ts';
import { MAX_POINTS } from '../limits.ts';

/** The version of the language. A file names the version that it is written in. */
export const FORMAT = 1;

const SYNONYMS: Record<string, string> = {
  lose: 'loss',
  loses: 'loss',
  wins: 'win',
  tie: 'draw',
  infinite: 'unlimited',
};

function normalise(input: unknown): unknown {
  if (typeof input !== 'string') return input;
  const plain = plainSpelling(input);
  return Object.hasOwn(SYNONYMS, plain) ? SYNONYMS[plain] : plain;
}

/** YAML reads a quoted number, and yes or no, as text. */
function unquote(input: unknown): unknown {
  if (typeof input !== 'string') return input;
  if (/^(true|yes|on|false|no|off)$/i.test(input)) return /^(true|yes|on)$/i.test(input);
  return /^\d+$/.test(input) ? Number(input) : input;
}

/** A size may be typed as 7x6. */
function splitSize(input: unknown): unknown {
  return typeof input === 'string' && /^\d+ ?[x×] ?\d+$/i.test(input)
    ? input.split(/[x×]/i).map(Number)
    : input;
}

const flag = z.pipe(z.transform(unquote), z.boolean());
const keyword = <const Word extends string>(...words: Word[]) =>
  z.pipe(z.transform(normalise), z.enum(words));
const whole = (least: number, most = MAX_POINTS) =>
  z.pipe(z.transform(unquote), z.int().check(z.gte(least), z.lte(most)));
const oneOrMore = <Item extends z.ZodMiniType>(item: Item) => z.union([item, z.array(item)]);
const pair = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.length(2));
const field = <Type extends z.ZodMiniType>(type: Type, description: string) =>
  z.optional(type).check(z.describe(description));

const word = z.union([z.string(), z.number()]);
const text = z.string().check(z.maxLength(2000));
const span = z.strictObject({ from: word, to: word });
const points = z.union([word, span, z.array(z.union([word, span]))]);
const region = z.union([points, z.strictObject({ not: points })]);
const directions = oneOrMore(z.string());
const size = z.pipe(
  z.transform(splitSize),
  z.union([whole(1), z.array(whole(1)).check(z.minLength(1), z.maxLength(2))]),
);
const player = field(z.string(), 'The one player to whom this applies. By default, both.');

const pattern = z.strictObject({
  own: field(region, "Points that hold the player's tokens."),
  enemy: field(region, "Points that hold the opponent's tokens."),
  empty: field(region, 'Points that are empty.'),
});

const board = z.strictObject({
  grid: field(size, 'A rectangle: its side, or [width, height].'),
  hex: field(size, 'A rhombus of hexagons: its side, or [width, height].'),
  dots: field(size, 'The segments between a rectangle of dots: the dots on a side, or [across, down].'),
  star: field(whole(3, 60), 'A ring of this many points, each joined to a centre.'),
  points: field(
    z.union([z.record(z.string(), pair(z.number().check(z.gte(-1e6), z.lte(1e6)))), z.array(word)]),
    'Any graph: the names of its points, each with [x, y] for drawing if you like.',
  ),
  edges: field(
    directions,
    'Straight lines such as a-b-c, one-way lines such as a>b, and on a grid, directions.',
  ),
});

const hands = z.union([whole(0), pair(whole(0)), keyword('unlimited')]);

const drop = z.strictObject({
  tokens: field(
    hands,
    'How many tokens each player drops: a number, [first, second], or unlimited (the default).',
  ),
  gravity: field(flag, 'A token falls to the lowest empty cell of its column.'),
  dictated: field(oneOrMore(whole(1)), "Which of each player's drops go where the opponent says."),
  ban: field(region, "Where the game's first token may not go."),
});

const move = z.strictObject({
  step: field(directions, 'One point in one of these directions.'),
  slide: field(directions, 'Any distance over empty points in one of these directions.'),
  farthest: field(flag, 'A slide must go as far as it can.'),
  hop: field(directions, 'Over one neighbouring token, to the point behind it.'),
  leap: field(
    pair(whole(0)),
    'So many cells one way and so many the other, whatever lies between: [1, 2] is the knight.',
  ),
  fly: field(z.pipe(z.transform(unquote), z.literal(true)), 'To any empty point.'),
  from: field(region, 'Where the token must stand.'),
  to: field(region, 'Where the token must land.'),
  touching: field(keyword('enemy', 'own'), 'The token must stand next to one of this kind.'),
  when: field(oneOrMore(pattern), 'One of these patterns must hold before the move.'),
  tokens: field(whole(1), 'Only for a player who has at most this many tokens on the board.'),
  player,
});

const formation = {
  line: field(
    z.union([whole(1), keyword('full')]),
    'So many own tokens in a row, or a full line of the board.',
  ),
  square: field(keyword('smallest', 'upright', 'any'), 'Own tokens on the four corners of a square.'),
  shape: field(
    z.array(z.string()),
    'A picture, anywhere and turned any way: X own, O enemy, . empty, ? anything.',
  ),
  pattern: field(oneOrMore(pattern), 'Listed points that are own, enemy or empty.'),
  along: field(directions, 'The directions of a line, or of the neighbours that enclose.'),
};

const goal = z.strictObject({
  ...formation,
  enclosed: field(region, 'An own token here whose neighbours are all enemies.'),
  connect: field(pair(region), 'A chain of own tokens joins these two regions.'),
  fewer: field(whole(1), 'Fewer than this many tokens, those in hand included.'),
  result: field(
    keyword('win', 'loss'),
    'What the goal means for its holder. By default a win, and for "fewer" a loss.',
  ),
  name: field(text, 'What to call the goal, after the word "has".'),
  player,
});

const setting = z.union([z.string(), z.number(), z.boolean()]);

const option = z.strictObject({
  about: field(text, 'What the option does.'),
  default: field(oneOrMore(setting), 'The setting where none is given. true or false alone makes a switch.'),
  choices: field(
    z.union([z.array(word), z.record(z.string(), word)]),
    'The settings, or each with a second name.',
  ),
  subset: field(z.array(word).check(z.maxLength(16)), 'Any selection of these items.'),
  from: field(whole(0, 1e9), 'The least number.'),
  to: field(whole(0, 1e9), 'The greatest number.'),
  most: field(whole(1, 16), 'The option takes a list of up to this many numbers.'),
});

/** The fields that cannot depend on an option. */
export const headSchema = z.strictObject({
  $schema: field(z.string(), 'Where editors find this schema.'),
  format: field(z.pipe(z.transform(unquote), z.literal(FORMAT)), 'The version of the rules language.'),
  name: field(z.union([text, z.number()]), "The game's title."),
  about: field(text, 'One line for the catalogue.'),
  options: field(
    z.record(z.string(), option),
    'Settings on which other fields depend, through $name or { by: name }.',
  ),
});

export const rulesSchema = z.strictObject({
  ...headSchema.shape,
  players: field(
    pair(z.string().check(z.minLength(1), z.maxLength(40))),
    "The players' names. The first moves first.",
  ),
  shared: field(flag, 'The tokens belong to nobody, which makes the game impartial.'),
  board: board.check(z.describe('One of grid, hex, dots, star or points.')),
  setup: field(
    z.union([z.record(z.string(), region), z.array(word)]),
    "Each player's starting points, by name; with shared tokens, a list of points.",
  ),
  drop: field(z.union([hands, drop]), 'Tokens that are dropped on empty points before any moves.'),
  move: field(oneOrMore(move), 'The ways in which a token moves to an empty point.'),
  mills: field(oneOrMore(z.strictObject(formation)), 'Completing one of these removes an enemy token.'),
  goals: field(oneOrMore(goal), 'What ends the game, tested in order after each move.'),
  stuck: field(keyword('loss', 'draw', 'win'), 'The result for a player who has no move. By default a loss.'),
});

export type RulesFile = z.output<typeof rulesSchema>;
export type OptionField = z.output<typeof option>;
export type BoardField = z.output<typeof board>;
export type RegionField = z.output<typeof region>;
export type PatternField = z.output<typeof pattern>;
export type DirectionsField = z.output<typeof directions>;
export type DropField = z.output<typeof drop>;
export type MoveField = z.output<typeof move>;
export type GoalField = z.output<typeof goal>;
