// The shape of a rules file, once its options are put in. The published JSON Schema is made from this.
import * as z from 'zod/mini';
import { PIECE_SHAPES } from '../../core/diagram.ts';
import { plainSpelling } from '../../text/spelling.ts';
import {
  MAX_ACTIONS_IN_TURN,
  MAX_BOARD_LAYERS,
  MAX_COUNTER,
  MAX_HANDICAP,
  MAX_LEGS,
  MAX_POINTS,
  MAX_SEEDS,
  MAX_STACK_HEIGHT,
} from '../../program/limits.ts';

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

const unquoted = z.transform(unquote);
const normalised = z.transform(normalise);
const flag = z.pipe(unquoted, z.boolean());
const keyword = <const Word extends string>(...words: Word[]) => z.pipe(normalised, z.enum(words));
const newWhole = (least: number, most: number) => z.pipe(unquoted, z.int().check(z.gte(least), z.lte(most)));
// Making a schema takes time at every start, so equal ones are made once.
const wholes: Record<string, ReturnType<typeof newWhole>> = {};
const whole = (least: number, most = MAX_POINTS) => (wholes[`${least} ${most}`] ??= newWhole(least, most));
const oneOrMore = <Item extends z.ZodMiniType>(item: Item) => z.union([item, z.array(item)]);
const pair = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.length(2));
function field<Type extends z.ZodMiniType>(type: Type, description: string): z.ZodMiniOptional<Type> {
  const optional = z.optional(type);
  z.globalRegistry.add(optional, { description });
  return optional;
}

const string = z.string();
const word = z.union([string, z.number()]);
const text = string.check(z.maxLength(2000));
const expression = z.union([string, z.number(), z.boolean()]);
const yes = z.pipe(unquoted, z.literal(true));
const span = z.strictObject({ from: word, to: word });
const rows = z.strictObject({
  column: field(whole(1), 'A column, counted from the left. With row, one cell.'),
  row: field(whole(1), 'A row, counted from the bottom.'),
  layer: field(whole(1), 'A layer, counted from the lowest.'),
  rank: field(whole(1), "A row, counted from the player's own side."),
  'home-rows': field(whole(0), "So many rows on the player's own side."),
  'far-rows': field(whole(0), 'So many rows on the far side.'),
});
const place = z.union([word, span, rows]);
const points = z.union([word, span, rows, z.array(place)]);
const region = z.union([points, z.strictObject({ in: z.optional(points), not: points })]);
const content = oneOrMore(string);
const bounds = (least: number) => z.union([whole(least), pair(whole(least))]);
const directions = content;
const size = z.pipe(
  z.transform(splitSize),
  z.union([whole(1), z.array(whole(1)).check(z.minLength(1), z.maxLength(2))]),
);
const player = field(string, 'The one player to whom this applies. By default, both.');

const pattern = z.strictObject({
  own: field(region, "Points that hold the player's tokens."),
  enemy: field(region, "Points that hold the opponent's tokens."),
  empty: field(region, 'Points that are empty.'),
});

const pieceBoard = {
  only: field(region, 'The points that are in play. By default, all.'),
  blocked: field(region, 'Points that are not in play.'),
};

const board = z.strictObject({
  grid: field(size, 'A rectangle: its side, or [width, height].'),
  hex: field(size, 'A rhombus of hexagons: its side, or [width, height].'),
  triangle: field(whole(1), 'A triangle of hexagons, with this many to a side.'),
  hexagon: field(whole(1), 'A hexagon of hexagons, with this many to a side.'),
  dots: field(size, 'The segments between a rectangle of dots: the dots on a side, or [across, down].'),
  star: field(whole(3, 60), 'A ring of this many points, each joined to a centre.'),
  points: field(
    z.union([z.record(string, pair(z.number().check(z.gte(-1e6), z.lte(1e6)))), z.array(word)]),
    'Any graph: the names of its points, each with [x, y] for drawing if you like.',
  ),
  edges: field(
    oneOrMore(
      z.union([
        string,
        z.strictObject({
          along: directions.check(z.describe('The directions whose lines are drawn.')),
          within: region.check(z.describe('They are drawn only between these points.')),
        }),
      ]),
    ),
    'Straight lines such as a-b-c, one-way lines such as a>b, and on a grid, directions.',
  ),
  layers: field(
    whole(2, MAX_BOARD_LAYERS),
    'So many copies of a grid or a board of hexagons, one above another.',
  ),
  blocks: field(size, 'Divides a grid into equal blocks: the side of one, or [width, height].'),
  between: field(flag, "The gaps between a grid's cells are points too, and so are their crossings."),
  ...pieceBoard,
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

export const TARGETS = ['landed', 'jumped', 'enclosed', 'adjacent', 'approach', 'withdrawal'] as const;

const target = z.union([keyword(...TARGETS), string]);
const longEffect = z.strictObject({
  target: target.check(
    z.describe(
      'The pieces concerned: jumped, enclosed along a line, adjacent, approach, withdrawal, or those on a set of points.',
    ),
  ),
  along: field(directions, 'The directions in which pieces are enclosed or adjacent.'),
  only: field(content, 'Which pieces are affected. By default the enemy, or whatever was jumped.'),
  by: field(content, 'What closes an enclosed run at its far end. By default an own piece.'),
  length: field(bounds(1), 'How many pieces an enclosed run has: a number, or [least, most].'),
  required: field(flag, 'The move is legal only if it has this effect.'),
  late: field(flag, 'The captured pieces stay until the turn is over, and cannot be jumped again.'),
});
const effect = z.union([target, longEffect]);

const changes = {
  capture: field(oneOrMore(effect), 'The pieces that are captured.'),
  convert: field(oneOrMore(effect), 'The pieces that change sides.'),
  place: field(
    z.record(string, region),
    'For each kind, the points on which new pieces replace what is there.',
  ),
  score: field(expression, 'The points that the player banks. A negative number goes to the opponent.'),
  bank: field(
    expression,
    'The piles on these points are emptied, and the player banks a point for each seed.',
  ),
  set: field(z.record(string, expression), 'New values for parts of the state.'),
};

const consequence = z.strictObject({
  if: field(expression, 'The condition under which this happens. By default it always does.'),
  ...changes,
  player,
});

const leg = z.strictObject({
  step: field(directions, 'One point. After the first leg it may be straight, bend, turn, sharp or back.'),
  slide: field(directions, 'Any distance over empty points.'),
  onto: field(content, 'What the end of this leg holds, if the path goes on. By default it is empty.'),
  if: field(expression, 'A condition on the end of this leg, which is "to", and on its "direction".'),
  stop: field(flag, 'The piece may also stop at the end of this leg.'),
});

const amount = z.union([whole(0), string]);

const pieceMove = {
  push: field(directions, 'One point in one of these directions, pushing the line of pieces ahead.'),
  shift: field(directions, 'To the end of a line, while the rest of the line closes up behind.'),
  drop: field(keyword('hand', 'stock'), 'Put a piece on the board, from the hand or from an endless stock.'),
  remove: field(content, 'Take one of these pieces off the board.'),
  piece: field(
    content,
    'The pieces that may act. By default all own ones. Under then, "same" is the one that moved.',
  ),
  onto: field(content, 'What the piece may land on, and so capture. By default empty.'),
  over: field(content, 'What a hop jumps, a slide crosses, or a push moves.'),
  distance: field(
    z.union([amount, pair(amount)]),
    'The points that a slide covers, or the pieces that a push moves: a number, or [least, most].',
  ),
  long: field(keyword('before', 'after', 'both'), 'Where a hop may cross empty points as well.'),
  off: field(flag, 'The piece, or the last one that it pushes, may leave the board.'),
  shape: field(z.array(string), 'The cells that the piece covers, as a picture of X and . turned any way.'),
  upright: field(flag, 'The shape is dropped only as it is drawn.'),
  gravity: field(flag, 'A dropped piece falls to the lowest empty cell of its column.'),
  'next-to': field(content, 'The destination must have such a neighbour.'),
  'away-from': field(content, 'The destination may have no such neighbour.'),
  neighbours: field(directions, 'The directions of touching, next-to and away-from. By default edges.'),
  opening: field(flag, "true: only on a player's first turn. false: only later."),
  ...changes,
  copy: field(flag, 'The piece stays, and a copy of it makes the move.'),
  leave: field(string, 'A piece of this kind is left behind.'),
  shoot: field(string, 'The piece stays, and a new one of this kind makes the move.'),
  become: field(string, 'The piece arrives as this kind.'),
  again: field(keyword('may', 'must'), 'The same piece may repeat the move, or must for as long as it can.'),
  straight: field(flag, 'It goes on only in the same direction.'),
  continue: field(
    keyword('must', 'may', 'if-able'),
    'Whether the action under then is needed. By default it must follow.',
  ),
  compulsory: field(
    z.union([flag, whole(0, 99), keyword('most')]),
    'While this move is possible, no other is. A higher number comes first. With most, the turn must capture all it can.',
  ),
  path: field(
    z.array(z.union([string, leg])).check(z.minLength(1), z.maxLength(MAX_LEGS)),
    'Several legs in a row, any of which can be blocked.',
  ),
  betza: field(string, "The moves of a chess piece in Betza's notation, such as fmWfcF."),
  rotate: field(
    z.union([keyword('blocks'), z.array(region)]),
    'Turn one of the blocks, or of these square regions.',
  ),
  quarters: field(
    oneOrMore(whole(1, 3)),
    'By how many right angles clockwise it may be turned. By default 1 or 3.',
  ),
  roll: field(
    directions,
    'A whole line moves one point along, and what leaves at one end enters at the other.',
  ),
  give: field(content, 'Put a new piece of one of these kinds into a hand that has none of it.'),
  pass: field(yes, 'No piece acts. The move has only its effects.'),
  pick: field(region, 'Choose one of these points. No piece acts, and the effects know the point as "to".'),
  trade: field(flag, 'The piece changes places with the one that it lands on, and does not capture it.'),
  together: field(region, 'The pieces on these points take the same step.'),
  cover: field(flag, 'The piece lands on top of what is there, and does not capture it.'),
  carry: field(
    z.union([keyword('all'), bounds(1)]),
    'How many pieces are lifted from the top of a stack: a number, [least, most] or all.',
  ),
  if: field(expression, 'A condition on the position before the move, which may speak of from and to.'),
  leaving: field(expression, 'A condition on the position after the move.'),
  effects: field(oneOrMore(consequence), 'Further effects, in order, each with a condition of its own.'),
  choose: field(
    flag,
    'The player chooses one of the captures and conversions that affect a piece. There must be one.',
  ),
  veer: field(flag, 'It never goes on in the same direction.'),
  sow: field(
    z.union([keyword('anticlockwise', 'clockwise'), z.array(word)]),
    'Lift a pile, and drop its seeds one by one round the board, or round a list of points, "store" and "enemy store".',
  ),
  round: field(region, 'The part of the board round which seeds are sown. By default all of it.'),
  store: field(flag, "Seeds also fall into the player's store, after the home row, and are banked there."),
  skip: field(oneOrMore(word), 'The points that get no seed. "from" is the pile that was lifted.'),
  relay: field(
    expression,
    'While this holds after a lap, the pile on which the last seed fell is sown in its turn.',
  ),
  'extra-turn': field(expression, 'If this holds after the move, the same player moves again.'),
};

const action = z.strictObject({
  step: field(directions, 'One point in one of these directions.'),
  slide: field(directions, 'Any distance over empty points in one of these directions.'),
  farthest: field(flag, 'A slide must go as far as it can.'),
  hop: field(directions, 'Over one neighbouring token, to the point behind it.'),
  leap: field(
    z.union([
      pair(whole(0)),
      z.strictObject({
        forward: z.optional(whole(0)),
        backward: z.optional(whole(0)),
        sideways: z.optional(whole(0)),
      }),
    ]),
    'So many cells one way and so many the other, whatever lies between: [1, 2] is the knight.',
  ),
  fly: field(yes, 'To any empty point.'),
  from: field(region, 'Where the token must stand.'),
  to: field(region, 'Where the token must land.'),
  touching: field(content, 'The piece must stand next to such a piece: enemy, own, or a kind.'),
  when: field(oneOrMore(pattern), 'One of these patterns must hold before the move.'),
  tokens: field(whole(1), 'Only for a player who has at most this many tokens on the board.'),
  player,
  ...pieceMove,
});

export type MoveField = z.output<typeof action> & { readonly then?: MoveField | MoveField[] };

/** An action, and so many that can follow it. */
function actions(sequels: number): z.ZodMiniType<MoveField> {
  if (sequels === 0) return action;
  // oxlint-disable-next-line no-thenable -- it is a key of the language, and never a function
  return z.strictObject({
    ...action.shape,
    then: field(oneOrMore(actions(sequels - 1)), 'What follows in the same turn.'),
  });
}

const moves = oneOrMore(actions(MAX_ACTIONS_IN_TURN - 1));

const kind = z.strictObject({
  letter: field(
    string,
    "Its letter in positions: upper case for the first player's, and lower case for the second's.",
  ),
  symbol: field(string.check(z.minLength(1), z.maxLength(4)), 'A character to draw it with.'),
  neutral: field(flag, 'Nobody owns it.'),
  royal: field(flag, 'It may not be left open to capture.'),
  hand: field(
    z.union([whole(0, 255), pair(whole(0, 255))]),
    'How many each player has in hand at the start, or [first, second].',
  ),
  'captured-as': field(string, 'The kind that goes into the hand when it is captured, or none.'),
  promote: field(
    z.strictObject({
      on: field(region, 'Where it is promoted on arriving. By default far-row.'),
      to: content.check(z.describe('The kind that it becomes, or a list to choose from.')),
      optional: field(flag, 'It may also stay as it is.'),
      late: field(flag, 'A piece that goes on is promoted only where it stops.'),
    }),
    'What it becomes on arriving somewhere.',
  ),
  move: field(moves, 'The ways in which this kind moves.'),
});

const formation = {
  line: field(
    z.union([whole(1), keyword('full')]),
    'So many own tokens in a row, or a full line of the board.',
  ),
  square: field(keyword('smallest', 'upright', 'any'), 'Own tokens on the four corners of a square.'),
  shape: field(
    z.array(string),
    'A picture, anywhere and turned any way: X own, O enemy, . empty, ? anything.',
  ),
  pattern: field(oneOrMore(pattern), 'Listed points that are own, enemy or empty.'),
  along: field(directions, 'The directions of a line, or of the neighbours that enclose.'),
};

const pieceGoal = {
  reach: field(region, 'An own piece stands in this region.'),
  count: field(
    z.union([whole(1), keyword('all')]),
    'How many pieces must reach the region, by default one; or how many regions a chain must join, by default all.',
  ),
  lost: field(content, 'No piece of this kind is left on the board.'),
  majority: field(yes, 'More pieces than the other player when play stops.'),
  piece: field(content, 'The pieces that count. By default all own ones.'),
  after: field(
    keyword('own', 'enemy', 'any'),
    "Whose move the goal is tested after: the holder's own, the enemy's, or any.",
  ),
  secure: field(flag, 'The goal counts only if no reply undoes it.'),
  if: field(expression, 'A condition that is the goal, or that the goal needs as well.'),
  'at-once': field(flag, 'The goal is also tested within a turn, and ends it.'),
};

const goal = z.strictObject({
  ...formation,
  enclosed: field(region, 'An own token here whose neighbours are all enemies.'),
  connect: field(
    z.array(region).check(z.minLength(2), z.maxLength(16)),
    'A chain of own tokens joins these regions.',
  ),
  fewer: field(whole(1), 'Fewer than this many tokens, those in hand included.'),
  result: field(
    keyword('win', 'loss', 'draw'),
    'What the goal means for its holder. By default a win, and for "fewer" and "lost" a loss.',
  ),
  name: field(text, 'What to call the goal, after the word "has".'),
  player,
  ...pieceGoal,
});

const setting = z.union([string, z.number(), z.boolean()]);

const option = z.strictObject({
  about: field(text, 'What the option does.'),
  default: field(oneOrMore(setting), 'The setting where none is given. true or false alone makes a switch.'),
  choices: field(
    z.union([z.array(word), z.record(string, word)]),
    'The settings, or each with a second name.',
  ),
  subset: field(z.array(word).check(z.maxLength(16)), 'Any selection of these items.'),
  from: field(whole(0, 1e9), 'The least number.'),
  to: field(whole(0, 1e9), 'The greatest number.'),
  most: field(whole(1, 16), 'The option takes a list of up to this many numbers.'),
});

/** The fields that cannot depend on an option. */
export const headSchema = z.strictObject({
  $schema: field(string, 'Where editors find this schema.'),
  format: field(z.pipe(unquoted, z.literal(FORMAT)), 'The version of the rules language.'),
  name: field(z.union([text, z.number()]), "The game's title."),
  about: field(text, 'One line for the catalogue.'),
  options: field(
    z.record(string, option),
    'Settings on which other fields depend, through $name or { by: name }.',
  ),
});

const statePart = z.strictObject({
  counter: field(whole(0, MAX_COUNTER), 'A number from 0 to this.'),
  start: field(
    z.union([whole(0, MAX_COUNTER), pair(whole(0, MAX_COUNTER))]),
    "A counter's first value, or [first, second]. By default 0.",
  ),
  flag: field(flag, 'True or false, and at first this.'),
  point: field(region, 'One point or none, and at first this.'),
  points: field(region, 'A set of points, and at first these.'),
  each: field(flag, 'Each player has one.'),
  fleeting: field(flag, 'It goes back to 0, false or none in every turn that does not set it.'),
});

const notation = z.strictObject({
  points: field(
    keyword('numbers', 'coordinates', 'from-top', 'go', 'in-play', 'in-play-backward', 'columns', 'pits'),
    'How moves name the points. By default they are numbered row by row.',
  ),
  moves: field(
    keyword('plain', 'captures', 'san'),
    'captures puts an x for the dash of a capture. san is as in chess.',
  ),
  pgn: field(oneOrMore(text), 'What the Variant tag of its PGN files says.'),
  pdn: field(oneOrMore(whole(0, 99)), 'The GameType of its PDN files.'),
  sgf: field(whole(1, 99), 'The number of the game in SGF, which is GM.'),
});

const look = z.strictObject({
  board: field(
    keyword('plain', 'chequered', 'crossings', 'river', 'rack', 'plates', 'felt'),
    'What a grid is drawn as.',
  ),
  pieces: field(
    z.union([keyword(...PIECE_SHAPES), z.record(z.string(), keyword(...PIECE_SHAPES))]),
    'What all the pieces are drawn as, or those of each kind.',
  ),
});

const pieceFile = {
  pieces: field(
    z.union([z.record(string, z.union([string, kind])), z.array(string)]),
    'The kinds of piece, by name.',
  ),
  spare: field(
    whole(1),
    'A position may have so many more pieces of each kind than the start, unless the kind is royal.',
  ),
  seats: field(
    pair(keyword('bottom', 'top', 'left', 'right')),
    'The side of the board at which each player sits. By default bottom and top.',
  ),
  captured: field(
    keyword('removed', 'hand', 'returned'),
    "Where captured pieces go: out of the game, to the captor's hand, or to their owner's.",
  ),
  pass: field(
    keyword('never', 'forced', 'free'),
    'forced: a player with no move passes. free: a player may always pass.',
  ),
  swap: field(flag, "The second player may take over the first player's opening move."),
  define: field(
    z.record(string, z.union([expression, z.array(word)])),
    'Names for expressions, which may have parameters: "free(stones): stones & near(empty)".',
  ),
  state: field(z.record(string, statePart), 'Counters, flags and marked points, by name.'),
  stacks: field(whole(2, MAX_STACK_HEIGHT), 'The most pieces that can lie on one point.'),
  effects: field(oneOrMore(consequence), 'What happens after every action, in order.'),
  leaving: field(expression, 'A condition on the position after every turn.'),
  prefer: field(expression, 'Only the turns after which this number is greatest may be played.'),
  piles: field(
    z.union([whole(1, MAX_SEEDS), z.array(whole(0, MAX_SEEDS))]),
    'The seeds on every point at the start, or a list with a number for each point.',
  ),
  score: field(
    z.strictObject({
      count: field(expression, 'The points that each player adds to the banked ones when the game is over.'),
      until: field(
        expression,
        'The game is over when this holds for the player to move, or that player has no move.',
      ),
      handicap: field(
        z.pipe(z.transform(unquote), z.int().check(z.gte(-MAX_HANDICAP), z.lte(MAX_HANDICAP))),
        'The points with which the second player starts. A negative number goes to the first.',
      ),
    }),
    'The game is played for points, and its value is the margin.',
  ),
};

/** The keys that a game of identical tokens does without. */
export const PIECE_KEYS = {
  file: Object.keys(pieceFile),
  board: Object.keys(pieceBoard),
  move: [...Object.keys(pieceMove), 'then'],
  goal: Object.keys(pieceGoal),
};

export const rulesSchema = z.strictObject({
  ...headSchema.shape,
  players: field(
    pair(string.check(z.minLength(1), z.maxLength(40))),
    "The players' names. The first moves first.",
  ),
  shared: field(flag, 'The tokens belong to nobody, which makes the game impartial.'),
  board: board.check(z.describe('One of grid, hex, triangle, hexagon, dots, star or points.')),
  setup: field(
    z.union([z.record(string, z.union([region, z.record(string, region)])), z.array(word), string]),
    'The starting points of each player or kind; with shared tokens, a list of points; or the board as text.',
  ),
  drop: field(z.union([hands, drop]), 'Tokens that are dropped on empty points before any moves.'),
  move: field(moves, 'The ways to play a turn.'),
  mills: field(oneOrMore(z.strictObject(formation)), 'Completing one of these removes an enemy token.'),
  goals: field(oneOrMore(goal), 'What ends the game, tested in order after each move.'),
  stuck: field(keyword('loss', 'draw', 'win'), 'The result for a player who has no move. By default a loss.'),
  notation: field(notation, 'How its players write points, moves and games. It has no bearing on play.'),
  look: field(look, 'How it is drawn, where the rules suggest something else. It has no bearing on play.'),
  ...pieceFile,
});

export type RulesFile = z.output<typeof rulesSchema>;
export type OptionField = z.output<typeof option>;
export type BoardField = z.output<typeof board>;
export type RegionField = z.output<typeof region>;
export type PatternField = z.output<typeof pattern>;
export type DirectionsField = z.output<typeof directions>;
export type DropField = z.output<typeof drop>;
export type KindField = z.output<typeof kind>;
export type EffectField = z.output<typeof effect>;
export type LongEffectField = z.output<typeof longEffect>;
export type ConsequenceField = z.output<typeof consequence>;
export type LegField = z.output<typeof leg>;
export type StateField = z.output<typeof statePart>;
export type ExpressionField = z.output<typeof expression>;
export type RowsField = z.output<typeof rows>;
export type GoalField = z.output<typeof goal>;

/** Tells a region from the map of kinds that may stand in its place in a setup. */
export function isRegion(field: RegionField | Readonly<Record<string, RegionField>>): field is RegionField {
  return (
    typeof field !== 'object' ||
    Array.isArray(field) ||
    Object.keys(field).some((key) => ['from', 'to', 'in', 'not', ...Object.keys(rows.shape)].includes(key))
  );
}
