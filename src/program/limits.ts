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
