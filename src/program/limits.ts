// Limits on a rules file, far above what a real game needs. docs/reference/limits.md lists them.
export const MAX_RULES_BYTES = 2 ** 18;
export const MAX_NESTING = 24;
/** Counted after aliases are expanded. */
export const MAX_VALUES = 100_000;
export const MAX_OPTIONS = 32;
export const MAX_POINTS = 400;
/** Columns are named by one letter. */
export const MAX_COLUMNS = 26;
/** The layers of a board are named by one letter too. */
export const MAX_BOARD_LAYERS = 20;
/** In all goals together, and in all moves together. */
export const MAX_PATTERNS = 200_000;
/** Combinations of token counts, tokens in hand and side to move. */
export const MAX_LAYERS = 50_000;
/** A larger group is cut down to a subgroup. */
export const MAX_SYMMETRIES = 240;
export const MAX_KINDS = 20;
/** Actions that follow one another in a turn. A piece that goes on counts once. */
export const MAX_ACTIONS_IN_TURN = 4;
/** The ways to play one turn. */
export const MAX_TURNS = 20_000;
/** The steps that are tried in listing those ways, whether or not they lead to a whole turn. */
export const MAX_STEPS = 200_000;
export const MAX_EXPRESSION_LENGTH = 2000;
/** The names, numbers and operators of one expression, with its definitions written out. */
export const MAX_EXPRESSION_PARTS = 2000;
/** The same along one branch, where each link of a chain such as `a | b | c` counts. Every reader goes that deep into its stack. */
export const MAX_EXPRESSION_DEPTH = 500;
/** The parts of all expressions together, each as often as it is read: for every player, kind and action that it applies to. */
export const MAX_PARTS_READ = 500_000;
/** The `writtenSize` of one expression, and of all rules together. */
export const MAX_EXPRESSION_SIZE = 20_000;
export const MAX_PROGRAM_SIZE = 300_000;
/** The captures, conversions, `place`s, `set`s and items of `effects` of one action. */
export const MAX_EFFECTS = 64;
/** Functions such as `where` that go through the points of a set, one within another. */
export const MAX_NESTED_LOOPS = 3;
export const MAX_DEFINITIONS = 100;
export const MAX_STATE_PARTS = 32;
/** The points in play, times the sets of a position: one for each kind, owner and depth in a stack, and each marked set. */
export const MAX_STATE_BITS = 24_000;
export const MAX_COUNTER = 30_000;
export const MAX_STACK_HEIGHT = 8;
export const MAX_LEGS = 6;
/** On the whole board. */
export const MAX_SEEDS = 255;
export const MAX_PILES = 64;
/** A relay of more laps is taken for an endless one, and may not be played. */
export const MAX_LAPS = 200;
export const MAX_HANDICAP = 1000;
